//! Tiles that the spiral is still passing through.
//!
//! A leg is written a whole row at a time, in the direction in which it runs. Turning tiles the right way up is left
//! until they are finished, and is skipped for one that has been seen before.

use super::node::{NodeId, Square};
use super::tile::{self, ROW_WORDS, SIDE, SIDE_BITS, Tile};
use crate::cpu::Cpu;
use crate::{Cell, Span, bits};
use rustc_hash::FxHashMap;

/// The cells of a tile that came from legs running right, left, up and down.
#[derive(Debug, Default)]
pub struct OpenTile([Option<Tile>; 4]);

impl OpenTile {
    /// Equal fingerprints mean equal cells.
    pub fn fingerprint(&self) -> NodeId {
        let parts =
            self.0.iter().zip(0..).filter_map(|(part, way)| Some(NodeId::of_words(&part.as_ref()?.words, way << 32)));
        NodeId(parts.fold(0, |all, part| all ^ part.0))
    }

    pub fn upright(&self) -> Option<Tile> {
        let turned = self.0.iter().enumerate().filter_map(|(way, part)| {
            let mut part = part.clone()?;
            if way % 2 == 1 {
                part.mirror();
            }
            if way >= 2 {
                part.transpose();
            }
            Some(part)
        });
        let whole = turned.reduce(|mut whole, part| {
            bits::or_blocks(&mut whole.words, &part.words);
            whole
        });
        whole.filter(|tile| tile.words.iter().any(|&word| word != 0))
    }
}

#[derive(Debug)]
pub struct OpenTiles {
    armies: usize,
    /// By their lowest cell.
    pub tiles: FxHashMap<Cell, OpenTile>,
    /// Blank tiles to use again, which spares the system mapping and unmapping them for every ring of tiles.
    spare: Vec<Tile>,
    allocated: usize,
    /// The planes of the leg being added, lined up with the tiles.
    lines: Vec<Vec<u64>>,
}

impl OpenTiles {
    pub fn new(armies: usize) -> OpenTiles {
        let lines = vec![Vec::new(); tile::planes_for(armies)];
        OpenTiles { armies, tiles: FxHashMap::default(), spare: Vec::new(), allocated: 0, lines }
    }

    pub fn bytes(&self) -> u64 {
        self.allocated as u64 * (self.lines.len() * SIDE * SIDE / 8) as u64
    }

    pub fn reopen(&mut self, square: Square, tile: Tile) {
        self.allocated += 1;
        self.tiles.entry(square.low).or_default().0[0] = Some(tile);
    }

    pub fn recycle(&mut self, tile: OpenTile) {
        for mut part in tile.0.into_iter().flatten() {
            part.words.fill(0);
            self.spare.push(part);
        }
    }

    #[inline(always)]
    fn part(&mut self, cell: Cell, way: usize) -> (&mut Tile, &[Vec<u64>]) {
        let low = Cell::new(cell.x >> SIDE_BITS << SIDE_BITS, cell.y >> SIDE_BITS << SIDE_BITS);
        let part = self.tiles.entry(low).or_default().0[way].get_or_insert_with(|| {
            self.allocated += usize::from(self.spare.is_empty());
            self.spare.pop().unwrap_or_else(|| Tile::empty(self.lines.len()))
        });
        (part, &self.lines)
    }

    pub fn add(&mut self, span: &Span) {
        let (leg, step) = (span.leg, span.leg.step);
        if step.x != 0 && step.y != 0 || leg.len == 1 {
            for army in 0..self.armies {
                for cell in span.pieces(army).map(|label| leg.cell(label)) {
                    let row = self.part(cell, 0).0.row_mut(cell.y as usize % SIDE);
                    bits::members(army as u32 + 1)
                        .for_each(|plane| bits::set(row, plane * SIDE + cell.x as usize % SIDE));
                }
            }
            return;
        }
        let (along, across) = if step.y == 0 { (leg.first.x, leg.first.y) } else { (leg.first.y, leg.first.x) };
        let backwards = step.x + step.y < 0;
        let way = 2 * usize::from(step.y != 0) + usize::from(backwards);
        let lead = if backwards { !along } else { along } as usize % SIDE;
        let tiles = (lead + leg.len as usize).div_ceil(SIDE);
        Cpu::best().run(
            #[inline(always)]
            || {
                for (plane, line) in self.lines.iter_mut().enumerate() {
                    bits::reset(line, tiles * SIDE);
                    for army in (0..self.armies).filter(|army| (army + 1) >> plane & 1 == 1) {
                        let (words, run) = span.bits(army);
                        bits::or_run(line, lead, words, run);
                    }
                }
                for index in 0..tiles {
                    let (tile, lines) = self.part(leg.first + step * (index * SIDE) as i64, way);
                    let planes = tile.row_mut(across as usize % SIDE).as_chunks_mut::<ROW_WORDS>().0;
                    for (plane, line) in planes.iter_mut().zip(lines) {
                        let words = line.as_chunks::<ROW_WORDS>().0[index];
                        // Only a leg's first tile can hold cells of this row already, and a plain store need not
                        // wait for memory.
                        *plane = if index == 0 { std::array::from_fn(|word| plane[word] | words[word]) } else { words };
                    }
                }
            },
        );
    }
}
