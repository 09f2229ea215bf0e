//! How the [columns](super::column) of a line are stored, with their repeats folded away.
//!
//! Each stored word is a *slot*. Where some columns repeat, only their first period is stored. That is a *fold*: its
//! *block* of slots stands for all the *copies*. Every other slot stands for one column.
//!
//! ```text
//! column    10  11  12  13  14  15  16  17  18  19  20
//! word       x   y   b | a   b   a   b   a   b | a   z      a fold of 3 copies, with period 2
//!            |   |   |   |   |                   |   |
//! stored     x   y   b [ a   b ]                 a   z
//! slot       0   1   2   3   4                   5   6
//!                    ^   block                   ^
//!                  guard                       guard
//! ```
//!
//! Lines with the same layout can be combined slot by slot, as if nothing were folded. A shift also reads the slots on
//! each side, so it needs the fold to be *guarded*: the pattern goes on for some slots before and after it. Above,
//! every `a` follows a `b` and every `b` comes before an `a`, in the slots as in the columns, so one block does for all
//! copies.

use super::column::{Column, Place, hull, intersection};
use num_integer::Integer;
use std::ops::Range;

/// Columns in which each is the same as the one `period` before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PeriodicRun {
    pub columns: Range<Column>,
    pub period: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The first slot of its block.
    pub slot: usize,
    /// The slots in its block.
    pub period: usize,
    /// At least two.
    pub copies: u64,
    /// Those of all the copies.
    pub columns: Range<Column>,
}

impl Fold {
    #[inline(always)]
    pub fn block(&self) -> Range<usize> {
        self.slot..self.slot + self.period
    }

    /// Its columns, and `guard` more on each side.
    #[inline(always)]
    pub fn columns_with_guards(&self, guard: usize) -> Range<Column> {
        self.columns.start - guard..self.columns.end + guard
    }

    /// Its first or last column, if the pattern does not go on for `guard` slots beyond that end. `word` reads a slot.
    #[inline(always)]
    pub fn unguarded_end(&self, guard: usize, word: impl Fn(usize) -> u64) -> Option<Column> {
        let differs = |slot: usize| word(slot) != word(slot + self.period);
        for distance in 0..guard {
            if differs(self.slot - 1 - distance) {
                return Some(self.columns.start);
            } else if differs(self.slot + distance) {
                return Some(self.columns.end - 1);
            }
        }
        None
    }
}

/// Which slot stores each column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoldLayout {
    pub columns: Range<Column>,
    pub slots: usize,
    /// In order.
    pub folds: Vec<Fold>,
}

/// A fold, or all the columns between two folds.
#[derive(Clone, Debug)]
pub struct LayoutPart {
    pub columns: Range<Column>,
    pub slots: Range<usize>,
}

impl FoldLayout {
    /// Folds as many whole periods of each run as it has, if that is at least two. The runs are apart and in order.
    pub fn new(columns: Range<Column>, runs: impl IntoIterator<Item = PeriodicRun>) -> FoldLayout {
        let mut folds: Vec<Fold> = Vec::new();
        // The columns so far that have no slot of their own.
        let mut hidden = 0;
        for run in runs {
            let copies = Column::count(&run.columns) / run.period;
            if copies < 2 {
                continue;
            }
            let start = run.columns.start;
            debug_assert!(folds.last().is_none_or(|last| last.columns.end <= start));
            debug_assert!(run.columns.end <= columns.end);
            folds.push(Fold {
                slot: start.since(columns.start) - hidden,
                period: run.period,
                copies: copies as u64,
                columns: start..start + copies * run.period,
            });
            hidden += (copies - 1) * run.period;
        }
        FoldLayout { slots: Column::count(&columns) - hidden, columns, folds }
    }

    /// The last fold that starts at or before a column.
    #[inline(always)]
    fn last_fold_by(&self, column: Column) -> Option<&Fold> {
        // Most columns that are asked for lie at the ends.
        match &self.folds[..] {
            [first, ..] if column < first.columns.start => None,
            [.., last] if column >= last.columns.start => Some(last),
            folds => folds[..folds.partition_point(|fold| fold.columns.start <= column)].last(),
        }
    }

    #[inline(always)]
    pub fn fold_holding(&self, column: Column) -> Option<&Fold> {
        self.last_fold_by(column).filter(|fold| column < fold.columns.end)
    }

    #[inline(always)]
    pub fn slot(&self, column: Column) -> usize {
        debug_assert!(column < self.columns.end);
        match self.last_fold_by(column) {
            None => column.since(self.columns.start),
            Some(fold) if column >= fold.columns.end => fold.block().end + column.since(fold.columns.end),
            Some(fold) => fold.slot + column.since(fold.columns.start) % fold.period,
        }
    }

    /// The stored bit for a place, counting 64 to a slot.
    #[inline(always)]
    pub fn bit(&self, place: Place) -> usize {
        64 * self.slot(Column::of(place)) + (place & 63) as usize
    }

    /// The column of a slot that is not in a fold's block.
    #[inline(always)]
    pub fn column(&self, slot: usize) -> Column {
        match self.folds.iter().rfind(|fold| fold.slot < slot) {
            Some(fold) => fold.columns.end + (slot - fold.block().end),
            None => self.columns.start + slot,
        }
    }

    /// The folds whose blocks start within some slots.
    #[inline(always)]
    pub fn folds_within(&self, slots: Range<usize>) -> &[Fold] {
        let mut folds = &self.folds[..];
        while let [first, rest @ ..] = folds
            && first.slot < slots.start
        {
            folds = rest;
        }
        while let [rest @ .., last] = folds
            && last.slot >= slots.end
        {
            folds = rest;
        }
        folds
    }

    /// All its columns, in order: those before the first fold, that fold, those before the next, and so on.
    #[inline(always)]
    pub fn parts(&self) -> impl Iterator<Item = LayoutPart> {
        (0..=2 * self.folds.len()).map(|index| {
            let next = self.folds.get(index / 2);
            if let Some(fold) = next
                && index % 2 == 1
            {
                return LayoutPart { columns: fold.columns.clone(), slots: fold.block() };
            }
            let previous = self.folds[..index / 2].last();
            let start = previous.map_or(self.columns.start, |fold| fold.columns.end);
            let end = next.map_or(self.columns.end, |fold| fold.columns.start);
            let slot = previous.map_or(0, |fold| fold.block().end);
            LayoutPart { columns: start..end, slots: slot..slot + end.since(start) }
        })
    }

    /// For a leg that runs the other way. Its slots are these in reverse.
    pub fn mirrored(&self) -> FoldLayout {
        let mirror = |fold: &Fold| PeriodicRun { columns: Column::mirror(&fold.columns), period: fold.period };
        FoldLayout::new(Column::mirror(&self.columns), self.folds.iter().rev().map(mirror))
    }

    /// One that can hold whatever either of two can. It folds only where both do.
    pub fn common_with(&self, other: &FoldLayout) -> FoldLayout {
        let overlap = |a: &Fold, b: &Fold| PeriodicRun {
            columns: intersection(&a.columns, &b.columns),
            period: a.period.lcm(&b.period),
        };
        let runs = self.folds.iter().flat_map(|a| other.folds.iter().map(move |b| overlap(a, b)));
        FoldLayout::new(hull(&self.columns, &other.columns), runs)
    }

    /// With some columns unfolded. What follows them in a fold gets `period`, if that is a multiple of its own. What is
    /// left of a fold stays folded only if that hides at least `least_saving` columns.
    pub fn unfolded(&self, columns: Range<Column>, period: usize, least_saving: usize) -> FoldLayout {
        let mut runs = Vec::with_capacity(self.folds.len() + 1);
        for fold in &self.folds {
            if fold.columns.end <= columns.start || columns.end <= fold.columns.start {
                runs.push(PeriodicRun { columns: fold.columns.clone(), period: fold.period });
                continue;
            }
            let period_after = if period.is_multiple_of(fold.period) { period } else { fold.period };
            let before = PeriodicRun { columns: fold.columns.start..columns.start, period: fold.period };
            let after = PeriodicRun { columns: columns.end..fold.columns.end, period: period_after };
            for run in [before, after] {
                if Column::count(&run.columns) >= run.period + least_saving {
                    runs.push(run);
                }
            }
        }
        FoldLayout::new(self.columns.clone(), runs)
    }
}
