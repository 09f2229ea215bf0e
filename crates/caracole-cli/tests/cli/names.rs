//! Other people's words for a game: names, notations, share links and the saves of ulam-leapers.

use crate::support::Folder;
use serde_json::{Value, json};

fn expect_alike(folder: &Folder, one: &str, other: &str) {
    let cells = |game: &str| folder.cells(&format!("{game} --radius 15"));
    assert!(cells(one) == cells(other), "{one} is not {other}");
}

#[test]
fn names_and_notations_play_as_their_moves() {
    let folder = Folder::new();
    for (names, moves) in [
        ("stag fourleaper ibis flamingo", "2,4 0,4 1,5 1,6"),
        ("leaper trebuchet elephant guard mann wildebeest", "0,3 0,3 2,2 0,1+1,1 0,1+1,1 1,2+1,3"),
        ("bison Fiveleaper", "1,3+2,3 0,5+3,4"),
        ("amazon chancellor empress", "queen+1,2 rook+1,2 rook+1,2"),
        ("archbishop princess zebrarider", "bishop+1,2 bishop+1,2 2,3-rider"),
        ("[1,2] 1x3 2:3 (3,4)-leaper", "knight camel zebra antelope"),
        ("N WF NN DA", "knight king nightrider dabbaba+alfil"),
        ("alibaba squirrel buffalo centaur champion wizard", "AD NAD NCZ KN WAD FC"),
        ("phoenix waffle kirin frog toad okapi carpenter fad", "WA WA FD FH DH NZ ND 1,1+2,2+0,2"),
        ("woody-rook bede dragon-king dragon-horse marshal cardinal", "WD BD RF BW RN BN"),
        ("pawn R4 B2N W0", "@1,1+@-1,1 0,1+0,2+0,3+0,4 1,1+2,2+1,2 rook"),
        ("blank knight", "knight knight --attacks 00,10"),
        ("2 knights zebra", "N N Z"),
        ("three knights", "three-knights"),
        ("N N N --attacks rps", "N N N --attacks previous"),
        ("N N N --attacks 1>2,2>3,3>1", "N N N --attacks next"),
    ] {
        expect_alike(&folder, names, moves);
    }
    assert_eq!(folder.ok("terms --of army:red"), folder.ok("terms --of army:2"));
    folder.fails("place bisn", 2, "did you mean 'bison'");
    folder.fails("place wyvern", 2, "any leaper as m,n; caracole pieces has the names");
}

#[test]
fn a_blank_takes_its_turn_in_a_sequence_and_is_trapped_at_once() {
    let folder = Folder::new();
    let order = [0, 1, 2, 3, 5, 4, 9, 6, 11, 7, 15, 10, 21, 12, 30, 24, 31, 25, 36, 27, 38, 29, 40, 33, 42, 34, 47];
    assert_eq!(folder.json("terms knight/blank knight --of labels -n 27"), json!(order));
    let walk = folder.json("walk blank");
    assert_eq!((&walk["trapped"], &walk["moves"]), (&json!(true), &json!(0)));
}

#[test]
fn a_blank_is_kept_in_every_kind_of_file() {
    let folder = Folder::new();
    folder.ok("place blank pawn --radius 20 -o board.caracole");
    folder.ok("place blank pawn --radius 20 -o board.png");
    folder.ok("prove blank pawn -o proof.json");
    let mut unnamed: Value = serde_json::from_str(&folder.text("proof.json")).unwrap();
    unnamed.as_object_mut().unwrap().remove("game");
    folder.write("unnamed.json", unnamed.to_string());
    for game in ["board.caracole", "board.png", "proof.json", "unnamed.json", "#v=3&piece=blank&piece=pawn"] {
        expect_alike(&folder, game, "knight pawn --attacks 00,10");
    }
}

#[test]
fn a_share_link_is_its_game() {
    let folder = Folder::new();
    for (link, game) in [
        ("https://example.org/#v=1&piece=knight%2Bcamel&piece=zebra&attacks=10,01&zoom=3", "gnu zebra --attacks 10,01"),
        ("<#v=1&piece=knight+camel&board=hex>", "knight+camel --board hex"),
        (
            "file:///caracole.html#v=2&piece=N%2FZ&piece=N&turns=1%2C2%2C2&shared-cursor=true",
            "N/Z N --turns 1,2,2 --shared-cursor",
        ),
    ] {
        expect_alike(&folder, link, game);
    }
    assert_eq!(
        folder.json("walk #v=2&walk=zebra&start=5&forbid=straight&within=20"),
        folder.json("walk zebra --start 5 --forbid straight --within 20")
    );
    assert_eq!(folder.ok("terms --walk #v=1&walk=zebra"), folder.ok("terms --walk zebra"));
    folder.fails("place https://example.org/#v=1", 2, "names no game");
    folder.fails("place #v=1&piece=knight&pie", 2, "cut short");
    folder.fails("place #v=4&piece=knight", 2, "up to version 3");
}

/// A save whose players each have a set of victims, counting from 1, and offsets.
fn uls(players: &[(u64, &[(i8, i8)])]) -> Vec<u8> {
    let mut bytes = [&b"ULS_v1.0"[..], &12u64.to_le_bytes(), &[players.len() as u8]].concat();
    for (victims, offsets) in players {
        bytes.extend([7u64.to_le_bytes(), victims.to_le_bytes()].concat());
        bytes.push(offsets.len() as u8);
        bytes.extend(offsets.iter().flat_map(|&(x, y)| [x as u8, y as u8]));
    }
    bytes
}

#[test]
fn a_save_of_ulam_leapers_is_its_game() {
    let (folder, ferz) = (Folder::new(), [(1, 1), (1, -1), (-1, 1), (-1, -1)]);
    let game = uls(&[(0b0100, &ferz), (0b1010, &[(2, -1), (0, 3)]), (0b0010, &ferz)]);
    folder.write("Save.ULS", [&game[..], b"cells, which are not read"].concat());
    expect_alike(&folder, "Save.ULS", "ferz @2,-1+@0,3 ferz --attacks 010,101,100");
    folder.write("idle.uls", uls(&[(0b100, &[]), (0b010, &ferz)]));
    assert_eq!(folder.json("place idle.uls --radius 5")["game"], "blank ferz");
    folder.write("short.uls", &game[..game.len() - 1]);
    folder.fails("place short.uls", 2, "cut short");
    folder.write("newer.uls", [b"ULS_v2.0", &game[8..]].concat());
    folder.fails("place newer.uls", 2, "other than 1.0");
}
