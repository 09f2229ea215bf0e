//! Windows of a board, as cells or as the shares and the grain of blocks of cells. A [`Source`](crate::source::Source)
//! fills them in.

mod array;
mod counter;
mod counter_line;
mod grain;
mod grid;
mod patch;
mod rim;
mod shares;

pub use array::Array;
pub use grid::Grid;
pub use patch::Patch;
pub use shares::Measure;

pub(crate) use counter::BlockCounter;
pub(crate) use grain::PAIRS;
pub(crate) use shares::{DIRECTIONS, Shares};
