//! The Python package, beside the command line.

use super::{Bench, counts_in, median};
use crate::python;
use anyhow::{Result, ensure};
use serde_json::json;
use xshell::Shell;

const COUNTED: [(&str, &str); 3] =
    [("two-knights", "1e12"), ("three-knights", "1e12"), ("cycle-knight-zebra-antelope", "3e9")];
const ARRAY_CELLS: &str = "1e8";

pub fn run(bench: &Bench, shell: &Shell) -> Result<()> {
    python::install_wheel(shell, "release")?;
    std::fs::copy(crate::root().join("xtask/src/bench/timing.py"), bench.file("timing.py"))?;
    println!("{:<46} {:>9} {:>9} {:>7} {:>13}", "From Python", "Command", "Call", "Ratio", "With starting");
    for (game, cells) in COUNTED {
        compare(bench, game, cells, None)?;
    }
    COUNTED.into_iter().try_for_each(|(game, _)| compare(bench, game, ARRAY_CELLS, Some("board.npy")))
}

/// The two take turns, so that a noisy machine slows both alike.
fn compare(bench: &Bench, game: &str, cells: &str, array: Option<&str>) -> Result<()> {
    let (mut commands, mut calls, mut processes) = (Vec::new(), Vec::new(), Vec::new());
    let (output, expected) = array.map(|name| (format!(" -o {name}"), format!(" {name}"))).unwrap_or_default();
    while bench.wants_another(commands.iter().copied()) {
        let (seconds, told) = bench.once(&bench.binary, &format!("place {game} --cells {cells} --json{output}"))?;
        let (whole, timed) = bench.once(&python::program("python"), &format!("timing.py {game} {cells}{expected}"))?;
        ensure!(timed["counts"] == json!(counts_in(&told)), "Python has other counts for {game}");
        let figure = |name: &str| timed[name].as_f64().expect("the script tells it");
        commands.push(seconds);
        calls.push(figure("seconds"));
        processes.push(whole - figure("checking"));
    }
    let [command, call, process] = [commands, calls, processes].map(median);
    let what = format!("{} {game}, {cells}", if array.is_some() { "Array of" } else { "Counting" });
    println!("{what:<46} {command:>7.3} s {call:>7.3} s {:>7.2} {:>13.2}", call / command, process / command);
    Ok(())
}
