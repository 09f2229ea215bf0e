//! Runs steps side by side, and times them. Each is a process of its own, so that its output can be kept together.

use anyhow::{Result, bail};
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Instant;

pub struct Runner {
    /// It runs a step when it is given `step NAME`.
    program: PathBuf,
    /// The folder in which each step writes a log, which can be read while it runs.
    logs: PathBuf,
    start: Instant,
    outcomes: Mutex<Vec<Outcome>>,
}

struct Outcome {
    name: &'static str,
    seconds: f64,
    passed: bool,
}

impl Runner {
    pub fn new(program: PathBuf, logs: PathBuf) -> Runner {
        Runner { program, logs, start: Instant::now(), outcomes: Mutex::default() }
    }

    /// Runs each lane's steps in order. Once any step has failed, no other starts.
    pub fn side_by_side(&self, lanes: impl Iterator<Item = Vec<&'static str>>) {
        std::thread::scope(|scope| {
            for lane in lanes {
                scope.spawn(move || {
                    for name in lane {
                        if self.failures().is_empty() {
                            self.run(name);
                        }
                    }
                });
            }
        });
    }

    /// Prints each step's time, and fails if any step did.
    pub fn finish(self) -> Result<()> {
        println!();
        for Outcome { name, seconds, passed } in self.outcomes.lock().unwrap().iter() {
            println!("{name:<18} {seconds:>6.1} s{}", if *passed { "" } else { "  FAILED" });
        }
        println!("{:<18} {:>6.1} s, with steps side by side\n", "in all", self.start.elapsed().as_secs_f64());
        let failures = self.failures();
        if let Some(first) = failures.first() {
            bail!("{} failed. `cargo xtask step {first}` runs that step again", failures.join(" and "));
        }
        Ok(())
    }

    fn failures(&self) -> Vec<&'static str> {
        let outcomes = self.outcomes.lock().unwrap();
        outcomes.iter().filter(|outcome| !outcome.passed).map(|outcome| outcome.name).collect()
    }

    fn run(&self, name: &'static str) {
        println!("==> {name} starts");
        let start = Instant::now();
        let (passed, output) = self.output_of(name).unwrap_or_else(|error| (false, format!("{error}\n").into()));
        let seconds = start.elapsed().as_secs_f64();
        self.outcomes.lock().unwrap().push(Outcome { name, seconds, passed });

        let verdict = if passed { "passed" } else { "FAILED" };
        println!("{}==> {name} {verdict} in {seconds:.1} s", String::from_utf8_lossy(&output));
    }

    /// Whether the step passed, and all that it printed.
    fn output_of(&self, name: &str) -> io::Result<(bool, Vec<u8>)> {
        let path = self.logs.join(name).with_extension("log");
        let log = File::create(&path)?;
        let status = Command::new(&self.program)
            .args(["step", name])
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log)
            .status()?;
        Ok((status.success(), fs::read(path)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn steps_that_pass_all_run() {
        let logs = tempfile::tempdir().unwrap();
        let runner = Runner::new("true".into(), logs.path().into());
        runner.side_by_side([vec!["one", "two"], vec!["three"]].into_iter());
        assert_eq!(runner.outcomes.lock().unwrap().len(), 3);
        assert!(runner.finish().is_ok());
    }

    #[test]
    fn a_step_that_fails_or_cannot_start_is_the_last() {
        for program in ["false", "no such program"] {
            let logs = tempfile::tempdir().unwrap();
            let runner = Runner::new(program.into(), logs.path().into());
            runner.side_by_side([vec!["one", "two"]].into_iter());
            runner.side_by_side([vec!["three"]].into_iter());
            assert!(runner.finish().unwrap_err().to_string().starts_with("one failed"));
        }
    }
}
