//! Tiles that the spiral is still passing through.
//!
//! A leg is written a whole row at a time, in the direction in which it runs. Turning tiles the right way up is left
//! until they are finished, and is skipped for one that has been seen before.

use super::node::{NodeId, Square};
use super::tile::{self, ROW_WORDS, SIDE, SIDE_BITS, Tile};
use crate::bits;
use crate::board::Cell;
use crate::cpu::Cpu;
use crate::stream::Span;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The cells of a tile that came from legs running one way.
#[derive(Clone, Debug, Default)]
enum Part {
    #[default]
    Empty,
    /// Whole rows of one army, as deep inside a territory. These need no tile to be filled and hashed.
    Solid {
        code: usize,
        rows: [u64; ROW_WORDS],
    },
    Mixed(Tile),
}

impl Part {
    /// Takes in a row of one code, if that needs no tile.
    #[inline(always)]
    fn absorb(&mut self, row: usize, new_code: usize) -> bool {
        if new_code != 0 && matches!(self, Part::Empty) {
            *self = Part::Solid { code: new_code, rows: [0; ROW_WORDS] };
        }
        match self {
            Part::Solid { code, rows } if *code == new_code => bits::set(rows, row),
            _ => return new_code == 0,
        }
        true
    }

    /// `blank` gives an empty tile.
    #[inline(always)]
    fn into_tile(self, blank: impl FnOnce() -> Tile) -> Tile {
        match self {
            Part::Empty => blank(),
            Part::Solid { code, rows } => {
                let mut tile = blank();
                for row in bits::ones(&rows, 0..SIDE) {
                    bits::members(code as u32)
                        .for_each(|plane| tile.row_mut(row)[plane * ROW_WORDS..][..ROW_WORDS].fill(!0));
                }
                tile
            }
            Part::Mixed(tile) => tile,
        }
    }

    #[inline(always)]
    fn tile(&mut self, blank: impl FnOnce() -> Tile) -> &mut Tile {
        if !matches!(self, Part::Mixed(_)) {
            *self = Part::Mixed(std::mem::take(self).into_tile(blank));
        }
        let Part::Mixed(tile) = self else { unreachable!("it was just made so") };
        tile
    }
}

/// The parts from legs running right, left, up and down.
#[derive(Debug, Default)]
pub struct OpenTile([Part; 4]);

impl OpenTile {
    /// Equal fingerprints mean equal cells.
    pub fn fingerprint(&self) -> NodeId {
        let parts = self.0.iter().zip(0..).map(|(part, way)| match part {
            Part::Empty => NodeId::EMPTY,
            Part::Solid { code, rows } => NodeId::of_words(rows, way << 32 | (*code as u64) << 8),
            Part::Mixed(tile) => NodeId::of_words(&tile.words, way << 32),
        });
        NodeId(parts.fold(0, |all, part| all ^ part.0))
    }

    pub fn upright(&self, armies: usize) -> Option<Tile> {
        let turned = self.0.iter().enumerate().filter(|(_, part)| !matches!(part, Part::Empty)).map(|(way, part)| {
            let mut part = part.clone().into_tile(|| Tile::empty(tile::planes_for(armies)));
            if way % 2 == 1 {
                part.mirror();
            }
            if way >= 2 {
                part.transpose();
            }
            part
        });
        let whole = turned.reduce(|mut whole, part| {
            bits::or_blocks(&mut whole.words, &part.words);
            whole
        });
        whole.filter(|tile| tile.words.iter().any(|&word| word != 0))
    }
}

/// Legs that wait, so that a tile is found and brought into the cache once for all of them.
const BATCH: usize = 8;

/// A leg's cells, lined up with the tiles.
#[derive(Debug, Default)]
struct Line {
    /// Its tiles, numbered in the direction in which it runs.
    tiles: Range<i64>,
    across: i64,
    planes: Vec<Vec<u64>>,
}

impl Line {
    /// Each plane's words in one of its tiles.
    #[inline(always)]
    fn row(&self, tile: i64) -> impl DoubleEndedIterator<Item = [u64; ROW_WORDS]> {
        self.planes.iter().map(move |plane| plane.as_chunks().0[(tile - self.tiles.start) as usize])
    }

    /// The code of its cells in a tile, if they are all alike.
    #[inline(always)]
    fn solid(&self, tile: i64) -> Option<usize> {
        self.row(tile).rev().try_fold(0, |code, words| match words {
            [0, 0, 0, 0] => Some(2 * code),
            [u64::MAX, u64::MAX, u64::MAX, u64::MAX] => Some(2 * code + 1),
            _ => None,
        })
    }
}

/// Blank tiles to use again, which spares the system mapping and unmapping them for every ring of tiles.
#[derive(Debug)]
struct Pool {
    planes: usize,
    spare: Vec<Tile>,
    allocated: usize,
}

impl Pool {
    fn take(&mut self) -> Tile {
        self.allocated += usize::from(self.spare.is_empty());
        self.spare.pop().unwrap_or_else(|| Tile::empty(self.planes))
    }
}

#[inline(always)]
fn corner(cell: Cell) -> Cell {
    Cell::new(cell.x >> SIDE_BITS << SIDE_BITS, cell.y >> SIDE_BITS << SIDE_BITS)
}

#[derive(Debug)]
pub struct OpenTiles {
    armies: usize,
    /// By their lowest cell. Legs reach them at the latest on `flush`.
    pub tiles: FxHashMap<Cell, OpenTile>,
    pool: Pool,
    /// For each direction, legs within one row or column of tiles.
    waiting: [Vec<Line>; 4],
    spare_lines: Vec<Line>,
}

impl OpenTiles {
    pub fn new(armies: usize) -> OpenTiles {
        let (tiles, waiting) = Default::default();
        let pool = Pool { planes: tile::planes_for(armies), spare: Vec::new(), allocated: 0 };
        OpenTiles { armies, tiles, pool, waiting, spare_lines: Vec::new() }
    }

    pub fn bytes(&self) -> u64 {
        let planes = self.waiting.iter().flatten().chain(&self.spare_lines).flat_map(|line| &line.planes);
        let lines: usize = planes.map(|plane| 8 * plane.capacity()).sum();
        lines as u64 + self.pool.allocated as u64 * (self.pool.planes * SIDE * SIDE / 8) as u64
    }

    pub fn reopen(&mut self, square: Square, tile: Tile) {
        self.pool.allocated += 1;
        self.tiles.entry(square.low).or_default().0[0] = Part::Mixed(tile);
    }

    pub fn recycle(&mut self, tile: OpenTile) {
        for part in tile.0 {
            if let Part::Mixed(mut tile) = part {
                tile.words.fill(0);
                self.pool.spare.push(tile);
            }
        }
    }

    pub fn add(&mut self, span: &Span) {
        let (leg, step) = (span.leg, span.leg.step);
        if step.x != 0 && step.y != 0 || leg.len == 1 {
            for army in 0..self.armies {
                for cell in span.pieces(army).map(|label| leg.cell(label)) {
                    let part = &mut self.tiles.entry(corner(cell)).or_default().0[0];
                    let row = part.tile(|| self.pool.take()).row_mut(cell.y as usize % SIDE);
                    bits::members(army as u32 + 1)
                        .for_each(|plane| bits::set(row, plane * SIDE + cell.x as usize % SIDE));
                }
            }
            return;
        }
        let (along, across) = if step.y == 0 { (leg.first.x, leg.first.y) } else { (leg.first.y, leg.first.x) };
        let backwards = step.x + step.y < 0;
        let way = 2 * usize::from(step.y != 0) + usize::from(backwards);
        let waiting = &self.waiting[way];
        if waiting.len() == BATCH || waiting.first().is_some_and(|line| (line.across ^ across) >> SIDE_BITS != 0) {
            self.write(way);
        }
        let start = if backwards { !along } else { along };
        let (first, lead) = (start >> SIDE_BITS, start as usize % SIDE);
        let tiles = (lead + leg.len as usize).div_ceil(SIDE);
        let mut planes = self.spare_lines.pop().unwrap_or_default().planes;
        planes.resize(self.pool.planes, Vec::new());
        Cpu::best().run(
            #[inline(always)]
            || {
                for (plane, line) in planes.iter_mut().enumerate() {
                    bits::reset(line, tiles * SIDE);
                    for army in (0..self.armies).filter(|army| (army + 1) >> plane & 1 == 1) {
                        let (words, run) = span.bits(army);
                        bits::or_run(line, lead, words, run);
                    }
                }
            },
        );
        self.waiting[way].push(Line { tiles: first..first + tiles as i64, across, planes });
    }

    pub fn flush(&mut self) {
        (0..4).for_each(|way| self.write(way));
    }

    fn write(&mut self, way: usize) {
        let lines = &self.waiting[way];
        let next_from =
            |from: i64| lines.iter().filter(|line| line.tiles.end > from).map(|line| line.tiles.start.max(from)).min();
        Cpu::best().run(
            #[inline(always)]
            || {
                for index in std::iter::successors(next_from(i64::MIN), |index| next_from(index + 1)) {
                    let (along, across) = (if way % 2 == 1 { !index } else { index } << SIDE_BITS, lines[0].across);
                    let cell = if way < 2 { Cell::new(along, across) } else { Cell::new(across, along) };
                    let part = &mut self.tiles.entry(corner(cell)).or_default().0[way];
                    for line in lines.iter().filter(|line| line.tiles.contains(&index)) {
                        let row = line.across as usize % SIDE;
                        if line.solid(index).is_some_and(|code| part.absorb(row, code)) {
                            continue;
                        }
                        let planes = part.tile(|| self.pool.take()).row_mut(row).as_chunks_mut::<ROW_WORDS>().0;
                        for (plane, words) in planes.iter_mut().zip(line.row(index)) {
                            // Only a leg's end tiles can hold cells of this row already, and a plain store need
                            // not wait for memory.
                            let shared = index == line.tiles.start || index + 1 == line.tiles.end;
                            *plane = if shared { std::array::from_fn(|word| plane[word] | words[word]) } else { words };
                        }
                    }
                }
            },
        );
        self.spare_lines.append(&mut self.waiting[way]);
    }
}
