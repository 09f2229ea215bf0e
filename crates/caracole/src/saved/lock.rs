//! The right to write one board.

use super::files::{LOCK, Neighbour, beside, neighbour};
use crate::error::{Error, Result};
use crate::output::unwritable;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

/// It is an empty file of its own, since a board may not exist yet, or be replaced.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: File,
}

pub fn in_the_way(board: &Path, suffix: &str) -> Error {
    let name = beside(board, suffix);
    unwritable(board, format!("saving needs the name {}, and that is some other file; rename it", name.display()))
}

impl Lock {
    pub fn take(board: &Path) -> Result<Lock> {
        let path = beside(board, LOCK);
        if neighbour(board, LOCK) == Neighbour::Other {
            return Err(in_the_way(board, LOCK));
        }
        // Another user's crash may have left one that can only be read, which is enough to lock it.
        let opened = File::options().append(true).create(true).open(&path);
        let file = opened.or_else(|error| File::open(&path).map_err(|_| unwritable(board, error)))?;
        // If the file is gone, its last holder removed it between our opening and locking it. If the file system has
        // no locks at all, SQLite says so next.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
            return Err(Error::Failed(format!("another caracole is writing {}", board.display())));
        }
        Ok(Lock { path, _held: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that cannot be removed is taken up by the next writer.
        fs::remove_file(&self.path).ok();
    }
}
