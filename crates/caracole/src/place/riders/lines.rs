//! The attacked lines of one direction, arranged so that a leg can skip past them.
//!
//! Consecutive cells of a leg lie on evenly spaced lines. For a nightrider that rides by (1,2), and a leg along x:
//!
//! ```text
//! the leg's cells   a   b   c   d
//! their lines       1   3   5   7      a *stride* of 2, and a *residue* of 1
//! in the order met  0   1   2   3
//! ```
//!
//! The lines are kept in that order for every stride and residue, so a closed run of cells is a run of set bits.

use crate::board::Cell;
use rustc_hash::FxHashMap;

/// A set of integers, in 64-bit words, that jumps over long runs of members.
#[derive(Clone, Debug, Default)]
struct RunSet {
    words: FxHashMap<i64, u64>,
    /// From each full word to a later word, with only full ones between.
    jumps: FxHashMap<i64, i64>,
}

impl RunSet {
    fn insert(&mut self, number: i64) {
        let word = self.words.entry(number >> 6).or_default();
        *word |= 1 << (number & 63);
        if *word == !0 {
            self.jumps.entry(number >> 6).or_insert((number >> 6) + 1);
        }
    }

    /// A bit for each of the 64 numbers from one on.
    fn word_at(&self, number: i64) -> u64 {
        let word = |index: i64| u128::from(self.words.get(&index).copied().unwrap_or(0));
        let two_words = word((number >> 6) + 1) << 64 | word(number >> 6);
        (two_words >> (number & 63)) as u64
    }

    /// Given that the 64 numbers from `number` are members, how many in a row certainly are.
    fn run_from(&mut self, number: i64) -> i64 {
        let mut index = (number >> 6) + 1;
        while let Some(&next) = self.jumps.get(&index) {
            // Halving the path keeps later searches short.
            let further = self.jumps.get(&next).copied().unwrap_or(next);
            self.jumps.insert(index, further);
            index = further;
        }
        (64 * index - number).max(64)
    }
}

#[derive(Clone, Debug)]
pub struct AttackedLines {
    direction: Cell,
    /// AttackedLines are numbered by [`Cell::across`].
    numbers: RunSet,
    /// A leg meets every `stride`-th line. Under (stride, residue), those lines are numbered in the order met.
    crossings: FxHashMap<(i64, i64), RunSet>,
    strides: Vec<i64>,
}

impl AttackedLines {
    pub fn new(direction: Cell) -> AttackedLines {
        let steps = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Cell::new(x, y)));
        let mut strides: Vec<i64> = steps.map(|step| step.across(direction)).filter(|&stride| stride != 0).collect();
        strides.sort_unstable();
        strides.dedup();
        AttackedLines { direction, numbers: RunSet::default(), crossings: FxHashMap::default(), strides }
    }

    pub fn direction(&self) -> Cell {
        self.direction
    }

    pub fn close_through(&mut self, cell: Cell) {
        let line = cell.across(self.direction);
        self.numbers.insert(line);
        for &stride in &self.strides {
            let (number, residue) = divide(line, stride);
            self.crossings.entry((stride, residue)).or_default().insert(number);
        }
    }

    /// Which of the 64 cells from `cell` along `step` are closed, or how many in a row are if all 64 are.
    pub fn closed_from(&mut self, cell: Cell, step: Cell) -> ClosedCells {
        let line = cell.across(self.direction);
        let stride = step.across(self.direction);
        if stride == 0 {
            // The leg lies along one line.
            return if self.numbers.word_at(line) & 1 == 1 { ClosedCells::Run(u64::MAX) } else { ClosedCells::Some(0) };
        }
        let (number, residue) = divide(line, stride);
        let Some(runs) = self.crossings.get_mut(&(stride, residue)) else { return ClosedCells::Some(0) };
        match runs.word_at(number) {
            u64::MAX => ClosedCells::Run(runs.run_from(number) as u64),
            bits => ClosedCells::Some(bits),
        }
    }

    /// The most memory that it takes until `lines` more are closed.
    pub fn bytes(&self, lines: usize) -> u64 {
        let entries = |runs: &RunSet| {
            peak_capacity(runs.words.len() + lines, runs.words.capacity())
                + peak_capacity(runs.jumps.len() + lines, runs.jumps.capacity())
        };
        20 * self.crossings.values().chain([&self.numbers]).map(entries).sum::<u64>()
    }
}

/// The room that a collection takes on its way to `len` items. While it doubles, it has the old room and the new.
pub fn peak_capacity(len: usize, capacity: usize) -> u64 {
    capacity as u64 * if len > capacity { 3 } else { 1 }
}

/// The Euclidean quotient and remainder. Division is slow, and the usual riders need none.
#[inline(always)]
fn divide(line: i64, stride: i64) -> (i64, i64) {
    match stride {
        1 | -1 => (line * stride, 0),
        2 | -2 => ((line >> 1) * stride.signum(), line & 1),
        _ => (line.div_euclid(stride), line.rem_euclid(stride)),
    }
}

pub enum ClosedCells {
    /// A bit for each of the next 64 cells.
    Some(u64),
    /// At least this many cells in a row.
    Run(u64),
}
