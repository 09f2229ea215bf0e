//! Finds the runs of columns in which all the planes of some lines repeat. Periods are guessed from hashes, and then
//! every word is compared.

use super::layout::{Fold, Layout, Run};
use std::ops::Range;

/// Entries in the table of where each kind of column was last seen. Much longer periods would often be missed.
const SIGHTINGS: usize = 256;

pub struct Finder<'a> {
    layout: &'a Layout,
    planes: &'a [&'a [u64]],
    /// Of each slot of all the planes.
    hashes: Vec<u64>,
}

impl<'a> Finder<'a> {
    pub fn new(layout: &'a Layout, planes: &'a [&'a [u64]]) -> Finder<'a> {
        let mut hashes = vec![0u64; layout.slots];
        for plane in planes {
            for (hash, word) in hashes.iter_mut().zip(*plane) {
                *hash = (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
        Finder { layout, planes, hashes }
    }

    /// Adds the runs within `columns` that have at least `excess` columns beyond their first period.
    pub fn find(&self, columns: Range<i64>, excess: usize, runs: &mut Vec<Run>) {
        let mut sightings = [None; SIGHTINGS];
        let (mut floor, mut column) = (columns.start, columns.start);
        while column < columns.end {
            let slot = self.layout.slot(column);
            let sighting = &mut sightings[(self.hashes[slot] >> 32) as usize % SIGHTINGS];
            let period = match self.layout.fold_holding(column) {
                Some(fold) => Some(self.least_period(fold)),
                None => sighting.replace(column).filter(|&seen| seen >= floor).map(|seen| (column - seen) as usize),
            };
            let Some(period) = period else {
                column += 1;
                continue;
            };
            // A fold is known to repeat only from its second copy on.
            let is_folded = self.layout.fold_holding(column).is_some();
            let second = if is_folded { (column + period as i64).min(columns.end) } else { column };
            let end = self.end_of_repeats(second..columns.end, period);
            if end > second {
                let mut start = second - period as i64;
                while start > floor && self.are_alike(start - 1, start - 1 + period as i64) {
                    start -= 1;
                }
                if end - start >= (period + excess.max(period)) as i64 {
                    runs.push(Run { columns: start..end, period });
                    floor = end;
                }
            }
            column = end.max(column + 1);
        }
    }

    fn slots_are_alike(&self, a: usize, b: usize) -> bool {
        self.hashes[a] == self.hashes[b] && self.planes.iter().all(|plane| plane[a] == plane[b])
    }

    fn are_alike(&self, a: i64, b: i64) -> bool {
        self.slots_are_alike(self.layout.slot(a), self.layout.slot(b))
    }

    fn least_period(&self, fold: &Fold) -> usize {
        let repeats = |&period: &usize| fold.block().skip(period).all(|slot| self.slots_are_alike(slot - period, slot));
        (1..fold.period).filter(|&period| fold.period.is_multiple_of(period)).find(repeats).unwrap_or(fold.period)
    }

    /// The first of some columns that differs from the one `period` before it.
    fn end_of_repeats(&self, columns: Range<i64>, period: usize) -> i64 {
        let mut column = columns.start;
        while column < columns.end && self.are_alike(column - period as i64, column) {
            column += 1;
            // Once a whole block has been compared within a fold, the rest of the fold is the same comparisons again.
            if let Some(fold) = self.layout.fold_holding(column)
                && column - fold.period as i64 >= columns.start.max(fold.columns.start + period as i64)
            {
                column = fold.columns.end;
            }
        }
        column.min(columns.end)
    }
}
