//! Moves, and who kept whom out. An army places its pieces in label order, so ranks tell the whole history.

mod cell;
mod closures;
mod moment;
mod patches;
mod piece;
mod table;
mod wording;

pub use cell::CellHistory;
pub use moment::{Moment, MoveHistory, Skipped};
pub use piece::Placed;
