//! Whatever a crash leaves beside a board, a backup that is copied over it is never the worse for it.
#![cfg(unix)]

use crate::crashes::{ENDLESS, GAME, crash, expect_whole};
use crate::support::{Folder, can_run, succeeds};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use std::time::Duration;

const BOARD: &str = "b.caracole";
/// SQLite's schema version, and the two bytes that say whether it expects a log.
const SERIAL: std::ops::Range<usize> = 40..44;
const LOG_MODE: std::ops::Range<usize> = 18..20;

type Files = Vec<(String, Vec<u8>)>;

fn holding(files: &Files, board: &[u8]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, contents)| folder.write(name, contents));
    folder.write(BOARD, board);
    folder
}

fn sound_cells(folder: &Folder) -> Option<u64> {
    folder.run("verify b.caracole").status.success().then(|| folder.saved_cells(BOARD))
}

/// A sound backup loses no cell, and goes on as an unbroken run would. One that was torn as it was copied is either made
/// whole by its own log, or refused and left as it is. It returns whether the backup was sound.
fn expect_no_harm(backup: &[u8], crashed: &Files) -> bool {
    let alone = sound_cells(&holding(&Files::new(), backup));
    let folder = holding(crashed, backup);
    let cells = format!("--cells {}", alone.unwrap_or(90_000) + 1000);
    let is_resumed = folder.run(&format!("place b.caracole {cells} -o b.caracole")).status.success();
    if is_resumed {
        assert!(sound_cells(&folder).is_some_and(|cells| cells > alone.unwrap_or(0)));
        assert_eq!(folder.names(""), [BOARD]);
    } else {
        assert!(alone.is_none() && folder.read(BOARD) == backup);
    }
    alone.is_some()
}

#[test]
fn a_finished_board_is_read_as_it_is() {
    let backups = Folder::new();
    backups.ok(&format!("place {GAME} --radius 300 -o same.caracole"));
    backups.ok("place wazir ferz --radius 400 -o other.caracole");
    backups.write("released.caracole", include_bytes!("../data/v1/board.caracole"));
    let crashed = holding(&Files::new(), &backups.read("same.caracole"));
    crash(&crashed);
    for (name, backup) in backups.files() {
        let folder = holding(&crashed.files(), &backup);
        assert_eq!(folder.json("verify b.caracole"), backups.json(&format!("verify {name}")));
        assert!(folder.read(BOARD) == backup, "{name}");
        let game = folder.json("verify b.caracole")["game"].as_str().unwrap().to_owned();
        expect_whole(&folder, &game);
    }
}

/// Each run is killed at another of its writes, and its board is then the backup for each of the others.
#[test]
#[ignore = "slow"]
fn runs_of_one_command_never_take_each_others_logs() {
    if !can_run("strace true") {
        return;
    }
    // They start from the same cells, on different pages.
    let starts = [&[5000][..], &[100, 3000, 5000]].map(|sizes| {
        let folder = Folder::new();
        sizes.iter().for_each(|cells| _ = folder.ok(&format!("place {GAME} --cells {cells} -o b.caracole")));
        folder.read(BOARD)
    });
    let killed = |write: usize| {
        let folder = holding(&Files::new(), &starts[write % 2]);
        let strace = format!("exec strace -fo /dev/null -e inject=pwrite64:signal=KILL:when={write}");
        let run = folder.shell(&format!("{strace} caracole place b.caracole --cells 90000 -o b.caracole")).output();
        (!run.unwrap().status.success()).then(|| (folder.read(BOARD), folder.files()))
    };
    let runs: Vec<(Vec<u8>, Files)> = (1..).map_while(killed).collect();
    let (mut random, mut outcomes) = (SmallRng::seed_from_u64(1), [0; 2]);
    for (backup, _) in &runs {
        for _ in 0..4 {
            let (_, crashed) = &runs[random.random_range(0..runs.len())];
            outcomes[usize::from(expect_no_harm(backup, crashed))] += 1;
        }
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 40, "{outcomes:?}");
}

#[test]
#[ignore = "slow"]
fn a_copy_from_any_moment_of_a_run_can_be_put_back_after_its_crash() {
    let (folder, mut random) = (Folder::new(), SmallRng::seed_from_u64(2));
    let mut running = folder.start(ENDLESS);
    running.wait_for("its log", || folder.path("b.caracole-wal").exists());
    let (mut moments, mut cells) = (Vec::new(), 0);
    for _ in 0..2 {
        moments.push(folder.files());
        cells = running.wait_for_checkpoint(&folder.path(BOARD), cells);
        moments.push(folder.files());
        std::thread::sleep(Duration::from_millis(random.random_range(0..50)));
    }
    running.kill();
    moments.push(folder.files());
    for (index, earlier) in moments.iter().enumerate() {
        let backup = &earlier.iter().find(|(name, _)| name == BOARD).unwrap().1;
        moments[index + 1..].iter().take(2).for_each(|crashed| _ = expect_no_harm(backup, crashed));
    }
}

/// Version 0.2.0 gave the runs of one command the same serial numbers.
#[test]
fn a_log_whose_number_fits_by_accident_is_not_believed() {
    let torn = include_bytes!("../data/v3/crashed/board.caracole");
    let crashed = vec![("b.caracole-wal".into(), include_bytes!("../data/v3/crashed/board.caracole-wal").into())];
    for cells in [200, 5000, 60_000, 90_000] {
        let folder = Folder::new();
        folder.ok(&format!("place {GAME} --cells {} -o b.caracole", cells / 2));
        folder.ok(&format!("place {GAME} --cells {cells} -o b.caracole"));
        let mut backup = folder.read(BOARD);
        [SERIAL, LOG_MODE].into_iter().for_each(|field| backup[field.clone()].copy_from_slice(&torn[field]));
        assert!(expect_no_harm(&backup, &crashed));
    }
}

#[test]
fn another_files_journal_is_not_rolled_back() {
    let folder = Folder::new();
    folder.ok("place --radius 100 -o b.caracole");
    let journal = vec![("b.caracole-journal".into(), include_bytes!("../data/another-programs.journal").into())];
    assert!(expect_no_harm(&folder.read(BOARD), &journal));
    let checked = holding(&journal, &folder.read(BOARD));
    succeeds(&mut checked.command("verify b.caracole"));
    assert!(checked.files() == folder.files());
}
