//! The engines of the placement game: plain references, fast engines for leapers, for riders and for a board that has no
//! straight legs, and a general one for the rules that those cannot take. On the square spiral, leapers also leap over rings.

mod allies;
mod engine;
mod forecast;
mod general;
mod leapers;
mod leaping;
mod patience;
mod placement;
mod plain;
mod reach;
mod reference;
mod riders;
mod staging;
mod stepwise;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;

pub use crate::stream::Span;
pub use placement::Placement;
pub use plain::reference_moves;
pub use reach::MAX_CELLS;
pub use reference::reference_board;

pub(crate) use engine::Engine;
pub(crate) use general::{Lines, LoggedMove, MoveLog};
pub(crate) use leapers::Leapers;
pub(crate) use leaping::MAX_FAR_CELLS;
pub(crate) use reach::{can_leap, most_cells, playable};
