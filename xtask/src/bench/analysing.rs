//! Analysing a game, beside counting it.

use super::answers::{CLASSICS, counts_in, games, size};
use super::figures::median;
use super::harness::Bench;
use anyhow::{Result, ensure};

const POWERS: [i32; 3] = [8, 9, 10];

pub fn run(bench: &Bench) -> Result<()> {
    println!("{:<34} {:>14} {:>14} {:>14}", "Analysing, over counting", "10^8 cells", "10^9", "10^10");
    for (name, _) in games().into_iter().take(CLASSICS) {
        let figures = POWERS.into_iter().map(|power| {
            let (seconds, ratio) = beside_counting(bench, &format!("{name} {}", size(name, power)))?;
            Ok(format!("{seconds:>6.2} s {ratio:.2}x"))
        });
        println!("{name:<34} {}", figures.collect::<Result<Vec<_>>>()?.join(" "));
    }
    Ok(())
}

/// The two take turns, so that a noisy machine slows both alike.
fn beside_counting(bench: &Bench, game_and_size: &str) -> Result<(f64, f64)> {
    let (mut analysing, mut counting) = (Vec::new(), Vec::new());
    while bench.wants_another(analysing.iter().copied()) {
        let (count_seconds, counted) = bench.once(&format!("place {game_and_size} --json"))?;
        let (seconds, analysis) = bench.once(&format!("analyse {game_and_size} --json"))?;
        ensure!(analysis["counts"] == serde_json::json!(counts_in(&counted)), "{game_and_size} has other counts");
        counting.push(count_seconds);
        analysing.push(seconds);
    }
    let seconds = median(analysing);
    Ok((seconds, seconds / median(counting)))
}
