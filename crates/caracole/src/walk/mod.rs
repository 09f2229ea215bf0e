//! The trapped knight, and its variants.

#[cfg(test)]
mod reference;
mod sides;
mod visits;
mod walker;

pub use walker::{Step, Walk};
