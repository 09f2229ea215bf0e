//! Whole boards, against counts and hashes from independent simulations.

use crate::support::{Folder, counts};
use sha2::{Digest, Sha256};

fn check_rows(wanted: impl Fn(u64) -> bool) -> usize {
    let (folder, rows) = (Folder::new(), include_str!("../data/boards.tsv").lines().skip(1));
    let rows: Vec<Vec<&str>> =
        rows.map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| wanted(row[2].parse().unwrap())).collect();
    for row in &rows {
        let [armies, attacks, radius, expected, empty, hash] = row[..] else { panic!("{row:?}") };
        let game = format!("{armies} --attacks {attacks} --radius {radius}");
        let reply = folder.json(&format!("place {game}"));
        assert_eq!([counts(&reply).join(","), reply["empty"].to_string()], [expected, empty], "{game}");
        if hash != "-" {
            assert_eq!(format!("{:x}", Sha256::digest(folder.cells(&game))), hash, "{game}");
        }
    }
    rows.len()
}

#[test]
fn the_small_expected_boards_hold() {
    assert_eq!(check_rows(|radius| radius <= 2000), 32);
}

#[test]
#[ignore = "slow"]
fn the_large_expected_boards_hold() {
    assert_eq!(check_rows(|radius| (2001..100_000).contains(&radius)), 3);
}

#[test]
#[ignore = "10^12 cells; run it with --release"]
fn the_two_largest_boards_hold() {
    assert_eq!(check_rows(|radius| radius >= 100_000), 2);
}

#[test]
fn every_spelling_gives_the_same_board() {
    let folder = Folder::new();
    let expected = folder.json("place knight zebra --cells 1000000");
    assert_eq!((&expected["radius"], &expected["cells"]), (&500.into(), &1_000_000.into()));
    for (game, cells) in
        [("Knight,ZEBRA", "1e6"), ("(1,2) 3,2", "10^6"), ("knight-zebra", "1M"), ("knight 2,3", "1,000,000")]
    {
        assert_eq!(folder.json(&format!("place {game} --cells {cells}")), expected, "{game} {cells}");
    }
}

#[test]
fn cells_and_rows_tell_the_same_story() {
    let folder = Folder::new();
    assert!(folder.ok("cell --label 4 --json").starts_with(r#"{"label":4,"x":-1,"y":1,"army":2,"move":6"#));
    let empty = folder.ok("cell --at 0,-1");
    assert!(empty.contains("Black is kept out by Red's knight on") && empty.contains("Red is kept out by"), "{empty}");
    for game in ["knight zebra king", "queen knight --board hex", "knight knight --board antidiagonal"] {
        folder.ok(&format!("place {game} --cells 300 -o cells.csv"));
        for row in folder.text("cells.csv").lines().skip(1).step_by(23) {
            let cell = folder.json(&format!("cell {game} --label {}", row.split(',').next().unwrap()));
            let told = ["label", "x", "y", "army", "move"].map(|key| cell[key].to_string().replace("null", ""));
            assert_eq!(told.join(","), row, "{game}");
        }
    }
}

#[test]
fn walks_end_where_the_oeis_says() {
    let folder = Folder::new();
    for (piece, expected) in [
        ("knight", [2016, 2015, 2084, 3199]),
        ("zebra", [4634, 4633, 4698, 7416]),
        ("antelope", [1888, 1887, 1164, 4238]),
    ] {
        let walk = folder.json(&format!("walk {piece}"));
        assert_eq!(["squares", "moves", "last", "highest"].map(|key| walk[key].as_u64().unwrap()), expected);
        assert_eq!(walk["trapped"], true);
    }
    let ferz = folder.json("walk ferz --max-steps 1000");
    assert_eq!((&ferz["trapped"], &ferz["moves"]), (&false.into(), &1000.into()));
}
