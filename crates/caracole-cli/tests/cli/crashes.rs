//! A board that is being saved survives `kill -9` and a full disk.
#![cfg(unix)]

use crate::support::{Folder, can_run, counts, fails, succeeds};
use std::os::unix::process::ExitStatusExt;

const GAME: &str = "knight zebra antelope";
const ENDLESS: &str = "place knight zebra antelope --cells 1e12 -o b.caracole";

/// The file is sound, and going on from it gives what an unbroken run gives.
pub fn expect_whole(folder: &Folder, game: &str) {
    let further = folder.saved_cells("b.caracole") + 1_000_000;
    let resumed = folder.json(&format!("place b.caracole --cells {further} -o b.caracole"));
    assert_eq!(counts(&resumed), counts(&folder.json(&format!("place {game} --cells {further}"))));
    assert_eq!(resumed["cells"], further);
    assert_eq!(folder.names(""), ["b.caracole"]);
}

/// Starts an endless save, and kills it after a checkpoint. Returns the cells of that checkpoint.
fn crash(folder: &Folder) -> u64 {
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
    // A kill while the file is first made may leave its draft.
    succeeds(&mut folder.shell("rm -f .caracole-*"));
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
fn a_backup_that_is_copied_over_a_crashed_board_is_never_altered() {
    let backups = Folder::new();
    backups.ok(&format!("place {GAME} --radius 300 -o same.caracole"));
    backups.ok("place wazir ferz --radius 400 -o other.caracole");
    backups.write("released.caracole", include_bytes!("../data/v1/board.caracole"));
    let crashed = Folder::new();
    crashed.write("b.caracole", backups.read("same.caracole"));
    crash(&crashed);
    for (name, backup) in backups.files() {
        let folder = Folder::new();
        crashed.files().into_iter().for_each(|(name, contents)| folder.write(&name, contents));
        folder.write("b.caracole", &backup);
        assert_eq!(folder.json("verify b.caracole"), backups.json(&format!("verify {name}")));
        assert!(folder.read("b.caracole") == backup, "{name}");
        let game = folder.json("verify b.caracole")["game"].as_str().unwrap().to_owned();
        expect_whole(&folder, &game);
    }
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
