//! Benchmarks. Each checks its answers, and compares only timings from the same run.

mod placing;
mod proving;
mod saving;
mod walking;

use anyhow::{Result, ensure};
use caracole::Game;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Counting 10^9 cells of the twelve classics and other kinds of game
    Place,
    /// Time per cell from 10^9 to 10^10 cells, and other boards
    Scale,
    Walk,
    /// Saving boards
    Save,
    /// Drawing a view of a large saved board and of a small one
    View,
    Proof,
    /// The static site; needs Node.js, Chromium and the WebAssembly target
    Web,
    /// Print counts.tsv again from the reference engine: a quarter of an hour and 10 GB
    Counts,
}

#[derive(clap::Args)]
pub struct Args {
    /// What to run [default: all but web and counts]
    parts: Vec<Part>,
    /// Another program to time. It gets a radius, an attack matrix and each army's offsets, as in
    /// `5000 01,10 "1,2 -1,2 …" "1,2 -1,2 …"`, and if SAVE_TO is set it should save its board there
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// The radius for the peer and the reference engine, which would take long over 10^9 cells
    #[arg(long, default_value_t = 5000)]
    peer_radius: u64,
    /// A saved board of two knights for the view benchmark [default: a new one of 10^10 cells]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Time each of Caracole's runs this often, and keep the median
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
}

struct Bench<'a> {
    args: &'a Args,
    binary: PathBuf,
    folder: tempfile::TempDir,
}

/// Builds the default release binary.
fn release_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked").run()?;
    Ok(crate::target().join(format!("release/caracole{}", std::env::consts::EXE_SUFFIX)))
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let bench = Bench { args, binary: release_binary(shell)?, folder: tempfile::tempdir()? };
    let usual = [Part::Place, Part::Scale, Part::Walk, Part::Save, Part::View, Part::Proof];
    for part in if args.parts.is_empty() { &usual[..] } else { &args.parts } {
        match part {
            Part::Place => placing::classics(&bench)?,
            Part::Scale => placing::scale(&bench)?,
            Part::Counts => placing::print_counts()?,
            Part::Walk => walking::run()?,
            Part::Save => saving::save(&bench)?,
            Part::View => saving::view(&bench)?,
            Part::Proof => proving::run(&bench)?,
            Part::Web => {
                let site = crate::target().join("site");
                crate::site::build(shell, &site)?;
                crate::test::install_packages(shell)?;
                let browser = crate::test::chromium(shell).unwrap_or_default();
                let node = cmd!(shell, "node tests/browser/bench.js").env("CHROMIUM", browser);
                node.env("SITE", site).env("CARACOLE", &bench.binary).run()?;
            }
        }
        println!();
    }
    Ok(())
}

/// Seconds, and the result.
fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

fn print_summary(what: &str, ratios: &[f64]) {
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        println!("The twelve classics over {what}: geometric mean {:.0}x, worst {worst:.0}x", geometric_mean(ratios));
    }
}

fn cells_within(radius: u64) -> f64 {
    (2.0 * radius as f64 + 1.0).powi(2)
}

impl Bench<'_> {
    /// The wall time of the whole process, and its JSON. It runs in a folder of its own, from which `fresh` is removed
    /// before each run.
    fn caracole(&self, line: &str, fresh: Option<&str>) -> Result<(f64, Value)> {
        let (mut times, mut reply) = (Vec::new(), Value::Null);
        for _ in 0..self.args.runs {
            fresh.map(|name| std::fs::remove_file(self.file(name)));
            let (seconds, output) =
                timed(|| Command::new(&self.binary).args(line.split(' ')).current_dir(&self.folder).output());
            let output = output?;
            ensure!(output.status.success(), "caracole {line}: {}", String::from_utf8_lossy(&output.stderr));
            reply = serde_json::from_slice(&output.stdout).unwrap_or_default();
            times.push(seconds);
        }
        times.sort_by(f64::total_cmp);
        Ok((times[times.len() / 2], reply))
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The peer's nanoseconds per cell, if there is a peer.
    fn peer(&self, game: &Game, save_to: Option<&Path>) -> Result<Option<f64>> {
        let Some(mut words) = self.args.peer.as_deref().map(str::split_whitespace) else { return Ok(None) };
        let offsets =
            |army| game.moves(army).leaps().iter().map(|it| format!("{},{}", it.x, it.y)).collect::<Vec<_>>().join(" ");
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).args([self.args.peer_radius.to_string(), game.attack_matrix()]);
        command.args((0..game.armies().len()).map(offsets)).envs(save_to.map(|path| ("SAVE_TO", path)));
        let (seconds, output) = timed(|| command.output());
        Ok(output?.status.success().then(|| 1e9 * seconds / cells_within(self.args.peer_radius)))
    }
}

fn counts_in(reply: &Value) -> Vec<u64> {
    reply["armies"].as_array().into_iter().flatten().filter_map(|army| army["count"].as_u64()).collect()
}

/// A figure for a table, or a dash.
fn figure(value: Option<f64>, decimals: usize, unit: &str) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}{unit}"))
}
