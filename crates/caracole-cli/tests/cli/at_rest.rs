//! A finished board is one plain file, and reading it leaves nothing behind and blocks nobody.
#![cfg(unix)]

use crate::support::{BINARY, Folder, can_run, fails, succeeds};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;

const NOBODY: u32 = 65534;
const READINGS: [&str; 5] = [
    "verify b.caracole",
    "cell b.caracole --label 5000",
    "terms b.caracole",
    "place b.caracole",
    "render b.caracole --size 64 -o /dev/null",
];

/// A board of ours, and one of version 0.1.0, which is marked as having a log.
fn folders_with_a_board() -> [Folder; 2] {
    let folders = [Folder::new(), Folder::new()];
    folders[0].ok("place knight zebra --radius 150 -o b.caracole");
    folders[1].write("b.caracole", include_bytes!("../data/v1/board.caracole"));
    folders
}

#[test]
fn a_finished_board_is_not_marked_as_having_a_log() {
    for folder in folders_with_a_board() {
        folder.ok("place b.caracole --radius 200 -o b.caracole");
        // These are SQLite's write and read versions, which are 2 in WAL mode.
        assert_eq!(folder.read("b.caracole")[18..20], [1, 1]);
        assert_eq!(folder.names(""), ["b.caracole"]);
    }
}

#[test]
fn reading_a_read_only_board_leaves_nothing_and_it_extends_afterwards() {
    // Root may write to anything, so it plays an ordinary user, who needs a copy of the binary within reach.
    let tools = Folder::new();
    succeeds(&mut tools.shell(&format!("cp '{BINARY}' caracole; chmod 755 .")));
    let is_root = tools.path("").metadata().unwrap().uid() == 0;
    for folder in folders_with_a_board() {
        let as_user = |script: String| {
            let mut command = folder.shell(&format!("PATH=\"$0:$PATH\"; {script}"));
            command.arg(tools.path(""));
            succeeds(if is_root { command.uid(NOBODY).gid(NOBODY) } else { &mut command });
        };
        if is_root {
            succeeds(&mut folder.shell(&format!("chown -R {NOBODY} .")));
        }
        let before = folder.files();
        for folder_mode in ["555", "755"] {
            as_user(format!("chmod 444 b.caracole; chmod {folder_mode} .; caracole {}", READINGS.join("; caracole ")));
            assert!(folder.files() == before);
        }
        as_user("chmod 644 b.caracole; caracole place b.caracole --radius 200 -o b.caracole".into());
        assert_eq!((folder.saved_cells("b.caracole"), folder.names("").len()), (401 * 401, 1));
    }
}

#[test]
fn a_board_opens_where_locks_fail() {
    if !can_run("strace true") {
        return;
    }
    for folder in folders_with_a_board() {
        let without_locks = |line: &str| {
            let only_these = "-P \"$PWD/b.caracole\" -P \"$PWD/b.caracole-lock\"";
            folder
                .shell(&format!("strace -fo /dev/null {only_these} -e inject=fcntl,flock:error=ENOLCK caracole {line}"))
        };
        let before = folder.files();
        for line in READINGS {
            assert_eq!(succeeds(&mut without_locks(line)), folder.ok(line));
        }
        fails(&mut without_locks("place b.caracole --radius 200 -o b.caracole"), 1, "has no locks");
        assert!(folder.files() == before);
    }
}

#[test]
fn a_board_can_be_read_while_it_is_extended() {
    let (folder, game) = (Folder::new(), "knight zebra antelope");
    folder.ok(&format!("place {game} --radius 600 -o b.caracole"));
    let question = "--label 1442000";
    let expected = folder.json(&format!("cell {game} {question}"));
    let mut running = folder.start("place b.caracole --cells 1e12 -o b.caracole");
    let mut sizes = std::collections::BTreeSet::new();
    running.wait_for("two checkpoints", || {
        assert_eq!(folder.json(&format!("cell b.caracole {question}")), expected);
        sizes.insert(folder.saved_cells("b.caracole"));
        sizes.len() == 3
    });
}
