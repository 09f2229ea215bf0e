//! Saved boards: tiles compressed with zstd, in an SQLite database. `docs/formats.md` describes the file.
//!
//! A finished board is one plain file. A writer keeps a write-ahead log beside it, and folds it in at every checkpoint.
//! Readers take no locks and write nothing. They can do without locks because every node is checked against its hash:
//! if a writer changes the file under one, it notices, and opens the file again.
//!
//! Zoom levels hold shares and not colours, so that any palette can be used. Their grain can be a quarter of a
//! file, but without it a far view of the grain would read every tile.

mod board;
mod codec;
mod connect;
mod files;
mod lock;
mod reader;
mod recovery;
mod schema;
mod scratch;
mod serial;
mod snapshot;
mod storing;
mod writer;

pub use board::SavedBoard;
pub(crate) use scratch::extend_in_scratch;
pub use writer::BoardWriter;
