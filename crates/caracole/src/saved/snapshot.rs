//! A board's file, as it stood when it was opened.

use super::connect;
use super::files::{self, JOURNAL, LOG, SideFile, Stamp, beside};
use super::schema::{self, explain};
use super::serial;
use crate::error::{Error, ErrorKind, Result, damaged};
use crate::rules::Game;
use crate::tiles::Header;
use rusqlite::Connection;
use std::path::{Path, PathBuf};

/// How often to start again because a writer has just changed the file.
pub const MOST_ATTEMPTS: usize = 20;

/// What the log beside a board is to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogStatus {
    None,
    /// Its serial number shows that it goes on from this very file. It is read.
    Own,
    /// Its serial number was not drawn at random, and vouches for nothing, but its pages fit the file's. It is read.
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
    pub log: LogStatus,
    /// `None` for a temporary database, which nobody else can change.
    origin: Option<(PathBuf, Stamp)>,
}

impl Snapshot {
    /// `path` is absolute, and has no links.
    pub fn open(path: &Path) -> Result<Snapshot> {
        files::check_length(path)?;
        let mut attempts = 1;
        loop {
            let stamp = Stamp::of(path).map_err(|error| Error::input("").because(error))?;
            stamp.check_identity()?;
            match Snapshot::choose(path, &stamp) {
                Ok(snapshot) => return Ok(Snapshot { origin: Some((path.into(), stamp)), ..snapshot }),
                Err(_) if attempts < MOST_ATTEMPTS && !stamp.is_current(path) => attempts += 1,
                Err(error) => return Err(blaming_side_files(path, error)),
            }
        }
    }

    pub fn of(connection: Connection) -> Result<Snapshot> {
        let (game, header) = schema::read_header(&connection)?;
        Ok(Snapshot { connection, game, header, log: LogStatus::None, origin: None })
    }

    /// Reads the board with its log if that is its own, and otherwise alone.
    fn choose(path: &Path, stamp: &Stamp) -> Result<Snapshot> {
        let alone = connect::to_read_alone(path).map_err(explain).and_then(Snapshot::of);
        let marked = |log, opened: Result<Snapshot>| opened.map(|snapshot| Snapshot { log, ..snapshot });
        if files::side_file(path, LOG) != SideFile::Sqlite {
            return alone;
        } else if !stamp.expects_log() {
            return marked(LogStatus::Stale, alone);
        }
        let opened = connect::to_read_with_log(path).and_then(|logged| Ok((serial::read(&logged)?, logged)));
        let Ok((serial, connection)) = opened else { return marked(LogStatus::Unreadable, alone) };
        if !serial::follows(serial, stamp.serial()) {
            return marked(LogStatus::Stale, alone);
        }
        let logged = Snapshot::of(connection);
        if serial::is_drawn(serial) {
            return marked(LogStatus::Own, logged);
        }
        // A crash while folding can leave the file unreadable alone.
        let fits = |logged: &Snapshot| alone.iter().all(|alone| logged.extends(alone)) && logged.check_pages().is_ok();
        if logged.as_ref().is_ok_and(fits) {
            marked(LogStatus::Plausible, logged)
        } else {
            marked(LogStatus::Stale, alone)
        }
    }

    fn extends(&self, earlier: &Snapshot) -> bool {
        self.game.rules() == earlier.game.rules() && self.header.cells >= earlier.header.cells
    }

    /// SQLite's own check of its pages and indexes. It means nothing if a writer changed them meanwhile.
    pub fn check_pages(&self) -> Result<()> {
        let verdict = self.connection.query_row("PRAGMA integrity_check(1)", (), |row| row.get::<_, String>(0));
        match verdict {
            _ if self.outdated().is_some() => Ok(()),
            Ok(verdict) if verdict == "ok" => Ok(()),
            Ok(verdict) => Err(self.blame(damaged(verdict.lines().last().unwrap_or_default()))),
            Err(error) => Err(self.blame(explain(error))),
        }
    }

    /// Whether its file was left, or copied, in the middle of a run.
    pub fn is_unfinished(&self) -> bool {
        self.origin.as_ref().is_some_and(|(_, stamp)| stamp.expects_log())
    }

    /// The board's path, if its files have changed since this was opened.
    pub fn outdated(&self) -> Option<&Path> {
        self.origin.as_ref().filter(|(path, stamp)| !stamp.is_current(path)).map(|(path, _)| path.as_path())
    }

    /// Adds to an error what the files beside the board may have to do with it.
    pub fn blame(&self, error: Error) -> Error {
        match &self.origin {
            Some((path, _)) if ![LogStatus::Own, LogStatus::Stale].contains(&self.log) => {
                blaming_side_files(path, error)
            }
            _ => error,
        }
    }
}

fn blaming_side_files(path: &Path, error: Error) -> Error {
    let is_there = |suffix| *error.kind() == ErrorKind::Damaged && files::side_file(path, suffix) == SideFile::Sqlite;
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
