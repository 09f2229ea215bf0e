//! What the fast engines have in common.

use crate::bits::LabelBits;
use std::ops::Range;

/// Why an engine stopped short of the cells that it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfMemory,
    /// One army is so far ahead of another that the time would grow with the square of the cells.
    RunawayArmy,
}

/// The outer part of a finished board: all that is needed to go on.
pub struct Rim {
    /// Each army's pieces on `labels`.
    pub pieces: Vec<LabelBits>,
    /// From far enough back that no earlier piece attacks a cell at or after `restart`, to where the stream goes on.
    pub labels: Range<u64>,
    /// Every cursor had reached this label by the time that the first reached the end of `labels`.
    pub restart: u64,
    /// Each army's pieces below `labels`.
    pub ranks: Vec<u64>,
}
