//! Real signals, a real limit on a file's size, and two real writers.
#![cfg(unix)]

use crate::support::{BINARY, Folder, Running, wait_for};
use std::io::Read;
use std::process::Command;

const ENDLESS: &str = "place knight zebra antelope --cells 1e12 -o b.caracole";

fn saved_cells(folder: &Folder) -> u64 {
    let verdict = folder.run("verify b.caracole --json");
    serde_json::from_slice::<serde_json::Value>(&verdict.stdout).map_or(0, |verdict| verdict["cells"].as_u64().unwrap())
}

/// The file is sound, and going on from it gives what an unbroken run gives.
fn expect_whole(folder: &Folder, game: &str) {
    folder.ok("verify b.caracole");
    let further = saved_cells(folder) + 1_000_000;
    let resumed = folder.json(&format!("place b.caracole --cells {further} -o b.caracole"));
    assert_eq!(resumed, folder.json(&format!("place {game} --cells {further}")));
}

/// Presses Ctrl-C, and returns the status and the message.
fn interrupt(mut running: Running) -> (Option<i32>, String) {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", running.0.id())]).status().unwrap().success());
    let mut message = String::new();
    running.0.stderr.take().unwrap().read_to_string(&mut message).unwrap();
    (running.0.wait().unwrap().code(), message)
}

#[test]
fn a_board_survives_kill_9_at_any_moment() {
    let (folder, mut before) = (Folder::new(), 0);
    for milliseconds in [2, 5, 9, 15, 40, 200, 505, 530, 580, 700] {
        let running = folder.start(ENDLESS);
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        drop(running);
        if folder.path("b.caracole").exists() {
            folder.ok("verify b.caracole");
            assert!(saved_cells(&folder) >= before);
            before = saved_cells(&folder);
        }
    }
    let running = folder.start(ENDLESS);
    wait_for("a checkpoint", || saved_cells(&folder) > before);
    drop(running);
    expect_whole(&folder, "knight zebra antelope");
}

#[test]
fn a_second_writer_is_refused_and_ctrl_c_says_how_to_resume() {
    let folder = Folder::new();
    let running = folder.start(ENDLESS);
    wait_for("a checkpoint", || saved_cells(&folder) > 0);
    folder.fails(ENDLESS, 1, "another caracole is writing");
    let (status, message) = interrupt(running);
    assert!(status == Some(130) && message.contains("To resume: caracole place b.caracole"), "{message}");
    assert_eq!(folder.names(""), ["b.caracole"]);
    expect_whole(&folder, "knight zebra antelope");
}

#[test]
fn a_board_survives_running_out_of_room() {
    let (folder, game) = (Folder::new(), "cycle-knight-zebra-antelope");
    folder.ok(&format!("place {game} --radius 300 -o b.caracole"));
    let script = format!("trap '' XFSZ; ulimit -f 4000; exec '{BINARY}' place {game} --cells 1e10 -o b.caracole");
    let output = Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("cells are saved"), "{message}");
    assert!(saved_cells(&folder) >= 601 * 601);
    expect_whole(&folder, game);
}

#[test]
fn an_interrupted_run_leaves_old_files_alone() {
    let folder = Folder::new();
    folder.write("old.png", "precious");
    let running = folder.start("place --cells 1e13 -o old.png -o new.svg");
    std::thread::sleep(std::time::Duration::from_millis(400));
    assert_ne!(interrupt(running).0, Some(0));
    assert_eq!((folder.names(""), folder.text("old.png")), (vec!["old.png".to_owned()], "precious".into()));
}
