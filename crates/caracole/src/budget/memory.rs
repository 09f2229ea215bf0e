//! The books of a budget's memory. Whatever holds much keeps a [`Reservation`], so all of it together stays within
//! one limit.

use crate::text::grouped;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug)]
pub struct Account {
    limit: u64,
    used: AtomicU64,
    /// What was in use when the system last refused more, or else the limit.
    given: AtomicU64,
    /// What is used here is used there too.
    parent: Option<Arc<Account>>,
}

impl Account {
    pub fn new(limit: u64, parent: Option<Arc<Account>>) -> Arc<Account> {
        Arc::new(Account { limit, used: AtomicU64::new(0), given: AtomicU64::new(limit), parent })
    }

    fn and_parents(&self) -> impl Iterator<Item = &Account> {
        std::iter::successors(Some(self), |account| account.parent.as_deref())
    }

    pub fn limit(&self) -> u64 {
        self.and_parents().map(|account| account.limit).fold(u64::MAX, u64::min)
    }

    /// How many bytes a reservation may hold in all, if the others stay as they are.
    pub fn room_for(&self, reservation: &Reservation) -> u64 {
        let room = |account: &Account| {
            let own = if reservation.counts_in(account) { reservation.bytes } else { 0 };
            account.limit.saturating_sub(account.used.load(Relaxed) - own)
        };
        self.and_parents().map(room).fold(u64::MAX, u64::min)
    }

    /// Whether a reservation may come to hold this much, by the books and by the system.
    pub fn allows(&self, reservation: &Reservation, bytes: u64) -> bool {
        bytes <= self.room_for(reservation) && self.system_allows(reservation.bytes, bytes)
    }

    pub fn system_allows(&self, held: u64, wanted: u64) -> bool {
        let is_given = system_can_give(held, wanted);
        if !is_given {
            self.given.store(self.used.load(Relaxed), Relaxed);
        }
        is_given
    }

    /// The limit, or less if the system turned out not to have that much.
    pub fn most_given(&self) -> u64 {
        self.limit().min(self.given.load(Relaxed))
    }

    /// Enters what a reservation now holds, whether or not that fits.
    pub fn record(self: &Arc<Account>, reservation: &mut Reservation, bytes: u64) {
        *reservation = Reservation { account: Some(self.clone()), bytes };
        self.and_parents().for_each(|account| _ = account.used.fetch_add(bytes, Relaxed));
    }
}

/// Memory that is set aside from a [`Budget`](crate::Budget) until this is dropped.
#[derive(Debug, Default)]
pub struct Reservation {
    account: Option<Arc<Account>>,
    bytes: u64,
}

impl Reservation {
    /// How much is set aside.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.account.iter().flat_map(|account| account.and_parents())
    }

    fn counts_in(&self, account: &Account) -> bool {
        self.accounts().any(|own| std::ptr::eq(own, account))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.accounts().for_each(|account| _ = account.used.fetch_sub(self.bytes, Relaxed));
    }
}

/// Whether the allocator would let something grow from `held` bytes to `wanted`, with some to spare. The books cannot know
/// what the rest of the process has taken, and an allocation that fails ends the process, even if that is Python's.
fn system_can_give(held: u64, wanted: u64) -> bool {
    /// For whatever keeps no reservation. It is also more than glibc ever takes from its heap, so the trial is only mapped.
    const SPARE: u64 = 33 << 20;
    // WebAssembly never gives memory back, so a trial would take it for good.
    if wanted >> 20 <= held >> 20 || cfg!(target_family = "wasm") {
        return true;
    }
    // What it holds may be a list that is about to double.
    let Ok(bytes) = usize::try_from((wanted - held).max(held).saturating_add(SPARE)) else { return false };
    let mut trial = Vec::<u8>::new();
    let is_given = trial.try_reserve_exact(bytes).is_ok();
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&mut trial);
    is_given
}

/// Such as "1,024 MB".
pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", grouped(bytes >> 20))
}
