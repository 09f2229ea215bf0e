//! The theorem that a proof states, its formulas, and their words, JSON and Coq.

pub mod changes;
mod coq;
pub mod formulas;
mod json;
pub mod shape;
pub mod theorem;
mod wording;
