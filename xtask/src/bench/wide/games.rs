//! Counting games, beside the plain simulator in `bin/plain`.

use super::draw::{Case, Draw, FAMILIES, Family};
use super::runs::{Job, Run, time, time_lines};
use super::table::{Row, median_ratio, print_rows, print_worst, verdict};
use crate::bench::figures::figure;
use crate::bench::harness::Bench;
use crate::paths;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use xshell::{Shell, cmd};

/// The side of 2.5 million cells, at which the medians are taken.
const MIDDLE: u64 = 1581;
/// Each side, and each family's games of that side squared. Fifteen in a row have every common board.
const SIZES: [(u64, usize); 3] = [(1001, 6), (MIDDLE, 15), (5477, 1)];
const EIGHT: &str = "0,1 1,1 0,2 1,2 2,2 0,3 1,3 2,3";
const EIGHT_MORE: &str = "3,3 1,4 3,4 3,5 2,4 0,4 1,5 1,6";

fn plain_program() -> PathBuf {
    paths::target().join(format!("release/plain{}", std::env::consts::EXE_SUFFIX))
}

pub fn run(bench: &Bench, shell: &Shell) -> Result<()> {
    // With the same features as this program, nothing else is built again.
    cmd!(shell, "cargo build --quiet --release --locked --package xtask --features bench --bin plain").run()?;
    drawn(bench)?;
    hard_games(bench)?;
    large_riders(bench)?;
    long_periods(bench)
}

fn plain_job(bench: &Bench, case: &Case) -> Job {
    let game = &case.game;
    let mut words = vec![case.cells.to_string(), case.ring().to_string(), game.attack_matrix()];
    for (index, army) in game.armies().iter().enumerate() {
        let offsets = |kind| {
            let moves = game.moves(index, kind);
            let leaps = moves.leaps().iter().map(|it| format!("{},{}", it.x, it.y));
            let mut offsets: Vec<String> = leaps.collect();
            for ride in moves.rides() {
                let goes_both_ways = moves.rides().iter().any(|it| (it.x, it.y) == (-ride.x, -ride.y));
                if !goes_both_ways {
                    offsets.push(format!("o{},{}", ride.x, ride.y));
                } else if (ride.x, ride.y) > (0, 0) {
                    offsets.push(format!("r{},{}", ride.x, ride.y));
                }
            }
            offsets.join(" ")
        };
        words.push((0..army.piece().kinds().len()).map(offsets).collect::<Vec<_>>().join("/"));
    }
    words.extend(case.words.split(' ').skip(game.armies().len()).map(String::from));
    Job { program: plain_program(), words, ..Job::new(bench, "") }
}

fn beside_plain(bench: &Bench, case: &Case) -> Result<Row> {
    let line = case.counting();
    let limit = 3.0 + 2e-7 * case.cells as f64;
    let jobs = [Job::new(bench, &line), plain_job(bench, case)].map(|job| Job { limit, ..job });
    let [ours, plain] = time(bench, jobs.each_ref(), bench.args.runs)?;
    if ours.is_done() && plain.is_done() {
        ensure!(format!("{:?}", ours.counts()) == plain.output.trim(), "caracole {line} differs from {}", jobs[1]);
    }
    Ok(Row::new(&line, ours, Some(&plain)))
}

fn drawn(bench: &Bench) -> Result<()> {
    let mut draw = Draw::new(bench.args.seed);
    let mut games = Vec::new();
    println!("{:<28} {:>9} {:>9} {:>9}", "Median speed over plain", "1e6", "2.5e6", "3e7");
    for family in FAMILIES {
        print!("{:<28}", format!("{family:?}"));
        for (side, count) in SIZES {
            let rows = (0..count).map(|_| beside_plain(bench, &draw.case(family, side))).collect::<Result<Vec<_>>>()?;
            print!(" {:>9}", figure(median_ratio(&rows).map(f64::recip), 2, "x"));
            games.extend(rows.into_iter().map(|row| (family != Family::Variants && side == MIDDLE, row)));
        }
        println!();
    }
    let middling = games.iter().filter(|(is_middling, _)| *is_middling).map(|(_, row)| row);
    let speed = median_ratio(middling).map_or(0.0, f64::recip);
    println!("All but the variants at 2.5e6 cells: {speed:.2}x, of at least 3 ({})", verdict(speed >= 3.0));

    let (paired, alone): (Vec<&Row>, Vec<&Row>) = games.iter().map(|(_, row)| row).partition(|it| it.ratio().is_some());
    let slower = paired.iter().filter(|row| row.ratio() > Some(1.0)).count();
    println!("Slower than plain: {slower} of {}, where none should be ({})", paired.len(), verdict(slower == 0));
    print_worst("The worst, beside plain", paired, 10);
    print_worst(&format!("The slowest of the {} that one of the two could not play", alone.len()), alone, 10);
    Ok(())
}

/// Each is of a kind that an engine can easily be slow at.
fn hard_games(bench: &Bench) -> Result<()> {
    let sixteen = format!("{EIGHT} {EIGHT_MORE}");
    let games = [
        ("rook knight", 2_563_201),
        ("queen knight", 2_563_201),
        ("bishop bishop", 2_563_201),
        ("nightrider knight knight", 251_001),
        (&format!("{sixteen} --board snake:2000"), 1_002_000),
        (&format!("{sixteen} --board quadrant"), 1_002_001),
        (&format!("{EIGHT} --board quadrant"), 1_002_001),
        (&sixteen, 4_004_001),
        (&format!("{EIGHT} 3,3 1,4 3,4 3,5 --board rows:12"), 2_500_000),
        ("63,64 1,2", 4_004_001),
        ("knight zebra --board rows:1", 2_500_000),
        ("knight zebra --board snake:8", 2_500_000),
        ("knight zebra --board hilbert", 4_194_304),
        ("knight zebra --board round", 4_004_001),
        ("knight zebra --board arms:4", 4_004_001),
        ("knight zebra --without prime", 4_004_001),
        ("@1,0-rider knight", 2_563_201),
        ("knight zebra --opening 7,3", 4_004_001),
        ("knight zebra --shared-cursor", 4_004_001),
    ];
    let mut rows = Vec::new();
    for (words, cells) in games {
        rows.push(beside_plain(bench, &Case::new(words, cells)?)?);
    }
    print_rows("Hard games, beside plain", &rows);

    let mut rows = Vec::new();
    for board in ["quadrant", "diamond", "hex"] {
        let square = "place queen queen --cells 1e8 --json";
        let line = format!("{square} --board {board}");
        let [run, sibling] = time_lines(bench, [&line, square])?;
        rows.push(Row::new(&line, run, Some(&sibling)));
    }
    print_rows("Queens, beside those on the square spiral", &rows);
    Ok(())
}

fn large_riders(bench: &Bench) -> Result<()> {
    const CELLS: u64 = 100_000_000;
    for words in ["rook knight", "bishop bishop"] {
        let [tiny] = time_lines(bench, [&Case::new(words, 10_000)?.counting()])?;
        let row = beside_plain(bench, &Case::new(words, CELLS)?)?;
        let megabytes = row.run.peak_megabytes.map(|peak| peak - tiny.peak_megabytes.unwrap_or(0.0));
        let bits = megabytes.map(|megabytes| megabytes * f64::from(8 << 20) / CELLS as f64);
        let is_met = |figure: Option<f64>, most| verdict(row.run.is_done() && figure.is_some_and(|it| it <= most));
        let speed = format!("at most 0.1 of plain's time ({})", is_met(row.ratio(), 0.1));
        let memory = format!("{} bits a cell, of at most 1 ({})", figure(bits, 2, ""), is_met(bits, 1.0));
        print_rows(&format!("Riders: {speed}; {memory}"), [&row]);
    }
    Ok(())
}

/// These repeat only after dozens of rings.
fn long_periods(bench: &Bench) -> Result<()> {
    let mut rows = Vec::new();
    for words in ["wazir knight --attacks 01,11", "wazir eland --attacks 11,00"] {
        let mut counted: Vec<Option<Vec<u64>>> = Vec::new();
        for output in ["", " -o x.caracole"] {
            let lines = ["1e11", "1e9"].map(|cells| format!("place {words} --cells {cells} --json{output}"));
            let [large, small] = time_lines(bench, [&lines[0], &lines[1]])?;
            counted.extend([&large, &small].map(|run: &Run| run.is_done().then(|| run.counts())));
            rows.push(Row::new(&lines[0], large, Some(&small)));
        }
        let mut pairs = counted.iter().zip(&counted[2..]);
        ensure!(pairs.all(|(a, b)| a.is_none() || b.is_none() || a == b), "{words} has other counts when it is saved");
    }
    let is_met = rows.iter().all(|row| row.run.is_done() && row.ratio().is_some_and(|ratio| ratio <= 13.0));
    print_rows(&format!("Long periods, beside 1e9 cells: at most 13 times as long ({})", verdict(is_met)), &rows);
    Ok(())
}
