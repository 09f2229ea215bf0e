//! Sets of cells and of armies, as bits.

mod blocks;
mod by_label;
mod words;

pub use blocks::*;
pub use by_label::LabelBits;
pub use words::*;
