//! Moves, and who kept whom out. Where each army places its pieces in label order, ranks tell the whole history. For
//! any other game it is read from a log, in `recorded`.

mod cell;
mod closures;
mod counting;
mod cutoff;
mod moment;
mod piece;
mod recorded;
mod types;
mod wording;

pub use counting::{BATCH, Numbered};
pub use cutoff::Cutoff;
pub use types::{CellHistory, Moment, MoveHistory, Placed, Skipped};
