//! The games that are timed, and the counts that they must give.

use anyhow::{Context, Result, ensure};
use caracole::Game;
use caracole::place::reference_board;
use caracole::rules::Preset;
use serde_json::Value;

/// The presets start with them.
pub const CLASSICS: usize = 12;
/// It holds 10^9 cells.
pub const RADIUS: u64 = 15_811;
/// From the reference engine, at that radius.
const COUNTS: &str = include_str!("counts.tsv");
/// Each GAME and size, its counts, and what gave them.
const FAR_COUNTS: &str = include_str!("far_counts.tsv");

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

pub fn cells_within(radius: u64) -> f64 {
    (2.0 * radius as f64 + 1.0).powi(2)
}

pub fn counts_in(reply: &Value) -> Vec<u64> {
    reply["armies"].as_array().into_iter().flatten().filter_map(|army| army["count"].as_u64()).collect()
}

/// Checks the counts of one of [`games`] at [`RADIUS`].
pub fn check(name: &str, reply: &Value) -> Result<()> {
    let expected = COUNTS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('\t')).context("no counts")?;
    ensure!(joined(&counts_in(reply)) == expected, "{name} has the wrong counts");
    Ok(())
}

/// The option for about 10^power cells, in whole rings.
pub fn size(game: &str, power: i32) -> String {
    let cells_per_square_radius = if game.ends_with("hex") { 3.0 } else { 4.0 };
    let radius = (10f64.powi(power) / cells_per_square_radius).sqrt() as u64;
    format!("--radius {radius}")
}

/// The counts of a board beyond the reference engine, with commas between.
pub fn far_counts(game: &str, size: &str) -> Result<&'static str> {
    let start = format!("{game}\t{size}\t");
    let counts = FAR_COUNTS.lines().find_map(|line| line.strip_prefix(&start)?.split('\t').next());
    counts.with_context(|| format!("no counts for {start}"))
}

pub fn check_far(game: &str, size: &str, reply: &Value) -> Result<()> {
    ensure!(far_counts(game, size)? == joined(&counts_in(reply)), "{game} {size} has the wrong counts");
    Ok(())
}
