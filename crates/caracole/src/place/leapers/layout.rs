//! How the words of a line are stored, with their repeats folded away.
//!
//! A leg's places are cut into *columns* of 64, which line up from ring to ring. Each stored word is a *slot*. A *fold*
//! is a block of slots that stands for many copies of itself, and every other slot stands for one column.
//!
//! Lines with the same layout can be combined slot by slot, as if nothing were folded. A line can be shifted slot by
//! slot too, if it is *guarded*: the pattern of each fold goes on for some slots on both sides.

use num_integer::Integer;
use std::ops::Range;

/// Columns in which each is the same as the one `period` before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub columns: Range<i64>,
    pub period: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The first slot of its block.
    pub slot: usize,
    /// The slots in its block.
    pub period: usize,
    pub copies: u64,
    pub columns: Range<i64>,
}

impl Fold {
    #[inline(always)]
    pub fn block(&self) -> Range<usize> {
        self.slot..self.slot + self.period
    }

    /// The column at an end beyond which the block's pattern does not go on for `guard` slots, in the words that `word`
    /// gives.
    #[inline(always)]
    pub fn unguarded_end(&self, guard: usize, word: impl Fn(usize) -> u64) -> Option<i64> {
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

    fn run(&self) -> Run {
        Run { columns: self.columns.clone(), period: self.period }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub columns: Range<i64>,
    pub slots: usize,
    /// In order.
    pub folds: Vec<Fold>,
}

/// Columns that are stored together: as they are, or as a fold.
#[derive(Clone, Debug)]
pub struct Segment {
    pub columns: Range<i64>,
    pub slots: Range<usize>,
}

impl Layout {
    /// Folds as many whole periods of each run as it has, if that is at least two. The runs are apart and in order.
    pub fn new(columns: Range<i64>, runs: impl IntoIterator<Item = Run>) -> Layout {
        let (mut folds, mut hidden) = (Vec::new(), 0);
        for Run { columns: Range { start, end }, period } in runs {
            let copies = (end - start) / period as i64;
            if copies >= 2 {
                let slot = (start - columns.start - hidden) as usize;
                folds.push(Fold {
                    slot,
                    period,
                    copies: copies as u64,
                    columns: start..start + copies * period as i64,
                });
                hidden += (copies - 1) * period as i64;
            }
        }
        Layout { slots: (columns.end - columns.start - hidden) as usize, columns, folds }
    }

    /// The last fold that starts at or before a column.
    #[inline(always)]
    fn fold_from(&self, column: i64) -> Option<&Fold> {
        // Most columns that are asked for lie at the ends.
        match &self.folds[..] {
            [first, ..] if column < first.columns.start => None,
            [.., last] if column >= last.columns.start => Some(last),
            folds => folds[..folds.partition_point(|fold| fold.columns.start <= column)].last(),
        }
    }

    #[inline(always)]
    pub fn fold_holding(&self, column: i64) -> Option<&Fold> {
        self.fold_from(column).filter(|fold| column < fold.columns.end)
    }

    #[inline(always)]
    pub fn slot(&self, column: i64) -> usize {
        match self.fold_from(column) {
            None => (column - self.columns.start) as usize,
            Some(fold) if column >= fold.columns.end => fold.block().end + (column - fold.columns.end) as usize,
            Some(fold) => fold.slot + (column - fold.columns.start) as usize % fold.period,
        }
    }

    /// The stored bit for a place.
    #[inline(always)]
    pub fn bit(&self, place: i64) -> usize {
        64 * self.slot(place >> 6) + (place & 63) as usize
    }

    /// The column of a slot that is not in a fold's block.
    pub fn column(&self, slot: usize) -> i64 {
        match self.folds.iter().rfind(|fold| fold.slot < slot) {
            Some(fold) => fold.columns.end + (slot - fold.block().end) as i64,
            None => self.columns.start + slot as i64,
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

    /// All its columns, in order.
    #[inline(always)]
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        (0..=2 * self.folds.len()).map(|index| {
            let next = self.folds.get(index / 2);
            if let Some(fold) = next.filter(|_| index % 2 == 1) {
                return Segment { columns: fold.columns.clone(), slots: fold.block() };
            }
            let before = self.folds[..index / 2].last();
            let (column, slot) = before.map_or((self.columns.start, 0), |fold| (fold.columns.end, fold.block().end));
            let end = next.map_or(self.columns.end, |fold| fold.columns.start);
            Segment { columns: column..end, slots: slot..slot + (end - column) as usize }
        })
    }

    /// For a leg that runs the other way. Its slots are these in reverse.
    pub fn mirrored(&self) -> Layout {
        let mirror = |columns: &Range<i64>| -columns.end..-columns.start;
        let runs = self.folds.iter().rev().map(|fold| Run { columns: mirror(&fold.columns), period: fold.period });
        Layout::new(mirror(&self.columns), runs)
    }

    /// One that can hold whatever either of two can.
    pub fn meet(&self, other: &Layout) -> Layout {
        let overlap = |(a, b): (&Fold, &Fold)| Run {
            columns: a.columns.start.max(b.columns.start)..a.columns.end.min(b.columns.end),
            period: a.period.lcm(&b.period),
        };
        let pairs = self.folds.iter().flat_map(|a| other.folds.iter().map(move |b| (a, b)));
        let columns = self.columns.start.min(other.columns.start)..self.columns.end.max(other.columns.end);
        Layout::new(columns, pairs.map(overlap))
    }

    /// With some columns unfolded. What follows them in a fold gets `period`, if that is a multiple of its own. What is
    /// left of a fold stays folded only if that hides at least `excess` columns.
    pub fn opened(&self, columns: Range<i64>, period: usize, excess: usize) -> Layout {
        let mut runs = Vec::with_capacity(self.folds.len() + 1);
        for fold in &self.folds {
            let Range { start, end } = fold.columns;
            if end <= columns.start || columns.end <= start {
                runs.push(fold.run());
                continue;
            }
            let period = if period.is_multiple_of(fold.period) { period } else { fold.period };
            let parts =
                [Run { columns: start..columns.start, ..fold.run() }, Run { columns: columns.end..end, period }];
            runs.extend(
                parts.into_iter().filter(|it| it.columns.end - it.columns.start >= (it.period + excess) as i64),
            );
        }
        Layout::new(self.columns.clone(), runs)
    }
}
