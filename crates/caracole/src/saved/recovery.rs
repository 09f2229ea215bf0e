//! Clears up what crashes leave beside a board. The caller holds the board's lock.
//!
//! Nothing is written to a board that fails a check. A file that may have been copied in the middle of a run gets
//! SQLite's integrity check. A log whose serial number was not drawn at random is folded in only if the whole board
//! verifies with it. Another program's journal is rolled back only if the board does not verify without it.

use super::connect;
use super::files::{JOURNAL, LOG, LOG_INDEX, SideFile, beside, side_file};
use super::lock::in_the_way;
use super::reader::BoardReader;
use super::schema::cause;
use super::snapshot::{LogStatus, Snapshot, stale_log_advice};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::output::{failed_to_write, unwritable};
use rusqlite::Connection;
use std::fs;
use std::path::Path;

/// Refuses to go on if SQLite would take one of the user's files for its own.
pub fn check_side_files(board: &Path) -> Result<()> {
    let taken = [LOG, JOURNAL].into_iter().find(|suffix| side_file(board, suffix) == SideFile::Other);
    taken.map_or(Ok(()), |suffix| Err(in_the_way(board, suffix)))
}

/// Whether anything of SQLite's lies beside the board.
pub fn has_leftovers(board: &Path) -> bool {
    [LOG, LOG_INDEX, JOURNAL].into_iter().any(|suffix| is_leftover(board, suffix))
}

fn is_leftover(board: &Path, suffix: &str) -> bool {
    matches!(side_file(board, suffix), SideFile::Sqlite | SideFile::Empty)
}

/// Removes one of SQLite's files, and never anyone else's.
pub fn remove_leftover(board: &Path, suffix: &str) -> Result<()> {
    if !is_leftover(board, suffix) {
        return Ok(());
    }
    let path = beside(board, suffix);
    fs::remove_file(&path).map_err(|error| unwritable(board, format!("{} is in the way: {error}", path.display())))
}

/// Opens a board to write, as one plain file. SQLite applies any log or journal that lies beside a file, so those that
/// are not the board's own are removed first. If the board is not sound, nothing is altered.
pub fn open_to_write(board: &Path, budget: &Budget) -> Result<Connection> {
    check_side_files(board)?;
    if side_file(board, JOURNAL) != SideFile::Sqlite {
        settle_log(board, budget)?;
    } else if is_whole(board, budget)? {
        // Nothing says whose a journal is, but a board that is whole has no need of one.
        settle_log(board, budget)?;
        remove_leftover(board, JOURNAL)?;
    }
    let connection = connect::to_write(board).map_err(|error| failed_to_write(board, cause(&error)))?;
    // SQLite's lock shows that nobody uses these now. They do no harm if they cannot be removed.
    [LOG_INDEX, JOURNAL].into_iter().for_each(|suffix| _ = remove_leftover(board, suffix));
    Ok(connection)
}

fn is_whole(board: &Path, budget: &Budget) -> Result<bool> {
    let verified = Snapshot::open(board).and_then(|snapshot| {
        snapshot.check_pages()?;
        BoardReader::tree(snapshot, budget)?.verify()
    });
    match verified {
        Ok(_) => Ok(true),
        Err(error) if *error.kind() == ErrorKind::Damaged => Ok(false),
        Err(error) => Err(error),
    }
}

/// Leaves a log beside the board only if it is safe to fold in.
fn settle_log(board: &Path, budget: &Budget) -> Result<()> {
    let snapshot = Snapshot::open(board)?;
    // It may be a copy that was taken while its pages were changing.
    if snapshot.is_unfinished() {
        snapshot.check_pages()?;
    }
    match snapshot.log {
        LogStatus::Own => Ok(()),
        LogStatus::Plausible => BoardReader::tree(snapshot, budget)?.verify().map(drop),
        // An empty one may have been left by another user, who alone may write it.
        LogStatus::None | LogStatus::Stale => {
            // Windows cannot remove a file that is open.
            drop(snapshot);
            remove_leftover(board, LOG)
        }
        LogStatus::Unreadable => Err(unwritable(board, format!("its log cannot be read; {}", stale_log_advice(board)))),
    }
}
