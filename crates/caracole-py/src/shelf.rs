//! The sources that were last read. A live one remembers where it has played to, which makes the next cell quick. Only
//! a few are kept, so a list of a thousand boards holds little memory.

use crate::job::Watched;
use caracole::Source;
use std::sync::{Mutex, MutexGuard};

const MOST_KEPT: usize = 4;

/// A source, with the budget that it was made with.
pub struct Shelved {
    pub board: u64,
    pub memory: u64,
    pub source: Source,
    pub watched: Watched,
}

/// The least recently used first. It is touched only with the GIL held, so a fork never finds it locked.
fn shelf() -> MutexGuard<'static, Vec<Shelved>> {
    static SHELF: Mutex<Vec<Shelved>> = Mutex::new(Vec::new());
    SHELF.lock().expect("nothing panics while holding it")
}

/// While it is off the shelf, another thread that reads the same board makes its own.
pub fn take(board: u64, memory: u64) -> Option<Shelved> {
    shelf().extract_if(.., |it| it.board == board && it.memory == memory).next()
}

pub fn put(shelved: Shelved) {
    let mut shelf = shelf();
    if shelf.len() == MOST_KEPT {
        shelf.remove(0);
    }
    shelf.push(shelved);
}

pub fn forget(board: u64) {
    shelf().retain(|it| it.board != board);
}
