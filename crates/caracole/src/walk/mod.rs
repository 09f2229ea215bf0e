//! The trapped knight, and its variants.

mod bans;
mod bounds;
mod gauge;
mod path;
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

pub use bounds::Bounds;
pub(crate) use gauge::Gauge;
pub use path::WalkPath;
pub use plan::{Visit, WalkPlan};
pub use surroundings::Choice;
pub use walker::{Step, Walk};
