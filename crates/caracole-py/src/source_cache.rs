//! The sources that were last read. A live one remembers where it has played to, which makes the next cell quick. Only
//! a few are kept, so a list of a thousand boards holds little memory.

use crate::job::Watched;
use caracole::source::Source;
use std::sync::{Mutex, MutexGuard};

const MOST_KEPT: usize = 4;

/// A source, with the budget that it was made with.
pub struct CachedSource {
    pub board: u64,
    pub memory: u64,
    pub source: Source,
    pub watched: Watched,
}

/// The least recently used first. It is touched only with the GIL held, so a fork never finds it locked.
fn cache() -> MutexGuard<'static, Vec<CachedSource>> {
    static CACHE: Mutex<Vec<CachedSource>> = Mutex::new(Vec::new());
    CACHE.lock().expect("nothing panics while holding it")
}

/// While it is out of the cache, another thread that reads the same board makes its own.
pub fn take(board: u64, memory: u64) -> Option<CachedSource> {
    cache().extract_if(.., |it| it.board == board && it.memory == memory).next()
}

pub fn put(cached: CachedSource) {
    let mut cache = cache();
    if cache.len() == MOST_KEPT {
        cache.remove(0);
    }
    cache.push(cached);
}

/// Closing a file drops all of the process's locks on it, so a board's source must be gone before its file is written.
pub fn forget(board: u64) {
    cache().retain(|it| it.board != board);
}
