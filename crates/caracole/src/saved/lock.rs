//! The right to write one board.

use super::files::{LOCK, SideFile, beside, side_file};
use crate::error::{Error, Result};
use crate::output::{failed_to_write, unwritable};
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// It is an empty file of its own, since a board may not exist yet, or be replaced.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

pub fn in_the_way(board: &Path, suffix: &str) -> Error {
    let name = beside(board, suffix);
    unwritable(board, format!("saving needs the name {}, and that is some other file; rename it", name.display()))
}

impl Lock {
    pub fn take(board: &Path) -> Result<Lock> {
        let path = beside(board, LOCK);
        if side_file(board, LOCK) == SideFile::Other {
            return Err(in_the_way(board, LOCK));
        }
        // Windows locks only a file that is open to read or to write. Another user's crash may have left one that can
        // only be read.
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = opened.or_else(|error| File::open(&path).map_err(|_| unwritable(board, error)))?;
        let busy = || Error::failed(format!("another caracole is writing {}", board.display()));
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(busy()),
            // SQLite's lock is of another kind, which may work there. If it does not, SQLite says so next.
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
            Err(TryLockError::Error(error)) => {
                // Nobody can be holding it.
                fs::remove_file(&path).ok();
                return Err(failed_to_write(board, format!("its file system has no locks that work: {error}")));
            }
        }
        // Its last holder may have removed it between our opening and locking it.
        let file = Handle::from_file(file).map_err(|error| unwritable(board, error))?;
        if !Handle::from_path(&path).is_ok_and(|named| named == file) {
            return Err(busy());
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
