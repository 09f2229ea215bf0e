//! Which terms are wanted, and how a sequence ends.

use crate::board::Cell;
use crate::error::{Error, ErrorKind, Result, refuse, setting};
use crate::rules::options::items;
use crate::text;
use num_bigint::BigInt;

/// Which terms of a sequence to list. Start from [`Selection::first`] and change the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// Terms to leave out at the start.
    pub skip: BigInt,
    /// How many terms.
    pub count: u64,
    /// For a placement game, the move at which its board stops, out to the ring of its farthest piece.
    pub last_move: Option<BigInt>,
    /// The most cells to look through one by one, or the most moves of a walk. Some sequences run out of terms, and
    /// would be searched for ever.
    pub effort: u64,
    /// For a view of cells, the step of a spoke to read it along: term n is at n times this, from n = 0.
    pub along: Option<Cell>,
    /// What to make of the terms, in order. `skip` and `count` are of the result.
    pub then: Vec<Transform>,
}

impl Selection {
    /// The first `count` terms, with no limit on the effort.
    pub fn first(count: u64) -> Selection {
        Selection { skip: BigInt::ZERO, count, last_move: None, effort: u64::MAX, along: None, then: Vec::new() }
    }

    /// The index that a b-file gives the first of these terms, if that of the view's own first term is `offset`.
    pub fn first_index(&self, offset: u8) -> BigInt {
        let offset = if self.along.is_some() { 0 } else { offset };
        &self.skip + if self.keeps_indices() { offset } else { 1 }
    }

    /// Whether each term has the index of one of the view's own. The other transforms make a new list.
    fn keeps_indices(&self) -> bool {
        self.then.iter().all(|it| it.is_local() || *it == Transform::Sums)
    }

    /// Whether the terms are a view's sums, and each then keeps its index among those.
    pub(super) fn keeps_sum_indices(&self) -> bool {
        matches!(&self.then[..], [Transform::Sums, later @ ..] if later.iter().all(Transform::is_local))
    }

    /// Whether the terms are a view's nonzero ones, and each then keeps its index among those.
    pub(super) fn keeps_nonzero_indices(&self) -> bool {
        let Some(last) = self.then.iter().rposition(|it| *it == Transform::Nonzero) else { return false };
        let keeps_zeros = self.then[..last].iter().all(|it| matches!(it, Transform::Abs | Transform::Nonzero));
        keeps_zeros && self.then[last + 1..].iter().all(Transform::is_local)
    }

    /// The error for a walk that has used up the effort.
    pub(super) fn out_of_moves(&self, message: String) -> Error {
        Error::new(ErrorKind::OutOfReach { limit: Some(self.effort) }, message)
    }

    pub(super) fn check_spoke_moves(&self) -> Result<()> {
        if self.along == Some(Cell::default()) {
            refuse!("{} goes nowhere with a step of 0,0", setting("along"));
        }
        Ok(())
    }

    pub(super) fn check_not_along(&self) -> Result<()> {
        if self.along.is_some() {
            refuse!("{} is only for these views of a placement game: owner, move, rank and signed", setting("along"));
        }
        Ok(())
    }
}

/// A way to make one sequence from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transform {
    /// Each term less the one before it.
    Differences,
    /// The lengths of the runs of equal terms.
    Runs,
    /// Each term without its sign.
    Abs,
    /// The terms that are not 0.
    Nonzero,
    /// Each term plus all those before it.
    Sums,
}

impl Transform {
    /// Reads names separated by commas, such as `differences,runs`.
    pub fn list(names: &str) -> Result<Vec<Transform>> {
        use Transform::*;
        let known = [("differences", Differences), ("runs", Runs), ("abs", Abs), ("nonzero", Nonzero), ("sums", Sums)];
        items(names).map(|name| text::choose("step", name, &known)).collect()
    }

    /// Whether each term that it makes needs none of those before its own index.
    pub(super) fn is_local(&self) -> bool {
        matches!(self, Transform::Abs | Transform::Differences)
    }
}

/// Why a list of terms ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has every term that was asked for.
    Complete,
    /// The piece is trapped, so the sequence has no more.
    Trapped,
    /// The game or the board ends, so the sequence has no more.
    Over,
    /// Its walks have used up the moves allowed for all of them together.
    MovesSpent,
}
