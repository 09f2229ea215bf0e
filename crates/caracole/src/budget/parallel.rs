//! Independent jobs on several threads.

use super::allowance::Budget;
use crate::error::Result;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;

/// The threads for jobs that run side by side.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Budget {
    /// Runs jobs 0 to `count` - 1 on up to `threads` threads, and hands their results to `take` in order, until it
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
    ///     2,
    ///     games.len() as u64,
    ///     |index, budget| Source::live(&games[index as usize], budget).counts(25),
    ///     |_, result| result.map(|result| ControlFlow::Continue(counts.push(result))),
    /// )?;
    /// assert_eq!(counts[0][0], 8.into());
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn in_parallel<T: Send>(
        &self,
        threads: usize,
        count: u64,
        job: impl Fn(u64, &Budget) -> T + Sync,
        mut take: impl FnMut(u64, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let shared = self.part(u64::MAX);
        let next = AtomicU64::new(0);
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..count.min(threads.max(1) as u64) {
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
