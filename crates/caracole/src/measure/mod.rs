//! Windows of a board, as cells or as the shares and the grain of blocks of cells. A [`Source`](crate::source::Source)
//! fills them in.

mod array;
mod grain;
mod grid;
mod patch;
mod rim;
mod shares;
mod tally;
mod tally_line;

pub use array::Array;
pub use grid::Grid;
pub use patch::Patch;
pub use shares::Measure;

pub(crate) use grain::PAIRS;
pub(crate) use shares::{DIRECTIONS, Shares};
pub(crate) use tally::Tally;
