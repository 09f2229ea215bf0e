//! Every command and output, at the size that it has when none is given.

use super::draw::{Draw, FAMILIES, Family};
use super::mex;
use super::runs::{Ending, Job, Run, time};
use super::siblings;
use super::table::{Row, print_worst, verdict};
use crate::bench::harness::Bench;
use crate::bench::variants::game;
use anyhow::{Result, ensure};
use caracole::place::reference_moves;
use serde_json::json;

const SLOW_SECONDS: f64 = 5.0;
const WALKS: usize = 3;
/// The first counts the cells, and every other `place` must agree with it. A `verify` reads what the line before wrote.
const OF_A_GAME: [&str; 14] = [
    "place {} --json",
    "place {} --json -o x.png",
    "place {} --json -o x.svg",
    "place {} --json -o x.npy",
    "place {} --json -o x.csv",
    "place {} --json -o x.caracole",
    "verify x.caracole",
    "render {} -o x.png",
    "render {} --move 1000 -o x.svg",
    "animate {} -o x.gif",
    "cell {} --label 5000 --json",
    "terms {} --json",
    "terms {} --of turns -o x.txt",
    "analyse {} --json -o x.png",
];
const OF_A_PROOF: [&str; 3] = ["prove {} -o x.json", "verify x.json", "cell x.json --at 1e100,7"];
const OF_A_WALK: [&str; 6] = [
    "walk {} --json",
    "walk {} --json -o x.png",
    "walk {} --json -o x.{any}",
    "terms --walk {}",
    "render --walk {} -o x.png",
    "animate --walk {} -o x.gif",
];
/// Each is of a kind that can easily be slow.
const HARD: [&str; 8] = [
    "analyse rook knight",
    "walk knight --step-back --forbid crossing --max-steps 1e6",
    "walk king --board hilbert --max-steps 1e7",
    "walk king --board round --max-steps 1e7",
    "terms --mex knight --of value:1 -n 10000",
    "animate --zoom 10..1000 -o x.gif",
    "animate --seconds 20 --size 1280x720 -o x.gif",
    "oeis --check",
];

pub fn run(bench: &Bench) -> Result<()> {
    let mut draw = Draw::new(bench.args.seed);
    let mut rows = Vec::new();
    let blocked = draw.blocked_riders();
    check_blocked(bench, &blocked)?;
    for words in FAMILIES.map(|family| draw.case(family, 1001).words).into_iter().chain([blocked]) {
        rows.extend(ask(bench, &OF_A_GAME, &words)?);
    }
    for words in [draw.case_on("square", Family::SmallLineUps, 1001).words, "four-knights".into()] {
        rows.extend(ask(bench, &OF_A_PROOF, &words)?);
    }
    for index in 0..WALKS {
        // An untrapped walk makes these huge, so each walk gets one.
        let extension = ["svg", "npy", "csv", "txt"][(bench.args.seed as usize % 4 + index) % 4];
        let requests = OF_A_WALK.map(|request| request.replace("{any}", extension));
        rows.extend(ask(bench, &requests.each_ref().map(String::as_str), &draw.walk())?);
    }
    let listed = Job::new(bench, "oeis --list").run()?.output;
    let sequences: Vec<&str> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    for _ in 0..10 {
        rows.extend(ask(bench, &["oeis {}"], draw.pick(&sequences))?);
    }
    let pieces = [["wazir", "ferz", "king"], ["knight", "camel", "zebra"]].map(|names| draw.pick(&names));
    rows.extend(ask(bench, &["survey --pieces {} -o atlas"], &pieces.join(" "))?);
    for line in HARD {
        rows.extend(ask(bench, &[line], "")?);
    }

    let slow: Vec<&Row> = rows.iter().filter(|row| row.run.seconds > SLOW_SECONDS).collect();
    let summary = format!("{} of {} requests took over {SLOW_SECONDS} s", slow.len(), rows.len());
    print_worst(&format!("{summary} ({}). The slowest:", verdict(slow.is_empty())), &rows, slow.len().max(10));
    let refused = rows.iter().filter(|row| matches!(row.run.ending, Ending::Refused(_)));
    print_worst(&format!("The slowest of {} refusals", refused.clone().count()), refused, 5);
    siblings::run(bench, &mut draw)?;
    mex::run(bench, &mut draw)
}

/// What a `place` or a `walk` says, whatever else it writes.
fn answer(run: &Run) -> Option<serde_json::Value> {
    let reply = run.json();
    let has_one = reply.get("armies").or(reply.get("trapped")).is_some();
    has_one.then(|| json!([run.counts(), reply["moves"], reply["last"]]))
}

/// Runs each request once.
fn ask(bench: &Bench, requests: &[&str], words: &str) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    for request in requests {
        let is_verifying = request.starts_with("verify");
        let reads_a_file = is_verifying || request.starts_with("cell x.");
        if reads_a_file && rows.last().is_some_and(|row| !row.run.is_done()) {
            continue;
        }
        let line = request.replace("{}", words);
        let [run] = time(bench, [&Job::new(bench, &line)], 1)?;
        let line = if reads_a_file { format!("{line}  # of {words}") } else { line };
        ensure!(!is_verifying || !matches!(run.ending, Ending::Refused(_)), "caracole {line} says no");
        if let Some((first, this)) = rows.first().and_then(|first| answer(&first.run)).zip(answer(&run)) {
            ensure!(first == this, "caracole {line} differs from {}", rows[0].line);
        }
        rows.push(Row::new(&line, run, None));
    }
    Ok(rows)
}

/// The plain simulator has no blocked riders, so the reference checks their first moves.
fn check_blocked(bench: &Bench, words: &str) -> Result<()> {
    let words = format!("{words} --moves 150");
    let labels: Vec<u64> = reference_moves(&game(&words)?, u64::MAX).into_iter().map(|(_, label)| label).collect();
    let job = Job::new(bench, &format!("terms {words} --of labels -n {} --json", labels.len()));
    ensure!(job.run()?.json() == json!(labels), "{job} differs from the reference");
    Ok(())
}
