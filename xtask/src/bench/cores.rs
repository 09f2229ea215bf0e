//! Noise on all cores, beside one.
//!
//! Only the automaton is shared. That is 73% of the work of the two cycles, under half of `knight-dabbaba-wazirs`, and
//! none of `knight-zebra`, whose contests are short. The manual's figure for eight cores is not timed here. It is all
//! the counted work over the part that would be left to the first thread, if every worker were on time.

use super::answers::{check_far, size};
use super::figures::{median, timed};
use super::harness::{Bench, run_in};
use anyhow::Result;
use std::thread;

const GAMES: [&str; 4] =
    ["knight-dabbaba-wazirs", "cycle-knight-zebra-antelope", "cycle-wazir-knight-ferz", "knight-zebra"];
/// It is set for two cores, and more should do no worse.
const LEAST_SPEED_UP: f64 = 1.6;
/// With every core busy, threads that wait for each other must cost little.
const LEAST_WHEN_BUSY: f64 = 1.0 / 1.1;

pub fn run(bench: &Bench) -> Result<()> {
    let cores = thread::available_parallelism()?.get();
    for (copies, least) in [(1, LEAST_SPEED_UP), (cores, LEAST_WHEN_BUSY)] {
        let title = format!("10^10 cells, {copies} at once on {cores} cores");
        println!("{title:<38} {:>9} {:>9} {:>9} {:>9}", "--jobs 1", "default", "speed-up", "at least");
        for game in GAMES {
            let mut on_one = Vec::new();
            let mut on_all = Vec::new();
            while bench.wants_another(on_one.iter().copied()) {
                on_one.push(at_once(bench, copies, game, " --jobs 1")?);
                on_all.push(at_once(bench, copies, game, "")?);
            }
            let one = median(on_one);
            let all = median(on_all);
            let verdict = if one / all < least { "  missed" } else { "" };
            println!("{game:<38} {one:>7.2} s {all:>7.2} s {:>9.2} {least:>9.2}{verdict}", one / all);
        }
    }
    Ok(())
}

/// The seconds until the last of some copies has ended.
fn at_once(bench: &Bench, copies: usize, game: &str, flags: &str) -> Result<f64> {
    let size = size(game, 10);
    let line = format!("place {game} {size} --json{flags}");
    let folder = bench.folder.path();
    let binary = bench.binary.as_path();
    let count = || check_far(game, &size, &run_in(folder, binary, &line)?.1);
    let (seconds, checked) = timed(|| {
        thread::scope(|scope| {
            let threads: Vec<_> = (0..copies).map(|_| scope.spawn(count)).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("it does not panic"))
        })
    });
    checked.map(|()| seconds)
}
