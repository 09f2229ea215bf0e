//! One interface to a finished board, whether it is being played, was saved, or is described by a proof.

mod array;
mod backend;
mod grain;
mod measuring;
mod patch;
mod reading;
mod replay;
mod rim;
mod shares;
mod size;
mod tally;
mod tally_line;

pub use array::Array;
pub use backend::{Backend, Extent, Holder, out_of_reach, within};
pub use grain::PAIRS;
pub use patch::Patch;
pub use reading::{Sketch, Source};
pub use replay::Replay;
pub use shares::{DIRECTIONS, Grid, Measure, Shares};
pub use size::BoardSize;
#[cfg(feature = "picture")]
pub use tally::Tally;
