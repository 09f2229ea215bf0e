//! The trapped knight, and its variants.

mod bans;
mod gauge;
mod picker;
#[cfg(test)]
mod reference;
mod sides;
mod sieve;
mod surroundings;
#[cfg(test)]
mod tests;
mod visits;
mod walker;
mod written;

pub use gauge::Gauge;
pub use surroundings::Choice;
pub use walker::{Step, Walk};
