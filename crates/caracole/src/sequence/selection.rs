//! Which terms are wanted, and how a sequence ends.

use crate::error::Result;
use num_bigint::BigInt;

/// Takes each term as it is found. An error stops the work.
pub type Emit<'a> = &'a mut dyn FnMut(BigInt) -> Result<()>;

/// Which terms of a sequence to list. Start from [`Selection::first`] and change the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// Terms to leave out at the start.
    pub skip: BigInt,
    /// How many terms.
    pub count: u64,
    /// The label to show for the first cell. `None` is as in the OEIS: 0 for placement, and 1 for walks.
    pub first_label: Option<u8>,
    /// The most cells to look through one by one, or the most moves of a walk. Some sequences run out of terms, and
    /// would be searched for ever.
    pub effort: u64,
}

impl Selection {
    /// The first `count` terms, with no limit on the effort.
    pub fn first(count: u64) -> Selection {
        Selection { skip: BigInt::ZERO, count, first_label: None, effort: u64::MAX }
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
    /// Its walks have used up the moves allowed for all of them together.
    MovesSpent,
}
