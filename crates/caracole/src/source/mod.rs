//! One interface to the board of a placement game, whether it is being played, was saved, or is described by a proof.

mod arrays;
mod blocks;
mod bookmarks;
mod far;
mod history;
mod leaps;
mod memory_board;
mod reading;
mod replay;
mod size;
mod stretches;
mod table;

pub use history::{CellHistory, Cutoff, Moment, MoveHistory, Placed, Skipped};
pub use memory_board::MemoryBoard;
pub use reading::Source;
pub use size::Size;

pub(crate) use far::core_rings;
pub(crate) use history::{BATCH, Numbered};
pub(crate) use replay::Replay;
pub(crate) use stretches::out_of_reach;
