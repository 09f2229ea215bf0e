//! Finds the runs of columns in which all the planes of some lines repeat. A period is guessed from where a column with
//! the same hash was last seen, and then every word is compared.

use super::column::Column;
use super::layout::{Fold, FoldLayout, PeriodicRun};
use std::ops::Range;

/// Entries in the table of where each hash was last seen. Much longer periods would often be missed.
const BUCKETS: usize = 256;

pub struct RepeatFinder<'a> {
    layout: &'a FoldLayout,
    planes: &'a [&'a [u64]],
    /// Of each slot of all the planes.
    hashes: Vec<u64>,
}

impl<'a> RepeatFinder<'a> {
    pub fn new(layout: &'a FoldLayout, planes: &'a [&'a [u64]]) -> RepeatFinder<'a> {
        let mut hashes = vec![0u64; layout.slots];
        for plane in planes {
            debug_assert_eq!(plane.len(), layout.slots);
            for (hash, word) in hashes.iter_mut().zip(*plane) {
                *hash = (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
        RepeatFinder { layout, planes, hashes }
    }

    /// Adds the runs within `columns` that have at least `least_excess` columns beyond their first period.
    pub fn find(&self, columns: Range<Column>, least_excess: usize, runs: &mut Vec<PeriodicRun>) {
        let mut last_seen = [Column::MIN; BUCKETS];
        // The columns before this one belong to earlier runs.
        let mut first_free = columns.start;
        let mut column = columns.start;
        while column < columns.end {
            // A guess at a period, and where its second copy would start.
            let period;
            let second_copy;
            if let Some(fold) = self.layout.fold_holding(column) {
                period = self.least_period(fold);
                second_copy = (column + period).min(columns.end);
            } else {
                let bucket = (self.hashes[self.layout.slot(column)] >> 32) as usize % BUCKETS;
                let seen = std::mem::replace(&mut last_seen[bucket], column);
                if seen < first_free {
                    column = column + 1;
                    continue;
                }
                period = column.since(seen);
                second_copy = column;
            }
            let end = self.end_of_repeats(second_copy..columns.end, period);
            if end > second_copy {
                let mut start = second_copy - period;
                while start > first_free && self.are_alike(start - 1, start - 1 + period) {
                    start = start - 1;
                }
                if end.since(start) >= period + least_excess.max(period) {
                    runs.push(PeriodicRun { columns: start..end, period });
                    first_free = end;
                }
            }
            column = end.max(column + 1);
        }
    }

    fn slots_are_alike(&self, a: usize, b: usize) -> bool {
        self.hashes[a] == self.hashes[b] && self.planes.iter().all(|plane| plane[a] == plane[b])
    }

    fn are_alike(&self, a: Column, b: Column) -> bool {
        self.slots_are_alike(self.layout.slot(a), self.layout.slot(b))
    }

    fn least_period(&self, fold: &Fold) -> usize {
        let repeats = |&period: &usize| fold.block().skip(period).all(|slot| self.slots_are_alike(slot - period, slot));
        (1..fold.period).filter(|&period| fold.period.is_multiple_of(period)).find(repeats).unwrap_or(fold.period)
    }

    /// The first of some columns that differs from the one `period` before it.
    fn end_of_repeats(&self, columns: Range<Column>, period: usize) -> Column {
        let mut column = columns.start;
        while column < columns.end && self.are_alike(column - period, column) {
            column = column + 1;
            // Once a whole block has been compared within a fold, the rest of the fold is the same comparisons again.
            if let Some(fold) = self.layout.fold_holding(column)
                && column - fold.period >= columns.start.max(fold.columns.start + period)
            {
                column = fold.columns.end;
            }
        }
        column.min(columns.end)
    }
}
