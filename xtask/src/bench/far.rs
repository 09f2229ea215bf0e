//! Counting, drawing and saving boards that are far beyond the reference engine.

use super::answers::{CLASSICS, check_far, counts_in, games, reference_counts, size};
use super::figures::{figure, print_summary, timed};
use super::harness::{Bench, Watched};
use anyhow::{Result, ensure};
use caracole::Game;

fn count(bench: &Bench, game: &str, power: i32) -> Result<f64> {
    let size = &size(game, power);
    let (seconds, reply) = bench.caracole(&format!("place {game} {size} --json"), None)?;
    check_far(game, size, &reply).map(|()| seconds)
}

pub fn classics(bench: &Bench) -> Result<()> {
    println!("{:<34} {:>9} {:>10} {:>8} {:>8}", "Counting", "seconds", "ns a cell", "peer", "");
    let mut over_peer = Vec::new();
    let classics = games().into_iter().take(CLASSICS).map(|(name, _)| (name, 11));
    for (name, power) in classics.chain([("two-knights", 12)]) {
        let seconds = count(bench, name, power)?;
        let (ours, peer) = (seconds / 10f64.powi(power - 9), bench.peer(&name.parse()?, bench.args.peer_radius, None)?);
        let (ratio, title) = (peer.map(|peer| peer / ours), format!("{name}, 10^{power}"));
        println!("{title:<34} {seconds:>9.2} {ours:>10.4} {:>8} {:>8}", figure(peer, 1, ""), figure(ratio, 0, "x"));
        over_peer.extend(ratio.filter(|_| power == 11));
    }
    print_summary("the peer, at 10^11 cells", &over_peer);
    Ok(())
}

pub fn scale(bench: &Bench) -> Result<()> {
    println!("{:<28} {:>9} {:>9}", "Counting, seconds", "10^11", "10^13");
    // The first two play every ring, and the others leap.
    for game in ["five-knights", "two-knights --board hex", "three-knights", "four-knights", "alfil-threeleaper"] {
        let (small, large) = (count(bench, game, 11)?, count(bench, game, 13)?);
        println!("{game:<28} {small:>9.2} {large:>9.2} {:>6.1}x", large / small);
    }
    println!("\n{:<28} {:>9} {:>10}", "Two knights, 10^8 cells, ns", "caracole", "reference");
    for board in ["hex", "quadrant"] {
        let game = Game::default().with_board(board.parse()?)?;
        let (seconds, reply) = bench.caracole(&format!("place --board {board} --cells 1e8 --json"), None)?;
        let (plain, counts) = timed(|| reference_counts(&game, 1e8));
        ensure!(counts_in(&reply) == counts, "{board} differs from the reference");
        println!("{board:<28} {:>9.3} {:>10.1} {:>6.0}x", 10.0 * seconds, 10.0 * plain, plain / seconds);
    }
    Ok(())
}

/// Plays three knights once, and returns the seconds.
fn three_knights(bench: &Bench, what: &str, power: i32, output: Option<&str>, counting: Option<f64>) -> Result<f64> {
    let size = &size("three-knights", power);
    let option = output.map_or(String::new(), |name| format!(" -o {name}"));
    let Watched { seconds, peak_megabytes: memory, reply, .. } =
        bench.watched(&format!("place three-knights {size} --json{option}"))?;
    check_far("three-knights", size, &reply)?;
    let file = output.map(|name| bench.file(name).metadata()).transpose()?.map(|it| it.len() as f64 / 1e6);
    let ratio = figure(counting.map(|counting| seconds / counting), 1, "x");
    println!("{what:<28} {seconds:>9.1} {ratio:>7} {:>10} {:>10}", figure(memory, 0, " MB"), figure(file, 1, " MB"));
    Ok(seconds)
}

fn print_heading(cells: &str) {
    println!(
        "{:<28} {:>9} {:>7} {:>10} {:>10}",
        format!("Three knights, {cells} cells"),
        "seconds",
        "",
        "memory",
        "file"
    );
}

pub fn huge(bench: &Bench) -> Result<()> {
    print_heading("10^14");
    let counting = three_knights(bench, "counting", 14, None, None)?;
    three_knights(bench, "a picture", 14, Some("huge.png"), Some(counting))?;
    three_knights(bench, "saving", 14, Some("huge.caracole"), Some(counting))?;
    for line in ["verify huge.caracole", "cell huge.caracole --label 99999999999999", "terms huge.caracole --from 3e13"]
    {
        println!("{:<28} {:>9.2}", line.split(' ').next().unwrap_or(line), bench.caracole(line, None)?.0);
    }
    Ok(())
}
