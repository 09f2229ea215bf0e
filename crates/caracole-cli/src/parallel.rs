//! Independent jobs on all cores.

use crate::failure::Result;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs jobs 0 to `count` - 1 and hands their results to `take` in order, until it says false or fails.
/// A long job should call the check that it is given, which fails once its result is no longer wanted.
pub fn in_order<T: Send>(
    threads: usize,
    count: u64,
    job: impl Fn(u64, &dyn Fn() -> caracole::Result<()>) -> T + Sync,
    mut take: impl FnMut(u64, T) -> Result<bool>,
) -> Result<()> {
    let (next, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    let wanted = || match stopped.load(Relaxed) {
        true => Err(caracole::Error::Failed("stopped".into())),
        false => crate::console::check_interrupt(),
    };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..count.min(threads as u64) {
            let (sender, next, job, wanted) = (sender.clone(), &next, &job, &wanted);
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                for index in indices.take_while(|&index| index < count && wanted().is_ok()) {
                    sender.send((index, job(index, wanted))).ok();
                }
            });
        }
        drop(sender);
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&due) {
                let outcome = take(due, result);
                if outcome != Ok(true) {
                    stopped.store(true, Relaxed);
                    return outcome.map(drop);
                }
                due += 1;
            }
        }
        Ok(crate::console::check_interrupt()?)
    })
}
