//! Saving boards, and drawing from them.

use super::answers::{CLASSICS, RADIUS, cells_within, check, counts_in, games};
use super::figures::{figure, print_summary};
use super::harness::Bench;
use anyhow::{Result, ensure};

const BOARD: &str = "board.caracole";

/// Saves a new board and verifies it. Returns the seconds, the reply and the file's bytes.
fn saved(bench: &Bench, game_and_size: &str) -> Result<(f64, serde_json::Value, f64)> {
    let (seconds, reply) = bench.caracole(&format!("place {game_and_size} --json -o {BOARD}"), Some(BOARD))?;
    let verdict = std::process::Command::new(&bench.binary).arg("verify").arg(bench.file(BOARD)).output()?;
    ensure!(verdict.status.success(), "the board of {game_and_size} is not sound");
    Ok((seconds, reply, bench.file(BOARD).metadata()?.len() as f64))
}

pub fn save(bench: &Bench) -> Result<()> {
    let (counting, counted) = bench.caracole("place --cells 1e10 --json", None)?;
    let (saving, reply, bytes) = saved(bench, "--cells 1e10")?;
    ensure!(counts_in(&reply) == counts_in(&counted), "the saved board has other counts");
    let (ratio, megabytes) = (saving / counting, bytes / 1e6);
    println!(
        "Two knights, 10^10 cells: {counting:.2} s to count, {saving:.2} s to save ({ratio:.1}x), {megabytes:.2} MB\n"
    );

    let (mut ratios, radius, theirs) = (Vec::new(), bench.args.peer_radius, bench.file("peer"));
    println!(
        "{:<28} {:>9} {:>8} {:>7}   {:>14} {:>8}",
        "Saving, ns a cell", "caracole", "peer", "", "bits a cell", "peer"
    );
    for (name, words) in &games()[..CLASSICS] {
        let (seconds, reply, _) = saved(bench, &format!("{words} --radius {RADIUS}"))?;
        check(name, &reply)?;
        let ours = 1e9 * seconds / cells_within(RADIUS);
        // The peer is not charged for writing its file, and sizes are compared on the same cells.
        let peer = bench.peer(&words.parse()?, radius, None)?;
        let bits = |bytes: f64| 8.0 * bytes / cells_within(radius);
        let our_bits = bits(saved(bench, &format!("{words} --radius {radius}"))?.2);
        let their_bits = bench
            .peer(&words.parse()?, radius, Some(&theirs))?
            .and_then(|_| Some(bits(theirs.metadata().ok()?.len() as f64)));
        let (ratio, their_bits) = (peer.map(|peer| peer / ours), figure(their_bits, 3, ""));
        println!(
            "{name:<28} {ours:>9.3} {:>8} {:>7}   {our_bits:>14.3} {their_bits:>8}",
            figure(peer, 1, ""),
            figure(ratio, 0, "x")
        );
        ratios.extend(ratio);
    }
    print_summary("the peer", &ratios);
    Ok(())
}

pub fn sizes(bench: &Bench) -> Result<()> {
    println!("{:<28} {:>8} {:>9} {:>8}", "Saved boards, MB", "radius", "caracole", "peer");
    for (radius, name) in
        [5000, 50_000].into_iter().flat_map(|radius| ["knight-zebra", "knight-antelope"].map(|it| (radius, it)))
    {
        let (ours, file) = (saved(bench, &format!("{name} --radius {radius}"))?.2 / 1e6, bench.file("peer"));
        let theirs = bench
            .peer(&name.parse()?, radius, Some(&file))?
            .and_then(|_| Some(file.metadata().ok()?.len() as f64 / 1e6));
        let ratio = figure(theirs.map(|theirs| ours / theirs), 2, "x");
        println!("{name:<28} {radius:>8} {ours:>9.2} {:>8} {ratio:>7}", figure(theirs, 2, ""));
    }
    Ok(())
}

pub fn view(bench: &Bench) -> Result<()> {
    bench.caracole("place --radius 5000 -o small.caracole", None)?;
    let large = match &bench.args.board {
        Some(path) => std::path::absolute(path)?.display().to_string(),
        None => bench.caracole("place --radius 50000 -o large.caracole", None).map(|_| "large.caracole".into())?,
    };
    let radius = bench.caracole(&format!("place {large} --json"), None)?.1["radius"].as_u64().unwrap_or(0);
    println!("{:<28} {:>9} {:>10}", "A 2000-pixel view, seconds", "large", "10^8 cells");
    // Far out, the small board has only a like view: the same band, or its own whole.
    let far = format!("--center {},0 --radius 1000", radius - 1000);
    for (name, of_large, of_small) in [
        ("centre, close", "--radius 20", "--radius 20"),
        ("centre, 1:1", "--radius 1000", "--radius 1000"),
        ("centre, 5:1", "--radius 5000", "--radius 5000"),
        ("band at the edge, 1:1", &far, "--center 4000,0 --radius 1000"),
        ("15:1", "--radius 15000", "--radius 5000"),
        ("whole", &format!("--radius {radius}"), "--radius 5000"),
    ] {
        let (seconds, _) = bench.caracole(&format!("render {large} {of_large} --size 2000 -o large.png"), None)?;
        let (base, _) = bench.caracole(&format!("render small.caracole {of_small} --size 2000 -o small.png"), None)?;
        let alike = std::fs::read(bench.file("large.png"))? == std::fs::read(bench.file("small.png"))?;
        ensure!(alike || of_large != of_small || name.ends_with("5:1"), "the two boards draw the {name} differently");
        println!("{name:<28} {seconds:>9.3} {base:>10.3} {:>6.1}x", seconds / base);
    }
    Ok(())
}
