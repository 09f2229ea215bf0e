//! Ctrl-C and hang-ups.
#![cfg(unix)]

use crate::crashes::expect_whole;
use crate::support::{Folder, Running, succeeds};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

const GAME: &str = "knight zebra antelope";
const ENDLESS: &str = "place knight zebra antelope --cells 1e12";

fn send(signal: &str, running: &Running) {
    succeeds(Command::new("sh").args(["-c", &format!("kill -{signal} {}", running.0.id())]));
}

/// Sends a signal that must interrupt it, and returns its message.
fn interrupt(signal: &str, mut running: Running) -> String {
    send(signal, &running);
    let (status, mut message) = (running.wait_for_end(), String::new());
    running.0.stderr.take().unwrap().read_to_string(&mut message).unwrap();
    // A shell goes on with its loop unless the command dies of the signal.
    let numbers = [("INT", libc::SIGINT), ("TERM", libc::SIGTERM), ("HUP", libc::SIGHUP)];
    assert!(numbers.contains(&(signal, status.signal().unwrap_or(0))), "{status}: {message}");
    message
}

/// A child inherits a signal that is ignored, as under `nohup`, but not one that is handled.
fn let_children_hear_hang_ups() {
    signal_hook::flag::register(libc::SIGHUP, std::sync::Arc::default()).unwrap();
}

#[test]
fn a_second_writer_is_refused_and_an_interrupt_says_how_to_resume() {
    let_children_hear_hang_ups();
    for signal in ["INT", "TERM", "HUP"] {
        let (folder, line) = (Folder::new(), format!("{ENDLESS} -o b.caracole"));
        let mut running = folder.start(&line);
        running.wait_for("its log", || folder.path("b.caracole-wal").exists());
        folder.fails(&line, 1, "another caracole is writing");
        let message = interrupt(signal, running);
        assert!(message.contains("To resume: caracole place b.caracole"), "{message}");
        assert_eq!(folder.names(""), ["b.caracole"]);
        expect_whole(&folder, GAME);
    }
}

#[test]
fn work_that_would_take_days_says_so_when_it_starts() {
    let folder = Folder::new();
    let mut running = folder.start(&format!("place {GAME} --attacks previous --cells 1e16"));
    let mut messages = running.0.stderr.take().unwrap();
    let reading = std::thread::spawn(|| {
        let mut message = String::new();
        BufReader::new(&mut messages).read_line(&mut message).unwrap();
        (message, messages)
    });
    running.wait_for("a message", || reading.is_finished());
    let (message, messages) = reading.join().unwrap();
    running.0.stderr = Some(messages);
    assert!(message.starts_with("At this pace, this will take about "), "{message}");
    assert_eq!(interrupt("INT", running), "caracole: interrupted\n");
}

#[test]
fn the_hint_to_resume_can_be_pasted() {
    for name in ["Bob's \"b\" $HOME.caracole", "-b.caracole", "two\nlines.caracole"] {
        let folder = Folder::new();
        let mut running = Running(folder.command(ENDLESS).arg(format!("--output={name}")).spawn().unwrap());
        running.wait_for("its log", || folder.path(format!("{name}-wal")).exists());
        let message = interrupt("INT", running);
        let hint = message.split_once("To resume: ").unwrap().1.replace("1000000000000", "1");
        // A control character needs the quotes of a newer shell than `sh` may be.
        succeeds(folder.shell(r#"bash -c "$0""#).arg(hint));
        assert_eq!(folder.names(""), [name]);
    }
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let (folder, script) = (Folder::new(), format!("exec nohup caracole {ENDLESS} -o b.caracole"));
    let mut running = Running(folder.shell(&script).stdin(std::process::Stdio::null()).spawn().unwrap());
    running.wait_for("its log", || folder.path("b.caracole-wal").exists());
    send("HUP", &running);
    // An interrupt would make one last checkpoint, but not two.
    let first = running.wait_for_checkpoint(&folder.path("b.caracole"), 0);
    running.wait_for_checkpoint(&folder.path("b.caracole"), first);
    assert!(interrupt("TERM", running).contains("To resume"));
}

#[test]
fn an_interrupted_run_leaves_old_files_alone() {
    let folder = Folder::new();
    folder.write("old.png", "precious");
    succeeds(&mut folder.shell("mkfifo last.toml"));
    let mut running = folder.start("place --cells 1e13 -o old.png -o new.svg -o last.toml");
    // Opening a pipe waits for its other end, which the command opens after its other outputs.
    let pipe = folder.path("last.toml");
    let opening = std::thread::spawn(|| std::fs::File::open(pipe).unwrap());
    running.wait_for("its outputs", || opening.is_finished());
    assert_eq!(interrupt("INT", running), "caracole: interrupted\n");
    assert_eq!(folder.names(""), ["last.toml", "old.png"]);
    assert_eq!(folder.text("old.png"), "precious");
}
