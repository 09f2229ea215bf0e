//! The tables of a board, and its one row of settings.

use super::codec::header_checksum;
use super::files::{APPLICATION_ID, VERSION};
use crate::error::{Error, Result, damaged};
use crate::rules::Game;
use crate::tiles::{Header, NodeId};
use rusqlite::{Connection, ErrorCode};

/// The quads of a pattern take a kilobyte or two, and would leave a fifth of smaller pages unused.
const PAGE_BYTES: u32 = 16_384;

const SCHEMA: [&str; 4] = [
    "CREATE TABLE board (game TEXT NOT NULL, cells INTEGER NOT NULL, root BLOB NOT NULL, checksum BLOB NOT NULL)",
    "CREATE TABLE nodes (id BLOB NOT NULL UNIQUE, provisional INTEGER NOT NULL, data BLOB NOT NULL)",
    "CREATE INDEX provisional_nodes ON nodes (provisional) WHERE provisional",
    "CREATE TABLE rings (chunk INTEGER PRIMARY KEY, data BLOB NOT NULL)",
];

/// Makes a board of no cells in an empty database.
pub fn initialise(connection: &Connection, game: &Game) -> rusqlite::Result<()> {
    connection.pragma_update(None, "page_size", PAGE_BYTES)?;
    connection.execute_batch("BEGIN")?;
    connection.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
    connection.execute_batch(&SCHEMA.join(";"))?;
    write_header(connection, game, Header::default())?;
    connection.execute_batch("COMMIT")
}

pub fn write_header(connection: &Connection, game: &Game, header: Header) -> rusqlite::Result<()> {
    let game = game.to_toml();
    let row = (&game, header.cells as i64, header.root.0.to_le_bytes(), header_checksum(&game, header));
    connection.pragma_update(None, "user_version", VERSION)?;
    connection.execute("DELETE FROM board", ())?;
    connection.execute("INSERT INTO board VALUES (?, ?, ?, ?)", row).map(drop)
}

pub fn read_header(connection: &Connection) -> Result<(Game, Header)> {
    // A view in place of a table could run for ever.
    let schema: Vec<String> = connection
        .prepare("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_stat%' LIMIT 9")
        .and_then(|mut query| query.query_map((), |row| row.get(0))?.collect())
        .map_err(explain)?;
    if schema.len() != SCHEMA.len() || !SCHEMA.iter().all(|table| schema.iter().any(|found| found == table)) {
        return Err(damaged("its tables are not those of a board"));
    }
    let (game, cells, root, checksum): (String, i64, [u8; 16], [u8; 16]) =
        connection.query_row("SELECT * FROM board", (), |row| row.try_into()).map_err(explain)?;
    let header = Header { cells: cells as u64, root: NodeId(u128::from_le_bytes(root)) };
    if checksum != header_checksum(&game, header) {
        return Err(damaged("its header does not match its checksum"));
    }
    Ok((Game::from_toml(&game)?, header))
}

/// What an error in reading means.
pub fn explain(error: rusqlite::Error) -> Error {
    use ErrorCode::{CannotOpen, DatabaseBusy, DiskFull, ReadOnly, SystemIoFailure};
    match (&error, error.sqlite_error_code()) {
        (rusqlite::Error::QueryReturnedNoRows, _) => damaged("part of it is missing"),
        (_, Some(CannotOpen | DatabaseBusy | DiskFull | ReadOnly | SystemIoFailure)) => Error::failed(cause(&error)),
        _ => damaged(format!("it is cut short or corrupt ({error})")),
    }
}

/// Why reading or writing failed, for a user.
pub fn cause(error: &rusqlite::Error) -> String {
    match (error, error.sqlite_error_code()) {
        (_, Some(ErrorCode::DatabaseBusy)) => "another program has it locked, or its file system has no locks".into(),
        // SQLite's own message would have the name as a URI.
        (rusqlite::Error::SqliteFailure(..), Some(ErrorCode::CannotOpen)) => "it cannot be opened".into(),
        _ => error.to_string(),
    }
}
