//! One interface to the board of a placement game, whether it is being played, was saved, or is described by a proof.

mod arrays;
mod blocks;
mod history;
mod holder;
mod memory_board;
mod reading;
mod replay;
mod size;
mod stages;
mod stretches;
mod table;

pub use history::{CellHistory, Cutoff, Moment, MoveHistory, Placed, Skipped};
pub use memory_board::MemoryBoard;
pub use reading::Source;
pub use size::Size;

pub(crate) use history::{BATCH, Numbered};
pub(crate) use holder::Holder;
pub(crate) use stages::Stages;
pub(crate) use stretches::out_of_reach;
