//! The Python package, beside the command line.

use super::answers::counts_in;
use super::figures::median;
use super::harness::{Bench, run_in};
use crate::{paths, python};
use anyhow::{Result, ensure};
use serde_json::json;
use std::path::{Path, PathBuf};
use xshell::Shell;

const COUNTED: [(&str, &str); 3] =
    [("five-knights", "1e9"), ("three-knights", "1e18"), ("cycle-knight-zebra-antelope", "1e9")];
/// The difference to be seen is far less than a shared machine's noise, so it takes many short runs.
const PAIRS_PER_RUN: usize = 8;
const ARRAY_CELLS: &str = "1e8";
const COMPILE_PACKAGES: &str = "
import caracole, compileall, numpy
for package in caracole, numpy:
    compileall.compile_dir(package.__path__[0], quiet=2)";

/// A Python that has the package.
pub fn with_package(bench: &Bench, shell: &Shell) -> Result<PathBuf> {
    if let Some(python) = &bench.args.python {
        return Ok(std::path::absolute(python)?);
    }
    python::prepare(shell)?;
    python::install_wheel(shell, "release")?;
    let python = python::program("python");
    // pip would have compiled them for a user.
    xshell::cmd!(shell, "{python} -c {COMPILE_PACKAGES}").quiet().run()?;
    Ok(python)
}

pub fn run(bench: &Bench, shell: &Shell) -> Result<()> {
    let python = with_package(bench, shell)?;
    std::fs::copy(paths::root().join("xtask/src/bench/timing.py"), bench.file("timing.py"))?;
    println!("{:<46} {:>9} {:>9} {:>13}", "Python, over the command", "Command", "The call", "With starting");
    for (game, cells) in COUNTED {
        compare(bench, &python, game, cells, None)?;
    }
    COUNTED.into_iter().try_for_each(|(game, _)| compare(bench, &python, game, ARRAY_CELLS, Some("board.npy")))
}

/// The two take turns, and each ratio is the median of those within a pair.
fn compare(bench: &Bench, python: &Path, game: &str, cells: &str, array: Option<&str>) -> Result<()> {
    let (mut commands, mut calls, mut processes) = (Vec::new(), Vec::new(), Vec::new());
    let (output, expected) = array.map(|name| (format!(" -o {name}"), format!(" {name}"))).unwrap_or_default();
    for _ in 0..PAIRS_PER_RUN * usize::from(bench.args.runs) {
        let (seconds, told) = bench.once(&format!("place {game} --cells {cells} --json{output}"))?;
        let script = format!("timing.py {game} {cells}{expected}");
        let (whole, timed) = run_in(bench.folder.path(), python, &script)?;
        ensure!(timed["counts"] == json!(counts_in(&told)), "Python has other counts for {game}");
        let figure = |name: &str| timed[name].as_f64().expect("the script tells it");
        commands.push(seconds);
        calls.push(figure("seconds") / seconds);
        processes.push((whole - figure("checking")) / seconds);
    }
    let [command, call, process] = [commands, calls, processes].map(median);
    let what = format!("{} {game}, {cells}", if array.is_some() { "Array of" } else { "Counting" });
    println!("{what:<46} {command:>7.3} s {call:>9.2} {process:>13.2}");
    Ok(())
}
