//! Runs the command, and the programs that it is compared with.

use super::answers::{cells_within, counts_in};
use super::figures::{median, timed};
use anyhow::{Result, ensure};
use caracole::Game;
use serde_json::Value;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A run this long is not repeated.
const LONG_SECONDS: f64 = 20.0;

#[derive(clap::Args)]
pub struct Options {
    /// The build of the command to time [default: a new release build]
    #[arg(long, value_name = "FILE")]
    pub binary: Option<PathBuf>,
    /// A Python that already has the package to time [default: one with a new release wheel]
    #[arg(long, value_name = "FILE")]
    pub python: Option<PathBuf>,
    /// Another program to time. It gets a radius, an attack matrix and each army's offsets, as in
    /// `5000 01,10 "1,2 -1,2 …" "1,2 -1,2 …"`, and if SAVE_TO is set it should save its board there
    #[arg(long, value_name = "COMMAND")]
    pub peer: Option<String>,
    /// Another build of the command. It takes turns with this one on every command line, and both times are listed
    #[arg(long, value_name = "FILE")]
    pub beside: Option<PathBuf>,
    /// The radius for the peer and the reference engine, which would take long over 10^9 cells
    #[arg(long, default_value_t = 5000)]
    pub peer_radius: u64,
    /// A saved board of two knights for the view benchmark [default: a new one of 10^10 cells]
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Time each of Caracole's runs this often, and keep the median. One that takes 20 seconds is not repeated
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    pub runs: u8,
    /// For the games that are drawn by lot
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub struct Bench<'a> {
    pub args: &'a Options,
    pub binary: PathBuf,
    pub folder: TempDir,
    /// The other build runs here, so that each reads only the files that it wrote.
    pub other_folder: TempDir,
    comparisons: RefCell<Vec<Comparison>>,
}

/// The seconds that each build took over one command line, each time that both ran it.
struct Comparison {
    line: String,
    ours: Vec<f64>,
    theirs: Vec<f64>,
}

/// One run, with what the system tells about it.
pub struct Watched {
    pub seconds: f64,
    pub peak_megabytes: Option<f64>,
    /// Without that of the programs that it starts.
    pub own_cpu_seconds: Option<f64>,
    pub output: String,
    pub reply: Value,
}

impl Bench<'_> {
    pub fn new(args: &Options, binary: PathBuf) -> Result<Bench<'_>> {
        let folder = tempfile::tempdir()?;
        let other_folder = tempfile::tempdir()?;
        Ok(Bench { args, binary, folder, other_folder, comparisons: RefCell::default() })
    }

    /// The median wall time of the whole process, and its JSON. It runs in a folder of its own, from which `fresh` is
    /// removed before each run.
    pub fn caracole(&self, line: &str, fresh: Option<&str>) -> Result<(f64, Value)> {
        let mut runs = Vec::new();
        while self.wants_another(runs.iter().map(|run: &(f64, Value)| run.0)) {
            if let Some(name) = fresh {
                std::fs::remove_file(self.file(name)).ok();
                std::fs::remove_file(self.other_folder.path().join(name)).ok();
            }
            runs.push(self.once(line)?);
        }
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(runs.swap_remove(runs.len() / 2))
    }

    pub fn wants_another(&self, mut times: impl ExactSizeIterator<Item = f64>) -> bool {
        times.len() < self.args.runs.into() && times.all(|seconds| seconds < LONG_SECONDS)
    }

    /// The wall time and the JSON of one run.
    pub fn once(&self, line: &str) -> Result<(f64, Value)> {
        let (seconds, reply) = run_in(self.folder.path(), &self.binary, line)?;
        self.compare(line, seconds, &reply)?;
        Ok((seconds, reply))
    }

    pub fn watched(&self, line: &str) -> Result<Watched> {
        let watched = self.watched_alone(line)?;
        self.compare(line, watched.seconds, &watched.reply).map(|()| watched)
    }

    /// The same for a line that the other build could not run.
    pub fn watched_alone(&self, line: &str) -> Result<Watched> {
        let (start, mut peak, mut own_cpu_seconds) = (Instant::now(), None, None);
        let mut command = Command::new(&self.binary);
        let mut child = command.args(line.split(' ')).current_dir(&self.folder).stdout(Stdio::piped()).spawn()?;
        while child.try_wait()?.is_none() {
            peak = peak_megabytes(child.id()).or(peak);
            own_cpu_seconds = cpu_seconds(child.id()).or(own_cpu_seconds);
            std::thread::sleep(Duration::from_millis(10));
        }
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "caracole {line} failed");
        let seconds = start.elapsed().as_secs_f64();
        let output = String::from_utf8(output.stdout)?;
        let reply = serde_json::from_str(&output).unwrap_or_default();
        Ok(Watched { seconds, peak_megabytes: peak, own_cpu_seconds, output, reply })
    }

    /// Gives the other build its turn at a line that this one has just run, so that a noisy machine slows both alike.
    fn compare(&self, line: &str, our_seconds: f64, our_reply: &Value) -> Result<()> {
        let Some(other) = &self.args.beside else { return Ok(()) };
        let (seconds, reply) = run_in(self.other_folder.path(), &std::path::absolute(other)?, line)?;
        ensure!(counts_in(&reply) == counts_in(our_reply), "the other build has other counts for {line}");
        self.record(line, our_seconds, seconds);
        Ok(())
    }

    /// Keeps the times of both builds for [`print_comparison`](Self::print_comparison).
    pub fn record(&self, line: &str, our_seconds: f64, seconds: f64) {
        let mut comparisons = self.comparisons.borrow_mut();
        match comparisons.iter_mut().find(|comparison| comparison.line == line) {
            Some(comparison) => {
                comparison.ours.push(our_seconds);
                comparison.theirs.push(seconds);
            }
            None => comparisons.push(Comparison { line: line.into(), ours: vec![our_seconds], theirs: vec![seconds] }),
        }
    }

    /// Lists the median times of the lines that both builds have run since the last list.
    pub fn print_comparison(&self) {
        let comparisons = self.comparisons.take();
        if !comparisons.is_empty() {
            println!("\n{:>10} {:>10} {:>9}", "This build", "The other", "Speed-up");
        }
        for Comparison { line, ours, theirs } in comparisons {
            let ours = median(ours);
            let theirs = median(theirs);
            println!("{ours:>8.3} s {theirs:>8.3} s {:>8.2}x  {line}", theirs / ours);
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The peer's nanoseconds per cell, if there is a peer.
    pub fn peer(&self, game: &Game, radius: u64, save_to: Option<&Path>) -> Result<Option<f64>> {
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

/// The wall time and the JSON of any program.
pub fn run_in(folder: &Path, program: &Path, line: &str) -> Result<(f64, Value)> {
    let (seconds, output) = output_in(folder, program, line)?;
    Ok((seconds, serde_json::from_str(&output).unwrap_or_default()))
}

/// The same with its output as text.
pub fn output_in(folder: &Path, program: &Path, line: &str) -> Result<(f64, String)> {
    let (seconds, output) = timed(|| Command::new(program).args(line.split(' ')).current_dir(folder).output());
    let output = output?;
    ensure!(output.status.success(), "{} {line}: {}", program.display(), String::from_utf8_lossy(&output.stderr));
    Ok((seconds, String::from_utf8_lossy(&output.stdout).into()))
}

/// The most memory that a process has held so far, on Linux.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

/// The user and system time of a process so far, on Linux, which counts them in hundredths of a second.
fn cpu_seconds(process: u32) -> Option<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    times.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}
