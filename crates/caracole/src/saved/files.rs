//! A board's file and those beside it, as they look without SQLite.

use crate::error::{Result, refuse};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MAGIC: &[u8] = b"SQLite format 3\0";
pub const APPLICATION_ID: [u8; 4] = *b"Cara";
/// Every board of an earlier version is one of this version too.
pub const VERSION: u32 = 3;
/// SQLite's limit, less the longest suffix that it adds.
const LONGEST_PATH: usize = 500;

/// SQLite's write-ahead log.
pub const LOG: &str = "-wal";
/// The log's index, which only other programs and version 0.1.0 make.
pub const LOG_INDEX: &str = "-shm";
/// SQLite's rollback journal, which only other programs and version 0.1.0 make.
pub const JOURNAL: &str = "-journal";
pub const LOCK: &str = "-lock";

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn check_length(path: &Path) -> Result<()> {
    if path.as_os_str().len() > LONGEST_PATH {
        refuse!("the whole path of a saved board may be at most {LONGEST_PATH} bytes");
    }
    Ok(())
}

fn first_bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a pipe could wait for ever.
    if path.metadata()?.is_file() {
        File::open(path)?.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn is_board(path: &Path) -> bool {
    Stamp::of(path).is_ok_and(|stamp| stamp.check_identity().is_ok())
}

/// What lies under one of the names that SQLite uses beside a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideFile {
    Absent,
    Empty,
    Sqlite,
    /// It may be the user's own file.
    Other,
}

pub fn side_file(board: &Path, suffix: &str) -> SideFile {
    let path = beside(board, suffix);
    let Ok(found) = path.symlink_metadata() else { return SideFile::Absent };
    // On Windows, a file that is locked cannot be read.
    if found.is_file() && found.len() == 0 {
        return SideFile::Empty;
    }
    match first_bytes(&path, 4).ok().filter(|_| found.is_file()).as_deref() {
        Some([]) => SideFile::Empty,
        Some([0x37, 0x7f, 0x06, 0x82 | 0x83]) if suffix == LOG => SideFile::Sqlite,
        Some([0x18, 0xe2, 0x2d, 0] | [0, 0x2d, 0xe2, 0x18]) if suffix == LOG_INDEX => SideFile::Sqlite,
        Some([0xd9, 0xd5, 0x05, 0xf9]) if suffix == JOURNAL => SideFile::Sqlite,
        _ => SideFile::Other,
    }
}

/// What a board's files look like from outside. While this stays the same, what has been read of them stays true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// SQLite's header.
    header: Vec<u8>,
    bytes: u64,
    modified: Option<SystemTime>,
    /// It changes whenever the log starts again.
    log_header: Vec<u8>,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Stamp> {
        let found = path.metadata()?;
        let log_header = first_bytes(&beside(path, LOG), 32).unwrap_or_default();
        Ok(Stamp { header: first_bytes(path, 100)?, bytes: found.len(), modified: found.modified().ok(), log_header })
    }

    pub fn is_current(&self, path: &Path) -> bool {
        Stamp::of(path).ok().is_none_or(|now| now == *self)
    }

    fn field(&self, at: usize) -> [u8; 4] {
        *self.header[at..].first_chunk().expect("the header is whole")
    }

    /// Looks before SQLite does, so that nobody else's database is touched.
    pub fn check_identity(&self) -> Result<()> {
        if self.header.len() < 100 || !self.header.starts_with(MAGIC) || self.field(68) != APPLICATION_ID {
            refuse!("it is not a saved board, or its beginning is lost");
        }
        match u32::from_be_bytes(self.field(60)) {
            1..=VERSION => Ok(()),
            other => refuse!(
                "it is a version {other} board, and this caracole reads up to version {VERSION}; a newer caracole may open it"
            ),
        }
    }

    /// Whether the board says that it may have a log.
    pub fn expects_log(&self) -> bool {
        self.header[18] == 2
    }

    /// The serial number of the board's own file, whatever its log says.
    pub fn serial(&self) -> i32 {
        i32::from_be_bytes(self.field(40))
    }
}
