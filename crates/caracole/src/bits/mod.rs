//! Sets of cells and of armies, as bits.

mod army_set;
mod vectors;
mod words;

pub use army_set::ArmySet;
pub use vectors::*;
pub use words::*;
