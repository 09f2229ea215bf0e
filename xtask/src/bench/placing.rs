//! Counting cells.

use super::{Bench, cells_within, counts_in, far, figure, print_summary, timed};
use anyhow::{Context, Result, ensure};
use caracole::Game;
use caracole::place::reference_board;
use caracole::rules::Preset;

/// The presets start with them.
pub const CLASSICS: usize = 12;
/// It holds 10^9 cells.
pub const RADIUS: u64 = 15_811;
/// From the reference engine, at that radius.
const COUNTS: &str = include_str!("counts.tsv");

/// Each name, and its GAME: the classics first.
pub fn games() -> Vec<(&'static str, String)> {
    let others = [
        ("six knights", ["knight"; 6].join(",")),
        ("32 knights", ["knight"; 32].join(",")),
        ("compounds", "gnu,king".into()),
        ("one-sided pieces", "@1,2+@-2,1+@0,3,@2,-1+@1,1+@-3,0".into()),
        ("long leaps", "5,17,12,31".into()),
    ];
    Preset::all()[..CLASSICS].iter().map(|preset| (preset.name(), preset.name().into())).chain(others).collect()
}

pub fn reference_counts(game: &Game, cells: f64) -> Vec<u64> {
    let mut counts = vec![0; game.armies().len() + 1];
    reference_board(game, cells as usize).into_iter().for_each(|owner| counts[usize::from(owner)] += 1);
    counts.split_off(1)
}

pub fn joined(counts: &[u64]) -> String {
    counts.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
}

pub fn print_counts() -> Result<()> {
    for (name, words) in games() {
        println!("{name}\t{}", joined(&reference_counts(&words.parse()?, cells_within(RADIUS))));
    }
    Ok(())
}

pub fn check(name: &str, reply: &serde_json::Value) -> Result<()> {
    let expected = COUNTS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('\t')).context("no counts")?;
    ensure!(joined(&counts_in(reply)) == expected, "{name} has the wrong counts");
    Ok(())
}

/// The released binary's time over ours.
fn speed_up((ours, theirs): (f64, Option<f64>)) -> String {
    figure(theirs.map(|theirs| theirs / ours), 2, "x")
}

pub fn classics(bench: &Bench) -> Result<()> {
    println!(
        "{:<28} {:>9} {:>10} {:>7} {:>15} {:>8}",
        "10^9 cells, ns a cell", "caracole", "reference", "", "over released", "at 10^6"
    );
    let (mut over_reference, radius) = (Vec::new(), bench.args.peer_radius);
    for (index, (name, words)) in games().into_iter().enumerate() {
        let (seconds, released, reply) =
            bench.beside_released(&format!("place {words} --radius {RADIUS} --json"), 1)?;
        check(name, &reply)?;
        let (plain_seconds, counts) = timed(|| words.parse().map(|game| reference_counts(&game, cells_within(radius))));
        let (_, small) = bench.caracole(&format!("place {words} --radius {radius} --json"), None)?;
        ensure!(counts_in(&small) == counts?, "{name} differs from the reference");
        let (tiny, tiny_released, _) = bench.beside_released(&format!("place {words} --cells 1e6 --json"), 15)?;
        let (ours, plain) = (1e9 * seconds / cells_within(RADIUS), 1e9 * plain_seconds / cells_within(radius));
        let (large, tiny) = (speed_up((seconds, released)), speed_up((tiny, tiny_released)));
        println!("{name:<28} {ours:>9.3} {plain:>10.1} {:>6.0}x {large:>15} {tiny:>8}", plain / ours);
        over_reference.extend((index < CLASSICS).then_some(plain / ours));
    }
    print_summary("the reference", &over_reference);
    Ok(())
}

pub fn noise(bench: &Bench) -> Result<()> {
    println!("{:<28} {:>9} {:>15}", "10^10 cells, ns a cell", "caracole", "over released");
    let noisy = ["knight-dabbaba-wazirs", "cycle-knight-zebra-antelope", "cycle-wazir-knight-ferz"];
    let crowds = [6, 7, 32].map(|armies| (format!("{armies} knights"), vec!["knight"; armies].join(",")));
    for (name, words) in noisy.map(|name| (name.to_string(), name.to_string())).into_iter().chain(crowds) {
        let size = far::size(&words, 10);
        let (seconds, released, reply) = bench.beside_released(&format!("place {words} {size} --json"), 1)?;
        far::check(&words, &size, &reply)?;
        println!("{name:<28} {:>9.3} {:>15}", seconds / 10.0, speed_up((seconds, released)));
    }
    Ok(())
}
