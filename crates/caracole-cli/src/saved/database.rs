//! The SQLite side of a saved board.

use super::codec::{Decoder, damaged, header_checksum};
use crate::failure::{Failure, Result};
use caracole::__private::tiles::{Header, Node, NodeId, Store, Tiled};
use caracole::Game;
use rusqlite::{Connection, OpenFlags, limits::Limit};
use std::path::Path;
use std::sync::Arc;

pub const MAGIC: &[u8] = b"SQLite format 3\0";
const APPLICATION_ID: &[u8; 4] = b"Cara";
const VERSION: u32 = 1;
const SCHEMA: [&str; 4] = [
    "CREATE TABLE board (game TEXT NOT NULL, cells INTEGER NOT NULL, root BLOB NOT NULL, checksum BLOB NOT NULL)",
    "CREATE TABLE nodes (id BLOB NOT NULL UNIQUE, provisional INTEGER NOT NULL, data BLOB NOT NULL)",
    "CREATE INDEX provisional_nodes ON nodes (provisional) WHERE provisional",
    "CREATE TABLE rings (chunk INTEGER PRIMARY KEY, data BLOB NOT NULL)",
];
/// No honest value is longer.
const LONGEST_VALUE: i32 = 2 << 20;

/// A saved board, held at one checkpoint by an open read transaction.
pub struct Database {
    connection: Connection,
    decoder: Decoder,
    pub game: Game,
    pub header: Header,
}

/// Makes a board of no cells in an empty file.
pub fn initialise(path: &Path, game: &Game) -> rusqlite::Result<()> {
    let connection = Connection::open(path)?;
    connection.pragma_update(None, "application_id", i32::from_be_bytes(*APPLICATION_ID))?;
    connection.pragma_update(None, "user_version", VERSION)?;
    connection.execute_batch(&SCHEMA.join(";"))?;
    write_header(&connection, game, Header::default())?;
    connection.pragma_update(None, "journal_mode", "wal")
}

pub fn write_header(connection: &Connection, game: &Game, header: Header) -> rusqlite::Result<()> {
    let game = game.to_toml();
    let row = (&game, header.cells, header.root.0.to_le_bytes(), header_checksum(&game, header));
    connection.execute("DELETE FROM board", ())?;
    connection.execute("INSERT INTO board VALUES (?, ?, ?, ?)", row).map(drop)
}

/// Looks at the first bytes before SQLite does, so that nobody else's database is touched. Closing a file drops the
/// process's locks on it, so no connection to it may be open.
fn check_identity(path: &Path) -> Result<()> {
    let start = crate::subject::read_start(path, 100)?;
    if start.len() < 100 || !start.starts_with(MAGIC) || &start[68..72] != APPLICATION_ID {
        return Err(Failure::reading(path, "it is not a saved board, or its beginning is lost"));
    }
    match u32::from_be_bytes([start[60], start[61], start[62], start[63]]) {
        VERSION => Ok(()),
        other => Err(Failure::reading(
            path,
            format!(
                "it is a version {other} board, and this caracole reads version {VERSION}; a newer caracole may open it"
            ),
        )),
    }
}

pub fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // Even a reader asks to write, so that it can fold in and remove the log that a crash left behind.
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
    connection
        .execute_batch("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; SELECT 1 FROM sqlite_schema")?;
    Ok(connection)
}

/// For a file in a folder that we cannot write to, where SQLite cannot keep its shared memory.
fn connect_immutable(path: &Path) -> rusqlite::Result<Connection> {
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
    Ok(connection)
}

impl Database {
    pub fn open(path: &Path) -> Result<Database> {
        use rusqlite::ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
        check_identity(path)?;
        let logged = super::writer::beside(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
        let connection = connect(path).or_else(|error| match error.sqlite_error_code() {
            Some(CannotOpen | ReadOnly | DiskFull | SystemIoFailure) if !logged => connect_immutable(path),
            _ => Err(error),
        });
        connection.map_err(explain).and_then(Database::read).map_err(|error| Failure::reading(path, error))
    }

    fn read(connection: Connection) -> caracole::Result<Database> {
        connection.execute_batch("BEGIN").map_err(explain)?;
        // A view in place of a table could run for ever.
        let schema: Vec<String> = connection
            .prepare("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_stat%' LIMIT 9")
            .and_then(|mut query| query.query_map((), |row| row.get(0))?.collect())
            .map_err(explain)?;
        if schema.len() != SCHEMA.len() || !SCHEMA.iter().all(|table| schema.iter().any(|found| found == table)) {
            return Err(damaged("its tables are not those of a board"));
        }
        let (game, cells, root, checksum): (String, u64, [u8; 16], [u8; 16]) =
            connection.query_row("SELECT * FROM board", (), |row| row.try_into()).map_err(explain)?;
        let header = Header { cells, root: NodeId(u128::from_le_bytes(root)) };
        if checksum != header_checksum(&game, header) {
            return Err(damaged("its header does not match its checksum"));
        }
        Ok(Database { connection, decoder: Decoder::default(), game: Game::from_toml(&game)?, header })
    }

    pub fn into_board(self) -> Result<Tiled> {
        Ok(Tiled::new(&self.game.clone(), self.header, Box::new(self))?)
    }

    /// SQLite's own check of its pages and indexes.
    pub fn check_container(&self) -> caracole::Result<()> {
        let verdict: String =
            self.connection.query_row("PRAGMA integrity_check(1)", (), |row| row.get(0)).map_err(explain)?;
        if verdict == "ok" { Ok(()) } else { Err(damaged(verdict.lines().last().unwrap_or_default())) }
    }

    /// Copies the board into an empty file.
    pub fn copy_to(self, path: &Path) -> rusqlite::Result<()> {
        self.connection.execute_batch("COMMIT")?;
        self.connection.execute("VACUUM INTO ?", [path.to_string_lossy()])?;
        Connection::open(path)?.pragma_update(None, "journal_mode", "wal")
    }

    fn blob(&self, query: &str, key: impl rusqlite::ToSql) -> caracole::Result<Vec<u8>> {
        self.connection
            .prepare_cached(query)
            .and_then(|mut query| query.query_row([key], |row| row.get(0)))
            .map_err(explain)
    }
}

fn explain(error: rusqlite::Error) -> caracole::Error {
    use rusqlite::ErrorCode::{CannotOpen, DatabaseBusy, DiskFull, ReadOnly, SystemIoFailure};
    match (&error, error.sqlite_error_code()) {
        (rusqlite::Error::QueryReturnedNoRows, _) => damaged("part of it is missing"),
        (_, Some(CannotOpen | DatabaseBusy | DiskFull | ReadOnly | SystemIoFailure)) => {
            caracole::Error::Failed(error.to_string())
        }
        _ => damaged(format!("it is cut short or corrupt ({error})")),
    }
}

impl Store for Database {
    fn node(&mut self, id: NodeId) -> caracole::Result<Arc<Node>> {
        let blob = self.blob("SELECT data FROM nodes WHERE id = ?", id.0.to_le_bytes())?;
        self.decoder.node(id, &blob, self.game.armies().len()).map(Arc::new)
    }

    fn rings(&mut self, chunk: u64) -> caracole::Result<Vec<u64>> {
        let blob = self.blob("SELECT data FROM rings WHERE chunk = ?", chunk)?;
        self.decoder.rings(&blob, self.game.armies().len())
    }
}
