//! Proofs of what a game does for ever. Only `caracole-check` is trusted to accept one: everything here guesses
//! certificates, or reads those that it has accepted.
//!
//! `search` finds a certificate. `read` has it checked, and gives its cells, its shares and its file. `report` states the
//! theorem. All three cut the spiral into `legs`, and compute with a `description` of each stage.

#[cfg(test)]
mod checker_tests;
mod description;
mod legs;
mod read;
mod report;
mod scope;
mod search;
#[cfg(test)]
mod tampering;
#[cfg(test)]
mod tests;

pub use read::checked::Proof;
pub(crate) use read::checked::UncheckedProof;
pub use report::changes::{Change, HeadStart, Stage};
pub use report::theorem::{Band, Sector, Theorem};
pub use search::steps::ProofSearch;
