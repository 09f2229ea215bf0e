//! The JSON that commands print. Its keys are a promise: see `docs/command-line.md`.

mod analysis;
mod facts;
mod values;

pub use analysis::analysis;
pub use facts::{cell, ids, theorem};
pub use values::{number, rounded};
