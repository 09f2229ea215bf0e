//! The engines of the placement game: plain references, fast engines for leapers, for riders and for a board that has no
//! straight legs, and a general one for the rules that those cannot take.

mod allies;
mod engine;
mod forecast;
mod general;
mod leapers;
mod placement;
mod plain;
mod reference;
mod riders;
mod stepwise;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;

pub use crate::stream::Span;
pub use placement::{MAX_CELLS, Placement};
pub use plain::reference_moves;
pub use reference::reference_board;

pub(crate) use engine::Engine;
pub(crate) use general::{Lines, LoggedMove, MoveLog};
pub(crate) use leapers::Leapers;
pub(crate) use placement::{most_cells, playable};
