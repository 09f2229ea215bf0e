//! Sets of cells and of armies, as bits.

mod army_set;
mod by_label;
mod vectors;
mod words;

pub use army_set::ArmySet;
pub use by_label::LabelBits;
pub use vectors::*;
pub use words::*;
