//! Counting cells.

use super::answers::{
    CLASSICS, RADIUS, cells_within, check, check_far, counts_in, games, joined, reference_counts, size,
};
use super::figures::{median, print_summary, timed};
use super::harness::Bench;
use anyhow::{Result, ensure};

pub fn print_counts() -> Result<()> {
    for (name, words) in games() {
        println!("{name}\t{}", joined(&reference_counts(&words.parse()?, cells_within(RADIUS))));
    }
    Ok(())
}

pub fn classics(bench: &Bench) -> Result<()> {
    println!("{:<28} {:>9} {:>10} {:>7} {:>11}", "10^9 cells, ns a cell", "caracole", "reference", "", "ms at 10^6");
    let radius = bench.args.peer_radius;
    let mut over_reference = Vec::new();
    for (index, (name, words)) in games().into_iter().enumerate() {
        let (seconds, reply) = bench.caracole(&format!("place {words} --radius {RADIUS} --json"), None)?;
        check(name, &reply)?;
        let (plain_seconds, counts) = timed(|| words.parse().map(|game| reference_counts(&game, cells_within(radius))));
        let (_, small) = bench.caracole(&format!("place {words} --radius {radius} --json"), None)?;
        ensure!(counts_in(&small) == counts?, "{name} differs from the reference");
        let ours = 1e9 * seconds / cells_within(RADIUS);
        let plain = 1e9 * plain_seconds / cells_within(radius);
        let tiny = 1e3 * million_cells(bench, &words)?;
        println!("{name:<28} {ours:>9.3} {plain:>10.1} {:>6.0}x {tiny:>11.1}", plain / ours);
        if index < CLASSICS {
            over_reference.push(plain / ours);
        }
    }
    print_summary("the reference", &over_reference);
    Ok(())
}

/// Its seconds. So quick a run is noisy, so there are many.
fn million_cells(bench: &Bench, game: &str) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..15 * usize::from(bench.args.runs) {
        times.push(bench.once(&format!("place {game} --cells 1e6 --json"))?.0);
    }
    Ok(median(times))
}

pub fn noise(bench: &Bench) -> Result<()> {
    println!("{:<28} {:>9}", "10^10 cells, ns a cell", "caracole");
    let noisy = ["knight-dabbaba-wazirs", "cycle-knight-zebra-antelope", "cycle-wazir-knight-ferz"];
    let crowds = [6, 7, 32].map(|armies| (format!("{armies} knights"), vec!["knight"; armies].join(",")));
    for (name, words) in noisy.map(|name| (name.to_string(), name.to_string())).into_iter().chain(crowds) {
        let size = size(&words, 10);
        let (seconds, reply) = bench.caracole(&format!("place {words} {size} --json"), None)?;
        check_far(&words, &size, &reply)?;
        println!("{name:<28} {:>9.3}", seconds / 10.0);
    }
    Ok(())
}
