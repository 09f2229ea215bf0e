//! The theorem that a proof states, its formulas, and their words and JSON.

pub mod changes;
pub mod formulas;
mod json;
pub mod shape;
mod swings;
pub mod theorem;
mod wording;
