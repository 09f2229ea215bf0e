//! The engines of the placement game: a plain reference, and fast ones for leapers, for riders, and for a board that has
//! no straight legs.

mod engine;
mod forecast;
mod leapers;
mod placement;
mod reference;
mod riders;
mod stepwise;
#[cfg(test)]
mod tests;

pub use engine::Engine;
pub use leapers::Leapers;
pub use placement::{MAX_CELLS, Placement};
pub use reference::reference_board;
