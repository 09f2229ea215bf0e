//! How a check can fail or be stopped.

pub use caracole_check::Refusal;
use std::cell::Cell;
use std::ops::Range;

pub type Checked<T = ()> = Result<T, Refusal>;

/// In units of about ten nanoseconds, which makes a quarter of an hour.
const MOST_WORK: u64 = 90_000_000_000;
const WORK_BETWEEN_QUESTIONS: u64 = 1_000_000;

/// Every condition of the argument is a call of this.
pub fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(Refusal::Unproved(fault.into())) }
}

/// The same, for the condition that something exists.
pub fn needed<T>(value: Option<T>, fault: &str) -> Checked<T> {
    value.ok_or_else(|| Refusal::Unproved(fault.into()))
}

/// Counts work and memory, and asks now and then whether to go on.
pub struct Meter<'a> {
    go_on: &'a dyn Fn(u64) -> bool,
    pub memory: u64,
    work: Cell<u64>,
    /// The thousandths of the whole check that are done.
    done: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(memory: u64, go_on: &'a dyn Fn(u64) -> bool) -> Meter<'a> {
        Meter { go_on, memory, work: Cell::new(0), done: Cell::new(0) }
    }

    /// Notes how far a step has come, which spans some thousandths of the check.
    pub fn advance(&self, span: &Range<u64>, done: u64, total: u64) {
        let share = (span.end - span.start) as f64 * (done as f64 / total as f64).min(1.0);
        self.done.set(self.done.get().max(span.start + share as u64));
    }

    pub fn ask(&self) -> bool {
        (self.go_on)(self.done.get())
    }

    pub fn spend(&self, work: u64) -> Checked {
        let before = self.work.replace(self.work.get() + work);
        if self.work.get() > MOST_WORK {
            Err(Refusal::TooLarge("it needs more than about a quarter of an hour's work"))
        } else if before / WORK_BETWEEN_QUESTIONS != self.work.get() / WORK_BETWEEN_QUESTIONS && !self.ask() {
            Err(Refusal::Stopped)
        } else {
            Ok(())
        }
    }

    pub fn hold(&self, bytes: usize) -> Checked {
        if bytes as u64 > self.memory { Err(Refusal::Memory) } else { Ok(()) }
    }
}
