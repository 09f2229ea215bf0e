//! The boards that pages have open, within a bound on their number and memory.

use axum::body::Bytes;
use caracole::__private::explore::{Session, Supplier};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// A page holds two, and a third while it looks for a proof.
const MOST_SESSIONS: usize = 12;
const MOST_MEMORY: u64 = 2 << 30;

#[derive(Clone)]
struct Entry {
    id: u64,
    /// Tokio's lock is fair, so a page's requests are answered in order.
    session: Arc<tokio::sync::Mutex<Session>>,
    cancelled: Arc<AtomicBool>,
}

pub struct Sessions {
    /// The least recently used first.
    open: Mutex<Vec<Entry>>,
    supplier: Option<Supplier>,
    memory_budget: u64,
}

impl Sessions {
    pub fn new(supplier: Option<Supplier>) -> Sessions {
        // Half of the sessions hold no board.
        let memory_budget = MOST_MEMORY.min(crate::output::memory_budget() / (MOST_SESSIONS as u64 / 2));
        Sessions { open: Mutex::default(), supplier, memory_budget }
    }

    fn entry(&self, id: u64) -> Entry {
        let mut open = self.open.lock().expect("nothing panics while holding the list");
        let entry = open.extract_if(.., |entry| entry.id == id).next().unwrap_or_else(|| {
            let session = Session::new(self.memory_budget, self.supplier.clone());
            Entry { id, cancelled: session.cancelled.clone(), session: Arc::new(session.into()) }
        });
        if open.len() == MOST_SESSIONS {
            open.remove(0).cancelled.store(true, Relaxed);
        }
        open.push(entry.clone());
        entry
    }

    /// `None` if the session was closed meanwhile, or its engine failed.
    pub async fn ask(&self, id: u64, request: Bytes) -> Option<Vec<u8>> {
        let Entry { session, cancelled, .. } = self.entry(id);
        let mut session = session.lock_owned().await;
        if cancelled.load(Relaxed) {
            return None;
        }
        let reply = tokio::task::spawn_blocking(move || session.handle(&request)).await;
        reply.inspect_err(|_| self.close(id)).ok()
    }

    pub fn close(&self, id: u64) {
        let mut open = self.open.lock().expect("nothing panics while holding the list");
        open.extract_if(.., |entry| entry.id == id).for_each(|entry| entry.cancelled.store(true, Relaxed));
    }
}
