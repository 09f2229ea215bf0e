//! The theorem that a proof states, and its words and JSON.

pub mod changes;
mod json;
pub mod theorem;
mod wording;
