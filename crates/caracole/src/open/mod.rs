//! Opens anything that can be a GAME.

mod file;
mod foreign;
mod proof_file;
mod subject;
mod words;

pub use file::{FileKind, InputFile};
pub use proof_file::ProofFile;
pub use subject::Subject;
pub use words::{open, open_walk};

pub(crate) use subject::{moves_of_walk, walk_options};
