//! Proofs of what a game does for ever. Only `caracole-check` is trusted to accept one: everything here guesses
//! certificates, or reads those that it has accepted.

mod cells;
mod changes;
mod checked;
#[cfg(test)]
mod checker_tests;
mod claim;
mod description;
mod file;
mod fit;
mod formulas;
mod guess;
mod json;
mod legs;
mod line;
mod scope;
mod search;
mod shares;
mod staging;
#[cfg(test)]
mod tampering;
mod tape;
#[cfg(test)]
mod tests;
mod theorem;
mod wording;

pub use changes::{Change, Lead, Stage};
pub use checked::Proof;
pub(crate) use checked::UncheckedProof;
pub use search::ProofSearch;
pub use theorem::{Band, Sector, Theorem};
