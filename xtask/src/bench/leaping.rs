//! Leaps, each beside what the other build does in a like time. It should be a release that plays every ring.

use super::answers::far_counts;
use super::figures::{figure, median};
use super::harness::{Bench, Watched, output_in};
use anyhow::{Result, ensure};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use std::path::Path;

/// Black's piece, and each of Red's with which it has a proof in every release.
const PROVED_PAIRS: [(&str, &str); 7] = [
    ("wazir", "wazir ferz dabbaba knight antelope"),
    ("ferz", "wazir ferz dabbaba knight alfil zebra antelope"),
    ("dabbaba", "ferz dabbaba knight alfil zebra"),
    ("knight", "wazir ferz dabbaba knight alfil"),
    ("alfil", "wazir ferz dabbaba knight alfil zebra"),
    ("zebra", "wazir ferz dabbaba zebra"),
    ("antelope", "wazir ferz knight antelope"),
];
const PROVED_CROWDS: [usize; 5] = [4, 6, 9, 10, 12];
/// The games of the last table are line-ups of these.
const PIECES: [&str; 11] =
    ["wazir", "ferz", "dabbaba", "knight", "alfil", "threeleaper", "camel", "zebra", "giraffe", "antelope", "king"];

/// The median seconds of one command line, and its counts.
struct Timing {
    seconds: f64,
    counts: String,
}

/// They are read as text, since they may have a hundred digits.
fn counts_in(json: &str) -> String {
    let digits = |rest: &str| rest.chars().take_while(char::is_ascii_digit).collect::<String>();
    json.split("\"count\":").skip(1).map(digits).collect::<Vec<_>>().join(",")
}

/// Times some programs' lines. They take turns, so that a noisy machine slows all alike.
fn time_together(bench: &Bench, lines: &[(&Path, &str)]) -> Result<Vec<Timing>> {
    let mut seconds = vec![Vec::new(); lines.len()];
    let mut counts = vec![String::new(); lines.len()];
    while seconds.iter().all(|times| bench.wants_another(times.iter().copied())) {
        for (index, (program, line)) in lines.iter().enumerate() {
            let (time, output) = output_in(bench.folder.path(), program, &format!("{line} --json"))?;
            seconds[index].push(time);
            counts[index] = counts_in(&output);
        }
    }
    Ok(seconds.into_iter().zip(counts).map(|(seconds, counts)| Timing { seconds: median(seconds), counts }).collect())
}

/// Times a line, and one of the other build's if there is one.
fn time_beside(bench: &Bench, ours: &str, theirs: &str) -> Result<(Timing, Option<Timing>)> {
    let other = bench.args.beside.as_ref().map(std::path::absolute).transpose()?;
    let mut lines = vec![(bench.binary.as_path(), ours)];
    lines.extend(other.as_deref().map(|other| (other, theirs)));
    let mut timings = time_together(bench, &lines)?;
    Ok((timings.remove(0), timings.pop()))
}

fn print_row(what: &str, seconds: f64, yardstick: Option<f64>, most: f64) {
    let ratio = yardstick.map(|yardstick| seconds / yardstick);
    let verdict = if ratio.is_some_and(|ratio| ratio > most) { "  missed" } else { "" };
    let (yardstick, ratio) = (figure(yardstick, 3, ""), figure(ratio, 3, ""));
    println!("{what:<52} {seconds:>8.3} {yardstick:>9} {ratio:>7} {most:>7}{verdict}");
}

fn print_heading(what: &str) {
    println!("\n{what:<52} {:>8} {:>9} {:>7} {:>7}", "seconds", "beside", "ratio", "at most");
}

/// The counts that a proof gives. The other build reads it, if there is one.
fn proved_counts(bench: &Bench, game: &str, cells: &str, is_found: bool) -> Result<String> {
    let prover = bench.args.beside.as_ref().map_or(Ok(bench.binary.clone()), std::path::absolute)?;
    if !is_found {
        output_in(bench.folder.path(), &prover, &format!("prove {game} -o proof.json"))?;
    }
    let (_, json) = output_in(bench.folder.path(), &prover, &format!("place proof.json --cells {cells} --json"))?;
    std::fs::remove_file(bench.file("proof.json"))?;
    Ok(counts_in(&json))
}

pub fn settled(bench: &Bench) -> Result<()> {
    print_heading("Games that settle");
    let (ours, theirs) = time_beside(bench, "place --cells 1e100", "place --cells 1e10")?;
    ensure!(ours.counts == proved_counts(bench, "two-knights", "1e100", false)?, "two knights differ from their proof");
    print_row("two knights, 10^100 cells, beside 10^10", ours.seconds, theirs.map(|it| it.seconds), 1.0);

    print_heading("10^30 cells, beside finding a proof");
    let pairs = PROVED_PAIRS.iter().flat_map(|(black, reds)| reds.split(' ').map(move |red| format!("{black},{red}")));
    let crowds = PROVED_CROWDS.map(|knights| (format!("{knights} knights"), vec!["knight"; knights].join(",")));
    for (name, game) in pairs.map(|pair| (pair.clone(), pair)).chain(crowds) {
        let lines = (format!("place {game} --cells 1e30"), format!("prove {game} -o proof.json"));
        let (ours, theirs) = time_beside(bench, &lines.0, &lines.1)?;
        ensure!(ours.counts == proved_counts(bench, &game, "1e30", theirs.is_some())?, "{name} differs from its proof");
        print_row(&name, ours.seconds, theirs.map(|it| it.seconds), 1.0);
    }
    Ok(())
}

/// The size that ends on a corner of the spiral, near 10^power cells, for an even power.
fn corner_size(power: u32) -> String {
    let root = 10u128.pow(power / 2);
    format!("--cells {}", root * (root + 1))
}

fn check(game: &str, size: &str, counts: &str) -> Result<()> {
    ensure!(counts == far_counts(game, size)?, "{game} {size} has the wrong counts");
    Ok(())
}

pub fn unsettled(bench: &Bench) -> Result<()> {
    print_heading("Games that do not settle");
    let size = corner_size(18);
    let place = format!("place three-knights {size}");
    let (ours, theirs) = time_beside(bench, &place, "place three-knights --cells 1e13")?;
    check("three-knights", &size, &ours.counts)?;
    print_row("three knights, 10^18 cells, beside 10^13", ours.seconds, theirs.map(|it| it.seconds), 1.0);

    let powers = [16, 18, 20, 22];
    let lines = powers.map(|power| format!("place three-knights {}", corner_size(power)));
    let timings = time_together(bench, &lines.each_ref().map(|line| (bench.binary.as_path(), line.as_str())))?;
    for (index, (power, timing)) in powers.into_iter().zip(&timings).enumerate() {
        check("three-knights", &corner_size(power), &timing.counts)?;
        if let Some(smaller) = index.checked_sub(1) {
            let what = format!("10^{power} cells, beside this build's 10^{}", powers[smaller]);
            print_row(&what, timing.seconds, Some(timings[smaller].seconds), 4.0);
        }
    }

    for power in [18, 20] {
        let size = corner_size(power);
        let lines = ["place", "place -o far.png", "analyse"].map(|verb| format!("{verb} three-knights {size}"));
        let timings = time_together(bench, &lines.each_ref().map(|line| (bench.binary.as_path(), line.as_str())))?;
        check("three-knights", &size, &timings[1].counts)?;
        let counting = Some(timings[0].seconds);
        print_row(&format!("a picture of 10^{power} cells, beside counting them"), timings[1].seconds, counting, 3.0);
        print_row(&format!("analysing 10^{power} cells, beside counting them"), timings[2].seconds, counting, 2.0);
    }

    let size = "--radius 49999999";
    let line = format!("place zebra,alfil {size}");
    let (ours, theirs) = time_beside(bench, &line, &line)?;
    check("zebra,alfil", size, &ours.counts)?;
    print_row("zebra alfil, 10^16 cells", ours.seconds, theirs.map(|it| it.seconds), 0.1);
    Ok(())
}

/// Trying to leap must cost little where it fails. Each seed gives other games.
pub fn floor(bench: &Bench) -> Result<()> {
    print_heading("Line-ups that are drawn by lot");
    let mut rng = SmallRng::seed_from_u64(bench.args.seed);
    for cells in ["1e6", "1e8", "1e9", "1e10"].repeat(8) {
        let game: Vec<&str> = (0..rng.random_range(2..=4)).map(|_| PIECES[rng.random_range(0..PIECES.len())]).collect();
        let line = format!("place {} --cells {cells}", game.join(","));
        let (ours, theirs) = time_beside(bench, &line, &line)?;
        ensure!(theirs.as_ref().is_none_or(|it| it.counts == ours.counts), "the other build differs on {line}");
        print_row(&format!("{} {cells}", game.join(" ")), ours.seconds, theirs.map(|it| it.seconds), 1.1);
    }
    Ok(())
}

pub fn limit(bench: &Bench) -> Result<()> {
    let size = corner_size(24);
    let Watched { seconds, peak_megabytes, output, .. } =
        bench.watched_alone(&format!("place three-knights {size} --json"))?;
    check("three-knights", &size, &counts_in(&output))?;
    println!("Three knights, 10^24 cells: {seconds:.1} s and {}, of at most 256 MB", figure(peak_megabytes, 0, " MB"));
    Ok(())
}
