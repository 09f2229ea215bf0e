//! Saving, extending and verifying boards.

use crate::support::Folder;
use rand::{Rng, SeedableRng, rngs::SmallRng};

#[test]
fn an_extended_board_equals_an_unbroken_run() {
    for (game, sizes) in [
        ("knight knight", [1, 700_001, 3_000_000]),
        ("cycle-knight-zebra-antelope", [90, 500_000, 1_200_007]),
        ("king knight --attacks 10,00", [5000, 90_000, 400_000]),
        ("knight knight --board quadrant", [17, 300_000, 900_000]),
        ("knight king --board hex", [17, 300_000, 900_000]),
        ("knight zebra --board hilbert", [17, 30_000, 90_000]),
        ("queen queen", [100, 400_000, 2_000_000]),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("place {game} --cells {} -o b.caracole", sizes[0]));
        for cells in &sizes[1..] {
            let extended = folder.json(&format!("place b.caracole --cells {cells} -o b.caracole"));
            assert_eq!(extended, folder.json(&format!("place {game} --cells {cells}")), "{game}");
        }
        assert!(folder.cells("b.caracole") == folder.cells(&format!("{game} --cells {}", sizes[2])), "{game}");
        assert_eq!(folder.json("cell b.caracole --label 80001"), folder.json(&format!("cell {game} --label 80001")));
        folder.ok("verify b.caracole");
        assert_eq!(folder.names(""), ["b.caracole", "cells.npy"]);
    }
}

#[test]
fn a_board_never_shrinks_and_is_replaced_only_by_force() {
    let folder = Folder::new();
    let whole = folder.json("place --radius 300 -o b.caracole");
    assert_eq!(folder.json("place b.caracole --radius 20 -o b.caracole"), folder.json("place --radius 20"));
    folder.fails("place knight zebra -o b.caracole", 2, "--force");
    assert_eq!(folder.json("place b.caracole"), whole);
    let other = folder.json("place knight zebra --radius 9 -o b.caracole --force");
    assert_eq!(folder.json("place b.caracole"), other);
}

#[test]
fn broken_and_foreign_files_are_named_as_such() {
    let folder = Folder::new();
    folder.ok("place cycle-knights --radius 400 -o good.caracole");
    let good = folder.read("good.caracole");
    let changed = |at: usize| [&good[..at], &[good[at] ^ 6], &good[at + 1..]].concat();
    for (contents, status, cause) in [
        (good[..good.len() / 2].to_vec(), 1, "damaged"),
        (changed(good.len() / 2), 1, "damaged"),
        (changed(63), 2, "version 5"),
        (changed(69), 2, "not a saved board"),
        (Vec::new(), 2, "not a saved board"),
    ] {
        folder.write("bad.caracole", &contents);
        folder.fails("verify bad.caracole", status, cause);
        assert!(folder.read("bad.caracole") == contents);
    }
}

#[test]
#[ignore = "slow"]
fn random_damage_is_caught_or_harmless() {
    let (folder, mut random) = (Folder::new(), SmallRng::seed_from_u64(3));
    folder.ok("place knight zebra --radius 300 -o good.caracole");
    let (good, cells, mut caught) = (folder.read("good.caracole"), folder.cells("good.caracole"), 0);
    let used: Vec<usize> = (0..good.len()).filter(|&at| good[at] != 0).collect();
    for _ in 0..150 {
        let mut bad = good.clone();
        // Low bytes are SQLite's own structure, which is the likeliest to mislead a reader.
        let at = used[random.random_range(0..used.len()) >> random.random_range(0..6)];
        bad[at] ^= 1 << random.random_range(0..8);
        folder.write("bad.caracole", bad);
        for line in ["verify bad.caracole", "place bad.caracole -o bad.npy"] {
            let status = folder.run(line).status.code();
            assert!(matches!(status, Some(0..=2)), "byte {at}: {line} gave {status:?}");
            assert!(status != Some(0) || folder.cells("bad.caracole") == cells, "byte {at}");
            caught += usize::from(status != Some(0));
        }
    }
    assert!(caught > 100, "{caught}");
}
