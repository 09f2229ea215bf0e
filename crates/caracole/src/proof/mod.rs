//! Proofs of what a game does for ever. Only `caracole-check` and `caracole-swing` are trusted to accept one: everything
//! here makes certificates, or reads those that they have accepted.
//!
//! `search` finds a certificate. `read` has it checked, and gives its board and its file. `report` states the theorem,
//! and `coq` states it for the proof assistant. `swinging` does the first two for games whose borders swing.

mod certificates;
#[cfg(test)]
mod checker_tests;
mod coq;
mod proved;
mod read;
mod report;
mod scope;
mod search;
mod swinging;
#[cfg(test)]
mod tampering;
#[cfg(test)]
mod tests;

pub use proved::Proved;
pub(crate) use proved::Unchecked;
pub use read::checked::Proof;
pub use report::changes::{Change, HeadStart, Stage};
pub use report::formulas::{Formula, RingFormulas};
pub use report::shape::Shape;
pub use report::theorem::{Band, Sector, Theorem};
pub use search::steps::ProofSearch;
pub use swinging::checked::SwingProof;
