//! Cells as letters, with each repeat kept once: 0 for an empty cell, and k for the k-th army.

mod reading;
mod repeat;
#[cfg(test)]
mod tests;
mod tidy;

pub use reading::{Speller, part_of, span_of};
#[cfg(test)]
pub use repeat::letters_of;
pub use repeat::{Repeat, first_difference, root, spelled};
pub use tidy::{tidied, tidied_closely};
