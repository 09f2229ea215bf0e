//! Clears up what crashes leave beside a board. The caller holds the board's lock.

use super::connect;
use super::files::{JOURNAL, LOG, LOG_INDEX, Neighbour, beside, neighbour};
use super::lock::in_the_way;
use super::reader::Reader;
use super::schema::cause;
use super::snapshot::{Log, Snapshot, stale_log_advice};
use crate::budget::Budget;
use crate::error::Result;
use crate::output::{failed_to_write, unwritable};
use rusqlite::Connection;
use std::fs::{self, File};
use std::path::Path;

/// Refuses to go on if SQLite would take one of the user's files for its own.
pub fn check_neighbours(board: &Path) -> Result<()> {
    let taken = [LOG, JOURNAL].into_iter().find(|suffix| neighbour(board, suffix) == Neighbour::Other);
    taken.map_or(Ok(()), |suffix| Err(in_the_way(board, suffix)))
}

/// Whether anything of SQLite's lies beside the board.
pub fn has_leftovers(board: &Path) -> bool {
    [LOG, LOG_INDEX, JOURNAL].into_iter().any(|suffix| is_leftover(board, suffix))
}

fn is_leftover(board: &Path, suffix: &str) -> bool {
    matches!(neighbour(board, suffix), Neighbour::Sqlite | Neighbour::Empty)
}

/// Removes one of SQLite's files, and never anyone else's.
pub fn remove_leftover(board: &Path, suffix: &str) -> Result<()> {
    if !is_leftover(board, suffix) {
        return Ok(());
    }
    let path = beside(board, suffix);
    fs::remove_file(&path).map_err(|error| unwritable(board, format!("{} is in the way: {error}", path.display())))
}

/// Opens a board to write, as one plain file. A log is folded in only once it is known to be the board's own.
pub fn open_to_write(board: &Path, budget: &Budget) -> Result<Connection> {
    check_neighbours(board)?;
    if neighbour(board, LOG) == Neighbour::Sqlite {
        let snapshot = Snapshot::open(board)?;
        match snapshot.log {
            Log::None | Log::Own => {}
            Log::Plausible => _ = Reader::tree(snapshot, budget)?.verify()?,
            Log::Stale => remove_leftover(board, LOG)?,
            Log::Unreadable => {
                return Err(unwritable(board, format!("its log cannot be read; {}", stale_log_advice(board))));
            }
        }
    } else if File::options().write(true).open(beside(board, LOG)).is_err() {
        // A reader of version 0.1.0 could leave an empty log that only another user may write.
        remove_leftover(board, LOG)?;
    }
    let connection = connect::to_write(board).map_err(|error| failed_to_write(board, cause(&error)))?;
    // SQLite's lock shows that nobody uses these now. They do no harm if they cannot be removed.
    [LOG_INDEX, JOURNAL].into_iter().for_each(|suffix| _ = remove_leftover(board, suffix));
    Ok(connection)
}
