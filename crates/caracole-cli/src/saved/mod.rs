//! Saved boards: tiles compressed with zstd, in an SQLite database. `docs/formats.md` describes the file.

mod codec;
mod database;
mod storing;
mod writer;

pub use database::{Database, MAGIC};
pub use writer::{Saving, scratch_board};

use crate::failure::Result;
use caracole::__private::tiles::{Header, Tiled};
use caracole::Game;
use std::path::Path;

/// The game and extent of a saved board.
pub fn describe(path: &Path) -> Result<(Game, Header)> {
    Database::open(path).map(|database| (database.game.clone(), database.header))
}

/// The board as of its last checkpoint, however a writer goes on.
pub fn open(path: &Path) -> Result<Tiled> {
    Database::open(path)?.into_board()
}
