//! The trapped knight, and its variants.

mod bans;
mod gauge;
mod picker;
mod plan;
#[cfg(test)]
mod reference;
mod scattered;
mod sides;
mod sieve;
mod surroundings;
#[cfg(test)]
mod tests;
mod visits;
mod walker;
mod written;

pub(crate) use gauge::Gauge;
pub use plan::{Visit, WalkPlan};
pub use surroundings::Choice;
pub use walker::{Step, Walk};
