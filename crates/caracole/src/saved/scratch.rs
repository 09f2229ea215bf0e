//! A board in a temporary database, for pictures that need more of it than memory should hold. SQLite removes the
//! file however the process ends.

use super::reader::Reader;
use super::schema::{self, cause};
use super::snapshot::Snapshot;
use super::storing::play_into;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::Game;
use crate::tiles::{Header, MemoryStore, Recorder, Tree};
use rusqlite::Connection;

pub fn scratch_board(game: &Game, cells: u64, budget: &Budget) -> Result<Tree> {
    let failed = |cause: String| Error::Failed(format!("cannot write a temporary file: {cause}"));
    let opened = Connection::open("").and_then(|connection| {
        connection.pragma_update(None, "journal_mode", "off")?;
        schema::initialise(&connection, game).map(|()| connection)
    });
    let mut connection = opened.map_err(|error| failed(cause(&error)))?;
    let recorder = Recorder::resume(&mut Tree::new(game, Header::default(), MemoryStore::default(), budget)?)?;
    let outcome = play_into(&mut connection, game, recorder, cells, budget);
    outcome.written.map_err(failed).and(outcome.played)?;
    // The reader has a cache of its own.
    connection.pragma_update(None, "cache_size", -2000).map_err(|error| failed(cause(&error)))?;
    Reader::tree(Snapshot::of(connection)?, budget)
}
