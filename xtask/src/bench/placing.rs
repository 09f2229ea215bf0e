//! Counting cells.

use super::{Bench, cells_within, counts_in, figure, print_summary, timed};
use anyhow::{Context, Result, ensure};
use caracole::{Game, Preset, reference_board};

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

fn reference_counts(game: &Game, cells: f64) -> Vec<u64> {
    let mut counts = vec![0; game.armies().len() + 1];
    reference_board(game, cells as usize).into_iter().for_each(|owner| counts[usize::from(owner)] += 1);
    counts.split_off(1)
}

fn joined(counts: &[u64]) -> String {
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

pub fn classics(bench: &Bench) -> Result<()> {
    println!("{:<28} {:>9} {:>10} {:>7} {:>8} {:>7}", "Counting, ns a cell", "caracole", "reference", "", "peer", "");
    let (mut over_reference, mut over_peer, radius) = (Vec::new(), Vec::new(), bench.args.peer_radius);
    for (index, (name, words)) in games().into_iter().enumerate() {
        let game: Game = words.parse()?;
        let (seconds, reply) = bench.caracole(&format!("place {words} --radius {RADIUS} --json"), None)?;
        check(name, &reply)?;
        let (plain_seconds, counts) = timed(|| reference_counts(&game, cells_within(radius)));
        let (_, small) = bench.caracole(&format!("place {words} --radius {radius} --json"), None)?;
        ensure!(counts_in(&small) == counts, "{name} differs from the reference");
        let (ours, plain) = (1e9 * seconds / cells_within(RADIUS), 1e9 * plain_seconds / cells_within(radius));
        let peer = bench.peer(&game, None)?;
        let ratio = peer.map(|peer| peer / ours);
        println!(
            "{name:<28} {ours:>9.3} {plain:>10.1} {:>6.0}x {:>8} {:>7}",
            plain / ours,
            figure(peer, 1, ""),
            figure(ratio, 0, "x")
        );
        if index < CLASSICS {
            over_reference.push(plain / ours);
            over_peer.extend(ratio);
        }
    }
    print_summary("the reference", &over_reference);
    print_summary("the peer", &over_peer);
    Ok(())
}

pub fn scale(bench: &Bench) -> Result<()> {
    println!("{:<28} {:>9} {:>10}", "Counting, ns a cell", "10^9", "10^10");
    for name in ["two-knights", "four-knights", "cycle-knight-zebra-antelope"] {
        let (small, reply) = bench.caracole(&format!("place {name} --radius {RADIUS} --json"), None)?;
        check(name, &reply)?;
        let (large, _) = bench.caracole(&format!("place {name} --radius 50000 --json"), None)?;
        println!("{name:<28} {:>9.3} {:>10.3}", 1e9 * small / cells_within(RADIUS), 1e9 * large / cells_within(50_000));
    }
    println!("\n{:<28} {:>9} {:>10}", "Two knights, 10^8 cells", "caracole", "reference");
    for board in ["hex", "quadrant"] {
        let game = Game::default().with_board(board.parse()?)?;
        let (seconds, reply) = bench.caracole(&format!("place --board {board} --cells 1e8 --json"), None)?;
        let (plain, counts) = timed(|| reference_counts(&game, 1e8));
        ensure!(counts_in(&reply) == counts, "{board} differs from the reference");
        println!("{board:<28} {:>9.3} {:>10.1} {:>6.0}x", 10.0 * seconds, 10.0 * plain, plain / seconds);
    }
    Ok(())
}
