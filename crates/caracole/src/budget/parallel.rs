//! The threads of a budget, and independent jobs on them.

use super::allowance::Budget;
use crate::error::{Result, refuse, setting};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, mpsc};

const MOST_THREADS: u64 = 4096;

/// Those that this process may run on.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

impl Budget {
    /// The same budget, in which work keeps at most this many threads busy, or with `None` one for each core. No result depends on it.
    ///
    /// # Errors
    /// Unless it is from 1 to 4,096.
    pub fn with_threads(mut self, threads: Option<u64>) -> Result<Budget> {
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            refuse!("{} must be from 1 to {MOST_THREADS}", setting("jobs"));
        }
        self.threads = threads.map(|threads| threads as usize);
        Ok(self)
    }

    /// The most threads that its work keeps busy.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    /// Runs jobs 0 to `count` - 1 on its threads, and hands their results to `take` in order, until it
    /// breaks or fails. The jobs share a part of this budget, which is cancelled once their results are not wanted.
    ///
    /// ```
    /// use caracole::{Budget, Game};
    /// use caracole::source::Source;
    /// use std::ops::ControlFlow;
    ///
    /// let games: Vec<Game> = vec!["knight knight".parse()?, "knight zebra".parse()?];
    /// let mut counts = Vec::new();
    /// Budget::default().in_parallel(
    ///     games.len() as u64,
    ///     |index, budget| Source::live(&games[index as usize], budget).counts(25),
    ///     |_, result| result.map(|result| ControlFlow::Continue(counts.push(result))),
    /// )?;
    /// assert_eq!(counts[0][0], 8.into());
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn in_parallel<T: Send>(
        &self,
        count: u64,
        job: impl Fn(u64, &Budget) -> T + Sync,
        mut take: impl FnMut(u64, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let at_once = count.clamp(1, self.threads() as u64) as usize;
        let mut shared = self.part(u64::MAX);
        shared.threads = Some(self.threads() / at_once);
        let next = AtomicU64::new(0);
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..at_once {
                let (sender, next, job, shared) = (sender.clone(), &next, &job, &shared);
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    for index in indices.take_while(|&index| index < count && !shared.is_cancelled()) {
                        // Nobody receives it once the results are not wanted.
                        sender.send((index, job(index, shared))).ok();
                    }
                });
            }
            drop(sender);
            let mut waiting = BTreeMap::new();
            let mut due = 0;
            for (index, result) in results {
                waiting.insert(index, result);
                while let Some(result) = waiting.remove(&due) {
                    let outcome = take(due, result);
                    if outcome != Ok(ControlFlow::Continue(())) {
                        shared.cancel();
                        return outcome.map(drop);
                    }
                    due += 1;
                }
            }
            self.check()
        })
    }
}
