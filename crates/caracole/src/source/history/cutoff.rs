//! Where a board is cut off.

use super::types::Moment;
use num_bigint::BigInt;

/// Where a board stops, in space and in time. The default is the finished board, without end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cutoff<'a> {
    /// The board has only this many cells.
    pub cells: Option<&'a BigInt>,
    /// The board is as it stands at this moment of the same source's.
    pub moment: Option<&'a Moment>,
}

impl<'a> Cutoff<'a> {
    /// The first cells of the finished board.
    pub fn first(cells: &'a BigInt) -> Cutoff<'a> {
        Cutoff { cells: Some(cells), moment: None }
    }
}
