//! Threads that take over jobs of a few microseconds.
//!
//! Waking a thread takes longer than that, so a *worker* spins for a while after each job, and only one that is spinning is given
//! another. Nobody depends on a worker: if its job is late, the caller does without. When that keeps happening, the other cores are
//! busy or the jobs are too far apart, and the crew *rests*, for twice as long each time.
//!
//! ```text
//!          woken           caller          worker          caller
//! Asleep --------> Ready --------> Posted --------> Done --------> Ready
//!    ^---------------' after a while
//! ```

use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Tests have more threads than cores, and must have their help however busy the machine is.
const LONGEST_SPIN: Duration = if cfg!(test) { Duration::from_secs(10) } else { Duration::from_micros(150) };
/// Calls in a row with no worker ready, after which the crew rests. It is ample for waking one on an idle core.
const MOST_MISSES: u32 = 24;
/// Rests are counted in calls.
const SHORTEST_REST: u32 = 32;
const LONGEST_REST: u32 = 1 << 14;
/// After so many calls that had help, a miss is taken for an accident.
const GOOD_RUN: u32 = 512;

const ASLEEP: u8 = 0;
const WAKING: u8 = 1;
const READY: u8 = 2;
const POSTED: u8 = 3;
const DONE: u8 = 4;
const DISMISSED: u8 = 5;

fn pause() {
    if cfg!(test) { std::thread::yield_now() } else { std::hint::spin_loop() }
}

/// A task, the room for its result, and whatever a worker keeps from one to the next.
pub trait Job: Default + Send + 'static {
    fn run(&mut self);
}

#[derive(Debug, Default)]
struct Desk<J> {
    state: AtomicU8,
    job: Mutex<J>,
    /// A worker sleeps on these.
    bed: Mutex<()>,
    alarm: Condvar,
}

impl<J: Job> Desk<J> {
    fn change(&self, from: u8, to: u8) -> bool {
        self.state.load(SeqCst) == from && self.state.compare_exchange(from, to, SeqCst, SeqCst).is_ok()
    }

    fn job(&self) -> MutexGuard<'_, J> {
        self.job.lock().expect("no job is used after a panic")
    }

    fn work(&self) {
        let mut idle_since = Instant::now();
        loop {
            match self.state.load(SeqCst) {
                DISMISSED => return,
                POSTED => {
                    self.job().run();
                    self.change(POSTED, DONE);
                    idle_since = Instant::now();
                }
                WAKING => {
                    self.change(WAKING, READY);
                    idle_since = Instant::now();
                }
                state @ (READY | DONE) if idle_since.elapsed() > LONGEST_SPIN => {
                    self.change(state, ASLEEP);
                }
                ASLEEP => {
                    let bed = self.bed.lock().expect("nothing that holds it panics");
                    drop(self.alarm.wait_while(bed, |_| self.state.load(SeqCst) == ASLEEP));
                }
                _ => pause(),
            }
        }
    }
}

impl<J> Desk<J> {
    fn wake(&self, state: u8) {
        let _bed = self.bed.lock();
        self.state.store(state, SeqCst);
        self.alarm.notify_one();
    }
}

#[derive(Debug, Default)]
pub struct Crew<J> {
    desks: Vec<Arc<Desk<J>>>,
    /// Those that are ready for the present call.
    ready: Vec<usize>,
    misses: u32,
    /// The calls that have had help since the last rest.
    hits: u32,
    last_rest: u32,
    rest_left: u32,
}

impl<J> Drop for Crew<J> {
    fn drop(&mut self) {
        for desk in &self.desks {
            desk.wake(DISMISSED);
        }
    }
}

impl<J: Job> Crew<J> {
    pub fn size(&self) -> usize {
        self.desks.len()
    }

    /// Whether it has lately been of use.
    pub fn is_helping(&self) -> bool {
        self.hits > 0
    }

    /// Begins a call for up to so many workers, and returns how many are ready. They are then numbered from 0.
    pub fn call(&mut self, wanted: usize) -> usize {
        self.ready.clear();
        if wanted == 0 {
            return 0;
        } else if self.rest_left > 0 {
            self.rest_left -= 1;
            return 0;
        }
        while self.desks.len() < wanted && self.hire() {}
        for (index, desk) in self.desks.iter().enumerate().take(wanted) {
            // A result that came too late is not wanted.
            desk.change(DONE, READY);
            while cfg!(test) && desk.state.load(SeqCst) == WAKING {
                pause();
            }
            match desk.state.load(SeqCst) {
                READY => self.ready.push(index),
                ASLEEP => desk.wake(WAKING),
                _ => {}
            }
        }
        if self.ready.is_empty() {
            self.note_miss();
        }
        self.ready.len()
    }

    /// Returns false if the system has no thread to spare.
    fn hire(&mut self) -> bool {
        let desk: Arc<Desk<J>> = Arc::default();
        let own_desk = desk.clone();
        let is_hired = std::thread::Builder::new().spawn(move || own_desk.work()).is_ok();
        if is_hired {
            self.desks.push(desk);
        }
        is_hired
    }

    fn note_miss(&mut self) {
        self.misses += 1;
        if self.misses >= MOST_MISSES {
            self.last_rest = if self.hits >= GOOD_RUN { 0 } else { 2 * self.last_rest };
            self.last_rest = self.last_rest.clamp(SHORTEST_REST, LONGEST_REST);
            self.rest_left = self.last_rest;
            self.misses = 0;
            self.hits = 0;
        }
    }

    /// Has a ready worker run its job, once `prepare` has filled that in. Returns false if it has fallen asleep meanwhile.
    pub fn post(&self, worker: usize, prepare: impl FnOnce(&mut J)) -> bool {
        let desk = &self.desks[self.ready[worker]];
        prepare(&mut desk.job());
        desk.change(READY, POSTED)
    }

    /// A job that was posted, if it is done by a deadline.
    pub fn collect(&mut self, worker: usize, deadline: Instant) -> Option<MutexGuard<'_, J>> {
        let index = self.ready[worker];
        while self.desks[index].state.load(SeqCst) == POSTED {
            if Instant::now() > deadline {
                self.note_miss();
                return None;
            }
            pause();
        }
        self.misses = 0;
        self.hits = self.hits.saturating_add(1);
        Some(self.desks[index].job())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::{Receiver, channel};

    /// Waits for a number.
    #[derive(Default)]
    struct Listening {
        line: Option<Receiver<u32>>,
        heard: u32,
    }

    impl Job for Listening {
        fn run(&mut self) {
            self.heard = self.line.take().unwrap().recv().unwrap();
        }
    }

    #[test]
    fn a_late_worker_is_done_without_for_longer_and_longer_and_then_used_again() {
        let mut crew = Crew::<Listening>::default();
        while crew.call(1) == 0 {}
        let (speaker, line) = channel();
        assert!(crew.post(0, |job| job.line = Some(line)));
        assert!(crew.collect(0, Instant::now()).is_none());
        let mut resting = 0;
        for _ in 0..100_000 {
            resting += u32::from(crew.rest_left > 0);
            assert_eq!(crew.call(1), 0);
        }
        assert!(resting > 99_000 && crew.last_rest == LONGEST_REST && !crew.is_helping());

        speaker.send(1).unwrap();
        while crew.call(1) == 0 {}
        let (speaker, line) = channel();
        speaker.send(2).unwrap();
        assert!(crew.post(0, |job| job.line = Some(line)));
        assert_eq!(crew.collect(0, Instant::now() + Duration::from_secs(60)).unwrap().heard, 2);
        assert!(crew.is_helping());
    }
}
