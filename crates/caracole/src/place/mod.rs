//! The engines of the placement game: a plain reference, and a fast one each for leapers and for riders.

mod engine;
mod leapers;
mod placement;
mod reference;
mod riders;
#[cfg(test)]
mod tests;

pub use engine::Rim;
pub use placement::{MAX_CELLS, Placement, memory_needed};
pub use reference::reference_board;
