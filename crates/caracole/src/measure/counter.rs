//! Counts the pieces in each block of a window as the cells stream by, without holding the board.

use super::counter_line::{CounterLine, RepeatedBits};
use super::grid::Grid;
use super::shares::Shares;
use crate::board::{Cell, Leg};
use crate::cpu::Cpu;
use crate::stream::Span;

/// A count, and the share that it becomes.
const BYTES_PER_BLOCK: u64 = 5;

#[derive(Debug)]
pub struct BlockCounter {
    low: Cell,
    high: Cell,
    level: u32,
    columns: usize,
    rows: usize,
    armies: usize,
    /// Laid out like [`Shares`]. A block may hold more pieces than 32 bits can count, but needs only 8 bits of them.
    counts: Vec<f32>,
    /// Adding each leg to `counts` would miss the cache on every block.
    pending: Vec<PendingLines>,
}

/// The counts of one row, column or diagonal of blocks, from legs that run one way.
#[derive(Debug)]
struct PendingLines {
    step: Cell,
    /// How far across the legs it lies, in blocks.
    index: i64,
    /// For each army, from the first word of the window that the legs meet.
    lines: Vec<CounterLine>,
}

impl BlockCounter {
    /// The memory that a counter of this grid takes.
    pub fn bytes(armies: usize, grid: &Grid) -> u64 {
        grid.blocks().saturating_mul(armies as u64 * BYTES_PER_BLOCK)
    }

    /// For a grid near enough to play to.
    pub fn new(armies: usize, grid: &Grid) -> BlockCounter {
        let window = grid.window();
        let (low, high) = window.low().to_cell().zip(window.high().to_cell()).expect("the grid can be played to");
        let Grid { level, columns, rows, .. } = *grid;
        let counts = vec![0.0; armies * columns * rows];
        BlockCounter { low, high, level, columns, rows, armies, counts, pending: Vec::new() }
    }

    pub fn add(&mut self, span: &Span) {
        let Some(leg) = span.leg.clip(self.low, self.high) else { return };
        if leg.len > 1 {
            return Cpu::best().run(
                #[inline(always)]
                || self.add_leg(&span.part(leg)),
            );
        }
        if let Some(army) = span.owner(leg.start) {
            let cell = leg.first - self.low;
            let (column, row) = ((cell.x >> self.level) as usize, (cell.y >> self.level) as usize);
            self.counts[(army * self.rows + row) * self.columns + column] += 1.0;
        }
    }

    /// The corner of the window that legs run away from, and its place on them.
    fn entrance(&self, step: Cell) -> (Cell, i64) {
        let pick = |step: i64, low: i64, high: i64| if step < 0 { high } else { low };
        let first = Cell::new(pick(step.x, self.low.x, self.high.x), pick(step.y, self.low.y, self.high.y));
        (first, Leg { first, step, ..Leg::default() }.place())
    }

    #[inline(always)]
    fn add_leg(&mut self, span: &Span) {
        let step = span.leg.step;
        let block = 1 << self.level;
        let (corner, first_place) = self.entrance(step);
        let (x, y) = ((span.leg.first.x - corner.x).abs(), (span.leg.first.y - corner.y).abs());
        // A diagonal leg runs through each column of blocks partly on one diagonal of them, and partly on the next.
        let (across, parting) = match step {
            Cell { y: 0, .. } => (y, block),
            Cell { x: 0, .. } => (x, block),
            _ => (y - x, block - ((y - x) & (block - 1))),
        };
        let index = across >> self.level;
        let parts = [(index, 0..parting), (index + 1, parting..block)];
        for (index, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
            for (army, line) in self.lines(step, index).iter_mut().enumerate() {
                let cells = RepeatedBits {
                    words: span.words(army),
                    bits: span.bits(),
                    origin: span.origin - (first_place & !63),
                };
                if cells.words.iter().any(|&word| word != 0) {
                    line.add(&cells, part.clone());
                }
            }
        }
    }

    /// Each way has two sets of lines, for even and odd indices.
    #[inline(always)]
    fn lines(&mut self, step: Cell, index: i64) -> &mut [CounterLine] {
        let found = self.pending.iter().position(|it| it.step == step && (it.index ^ index) & 1 == 0);
        let slot = found.unwrap_or_else(|| {
            let blocks = 64 + if step.x == 0 { self.rows } else { self.columns };
            let lines = (0..self.armies).map(|_| CounterLine::new(self.level, blocks)).collect();
            self.pending.push(PendingLines { step, index, lines });
            self.pending.len() - 1
        });
        if self.pending[slot].index != index {
            self.flush(slot);
            self.pending[slot].index = index;
        }
        &mut self.pending[slot].lines
    }

    fn flush(&mut self, slot: usize) {
        let PendingLines { step, index, .. } = self.pending[slot];
        let blocks_outside = (self.entrance(step).1 & 63) >> self.level;
        let upright =
            |block: i64, step: i64, blocks: usize| if step < 0 { blocks - 1 - block as usize } else { block as usize };
        for (army, line) in self.pending[slot].lines.iter_mut().enumerate() {
            line.drain(|block, count| {
                let along = block as i64 - blocks_outside;
                let (column, row) = match step {
                    Cell { y: 0, .. } => (along, index),
                    Cell { x: 0, .. } => (index, along),
                    _ => (along, along + index),
                };
                let (column, row) = (upright(column, step.x, self.columns), upright(row, step.y, self.rows));
                self.counts[(army * self.rows + row) * self.columns + column] += count as f32;
            });
        }
    }

    pub fn finish(mut self) -> Shares {
        (0..self.pending.len()).for_each(|slot| self.flush(slot));
        let per_cell = 0.25f32.powi(self.level as i32);
        let values = self.counts.iter().map(|count| Shares::quantise(count * per_cell)).collect();
        Shares { columns: self.columns, rows: self.rows, values }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::place::Placement;
    use crate::rules::Game;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    #[test]
    fn shares_are_exact_where_legs_repeat() {
        let mut random = SmallRng::seed_from_u64(5);
        for board in Board::all().filter(|board| board.has_long_legs()) {
            let game = if board == Board::Hex { "knight knight" } else { "wazir dabbaba" };
            let (game, cells) = (game.parse::<Game>().unwrap().with_board(board).unwrap(), 9_000_000);
            let mut placement = Placement::new(&game);
            let grids = [0, 2, 5, 6, 7, 9].map(|level| {
                let origin = Cell::new(random.random_range(-2000..0) >> level, random.random_range(-2000..0) >> level);
                let rows = if level == 0 { 2100 } else { 3500 >> level };
                Grid { origin: origin.into(), level, columns: 3700 >> level, rows }
            });
            let mut counters =
                grids.each_ref().map(|grid| (BlockCounter::new(2, grid), vec![0u32; 2 * grid.columns * grid.rows]));
            let origins = grids.each_ref().map(|grid| grid.origin.to_cell().unwrap());
            let add = |span: &Span| {
                for ((grid, origin), (counter, counts)) in grids.iter().zip(origins).zip(&mut counters) {
                    counter.add(span);
                    for (army, cell) in
                        (0..2).flat_map(|army| span.pieces(army).map(move |label| (army, span.leg.cell(label))))
                    {
                        let (column, row) = (
                            ((cell.x >> grid.level) - origin.x) as usize,
                            ((cell.y >> grid.level) - origin.y) as usize,
                        );
                        if column < grid.columns && row < grid.rows {
                            counts[(army * grid.rows + row) * grid.columns + column] += 1;
                        }
                    }
                }
            };
            placement.play_to(cells, add).unwrap();
            for (grid, (counter, counts)) in grids.iter().zip(counters) {
                let exact = counts.iter().map(|&count| Shares::quantise(count as f32 / (1 << (2 * grid.level)) as f32));
                assert!(counter.finish().values.into_iter().eq(exact), "{board} at level {}", grid.level);
            }
        }
    }
}
