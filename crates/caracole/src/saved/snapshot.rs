//! A board's file, as it stood when it was opened.

use super::connect;
use super::files::{self, JOURNAL, LOG, Neighbour, Stamp, beside};
use super::schema::{self, FIRST_SERIAL, explain};
use crate::error::{Error, Result};
use crate::rules::Game;
use crate::tiles::Header;
use rusqlite::Connection;
use std::path::{Path, PathBuf};

/// How often to start again because a writer has just changed the file.
pub const MOST_ATTEMPTS: usize = 20;

/// What the log beside a board is to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Log {
    None,
    /// Its serial number shows that it goes on from this very file. It is read.
    Own,
    /// It has no serial number, as in version 0.1.0, but nothing speaks against it. It is read.
    Plausible,
    /// It is left from another file that had this name. It is ignored.
    Stale,
    /// The board cannot be read with it. It is ignored.
    Unreadable,
}

pub struct Snapshot {
    pub connection: Connection,
    pub game: Game,
    pub header: Header,
    pub log: Log,
    /// `None` for a temporary database, which nobody else can change.
    origin: Option<(PathBuf, Stamp)>,
}

impl Snapshot {
    /// `path` is absolute, and has no links.
    pub fn open(path: &Path) -> Result<Snapshot> {
        files::check_length(path)?;
        let mut attempts = 1;
        loop {
            let stamp = Stamp::of(path).map_err(|error| Error::Input(error.to_string()))?;
            stamp.check_identity()?;
            match Snapshot::choose(path, &stamp) {
                Ok(snapshot) => return Ok(Snapshot { origin: Some((path.into(), stamp)), ..snapshot }),
                Err(_) if attempts < MOST_ATTEMPTS && !stamp.is_current(path) => attempts += 1,
                Err(error) => return Err(blaming_neighbours(path, error)),
            }
        }
    }

    pub fn of(connection: Connection) -> Result<Snapshot> {
        let (game, header) = schema::read_header(&connection)?;
        Ok(Snapshot { connection, game, header, log: Log::None, origin: None })
    }

    /// Reads the board with its log if that is its own, and otherwise alone.
    fn choose(path: &Path, stamp: &Stamp) -> Result<Snapshot> {
        let alone = connect::to_read_alone(path).map_err(explain).and_then(Snapshot::of);
        if files::neighbour(path, LOG) != Neighbour::Sqlite {
            return alone;
        } else if !stamp.expects_log() {
            return alone.map(|alone| Snapshot { log: Log::Stale, ..alone });
        }
        let Ok(logged) = connect::to_read_with_log(path).map_err(explain).and_then(Snapshot::of) else {
            return alone.map(|alone| Snapshot { log: Log::Unreadable, ..alone });
        };
        let serial = schema::serial(&logged.connection).map_err(explain)?;
        // Each checkpoint is folded in before the next begins.
        let follows = [0, 1].contains(&serial.wrapping_sub(stamp.serial()));
        // A crash while folding can leave the file unreadable alone.
        let extends = alone
            .as_ref()
            .ok()
            .is_none_or(|alone| alone.game.rules() == logged.game.rules() && alone.header.cells <= logged.header.cells);
        match follows && extends {
            true => Ok(Snapshot { log: if serial >= FIRST_SERIAL { Log::Own } else { Log::Plausible }, ..logged }),
            false => alone.map(|alone| Snapshot { log: Log::Stale, ..alone }),
        }
    }

    /// The board's path, if its files have changed since this was opened.
    pub fn outdated(&self) -> Option<&Path> {
        self.origin.as_ref().filter(|(path, stamp)| !stamp.is_current(path)).map(|(path, _)| path.as_path())
    }

    /// Adds to an error what the files beside the board may have to do with it.
    pub fn blame(&self, error: Error) -> Error {
        match &self.origin {
            Some((path, _)) if ![Log::Own, Log::Stale].contains(&self.log) => blaming_neighbours(path, error),
            _ => error,
        }
    }
}

fn blaming_neighbours(path: &Path, error: Error) -> Error {
    let is_there = |suffix| matches!(error, Error::Damaged(_)) && files::neighbour(path, suffix) == Neighbour::Sqlite;
    if is_there(LOG) {
        error.reworded(|text| format!("{text}; {}", stale_log_advice(path)))
    } else if is_there(JOURNAL) {
        let journal = beside(path, JOURNAL);
        error.reworded(|text| format!("{text}; verifying it undoes the crash that left {}", journal.display()))
    } else {
        error
    }
}

pub fn stale_log_advice(path: &Path) -> String {
    format!("if the board was replaced after a crash, {} is stale and has to be deleted", beside(path, LOG).display())
}
