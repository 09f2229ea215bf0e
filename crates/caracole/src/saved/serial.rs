//! A board's *serial number*, which ties a log to the very file that it was written for.
//!
//! A log holds changed pages, so folding it into any other file ruins that file, even one with the same cells. Each run
//! therefore draws a number at random, writes it into the file before it makes a log, and adds one at each checkpoint.
//! A checkpoint is folded in before the next begins. So a log is for a file only if it has that file's number, or the
//! next: the file is then this run's, or a copy of it, at the checkpoint that the log goes on from.
//!
//! The number is SQLite's schema version, which lies in the file's header and can be read however torn the rest is.

use rusqlite::{Connection, Result};

/// That of a finished board, so that the same run makes the same file.
pub const AT_REST: i32 = 1;

/// The number for a new run. It is negative, and a billion checkpoints could not make it otherwise.
pub fn draw() -> std::result::Result<i32, getrandom::Error> {
    Ok(i32::MIN + (getrandom::u32()? >> 2) as i32)
}

/// Whether it was drawn at random. Up to version 0.2.0 two runs could have the same numbers, which were positive.
pub fn is_drawn(serial: i32) -> bool {
    serial < 0
}

/// Whether a log with one number can go on from a file with another.
pub fn follows(of_log: i32, of_file: i32) -> bool {
    [0, 1].contains(&of_log.wrapping_sub(of_file))
}

pub fn read(connection: &Connection) -> Result<i32> {
    connection.pragma_query_value(None, "schema_version", |row| row.get(0))
}

pub fn write(connection: &Connection, serial: i32) -> Result<()> {
    connection.pragma_update(None, "schema_version", serial)
}
