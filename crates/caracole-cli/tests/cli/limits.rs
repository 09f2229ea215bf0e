//! Every command keeps to one memory budget, and names the limits that it meets.

use crate::support::{Folder, counts};
#[cfg(target_os = "linux")]
use crate::support::{can_run, fails, succeeds};
use caracole::place::reference_board;
use caracole::{Board, Game};

/// One army falls ever further behind, so its memory grows with the cells.
#[cfg(target_os = "linux")]
const LAGGING: &str = "king knight --attacks 10,00";

/// Runs a command to its end, and returns its status, its messages and its peak memory in megabytes.
#[cfg(target_os = "linux")]
fn watched(folder: &Folder, line: &str) -> (Option<i32>, String, u64) {
    let mut child = folder.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
    let path = format!("/proc/{}/status", child.id());
    let peak_so_far = || {
        let status = std::fs::read_to_string(&path).ok()?;
        let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()?;
        // Until the program starts, the figure is this process's own.
        Some(if status.starts_with("Name:\tcaracole") { kilobytes >> 10 } else { 0 })
    };
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        peak = peak_so_far().unwrap_or(peak);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap(), peak)
}

#[test]
#[cfg(target_os = "linux")]
fn work_that_outgrows_the_budget_stops_within_it() {
    for line in [
        format!("place {LAGGING} --cells 1e11"),
        format!("place {LAGGING} --cells 1e11 -o b.caracole"),
        format!("cell {LAGGING} --label 1e11"),
        format!("terms {LAGGING} --from 1e9"),
        format!("render {LAGGING} --center 100000,0 --radius 50 -o a.png"),
        format!("animate {LAGGING} --cells 5e9 --size 100 -o a.gif"),
        "place rook knight --cells 1e11".into(),
        "place queen queen --cells 1e15".into(),
        "place N N N N N N N N 30,31 --board rows:1e7 --radius 2".into(),
        "walk knight --step-back".into(),
        "terms --walk knight --step-back --from 9e7".into(),
    ] {
        let (status, message, peak) = watched(&Folder::new(), &format!("{line} --memory 48M"));
        assert!(status == Some(1) && message.contains("more than 48 MB of memory"), "{line}: {message}");
        assert!(message.contains("--memory") && peak <= 48, "{line} took {peak} MB");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_picture_is_the_same_in_little_memory() {
    let (folder, line) = (Folder::new(), "place cycle-knights --radius 1000 --size 2001");
    folder.ok(&format!("{line} -o roomy.png"));
    let (status, message, peak) = watched(&folder, &format!("{line} --memory 32M -o tight.png"));
    assert!(status == Some(0) && peak <= 32, "{peak} MB: {message}");
    assert!(folder.read("tight.png") == folder.read("roomy.png"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn noise_is_refused_a_far_size_within_the_budget_and_with_no_promise_of_years() {
    let (status, message, peak) = watched(&Folder::new(), "place cycle-knights --cells 1e20 --memory 48M");
    assert!(status == Some(2) && peak <= 48, "{peak} MB: {message}");
    assert!(message.starts_with("caracole: that is too far") && message.contains("it can go to 10^16"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_wide_strip_keeps_to_the_budget() {
    for (game, status) in [("knight knight", 0), ("cycle-knight-zebra-antelope", 1)] {
        let line = format!("place {game} --board rows:3e6 --radius 3 -o r.caracole --memory 100M");
        let folder = Folder::new();
        let (ended, message, peak) = watched(&folder, &line);
        assert!(peak <= 100 && (ended == Some(0) || ended == Some(status)), "{line} took {peak} MB: {message}");
        assert_eq!(folder.saved_cells("r.caracole") == 12_000_000, ended == Some(0));
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_long_strip_is_charted_in_little_memory() {
    let (status, message, peak) = watched(&Folder::new(), "analyse --board rows:1 --radius 5e5 -o a.svg --memory 32M");
    assert!(status == Some(0) && peak <= 32, "{peak} MB: {message}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_limit_on_the_address_space_is_a_budget() {
    for limit in ["-v 250000", "-d 120000"] {
        let folder = Folder::new();
        let limited = |line: &str| folder.shell(&format!("ulimit {limit}; exec caracole {line}"));
        fails(&mut limited("place --radius 15000 -o big.npy"), 2, "MB are spare");
        fails(&mut limited("walk knight --step-back --max-steps 1e9"), 1, "MB of memory");
        fails(&mut limited(&format!("place {LAGGING} --cells 1e12 -o b.caracole")), 1, "MB of memory");
        succeeds(&mut limited("place --radius 2000 -o a.npy -o a.png -o a.caracole"));
    }
}

#[test]
fn work_that_cannot_fit_is_not_begun() {
    let folder = Folder::new();
    for line in ["place --radius 5000 -o a.npy", "animate --size 4096 -o a.gif"] {
        folder.fails(&format!("{line} --memory 32M"), 2, "of 32 MB are spare; --memory sets the budget");
    }
    folder.fails("place --cells 1e20 -o a.npy", 2, "needs more memory than any machine has\n");
}

/// In a mount namespace of its own, the command is shown a job's control group in place of the real one.
#[test]
#[cfg(target_os = "linux")]
fn the_budget_is_three_quarters_of_a_jobs_limit() {
    if !can_run("unshare -rm sh -c 'mount --bind /dev/null /proc/$$/cgroup'") {
        return;
    }
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("groups/job/step")).unwrap();
    for (group, limit) in [("groups", "max"), ("groups/job", "209715200"), ("groups/job/step", "max")] {
        for (name, contents) in [("max", limit), ("current", "0"), ("stat", "anon 0")] {
            folder.write(&format!("{group}/memory.{name}"), format!("{contents}\n"));
        }
    }
    folder.write("cgroup", "0::/job/step\n");
    folder.write("mountinfo", format!("1 0 0:1 / {} rw - cgroup2 cgroup2 rw\n", folder.path("groups").display()));
    for (option, budget) in [("", 150), ("--memory 100M", 100), ("--memory 1T", 200)] {
        let script = format!(
            "exec unshare -rm sh -ec 'mount --bind cgroup /proc/$$/cgroup; mount --bind mountinfo /proc/$$/mountinfo
             exec caracole place --radius 10000 -o a.npy {option}'"
        );
        let message = String::from_utf8(folder.shell(&script).output().unwrap().stderr).unwrap();
        assert!(message.contains(&format!("of {budget} MB are spare")), "{message}");
        assert_eq!(message.contains("--memory is above the 200 MB"), budget == 200);
    }
}

/// If the queen had to keep pace in moves, each would search ever more of the curve, and this would take days.
#[test]
fn a_rider_that_nobody_avoids_does_not_slow_the_game() {
    let (folder, line) = (Folder::new(), "place queen knight --attacks 10,00 --board hilbert");
    let game = "queen knight".parse::<Game>().unwrap().with_attacks("10,00").unwrap();
    let owners = reference_board(&game.with_board(Board::Hilbert).unwrap(), 300);
    let expected = [1, 2].map(|army| owners.iter().filter(|&&owner| owner == army).count().to_string());
    assert_eq!(counts(&folder.json(&format!("{line} --cells 300"))), expected);
    assert_eq!(folder.json(line)["empty"], 0);
}

#[test]
#[ignore = "slow"]
fn a_rider_that_runs_away_from_an_army_that_it_keeps_out_is_refused() {
    Folder::new().fails(
        "place alfil zebrarider queen --attacks 111,101,001 --board hilbert",
        1,
        "a rider runs so far ahead",
    );
}

#[test]
fn an_effort_above_its_limit_is_refused() {
    let folder = Folder::new();
    folder.fails("prove wazir ferz --max-cells 1e19", 2, "--max-cells may be at most 10^15");
    folder.fails(
        "survey --pieces wazir --radius 16 --prove-cells 2e15 -o atlas",
        2,
        "--prove-cells may be at most 10^15",
    );
    folder.fails("terms --max-cells 1e17", 2, "--max-cells may be at most 10,000,000,000,000,000");
    assert!(folder.run("prove wazir ferz --max-cells 1e15").stderr.is_empty());
}
