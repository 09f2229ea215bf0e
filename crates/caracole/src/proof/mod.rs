//! Proofs of what a game does for ever. Only `caracole-check` is trusted to accept one: everything here guesses
//! certificates, or reads those that it has accepted.

mod cells;
mod checked;
mod file;
mod fit;
mod formulas;
mod legs;
mod line;
mod scope;
mod search;
mod shares;
#[cfg(test)]
mod tests;
mod theorem;
mod wording;

pub use checked::Proof;
pub use search::ProofSearch;
pub use theorem::{Band, Sector, Theorem};
