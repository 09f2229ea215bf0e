//! Opens anything that can be a GAME.

mod file;
mod link;
mod subject;
mod uls;
mod words;

pub use file::{FileKind, InputFile};
pub use subject::Subject;
pub use words::open;
