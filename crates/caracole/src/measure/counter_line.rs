//! One army's counts along a line of blocks, which many legs add to.
//!
//! A run of repeats may cross thousands of blocks. Their counts repeat too, so it is entered as differences: one period
//! of counts where it starts, and their negatives where it ends. The sums are made once, after all the legs.

use crate::bits;
use num_integer::Integer;
use std::ops::Range;

/// Cells to count, as bits of some words that repeat without end.
pub struct RepeatedBits<'a> {
    pub words: &'a [u64],
    pub bits: Range<usize>,
    /// The line's cell that bit 0 stands for, which is a multiple of 64.
    pub origin: i64,
}

#[derive(Debug)]
pub struct CounterLine {
    /// Blocks have 2^level cells.
    level: u32,
    counts: Vec<u64>,
    /// Each stride that is in use, and how much more is to be added to each block than to the one a stride before.
    differences: Vec<(usize, Vec<u64>)>,
}

impl CounterLine {
    pub fn new(level: u32, blocks: usize) -> CounterLine {
        // The last word may reach beyond the last block.
        CounterLine { level, counts: vec![0; blocks + 64], differences: Vec::new() }
    }

    /// Counts the cells that lie in one `part` of each block.
    #[inline(always)]
    pub fn add(&mut self, cells: &RepeatedBits, part: Range<i64>) {
        debug_assert_eq!(cells.origin % 64, 0);
        let level = self.level;
        let period = 64 * cells.words.len();
        let (start, end) = (cells.origin + cells.bits.start as i64, cells.origin + cells.bits.end as i64);
        let blocks = (start >> level) as usize..((end - 1) >> level) as usize + 1;
        let count = |block: usize| {
            let bit = |cell: i64| ((((block as i64) << level) + cell).clamp(start, end) - cells.origin) as usize;
            bits::count_repeated(cells.words, bit(part.start)..bit(part.end))
        };
        let stride = period >> period.trailing_zeros().min(level);
        if cells.bits.end > period && blocks.len() > 2 * stride + 2 {
            self.counts[blocks.start] += count(blocks.start);
            self.counts[blocks.end - 1] += count(blocks.end - 1);
            let whole = blocks.start + 1..blocks.end - 1;
            let differences = self.differences_at(stride);
            let (periods, rest) = whole.len().div_rem(&stride);
            for offset in 0..stride {
                let first = whole.start + offset;
                let beyond = first + stride * (periods + usize::from(offset < rest));
                let count = count(first);
                differences[first] = differences[first].wrapping_add(count);
                differences[beyond] = differences[beyond].wrapping_sub(count);
            }
        } else if level <= 6 && part == (0..1 << level) {
            self.add_words(cells);
        } else {
            for block in blocks {
                self.counts[block] += count(block);
            }
        }
    }

    #[inline(always)]
    fn differences_at(&mut self, stride: usize) -> &mut [u64] {
        let index = self.differences.iter().position(|it| it.0 == stride).unwrap_or_else(|| {
            self.differences.push((stride, vec![0; self.counts.len() + stride]));
            self.differences.len() - 1
        });
        &mut self.differences[index].1
    }

    /// For whole blocks of a word or less.
    #[inline(always)]
    fn add_words(&mut self, cells: &RepeatedBits) {
        match self.level {
            0 => add_fields::<64>(&mut self.counts, cells),
            1 => add_fields::<32>(&mut self.counts, cells),
            2 => add_fields::<16>(&mut self.counts, cells),
            3 => add_fields::<8>(&mut self.counts, cells),
            4 => add_fields::<4>(&mut self.counts, cells),
            5 => add_fields::<2>(&mut self.counts, cells),
            _ => add_fields::<1>(&mut self.counts, cells),
        }
    }

    /// Hands over each block that has a count, and starts afresh.
    pub fn drain(&mut self, mut take: impl FnMut(usize, u64)) {
        for (stride, mut sums) in self.differences.drain(..) {
            for block in stride..sums.len() {
                sums[block] = sums[block].wrapping_add(sums[block - stride]);
            }
            self.counts.iter_mut().zip(sums).for_each(|(count, sum)| *count += sum);
        }
        for (block, count) in self.counts.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            take(block, std::mem::take(count));
        }
    }
}

/// For blocks of which each word holds `FIELDS`.
#[inline(always)]
fn add_fields<const FIELDS: usize>(counts: &mut [u64], cells: &RepeatedBits) {
    let width = 64 / FIELDS;
    let indices = cells.bits.start / 64..cells.bits.end.div_ceil(64);
    let counts = &mut counts.as_chunks_mut::<FIELDS>().0[(cells.origin / 64 + indices.start as i64) as usize..];
    let mut source = indices.start % cells.words.len();
    for (counts, index) in counts.iter_mut().zip(indices) {
        let word = cells.words[source] & bits::mask_within(index, cells.bits.clone());
        let ones = |field: usize| u64::from((word >> (field * width) & bits::low_mask(width)).count_ones());
        *counts = std::array::from_fn(|field| counts[field] + ones(field));
        source = if source + 1 == cells.words.len() { 0 } else { source + 1 };
    }
}
