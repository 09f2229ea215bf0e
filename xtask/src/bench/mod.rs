//! Benchmarks. Each checks its answers, and compares only timings from the same run.

mod analysing;
mod drawing;
mod far;
mod placing;
mod proving;
mod python;
mod saving;
mod variants;
mod walking;

use anyhow::{Result, ensure};
use caracole::Game;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use xshell::{Shell, cmd};

/// A run this long is not repeated.
const LONG_SECONDS: f64 = 20.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Counting 10^6 and 10^9 cells of the twelve classics and other kinds of game
    Place,
    /// Counting 10^10 cells of the noisy classics and of crowds
    Noise,
    /// Counting 10^11 cells of the twelve classics, and 10^12 of two knights
    Far,
    /// From 10^11 to 10^13 cells of games that repeat, and other boards
    Scale,
    /// Counting, drawing and saving 10^14 cells of three knights
    Huge,
    Walk,
    /// Turn orders, strips, the general engine, blocked riders and walks by keys
    Variants,
    /// Saving boards
    Save,
    /// The sizes of two boards at 10^8 and 10^10 cells; the peer takes a quarter of an hour
    Size,
    /// Counting 10^16 cells of three knights, once
    Limit,
    /// Drawing a view of a large saved board and of a small one
    View,
    /// Drawing the grain and the shares of live, saved and proved boards
    Grain,
    /// Zooming from 10^12 cells into a band; needs ffmpeg
    Film,
    /// Analysing the twelve classics, beside counting them
    Analyse,
    /// Finding and checking proofs, and reading far cells off one
    Proof,
    /// Counting and arrays from Python, beside the command line; needs Python
    Python,
    /// The static site; needs Node.js, Chromium and the WebAssembly target
    Web,
    /// Print counts.tsv again from the reference engine: a quarter of an hour and 10 GB
    Counts,
}

#[derive(clap::Args)]
pub struct Args {
    /// What to run [default: all but size, limit, python, web and counts]
    parts: Vec<Part>,
    /// Another program to time. It gets a radius, an attack matrix and each army's offsets, as in
    /// `5000 01,10 "1,2 -1,2 …" "1,2 -1,2 …"`, and if SAVE_TO is set it should save its board there
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// The binary of an earlier release, to time beside this one
    #[arg(long, value_name = "FILE")]
    released: Option<PathBuf>,
    /// The radius for the peer and the reference engine, which would take long over 10^9 cells
    #[arg(long, default_value_t = 5000)]
    peer_radius: u64,
    /// A saved board of two knights for the view benchmark [default: a new one of 10^10 cells]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Time each of Caracole's runs this often, and keep the median. One that takes 20 seconds is not repeated
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
}

struct Bench<'a> {
    args: &'a Args,
    binary: PathBuf,
    folder: tempfile::TempDir,
}

/// One run, with what the system tells about it.
struct Watched {
    seconds: f64,
    peak_megabytes: Option<f64>,
    /// Without that of the programs that it starts.
    own_cpu_seconds: Option<f64>,
    reply: Value,
}

/// The user and system time of a process so far, on Linux, which counts them in hundredths of a second.
fn cpu_seconds(process: u32) -> Option<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    times.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}

/// Builds the default release binary.
fn release_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked").run()?;
    Ok(crate::target().join(format!("release/caracole{}", std::env::consts::EXE_SUFFIX)))
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let bench = Bench { args, binary: release_binary(shell)?, folder: tempfile::tempdir()? };
    use Part::*;
    let usual = [Place, Noise, Far, Scale, Huge, Walk, Variants, Save, View, Grain, Film, Analyse, Proof];
    for part in if args.parts.is_empty() { &usual[..] } else { &args.parts } {
        match part {
            Part::Place => placing::classics(&bench)?,
            Part::Noise => placing::noise(&bench)?,
            Part::Far => far::classics(&bench)?,
            Part::Scale => far::scale(&bench)?,
            Part::Huge => far::huge(&bench)?,
            Part::Limit => far::limit(&bench)?,
            Part::Size => saving::sizes(&bench)?,
            Part::Counts => placing::print_counts()?,
            Part::Walk => walking::run()?,
            Part::Variants => variants::run(&bench)?,
            Part::Save => saving::save(&bench)?,
            Part::View => saving::view(&bench)?,
            Part::Grain => drawing::grain(&bench)?,
            Part::Film => drawing::film(&bench)?,
            Part::Analyse => analysing::run(&bench)?,
            Part::Proof => proving::run(&bench)?,
            Part::Python => python::run(&bench, shell)?,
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

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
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
        let mut runs = Vec::new();
        while self.wants_another(runs.iter().map(|run: &(f64, Value)| run.0)) {
            fresh.map(|name| std::fs::remove_file(self.file(name)));
            runs.push(self.once(&self.binary, line)?);
        }
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(runs.swap_remove(runs.len() / 2))
    }

    fn wants_another(&self, mut times: impl ExactSizeIterator<Item = f64>) -> bool {
        times.len() < self.args.runs.into() && times.all(|seconds| seconds < LONG_SECONDS)
    }

    fn once(&self, binary: &Path, line: &str) -> Result<(f64, Value)> {
        let (seconds, output) = timed(|| Command::new(binary).args(line.split(' ')).current_dir(&self.folder).output());
        let output = output?;
        ensure!(output.status.success(), "caracole {line}: {}", String::from_utf8_lossy(&output.stderr));
        Ok((seconds, serde_json::from_slice(&output.stdout).unwrap_or_default()))
    }

    /// Like [`caracole`](Self::caracole), with the released binary's time if there is one. The two take turns, so that
    /// a noisy machine slows both alike, and must give the same counts. A quick run is repeated `more` times as often.
    fn beside_released(&self, line: &str, more: usize) -> Result<(f64, Option<f64>, Value)> {
        let released = self.args.released.as_ref().map(std::path::absolute).transpose()?;
        let (mut ours, mut theirs, mut reply) = (Vec::new(), Vec::new(), Value::Null);
        while self.wants_another(ours.iter().zip(&theirs).map(|(a, b): (&f64, &f64)| a.max(*b)).step_by(more)) {
            let (seconds, own) = self.once(&self.binary, line)?;
            let (their_seconds, their_own) =
                released.as_ref().map_or(Ok((0.0, own.clone())), |it| self.once(it, line))?;
            ensure!(counts_in(&own) == counts_in(&their_own), "the released binary has other counts for {line}");
            ours.push(seconds);
            theirs.push(their_seconds);
            reply = own;
        }
        Ok((median(ours), released.map(|_| median(theirs)), reply))
    }

    fn watched(&self, line: &str) -> Result<Watched> {
        let (start, mut peak, mut own_cpu_seconds) = (Instant::now(), None, None);
        let mut command = Command::new(&self.binary);
        let mut child = command.args(line.split(' ')).current_dir(&self.folder).stdout(Stdio::piped()).spawn()?;
        while child.try_wait()?.is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes =
                status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
            peak = kilobytes.map(|kilobytes: f64| kilobytes / 1024.0).or(peak);
            own_cpu_seconds = cpu_seconds(child.id()).or(own_cpu_seconds);
            std::thread::sleep(Duration::from_millis(10));
        }
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "caracole {line} failed");
        let reply = serde_json::from_slice(&output.stdout).unwrap_or_default();
        Ok(Watched { seconds: start.elapsed().as_secs_f64(), peak_megabytes: peak, own_cpu_seconds, reply })
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The peer's nanoseconds per cell, if there is a peer.
    fn peer(&self, game: &Game, radius: u64, save_to: Option<&Path>) -> Result<Option<f64>> {
        let Some(mut words) = self.args.peer.as_deref().map(str::split_whitespace) else { return Ok(None) };
        let offsets = |army| {
            game.moves(army, 0).leaps().iter().map(|it| format!("{},{}", it.x, it.y)).collect::<Vec<_>>().join(" ")
        };
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).args([radius.to_string(), game.attack_matrix()]);
        command.args((0..game.armies().len()).map(offsets)).envs(save_to.map(|path| ("SAVE_TO", path)));
        let (seconds, output) = timed(|| command.output());
        Ok(output?.status.success().then(|| 1e9 * seconds / cells_within(radius)))
    }
}

fn counts_in(reply: &Value) -> Vec<u64> {
    reply["armies"].as_array().into_iter().flatten().filter_map(|army| army["count"].as_u64()).collect()
}

/// A figure for a table, or a dash.
fn figure(value: Option<f64>, decimals: usize, unit: &str) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}{unit}"))
}
