//! The variants of placement: against other people's programs, and through every kind of file.

use crate::support::Folder;
use serde_json::{Value, json};

/// One for each rule, with a size.
const GAMES: [(&str, &str); 10] = [
    ("knight zebra --turns 1,2,2", "--radius 12"),
    ("knight/camel wazir", "--radius 12"),
    ("knight knight --opening 7,3,30", "--radius 12"),
    ("knight knight --spirals north,west-cw", "--radius 12"),
    ("knight knight --shared-cursor", "--radius 12"),
    ("queen 2,5-rider --blocking --moves 40", "--first 0"),
    ("knight zebra --within 6", "--radius 6"),
    ("knight zebra --board snake:9", "--radius 12"),
    ("knight rook --board inward:11", "--first 0"),
    ("wazir 1,2 --board hex", "--radius 12"),
];

#[test]
fn the_games_of_other_programs_are_played_move_for_move() {
    let folder = Folder::new();
    for line in include_str!("../data/variants.tsv").lines().skip(1) {
        let [game, _author, labels] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let labels: Value = serde_json::from_str(&format!("[{labels}]")).unwrap();
        let moves = labels.as_array().unwrap().len();
        assert_eq!(folder.json(&format!("terms {game} --of labels -n {moves}")), labels, "{game}");
    }
}

#[test]
fn each_rule_survives_in_game_files_pictures_and_saved_boards() {
    for (game, size) in GAMES {
        let folder = Folder::new();
        let summary = folder.json(&format!("place {game} {size} --size 64 -o a.toml -o a.png -o a.caracole -o a.csv"));
        folder.ok("verify a.caracole");
        assert!(folder.text("a.toml").starts_with("version = 3\n"), "{game}");
        for file in ["a.toml", "a.png", "a.caracole"] {
            assert_eq!(folder.json(&format!("place {file} {size} -o b.csv")), summary, "{game} in {file}");
            assert!(folder.read("a.csv") == folder.read("b.csv"), "{game} in {file}");
        }
    }
}

#[test]
fn an_extended_board_equals_an_unbroken_run() {
    for (game, _) in GAMES.iter().filter(|(_, size)| *size == "--radius 12") {
        let folder = Folder::new();
        folder.ok(&format!("place {game} --radius 90 -o a.caracole"));
        folder.ok("place a.caracole --radius 270 -o a.caracole");
        assert!(folder.cells("a.caracole") == folder.cells(&format!("{game} --radius 270")), "{game}");
    }
}

#[test]
fn a_saved_board_of_blocked_riders_goes_on_to_a_later_move() {
    let folder = Folder::new();
    folder.ok("place rook bishop --blocking --moves 50 -o a.caracole");
    assert_eq!(folder.json("cell a.caracole --label 5000")["army"], 0);
    folder.ok("place a.caracole --moves 200 -o a.caracole");
    folder.fails("place a.caracole --moves 100 -o a.caracole", 2, "--force");
    assert!(folder.cells("a.caracole") == folder.cells("rook bishop --blocking --moves 200"));
}

#[test]
fn a_turn_order_takes_names_with_spaces() {
    let folder = Folder::new();
    let armies = "[[army]]\npiece = 'knight'\n[[army]]\npiece = 'zebra'\nname = 'Big Stripes'";
    folder.write("a.toml", format!("turns = ['black', 'Big Stripes', '2 1']\n{armies}"));
    assert_eq!(folder.json("place a.toml --radius 1")["game"], "knight zebra --turns 1,2,2,1");
}

#[test]
fn a_game_that_needs_no_new_rule_is_written_without_any() {
    let folder = Folder::new();
    folder.ok("place stag amazon --turns 1,2 --spirals east,east --radius 3 -o a.toml");
    let text = folder.text("a.toml");
    assert!(text.starts_with("version = 3\n") && text.contains("\"2,4\"") && !text.contains("turns"), "{text}");
}

#[test]
fn any_game_stops_after_a_number_of_moves() {
    let folder = Folder::new();
    for (game, _) in GAMES.iter().filter(|(game, _)| !game.contains("--moves")) {
        let counts = crate::support::counts(&folder.json(&format!("place {game} --moves 11")));
        assert_eq!(counts.iter().map(|count| count.parse::<u32>().unwrap()).sum::<u32>(), 11, "{game}");
    }
    assert!(folder.ok("place rook bishop --blocking --moves 50").contains("after 50 moves"));
    assert_eq!(folder.json("cell rook rook --blocking --label 1")["move"], json!(null));
}

#[test]
fn proofs_refuse_every_rule_that_the_checker_lacks() {
    let folder = Folder::new();
    for (game, _) in GAMES {
        folder.fails(&format!("prove {game}"), 2, "cover");
    }
}

#[test]
fn rules_with_no_meaning_together_are_refused() {
    let folder = Folder::new();
    for (line, cause) in [
        ("place --turns 1,1", "leave out army 2"),
        ("place --turns 1,2,3", "there is no army 3"),
        ("place --opening 4,4", "two pieces on 4"),
        ("place --within 1 --opening 9", "first 9 cells"),
        ("place --spirals east", "each of the 2 armies"),
        ("place --spirals east,west --board hex", "no meaning"),
        ("place --spirals east,west --shared-cursor", "no meaning"),
        ("place rook rook --blocking --radius 9", "give --moves in place"),
        ("place rook knight --board rows:9", "bound it with --within"),
        ("place --shared-cursor --cells 1e12", "4,000,000,000"),
        ("walk knight/zebra", "a sequence"),
        ("walk queen --prefer prime", "needs --within"),
        ("walk queen --forbid crossing", "for leapers"),
        ("walk --board hex --forbid lame", "no meaning"),
        ("walk --within 2 --start 26", "25 cells"),
    ] {
        folder.fails(line, 2, cause);
    }
}
