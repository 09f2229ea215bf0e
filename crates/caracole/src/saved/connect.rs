//! The ways of opening a board's file with SQLite.

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Result, limits::Limit};
use std::path::Path;
use std::time::Duration;

/// No honest value is longer.
const LONGEST_VALUE: i32 = 2 << 20;
const WITHOUT_LOCKS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };
/// Long enough for another program's short query to end.
const PATIENCE: Duration = Duration::from_secs(1);

/// The one spelling in which SQLite takes any name as it is.
pub fn uri(path: &Path) -> String {
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    format!("file:{escaped}")
}

fn open(path: &Path, options: &str, access: OpenFlags) -> Result<Connection> {
    let flags = access | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(format!("{}?{options}", uri(path)), flags)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
    connection.busy_timeout(PATIENCE)?;
    // In exclusive mode a log's index is in memory, and not in a file beside the board.
    connection
        .execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")?;
    Ok(connection)
}

/// Reads the board's own file, and ignores any beside it.
pub fn to_read_alone(path: &Path) -> Result<Connection> {
    open(path, "immutable=1", OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// Reads the board as its log has it at this moment, and changes neither.
pub fn to_read_with_log(path: &Path) -> Result<Connection> {
    let connection = open(path, &format!("vfs={WITHOUT_LOCKS}"), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(connection)
}

/// Takes SQLite's lock until the connection is dropped, and folds in whatever log lies beside the board.
pub fn to_write(path: &Path) -> Result<Connection> {
    let connection = open(path, "mode=rw", OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    end_log(&connection)?;
    connection.execute_batch("BEGIN EXCLUSIVE; COMMIT")?;
    Ok(connection)
}

/// Folds the log in, removes it, and marks the board as having none. Outside a log, only the file's header is ever
/// changed, which needs no journal.
pub fn end_log(connection: &Connection) -> Result<()> {
    connection.pragma_update(None, "journal_mode", "memory")
}
