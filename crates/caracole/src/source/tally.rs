//! Counts the pieces in each block of a window as the cells stream by, without holding the board.

use super::shares::{Grid, Shares};
use crate::bits;
use crate::board::{Cell, Leg};
use crate::cpu::Cpu;
use crate::stream::Span;

/// A count, and the share that it becomes.
const BYTES_PER_BLOCK: u64 = 5;

#[derive(Debug)]
pub struct Tally {
    low: Cell,
    high: Cell,
    level: u32,
    columns: usize,
    rows: usize,
    armies: usize,
    /// Laid out like [`Shares`]. A block may hold more pieces than 32 bits can count, but needs only 8 bits of them.
    counts: Vec<f32>,
    /// For legs that run right, left, up and down. Adding each leg to `counts` would miss the cache on every block.
    pending: [Line; 4],
    /// One army's pieces on a leg, lined up with the blocks.
    aligned: Vec<u64>,
}

/// The counts of one row or column of blocks, army by army, in the order in which its legs meet them.
#[derive(Debug, Default)]
struct Line {
    index: usize,
    counts: Vec<u64>,
}

impl Tally {
    /// The memory that a tally of this grid takes.
    pub fn bytes(armies: usize, grid: &Grid) -> u64 {
        (grid.columns as u64).saturating_mul(grid.rows as u64).saturating_mul(armies as u64 * BYTES_PER_BLOCK)
    }

    /// For a grid near enough to play to.
    pub fn new(armies: usize, grid: &Grid) -> Tally {
        let window = grid.window();
        let (low, high) = window.low().to_cell().zip(window.high().to_cell()).expect("the grid can be played to");
        let Grid { level, columns, rows, .. } = *grid;
        let pending = [columns, columns, rows, rows].map(|len| Line { index: 0, counts: vec![0; armies * len] });
        let counts = vec![0.0; armies * columns * rows];
        Tally { low, high, level, columns, rows, armies, counts, pending, aligned: Vec::new() }
    }

    pub fn add(&mut self, span: &Span) {
        let Some(leg) = span.leg.clip(self.low, self.high) else { return };
        let span = Span { leg, ..*span };
        if leg.step.x != 0 && leg.step.y != 0 || leg.len == 1 { self.add_pieces(&span) } else { self.add_line(&span) }
    }

    fn add_pieces(&mut self, span: &Span) {
        for army in 0..self.armies {
            for cell in span.pieces(army).map(|label| span.leg.cell(label) - self.low) {
                let (column, row) = ((cell.x >> self.level) as usize, (cell.y >> self.level) as usize);
                self.counts[(army * self.rows + row) * self.columns + column] += 1.0;
            }
        }
    }

    fn add_line(&mut self, span: &Span) {
        let Leg { first, step, .. } = span.leg;
        let is_vertical = step.y != 0;
        let is_backwards = step.x + step.y < 0;
        let way = 2 * usize::from(is_vertical) + usize::from(is_backwards);
        let across = if is_vertical { first.x - self.low.x } else { first.y - self.low.y };
        let index = (across >> self.level) as usize;
        if self.pending[way].index != index {
            self.flush(way);
            self.pending[way].index = index;
        }
        let along = (first - if is_backwards { self.high } else { self.low }).along(step) as usize;
        let blocks = self.pending[way].counts.len() / self.armies;
        for (army, counts) in self.pending[way].counts.chunks_exact_mut(blocks).enumerate() {
            let (words, run) = span.bits(army);
            Cpu::best().run(
                #[inline(always)]
                || {
                    bits::reset(&mut self.aligned, along % 64 + run.len());
                    bits::or_run(&mut self.aligned, along % 64, words, run.clone());
                    let used = (along % 64 + run.len()).div_ceil(64);
                    add_words(counts, &self.aligned[..used], along / 64, self.level);
                },
            );
        }
    }

    fn flush(&mut self, way: usize) {
        let Line { index, counts } = &mut self.pending[way];
        let blocks = counts.len() / self.armies;
        for (army, counts) in counts.chunks_exact_mut(blocks).enumerate() {
            for (met, count) in counts.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
                let along = if way % 2 == 1 { blocks - 1 - met } else { met };
                let (column, row) = if way < 2 { (along, *index) } else { (*index, along) };
                self.counts[(army * self.rows + row) * self.columns + column] += std::mem::take(count) as f32;
            }
        }
    }

    pub fn finish(mut self) -> Shares {
        (0..4).for_each(|way| self.flush(way));
        let per_cell = 0.25f32.powi(self.level as i32);
        let values = self.counts.iter().map(|count| Shares::quantise(count * per_cell)).collect();
        Shares { columns: self.columns, rows: self.rows, values }
    }
}

/// Adds the ones of some words, of which the first is word `first` of the line, to blocks of 2^level bits.
#[inline(always)]
fn add_words(counts: &mut [u64], words: &[u64], first: usize, level: u32) {
    match level {
        0 => add_fields::<64>(&mut counts[64 * first..], words),
        1 => add_fields::<32>(&mut counts[32 * first..], words),
        2 => add_fields::<16>(&mut counts[16 * first..], words),
        3 => add_fields::<8>(&mut counts[8 * first..], words),
        4 => add_fields::<4>(&mut counts[4 * first..], words),
        5 => add_fields::<2>(&mut counts[2 * first..], words),
        6 => add_fields::<1>(&mut counts[first..], words),
        _ => {
            let words_per_block = 1 << (level - 6);
            let (head, rest) = words.split_at(words.len().min(words_per_block - first % words_per_block));
            let blocks = std::iter::once(head).chain(rest.chunks(words_per_block));
            for (count, words) in counts[first / words_per_block..].iter_mut().zip(blocks) {
                *count += words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            }
        }
    }
}

/// For blocks of which each word holds `FIELDS`. The line may end inside the last word.
#[inline(always)]
fn add_fields<const FIELDS: usize>(counts: &mut [u64], words: &[u64]) {
    let width = 64 / FIELDS;
    let ones = |word: u64, field: usize| u64::from((word >> (field * width) & bits::low_mask(width)).count_ones());
    let (whole, rest) = counts.as_chunks_mut::<FIELDS>();
    for (counts, &word) in whole.iter_mut().zip(words) {
        *counts = std::array::from_fn(|field| counts[field] + ones(word, field));
    }
    if let Some(&word) = words.get(whole.len()) {
        rest.iter_mut().enumerate().for_each(|(field, count)| *count += ones(word, field));
    }
}
