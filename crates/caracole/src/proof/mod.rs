//! Proofs of what a game does for ever. Only `caracole-check` is trusted to accept one: everything here makes
//! certificates, or reads those that it has accepted.
//!
//! `search` finds a certificate. `read` has it checked, and gives its board and its file. `report` states the theorem,
//! and `coq` states it for the proof assistant.

mod certificates;
#[cfg(test)]
mod checker_tests;
mod coq;
mod read;
mod report;
mod scope;
mod search;
mod swinging;
#[cfg(test)]
mod tampering;
#[cfg(test)]
mod tests;

pub use read::checked::Proof;
pub(crate) use read::checked::UncheckedProof;
pub use report::changes::{Change, HeadStart, Stage};
pub use report::formulas::{Formula, RingFormulas};
pub use report::shape::Shape;
pub use report::theorem::{Band, Sector, Theorem};
pub use search::steps::ProofSearch;
pub use swinging::search::find as find_swings;
