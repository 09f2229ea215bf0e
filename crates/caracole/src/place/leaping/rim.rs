//! The last few rings of a game, with their long fields folded.
//!
//! Each side is stored by *columns*, which cross its rings. Where the columns repeat, whole *blocks* of them are hidden
//! at a *fold*. How many is a counter, and no part of the rim.
//!
//! ```text
//!                                  fold, with a block of 2
//!                                         |
//!   age 0, the newest ring   2 0 1 2 1 2 1|2 1 2 1 2 0 0 1
//!   age 1                    . 2 2 2 2 2 2|2 2 2 2 2 2 0 .
//!   age 2                    . . 1 2 1 2 1|2 1 2 1 2 1 . .
//! ```

use crate::spelling::root;
use crate::stage::{Run, push_wall};

/// What a column holds for a ring that is too short to reach it.
pub const OUTSIDE: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fold {
    /// The hidden blocks lie just before this column.
    pub at: usize,
    /// The columns in a block.
    pub block: usize,
}

/// How much of the rings a rim keeps in view. More costs time, and copes with wilder borders and deeper weaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Margins {
    /// The most rings or columns that a leap crosses.
    pub reach: usize,
    /// The rings that are kept beyond those. The rule needs none, but a border that does not show on all that are kept
    /// would be folded away.
    pub spare_rings: usize,
    /// Each step doubles the rest.
    pub caution: u32,
}

impl Margins {
    /// The rings that are kept.
    pub fn depth(self) -> usize {
        (self.reach + self.spare_rings) << self.caution
    }

    /// The columns on each side of a fold that stand for the first and the last of the hidden ones, and for all that
    /// those can attack.
    pub fn guard(self, block: usize) -> usize {
        block + self.reach
    }

    /// The columns of a field that are in view on each side of its fold: the guard, a block to copy into that, and room
    /// for a border to move.
    pub fn visible(self, block: usize) -> usize {
        self.guard(block) + block + ((2 * self.reach + 2) << self.caution)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    /// Column by column, and in each the newest ring first.
    pub letters: Vec<u8>,
    pub folds: Vec<Fold>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rim {
    pub margins: Margins,
    pub sides: [Side; 4],
}

impl Rim {
    /// The columns of a side that are in view.
    pub fn width(&self, side: usize) -> usize {
        self.sides[side].letters.len() / self.margins.depth()
    }

    /// Those of all four.
    pub fn columns(&self) -> usize {
        (0..4).map(|side| self.width(side)).sum()
    }

    pub fn folds(&self) -> usize {
        self.sides.iter().map(|side| side.folds.len()).sum()
    }

    /// The letters in view on one leg.
    pub fn leg(&self, side: usize, age: usize) -> impl Iterator<Item = u8> {
        let depth = self.margins.depth();
        let columns = self.sides[side].letters.chunks_exact(depth);
        columns.map(move |column| column[age]).filter(|&letter| letter != OUTSIDE)
    }

    /// One of its rings.
    pub fn ring(&self, age: usize) -> FoldedRing {
        let mut ring = FoldedRing::default();
        for (side, Side { folds, .. }) in self.sides.iter().enumerate() {
            let letters: Vec<u8> = self.leg(side, age).collect();
            let folds: Vec<Fold> = folds.iter().map(|fold| Fold { at: fold.at - age, ..*fold }).collect();
            ring.add_leg(&letters, &folds);
        }
        ring
    }
}

/// A ring as runs, which lack the words that are hidden.
#[derive(Debug, Default)]
pub struct FoldedRing {
    legs: Vec<Vec<Run>>,
    /// For each fold, its leg, its run, and the words in a block.
    folds: Vec<(usize, usize, i64)>,
}

impl FoldedRing {
    /// Each field ends as late as it can, and has the shortest word. So a leg is cut alike however it was folded.
    fn add_leg(&mut self, letters: &[u8], mut folds: &[Fold]) {
        let mut runs = Vec::new();
        let mut done = 0;
        while let Some(&Fold { at, block }) = folds.first() {
            let period = root(&letters[at - block..at]).len();
            let last_misfit = (done..at - period).rfind(|&cell| letters[cell] != letters[cell + period]);
            let start = last_misfit.map_or(done, |cell| cell + 1);
            let mut end =
                (at..letters.len()).find(|&cell| letters[cell] != letters[cell - period]).unwrap_or(letters.len());
            let mut hiding = Vec::new();
            while let [fold, later @ ..] = folds
                && fold.at + fold.block <= end
                && fold.block.is_multiple_of(period)
            {
                hiding.push((fold.block / period) as i64);
                folds = later;
            }
            end = folds.first().map_or(end, |next| end.min(next.at - next.block));
            let words = (end - start) / period;
            push_wall(&mut runs, &letters[done..end - words * period], 1);
            self.folds.extend(hiding.into_iter().map(|words| (self.legs.len(), runs.len(), words)));
            push_wall(&mut runs, &letters[end - period..end], words as i64);
            done = end;
        }
        push_wall(&mut runs, &letters[done..], 1);
        self.legs.push(runs);
    }

    /// Its legs, when the folds hide so many blocks, and so many more with each period.
    pub fn legs(&self, hidden: &[i64], growth: Option<&[i64]>) -> Vec<Vec<Run>> {
        let mut legs = self.legs.clone();
        for (fold, &(leg, run, words)) in self.folds.iter().enumerate() {
            legs[leg][run].a += words * hidden[fold];
            legs[leg][run].b += growth.map_or(0, |growth| words * growth[fold]);
        }
        legs
    }
}
