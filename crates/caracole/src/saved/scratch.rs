//! A board in a temporary database, for pictures that need more of it than memory should hold. SQLite removes the
//! file however the process ends.

use super::reader::BoardReader;
use super::schema::{self, cause};
use super::snapshot::Snapshot;
use super::storing::play_into;
use crate::error::{Error, Result};
use crate::tiles::{Recorder, Tree};
use rusqlite::Connection;

/// Plays on from the end of a board, which may have no cells.
pub fn extend_in_scratch(board: &mut Tree, cells: u64) -> Result<Tree> {
    let game = board.game().clone();
    let budget = board.budget().clone();
    let failed = |cause: String| Error::failed("cannot write a temporary file").because(cause);
    let opened = Connection::open("").and_then(|connection| {
        connection.pragma_update(None, "journal_mode", "off")?;
        schema::initialise(&connection, &game).map(|()| connection)
    });
    let mut connection = opened.map_err(|error| failed(cause(&error)))?;
    let outcome = play_into(&mut connection, &game, Recorder::resume(board)?, cells, &budget);
    outcome.written.map_err(failed).and(outcome.played)?;
    // The reader has a cache of its own.
    connection.pragma_update(None, "cache_size", -2000).map_err(|error| failed(cause(&error)))?;
    let snapshot = Snapshot::of(connection)?;
    board.extended(snapshot.header, BoardReader::new(snapshot, &budget))
}
