//! Counts the pieces in each block of a window as the cells stream by, without holding the board.

use super::Shares;
use crate::cpu::Cpu;
use crate::{Cell, Span, bits};

#[derive(Debug)]
pub struct Tally {
    low: Cell,
    high: Cell,
    block: i64,
    columns: usize,
    rows: usize,
    armies: usize,
    /// Laid out like [`Shares`].
    counts: Vec<f32>,
    /// Counts for the column that legs going up, and going down, are now in. Adding each leg to `counts` would miss
    /// the cache on every block.
    pending: [(usize, Vec<f32>); 2],
}

impl Tally {
    /// For the cells from `low` to `high`, in blocks of `block` cells a side that start at `low`.
    pub fn new(armies: usize, low: Cell, high: Cell, block: u64) -> Tally {
        let (columns, rows) = Tally::size(low, high, block);
        let (counts, column) = (vec![0.0; armies * columns * rows], (0, vec![0.0; armies * rows]));
        Tally { low, high, block: block as i64, columns, rows, armies, counts, pending: [column.clone(), column] }
    }

    /// Its columns and rows.
    pub fn size(low: Cell, high: Cell, block: u64) -> (usize, usize) {
        let blocks = |cells: i64| (cells.max(0) as u64).div_ceil(block) as usize;
        (blocks(high.x - low.x + 1), blocks(high.y - low.y + 1))
    }

    pub fn add(&mut self, span: &Span) {
        let Some(leg) = span.leg.clip(self.low, self.high) else { return };
        let (span, first, step) = (Span { leg, ..*span }, leg.first - self.low, leg.step);
        if step.x != 0 && step.y != 0 || leg.len == 1 {
            for army in 0..self.armies {
                for cell in span.pieces(army).map(|label| leg.cell(label) - self.low) {
                    let (column, row) = ((cell.x / self.block) as usize, (cell.y / self.block) as usize);
                    self.counts[(army * self.rows + row) * self.columns + column] += 1.0;
                }
            }
            return;
        }
        let (along, across, sign) = if step.y == 0 { (first.x, first.y, step.x) } else { (first.y, first.x, step.y) };
        let (line, side) = ((across / self.block) as usize, usize::from(sign < 0));
        if step.y != 0 && self.pending[side].0 != line {
            self.flush(side);
            self.pending[side].0 = line;
        }
        let (block, start) = (self.block as usize, (along / self.block) as usize);
        let head = if sign > 0 { block - along as usize % block } else { along as usize % block + 1 };
        for army in 0..self.armies {
            let counts = match step.y {
                0 => &mut self.counts[(army * self.rows + line) * self.columns..][..self.columns],
                _ => &mut self.pending[side].1[army * self.rows..][..self.rows],
            };
            let (words, run) = span.bits(army);
            let words = &words[..run.end / 64 + 2];
            Cpu::best().run(
                #[inline(always)]
                || {
                    let (mut from, mut to, mut index) = (run.start, run.start + head, start);
                    while from < run.end {
                        let len = to.min(run.end) - from;
                        counts[index] += match len {
                            ..=64 => (bits::word_at(words, from) & bits::low_mask(len)).count_ones(),
                            _ => bits::count(words, from..from + len) as u32,
                        } as f32;
                        (from, to, index) = (to, to + block, index.wrapping_add_signed(sign as isize));
                    }
                },
            );
        }
    }

    fn flush(&mut self, side: usize) {
        let (column, pending) = &mut self.pending[side];
        for (row, count) in pending.iter_mut().enumerate() {
            self.counts[row * self.columns + *column] += std::mem::take(count);
        }
    }

    /// Each army's share of each block's cells within the window.
    pub fn finish(mut self) -> Shares {
        if self.columns > 0 {
            (0..2).for_each(|side| self.flush(side));
        }
        let width = |index: usize, cells: i64| (cells + 1 - index as i64 * self.block).min(self.block) as f32;
        let (size, mut values) = (self.high - self.low, Vec::with_capacity(self.counts.len()));
        for (row, counts) in self.counts.chunks(self.columns.max(1)).enumerate() {
            let height = width(row % self.rows, size.y);
            values.extend(
                (0..).zip(counts).map(|(column, count)| Shares::quantise(count / height / width(column, size.x))),
            );
        }
        Shares { columns: self.columns, rows: self.rows, values }
    }
}
