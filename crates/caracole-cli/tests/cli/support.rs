//! A folder to run commands in.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_caracole");

/// It only keeps a test that is stuck from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Folder(tempfile::TempDir);

/// A process that ends with its test.
pub struct Running(pub Child);

impl Running {
    /// Waits for something that happens only while the process runs.
    pub fn wait_for(&mut self, what: &str, mut holds: impl FnMut() -> bool) {
        let start = Instant::now();
        while !holds() {
            assert_eq!(self.0.try_wait().unwrap(), None, "it ended before {what}");
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Waits until a board that it is saving holds more than `cells`, and returns how many.
    #[cfg(unix)]
    pub fn wait_for_checkpoint(&mut self, board: &Path, cells: u64) -> u64 {
        let saved = || if board.exists() { caracole::saved::SavedBoard::open(board).unwrap().cells() } else { 0 };
        self.wait_for("a checkpoint", || saved() > cells);
        saved()
    }

    #[cfg(unix)]
    pub fn wait_for_end(&mut self) -> std::process::ExitStatus {
        let start = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting for it to end");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Like `kill -9`. It must not have ended already.
    pub fn kill(mut self) {
        assert_eq!(self.0.try_wait().unwrap(), None, "it ended by itself");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(line.split(' ')).current_dir(&self.0).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, line: &str) -> Running {
        Running(self.command(line).spawn().unwrap())
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// A shell script, in which `caracole` is the binary.
    pub fn shell(&self, script: &str) -> Command {
        let folders = [Path::new(BINARY).parent().unwrap().into(), std::env::var_os("PATH").unwrap()];
        let mut command = Command::new("sh");
        command.args(["-ec", script]).env("PATH", folders.join(":".as_ref())).current_dir(&self.0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn ok(&self, line: &str) -> String {
        succeeds(&mut self.command(line))
    }

    /// An integer beyond 64 bits comes as a string, since a `Value` would round it. [`digits`] reads either.
    pub fn json(&self, line: &str) -> Value {
        let printed = self.ok(&format!("{line} --json"));
        let exact: String = printed.split_inclusive([':', ',', '[', ']', '}']).map(quoted_if_huge).collect();
        serde_json::from_str(&exact).unwrap()
    }

    pub fn fails(&self, line: &str, status: i32, cause: &str) {
        fails(&mut self.command(line), status, cause);
    }

    /// The name and contents of each file.
    #[cfg(unix)]
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        self.names("").into_iter().map(|name| (name.clone(), self.read(&name))).collect()
    }

    /// The cells of a board that must be sound if it exists.
    pub fn saved_cells(&self, name: &str) -> u64 {
        if self.path(name).exists() { self.json(&format!("verify {name}"))["cells"].as_u64().unwrap() } else { 0 }
    }

    /// A byte for each cell, top row first.
    pub fn cells(&self, game_and_size: &str) -> Vec<u8> {
        self.ok(&format!("place {game_and_size} -o cells.npy"));
        self.read("cells.npy").split_off(128)
    }
}

/// What it prints, if it succeeds.
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Requires this status, and one line that names this cause.
pub fn fails(command: &mut Command, status: i32, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    let as_expected = output.status.code() == Some(status) && message.contains(cause) && message.lines().count() == 1;
    assert!(as_expected, "{command:?} gave {} and: {message}", output.status);
}

/// Whether this machine can run a script that a test depends on. `cargo xtask test` reports each that it cannot, and on
/// Linux, CI may skip none.
pub fn can_run(script: &str) -> bool {
    let works = Command::new("sh").args(["-c", script]).output().is_ok_and(|output| output.status.success());
    if !works {
        assert!(!cfg!(target_os = "linux") || std::env::var_os("CI").is_none(), "CI needs this to work: {script}");
        eprintln!("SKIPPED, since this fails: {script}");
    }
    works
}

pub fn counts(reply: &Value) -> Vec<String> {
    reply["armies"].as_array().unwrap().iter().map(|army| digits(&army["count"])).collect()
}

/// `piece` is some JSON, and the mark that ends it.
fn quoted_if_huge(piece: &str) -> String {
    let word = piece.trim_end_matches([',', ']', '}']).trim();
    let is_small = word.parse::<i64>().is_ok() || word.parse::<u64>().is_ok();
    let is_huge = !is_small && word.parse::<caracole::BigInt>().is_ok();
    if is_huge { piece.replace(word, &format!("\"{word}\"")) } else { piece.into() }
}

/// A number of any size, as it was printed.
pub fn digits(number: &Value) -> String {
    number.as_str().map_or_else(|| number.to_string(), String::from)
}
