//! Runs programs that may be slow, or refuse.

use crate::bench::answers::counts_in;
use crate::bench::figures::median;
use crate::bench::harness::{Bench, peak_megabytes};
use anyhow::{Result, bail, ensure};
use serde_json::Value;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, io, sync::mpsc, thread};

/// The seconds after which a run is stopped, unless its job says otherwise.
pub const LIMIT: f64 = 20.0;
/// A run this long is not repeated, since there are hundreds.
const LONG_SECONDS: f64 = 1.0;

#[derive(Clone, PartialEq)]
pub enum Ending {
    Done,
    /// With its message.
    Refused(String),
    Stopped,
}

pub struct Run {
    pub seconds: f64,
    pub peak_megabytes: Option<f64>,
    pub ending: Ending,
    pub output: String,
}

impl Run {
    pub fn is_done(&self) -> bool {
        self.ending == Ending::Done
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.output).unwrap_or_default()
    }

    pub fn counts(&self) -> Vec<u64> {
        counts_in(&self.json())
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mark = if self.ending == Ending::Stopped { ">" } else { "" };
        f.pad(&format!("{mark}{:.3}", self.seconds))
    }
}

pub struct Job {
    pub program: PathBuf,
    pub words: Vec<String>,
    pub folder: PathBuf,
    pub limit: f64,
}

impl Job {
    /// A command line of this build.
    pub fn new(bench: &Bench, line: &str) -> Job {
        let words = line.split(' ').map(String::from).collect();
        Job { program: bench.binary.clone(), words, folder: bench.folder.path().into(), limit: LIMIT }
    }

    /// The same for the other build, if there is one.
    pub fn beside(&self, bench: &Bench) -> Result<Option<Job>> {
        let Some(other) = &bench.args.beside else { return Ok(None) };
        let program = std::path::absolute(other)?;
        Ok(Some(Job { program, words: self.words.clone(), folder: bench.other_folder.path().into(), ..*self }))
    }

    /// A saved board or an atlas that is already there would be resumed.
    pub fn remove_output(&self) {
        for pair in self.words.windows(2).filter(|pair| pair[0] == "-o") {
            fs::remove_dir_all(self.folder.join(&pair[1])).ok();
            for ending in ["", "-wal", "-lock"] {
                fs::remove_file(self.folder.join(format!("{}{ending}", pair[1]))).ok();
            }
        }
    }

    pub fn run(&self) -> Result<Run> {
        self.remove_output();
        let messages = self.folder.join("messages");
        let mut command = Command::new(&self.program);
        command.args(&self.words).current_dir(&self.folder).stdout(Stdio::piped()).stderr(File::create(&messages)?);
        let start = Instant::now();
        let mut child = command.spawn()?;
        // The pipe closes as the program ends, which times it more finely than polling would.
        let pipe = child.stdout.take().expect("it is piped");
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(io::read_to_string(pipe)));
        let mut peak = None;
        let output = loop {
            let pause = (start.elapsed() / 4).clamp(Duration::from_micros(500), Duration::from_millis(10));
            if let Ok(output) = receiver.recv_timeout(pause) {
                break Some(output?);
            }
            peak = peak_megabytes(child.id()).or(peak);
            if start.elapsed().as_secs_f64() > self.limit {
                child.kill()?;
                break None;
            }
        };
        let status = child.wait()?;
        let seconds = start.elapsed().as_secs_f64();
        let ending = match status.code() {
            _ if output.is_none() => Ending::Stopped,
            Some(0) => Ending::Done,
            Some(1 | 2) => Ending::Refused(fs::read_to_string(messages)?.lines().last().unwrap_or_default().into()),
            _ => bail!("{self} crashed with {status}: {}", fs::read_to_string(messages)?),
        };
        Ok(Run { seconds, peak_megabytes: peak, ending, output: output.unwrap_or_default() })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.program.display(), self.words.join(" "))
    }
}

/// The last run of each job, with its median time. They take turns, so that a noisy machine slows all alike.
pub fn in_turns(jobs: &[&Job], times: u8) -> Result<Vec<Run>> {
    let mut all: Vec<Vec<Run>> = jobs.iter().map(|_| Vec::new()).collect();
    for _ in 0..times {
        for (job, runs) in jobs.iter().zip(&mut all) {
            if runs.iter().all(|run| run.seconds < LONG_SECONDS) {
                runs.push(job.run()?);
            }
        }
    }
    let summary = |mut runs: Vec<Run>| {
        let seconds = median(runs.iter().map(|run| run.seconds).collect());
        Run { seconds, ..runs.pop().expect("each job has run") }
    };
    Ok(all.into_iter().map(summary).collect())
}

/// Times some jobs. The other build joins in those of this one, for the list at the end of the part.
pub fn time<const N: usize>(bench: &Bench, jobs: [&Job; N], times: u8) -> Result<[Run; N]> {
    let mut others = Vec::new();
    for (index, job) in jobs.iter().enumerate().filter(|(_, job)| job.program == bench.binary) {
        others.extend(job.beside(bench)?.map(|other| (index, other)));
    }
    let all: Vec<&Job> = jobs.into_iter().chain(others.iter().map(|(_, job)| job)).collect();
    let mut runs = in_turns(&all, times)?;
    for ((index, job), theirs) in others.iter().zip(runs.split_off(N)) {
        let ours = &runs[*index];
        if ours.is_done() && theirs.is_done() {
            ensure!(ours.counts() == theirs.counts(), "{job} has other counts");
            bench.record(&job.words.join(" "), ours.seconds, theirs.seconds);
        }
    }
    Ok(runs.try_into().ok().expect("there is a run for each job"))
}

/// Times command lines of this build, as often as `--runs` says.
pub fn time_lines<const N: usize>(bench: &Bench, lines: [&str; N]) -> Result<[Run; N]> {
    time(bench, lines.map(|line| Job::new(bench, line)).each_ref(), bench.args.runs)
}
