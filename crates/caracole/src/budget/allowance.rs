//! The budget itself.

use super::memory::{Account, Reservation, megabytes};
use crate::error::{Error, ErrorKind, Result};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A cache takes at most one part in this many of the spare memory, which leaves most for the work itself.
const CACHE_SHARE: u64 = 8;

/// What [`Progress`] counts. It is shown as a plural noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Cells played, read or checked.
    Cells,
    /// Moves of a walk.
    Moves,
    /// Rows of a picture.
    Rows,
    /// Frames of a film.
    Frames,
    /// Terms of a sequence.
    Terms,
    /// Games of a survey.
    Games,
    /// Steps of a check.
    Steps,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// How far one stage of some work has got. A job may have several stages, each of which starts afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted.
    pub unit: Unit,
    /// How many are done.
    pub done: u128,
    /// The most that the stage will do.
    pub total: u128,
    /// The effort spent so far, in a unit that takes about the same time throughout a stage. A cell does not: where a
    /// pattern repeats, a whole ring takes the same time however long it is.
    pub effort_done: u64,
    /// The effort that the whole stage is now expected to take.
    pub effort_total: u64,
}

/// The memory and the threads that work may take, who hears its progress, and a way to cancel it. All long work takes one.
///
/// Clones are the same budget: they share its memory, and cancelling one cancels all.
///
/// ```
/// use caracole::{Budget, Game, error::ErrorKind, source::Source};
///
/// let budget = Budget::new(100 << 20);
/// let stop = budget.clone();
/// let budget = budget.on_progress(move |progress| {
///     println!("{} of {} {}", progress.done, progress.total, progress.unit);
///     stop.cancel();
/// });
/// let outcome = Source::live(&Game::default(), &budget).counts(10u64.pow(12));
/// assert_eq!(*outcome.unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
#[derive(Clone)]
pub struct Budget {
    account: Arc<Account>,
    /// Those of the budgets that it is a part of, and last its own.
    cancel_flags: Vec<Arc<AtomicBool>>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// `None` for as many as there are cores.
    pub(super) threads: Option<usize>,
}

/// 8 GiB, or 256 MiB on a 32-bit target such as a browser.
impl Default for Budget {
    fn default() -> Budget {
        Budget::new(if usize::BITS > 32 { 8 << 30 } else { 256 << 20 })
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("memory", &self.memory()).field("cancelled", &self.is_cancelled()).finish()
    }
}

impl Budget {
    /// A budget of this many bytes, to which nobody listens.
    pub fn new(memory: u64) -> Budget {
        Budget {
            account: Account::new(memory, None),
            cancel_flags: vec![Arc::default()],
            listener: None,
            threads: None,
        }
    }

    /// The same budget, with a listener in place of any that it had. Work calls it many times a second, on the
    /// thread that asked for the work.
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Budget {
        Budget { listener: Some(Arc::new(listener)), ..self }
    }

    /// A budget for one job among several. It has at most `memory` bytes, which count against this budget too. It is
    /// cancelled with this one, or by itself, and has no listener.
    pub fn part(&self, memory: u64) -> Budget {
        let cancel_flags = self.cancel_flags.iter().cloned().chain([Arc::default()]).collect();
        let account = Account::new(memory, Some(self.account.clone()));
        Budget { account, cancel_flags, listener: None, threads: self.threads }
    }

    /// Makes its work, now and from now on, fail with [`Cancelled`](crate::error::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.cancel_flags.last().expect("a budget has a flag of its own").store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancel_flags.iter().any(|flag| flag.load(Relaxed))
    }

    /// Fails if it has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::new(ErrorKind::Cancelled, "interrupted")) } else { Ok(()) }
    }

    /// Tells the listener how far some work has got, and fails if the budget has been cancelled.
    pub fn report(&self, unit: Unit, done: u64, total: u64) -> Result<()> {
        self.tell(Progress { unit, done: done.into(), total: total.into(), effort_done: done, effort_total: total })
    }

    /// Like [`report`](Self::report), for work whose parts differ in effort.
    pub(crate) fn tell(&self, progress: Progress) -> Result<()> {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
        self.check()
    }

    /// Its memory, in bytes.
    pub fn memory(&self) -> u64 {
        self.account.limit()
    }

    /// The bytes that no work holds at present.
    pub fn spare_memory(&self) -> u64 {
        self.room_for(&Reservation::default())
    }

    /// Sets memory aside for something, or fails with [`TooLarge`](crate::error::ErrorKind::TooLarge). `what` is the subject of that error's
    /// sentence, such as "a picture that large".
    pub fn reserve(&self, what: &str, bytes: u64) -> Result<Reservation> {
        let mut reservation = Reservation::default();
        if self.resize(&mut reservation, bytes) {
            return Ok(reservation);
        }
        let kind = ErrorKind::TooLarge { needed: bytes };
        // Callers' sums stop at the largest number.
        let Some(needed) = bytes.checked_add((1 << 20) - 1).map(megabytes) else {
            return Err(Error::new(kind, format!("{what} needs more memory than any machine has")));
        };
        let obstacle = match self.spare_memory() {
            spare if spare < bytes => format!("{} of {} are spare", megabytes(spare), megabytes(self.memory())),
            _ => "the system refuses that".into(),
        };
        Err(Error::new(kind, format!("{what} needs {needed} of memory, and {obstacle}")))
    }

    /// Memory for something that can make do with less than it wants.
    pub(crate) fn reserve_cache(&self, wanted: u64) -> Reservation {
        let mut reservation = Reservation::default();
        self.record(&mut reservation, wanted.min(self.spare_memory() / CACHE_SHARE));
        reservation
    }

    /// Changes a reservation if there is room, and returns whether there was.
    pub(crate) fn resize(&self, reservation: &mut Reservation, bytes: u64) -> bool {
        let fits = self.account.allows(reservation, bytes);
        if fits {
            self.record(reservation, bytes);
        }
        fits
    }

    pub(crate) fn room_for(&self, reservation: &Reservation) -> u64 {
        self.account.room_for(reservation)
    }

    /// Enters memory that has been taken already.
    pub(crate) fn record(&self, reservation: &mut Reservation, bytes: u64) {
        self.account.record(reservation, bytes);
    }

    /// Enters what something has grown to, and returns whether the system would let it grow on.
    pub(crate) fn record_growth(&self, reservation: &mut Reservation, bytes: u64) -> bool {
        let held = reservation.bytes();
        self.record(reservation, bytes);
        self.account.system_allows(held, bytes)
    }

    /// The error for work that has outgrown the budget. `goal` ends its sentence, as in "to go on".
    pub(crate) fn exceeded(&self, what: &str, goal: &str) -> Error {
        let budget = self.account.most_given();
        Error::new(
            ErrorKind::OutOfMemory { budget },
            format!("{what} needs more than {} of memory {goal}", megabytes(budget)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_draw_on_the_whole_and_give_back_what_they_took() {
        let whole = Budget::new(100);
        let (one, other) = (whole.part(70), whole.part(70));
        let mut held = one.reserve("one", 60).unwrap();
        assert_eq!([&whole, &one, &other].map(Budget::spare_memory), [40, 10, 40]);
        assert_eq!(*other.reserve("the other", 41).unwrap_err().kind(), ErrorKind::TooLarge { needed: 41 });
        assert!(one.resize(&mut held, 70) && !one.resize(&mut held, 71));
        assert_eq!((held.bytes(), other.room_for(&held)), (70, 70));
        drop(held);
        assert_eq!(whole.spare_memory(), 100);
    }

    #[test]
    fn cancelling_reaches_parts_but_not_the_whole() {
        let whole = Budget::default();
        let (one, other) = (whole.part(1), whole.part(1));
        one.cancel();
        assert_eq!([&whole, &one, &other].map(Budget::is_cancelled), [false, true, false]);
        whole.clone().cancel();
        assert_eq!(*other.check().unwrap_err().kind(), ErrorKind::Cancelled);
    }
}
