//! A board that is being saved survives `kill -9` and a full disk.
#![cfg(unix)]

use crate::support::{Folder, can_run, counts, fails};
use std::os::unix::process::ExitStatusExt;

pub const GAME: &str = "knight zebra antelope";
pub const ENDLESS: &str = "place knight zebra antelope --cells 1e12 -o b.caracole";

/// The file is sound, and going on from it gives what an unbroken run gives.
pub fn expect_whole(folder: &Folder, game: &str) {
    let further = folder.saved_cells("b.caracole") + 1_000_000;
    let resumed = folder.json(&format!("place b.caracole --cells {further} -o b.caracole"));
    assert_eq!(counts(&resumed), counts(&folder.json(&format!("place {game} --cells {further}"))));
    assert_eq!(resumed["cells"], further);
    assert_eq!(folder.names(""), ["b.caracole"]);
}

/// Starts an endless save, and kills it after a checkpoint. Returns the cells of that checkpoint.
pub fn crash(folder: &Folder) -> u64 {
    let before = folder.saved_cells("b.caracole");
    let mut running = folder.start(ENDLESS);
    let cells = running.wait_for_checkpoint(&folder.path("b.caracole"), before);
    running.kill();
    assert!(folder.path("b.caracole-wal").exists());
    cells
}

#[test]
fn a_board_survives_kill_9_at_each_stage() {
    let (folder, mut before) = (Folder::new(), 0);
    for sign in ["b.caracole-lock", "b.caracole", "b.caracole-wal", "b.caracole-wal"] {
        let mut running = folder.start(ENDLESS);
        running.wait_for(sign, || folder.path(sign).exists());
        running.kill();
        let saved = folder.saved_cells("b.caracole");
        assert!(saved >= before);
        before = saved;
    }
    let checkpoint = crash(&folder);
    assert!(folder.saved_cells("b.caracole") >= checkpoint && checkpoint > before);
    expect_whole(&folder, GAME);
}

#[test]
#[ignore = "slow"]
fn a_board_survives_kill_9_at_every_write() {
    if !can_run("strace true") {
        return;
    }
    let folder = Folder::new();
    folder.ok(&format!("place {GAME} --cells 5000 -o start.caracole"));
    let extend = "place b.caracole --cells 90000 -o b.caracole";
    let (whole, mut kills) = (folder.cells(&format!("{GAME} --cells 90000")), 0);
    for call in ["pwrite64", "fsync", "ftruncate", "unlink,unlinkat"] {
        for count in 1.. {
            folder.write("b.caracole", folder.read("start.caracole"));
            let script =
                format!("exec strace -fo /dev/null -e inject={call}:signal=KILL:when={count} caracole {extend}");
            let status = folder.shell(&script).output().unwrap().status;
            if status.success() {
                break;
            }
            assert_eq!(status.signal(), Some(9), "{script}");
            let saved = folder.json("place b.caracole")["cells"].as_u64().unwrap();
            assert!([5000, 90_000].contains(&saved), "{script}");
            folder.ok(if count % 2 == 0 { extend } else { "verify b.caracole" });
            folder.ok(extend);
            assert!(folder.cells("b.caracole") == whole && folder.saved_cells("b.caracole") == 90_000, "{script}");
            assert_eq!(folder.names(""), ["b.caracole", "cells.npy", "start.caracole"], "{script}");
            kills += 1;
        }
    }
    assert!(kills > 30, "{kills}");
}

#[test]
#[ignore = "slow"]
fn nothing_is_left_of_a_board_that_was_killed_as_it_was_made() {
    if !can_run("strace true") {
        return;
    }
    let (line, mut drafts) = (format!("place {GAME} --cells 5000 -o b.caracole"), 0);
    for call in ["pwrite64", "fsync", "rename,renameat,renameat2"] {
        for count in 1..=5 {
            let folder = Folder::new();
            let strace = format!("exec strace -fo /dev/null -e inject={call}:signal=KILL:when={count}");
            folder.shell(&format!("{strace} caracole {line}")).output().unwrap();
            drafts += folder.names("").iter().filter(|name| name.starts_with('.')).count();
            folder.ok(&line);
            assert_eq!((folder.names(""), folder.saved_cells("b.caracole")), (vec!["b.caracole".into()], 5000));
        }
    }
    assert!(drafts > 0);
}

#[test]
fn a_board_survives_running_out_of_room() {
    let (folder, game) = (Folder::new(), "cycle-knight-zebra-antelope");
    folder.ok(&format!("place {game} --radius 300 -o b.caracole"));
    let script = format!("trap '' XFSZ; ulimit -f 4000; exec caracole place {game} --cells 1e10 -o b.caracole");
    fails(&mut folder.shell(&script), 1, "cells are saved");
    assert!(folder.saved_cells("b.caracole") >= 601 * 601);
    expect_whole(&folder, game);
}
