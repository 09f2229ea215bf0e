//! Sets of cells and of armies, as bits.

mod by_label;
mod words;

pub use by_label::LabelBits;
pub use words::*;
