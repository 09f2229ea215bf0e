//! The engines of the placement game: plain references, one that plays leapers by whole words, and a general one that plays
//! anything a move at a time. On the square spiral, leapers also leap over rings.

mod allies;
mod choosing;
mod engine;
mod forecast;
mod general;
mod leapers;
mod leaping;
mod patience;
mod placement;
mod plain;
mod player;
mod reach;
mod reference;
mod staging;
mod stand_in;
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
pub(crate) use leaping::{Counters, LastRings, Learner, MAX_FAR_CELLS, Position, Rule, State};
pub(crate) use reach::{can_leap, most_cells, playable};
