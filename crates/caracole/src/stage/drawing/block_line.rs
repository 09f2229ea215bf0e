//! One row or column of blocks, in the direction in which its legs run, and the changes that are counted into it.

use super::side::in_blocks;
use crate::stage::description::Run;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// A word counts as its mean in blocks this many times its length.
const BLUR: f64 = 16.0;

/// The part of a line, in blocks, that one repeated word covers.
#[derive(Clone, Copy)]
pub struct BlockStretch<'a> {
    pub from: f64,
    pub to: f64,
    pub word: &'a [u8],
    /// The letter that the word would have on the line's first cell.
    pub phase: usize,
}

impl<'a> BlockStretch<'a> {
    /// Its letters without end, from a cell of the line on.
    fn letters_from(&self, cell: u64) -> impl Iterator<Item = &'a u8> {
        let phase = (self.phase + (cell % self.word.len() as u64) as usize) % self.word.len();
        self.word[phase..].iter().chain(self.word.iter().cycle())
    }
}

pub struct BlockLine {
    level: u32,
    /// The width of a block, as far as that matters.
    block: f64,
    pub len: usize,
    /// Plane by plane, in legs.
    sums: Vec<f32>,
}

impl BlockLine {
    pub fn new(level: u32, len: usize, planes: usize) -> BlockLine {
        BlockLine { level, block: f64::from(level.min(64)).exp2(), len, sums: vec![0.0; planes * len] }
    }

    /// Hands over the plane, the block and the sum of each that is not 0, and starts afresh.
    pub fn drain(&mut self, mut take: impl FnMut(usize, usize, f32)) {
        // Most planes are blank nearly everywhere, and so many blocks are looked over at once.
        const RUN: usize = 32;
        for (plane, sums) in self.sums.chunks_mut(self.len).enumerate() {
            for (index, run) in sums.chunks_mut(RUN).enumerate() {
                if run.iter().fold(0, |any, sum| any | sum.to_bits()) != 0 {
                    (index * RUN..).zip(run).for_each(|(block, sum)| take(plane, block, std::mem::take(sum)));
                }
            }
        }
    }

    /// The stretches, in or just beside the line, of a leg of period k that starts `at` cells after the line does.
    pub fn stretches<'a>(&self, runs: &'a [Run], k: &BigInt, mut at: BigInt) -> Vec<BlockStretch<'a>> {
        let mut from = in_blocks(at.clone(), self.level);
        let mut stretches = Vec::new();
        for run in runs {
            if from > self.len as f64 {
                break;
            }
            let cells = (k * run.b + run.a) * run.len();
            let end = &at + &cells;
            let to = in_blocks(end.clone(), self.level);
            // In a vast block, rounding can make a short wall seem long, and comparing it would take far too long.
            if to > from && to >= 0.0 && in_blocks(cells, self.level) > 0.0 {
                let phase =
                    if run.len() == 1 { 0 } else { (-&at).mod_floor(&run.len().into()).to_usize().unwrap_or(0) };
                stretches.push(BlockStretch { from, to, word: &run.word, phase });
            }
            at = end;
            from = to;
        }
        stretches
    }

    /// Counts into a plane the cells of a stretch whose letter is 1.
    fn add(&mut self, stretch: &BlockStretch, plane: usize) {
        let BlockStretch { from, to, word, .. } = *stretch;
        let block = self.block;
        let sums = &mut self.sums[plane * self.len..];
        if word.len() > 1 && block < BLUR * word.len() as f64 {
            let cells = (from * block) as u64..(to * block) as u64;
            for (cell, _) in cells.clone().zip(stretch.letters_from(cells.start)).filter(|it| *it.1 > 0) {
                sums[(cell >> self.level) as usize] += 1.0 / block as f32;
            }
        } else if word.contains(&1) {
            cover(sums, from, to, word.iter().filter(|&&letter| letter == 1).count() as f64 / word.len() as f64);
        }
    }

    /// Counts into a plane the cells from `from` to `to` at which two legs differ. Each leg is read some cells ahead.
    pub fn add_changes(&mut self, legs: [(&[BlockStretch], i64); 2], (from, to): (f64, f64), plane: usize) {
        let block = self.block;
        let [mut ones, mut others] = legs.map(|(stretches, ahead)| {
            let blocks = ahead as f64 / block;
            let moved = stretches.iter().map(move |it| {
                let phase = (it.phase as i64 + ahead).rem_euclid(it.word.len() as i64) as usize;
                BlockStretch { from: it.from - blocks, to: it.to - blocks, phase, ..*it }
            });
            moved.peekable()
        });
        let mut changes = Vec::new();
        while let (Some(&one), Some(&other)) = (ones.peek(), others.peek()) {
            let from = one.from.max(other.from).max(from).max(0.0);
            let to = one.to.min(other.to).min(to).min(self.len as f64);
            if from < to && !(one.word.len() == 1 && one.word == other.word) {
                let first = (from * block) as u64;
                let period = one.word.len().lcm(&other.word.len()).min(((to - from) * block).ceil() as usize);
                let pairs = one.letters_from(first).zip(other.letters_from(first)).take(period);
                changes.clear();
                changes.extend(pairs.map(|(one, other)| u8::from(one != other)));
                let is_even = changes.iter().all(|&change| change == changes[0]);
                let word = if is_even { &changes[..1] } else { &changes };
                let phase = word.len() - (first % word.len() as u64) as usize;
                self.add(&BlockStretch { from, to, word, phase }, plane);
            }
            if one.to < other.to {
                ones.next();
            } else {
                others.next();
            }
        }
    }
}

/// Adds a density to each block, as far as it lies between two points.
fn cover(sums: &mut [f32], from: f64, to: f64, density: f64) {
    debug_assert!(0.0 <= from && from < to);
    let first = from as usize;
    let last = to.ceil() as usize - 1;
    if first == last {
        sums[first] += (density * (to - from)) as f32;
        return;
    }
    sums[first] += (density * (first as f64 + 1.0 - from)) as f32;
    sums[first + 1..last].iter_mut().for_each(|sum| *sum += density as f32);
    sums[last] += (density * (to - last as f64)) as f32;
}
