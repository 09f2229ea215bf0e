//! The boards that pages have open, within a bound on their number and memory.

use caracole::Budget;
use caracole_explore::{Session, Supplier};
use hyper::body::Bytes;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// A page holds three, and a fourth while it looks for a proof.
const MOST_SESSIONS: usize = 18;
/// For one of them.
const MOST_MEMORY: u64 = 2 << 30;

#[derive(Clone)]
struct OpenSession {
    id: u64,
    /// Tokio's lock is fair, so a page's requests are answered in order.
    session: Arc<tokio::sync::Mutex<Session>>,
    /// The session's, to cancel it by.
    budget: Budget,
    /// How far its work has got, which can be read while the session is busy.
    cells_done: Arc<AtomicU64>,
}

pub struct Sessions {
    /// The least recently used first.
    open: Mutex<Vec<OpenSession>>,
    supplier: Option<Supplier>,
    /// All sessions share it.
    budget: Budget,
}

impl Sessions {
    pub fn new(supplier: Option<Supplier>, budget: &Budget) -> Sessions {
        Sessions { open: Mutex::default(), supplier, budget: budget.clone() }
    }

    fn entry(&self, id: u64) -> OpenSession {
        let mut open = self.open.lock().expect("nothing panics while holding the list");
        let entry = open.extract_if(.., |entry| entry.id == id).next().unwrap_or_else(|| {
            // One board must leave room for its search for a proof, and for other pages.
            let budget = self.budget.part(MOST_MEMORY.min(self.budget.memory() / 2));
            let cells_done = Arc::<AtomicU64>::default();
            let told = cells_done.clone();
            let budget =
                budget.on_progress(move |progress| told.store(progress.done.try_into().unwrap_or(u64::MAX), Relaxed));
            OpenSession {
                id,
                session: Arc::new(Session::new(&budget, self.supplier.clone()).into()),
                budget,
                cells_done,
            }
        });
        if open.len() == MOST_SESSIONS {
            open.remove(0).budget.cancel();
        }
        open.push(entry.clone());
        entry
    }

    /// `None` if the session was closed meanwhile, or its engine failed.
    pub async fn ask(&self, id: u64, request: Bytes) -> Option<Vec<u8>> {
        let OpenSession { session, budget, .. } = self.entry(id);
        let mut session = session.lock_owned().await;
        if budget.is_cancelled() {
            return None;
        }
        let reply = tokio::task::spawn_blocking(move || session.handle(&request)).await;
        reply.inspect_err(|_| self.close(id)).ok()
    }

    pub fn cells_done(&self, id: u64) -> u64 {
        let open = self.open.lock().expect("nothing panics while holding the list");
        open.iter().find(|entry| entry.id == id).map_or(0, |entry| entry.cells_done.load(Relaxed))
    }

    pub fn close(&self, id: u64) {
        let mut open = self.open.lock().expect("nothing panics while holding the list");
        open.extract_if(.., |entry| entry.id == id).for_each(|entry| entry.budget.cancel());
    }
}
