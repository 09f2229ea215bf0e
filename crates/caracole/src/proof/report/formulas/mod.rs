//! Formulas and recurrences for each army's pieces on a ring, and within it.

mod counts;
mod recurrence;
#[cfg(test)]
mod tests;
mod wording;

pub use counts::{Formula, RingFormulas};
