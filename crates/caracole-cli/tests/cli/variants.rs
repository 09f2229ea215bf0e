//! The variants of placement: against other people's programs, and through every kind of file.

use crate::support::Folder;
use caracole::Board;
use serde_json::{Value, json};

/// One for each rule, with a size.
const GAMES: [(&str, &str); 15] = [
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
    ("knight zebra --without prime,10,4000 --first 1", "--radius 12"),
    ("knight zebra --board round --without 7,120,", "--radius 12"),
    ("knight wazir --board triangle", "--radius 12"),
    ("knight zebra --board pyramid", "--radius 12"),
    ("knight zebra --board arms:4", "--radius 12"),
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
fn knights_take_cells_by_distance_as_in_mnbnkrs_program() {
    // It shows the square spiral's labels.
    let expected = [
        0, 1, 3, 5, 7, 14, 10, 22, 18, 27, 13, 33, 15, 39, 21, 45, 23, 31, 32, 35, 34, 43, 44, 47, 46, 52, 37, 50, 41,
        54,
    ];
    let round: Board = "round".parse().unwrap();
    let labels = Folder::new().json("terms --board round --of labels -n 30");
    let on_spiral = |label: &Value| Board::Square.label(round.cell(label.as_u64().unwrap())).unwrap();
    assert_eq!(labels.as_array().unwrap().iter().map(on_spiral).collect::<Vec<_>>(), expected);
}

#[test]
fn a_walk_keeps_off_the_cells_that_are_left_out() {
    let folder = Folder::new();
    // As in mhaneman's program.
    assert_eq!(
        folder.json("terms --walk knight --without prime"),
        json!([1, 10, 49, 24, 27, 12, 9, 4, 33, 16, 39, 6, 15, 18, 35, 14])
    );
    let end = |without: &str| {
        let walk = folder.json(&format!("walk knight --without {without} -o walk.png"));
        assert_eq!(folder.json("walk walk.png"), walk);
        [walk["squares"].clone(), walk["last"].clone()]
    };
    assert_eq!(end("10"), [1539, 1339]);
    assert_eq!(end("2084")[1], 2720);
    assert_eq!(folder.json("terms --walk knight --without prime,8 --of unvisited -n 4"), json!([20, 21, 22, 25]));
    assert_eq!(folder.json("terms --walk king --within 1 --without 3,5,7,9 --of unvisited"), json!([]));
    folder.fails("walk knight --without 1", 2, "cannot start on 1");
    folder.fails("walk knight --without 0", 2, "labels start at 1");
    folder.fails("walk knight --without 2,720", 2, "may be one label or several; write 2720");
    folder.fails("walk knight --without 10,2,084", 2, "write thousands without one");
    assert_eq!(end("720,2"), end("2,720,"));
    folder.fails("walk knight --without even", 2, "or the word prime");
}

#[test]
fn a_cell_that_is_left_out_takes_no_piece() {
    let folder = Folder::new();
    assert_eq!(folder.json("terms wazir --attacks none --without prime,4 -n 5"), json!([0, 1, 6, 8, 9]));
    assert_eq!(folder.json("terms wazir --attacks none --without prime,4 --first 1 -n 5"), json!([1, 6, 8, 9, 10]));
    assert_eq!(folder.ok("cell --without 7 --label 7").trim(), "Cell 7 at (0,-1) is left out of the board.");
    folder.fails("place --without 7 --opening 7", 2, "left out");
    folder.fails("place --without 9 --within 1", 2, "no cell 9");
    folder.fails("prove --without 7", 2, "left out");
    folder.fails("prove --board arms:2", 2, "square spiral only");
}

#[test]
fn a_board_whose_rings_never_repeat_gives_no_verdict() {
    let folder = Folder::new();
    for rule in ["--board round", "--without prime"] {
        let analysis = folder.json(&format!("analyse {rule} --radius 200 -o charts.svg"));
        assert_eq!([&analysis["class"], &analysis["disorder"]], [&json!("not judged"), &Value::Null], "{rule}");
        assert!(!folder.ok(&format!("analyse {rule} --radius 200")).contains("rhythm"), "{rule}");
    }
    assert!(folder.ok("survey --pieces knight --board round --radius 40 -o atlas").contains("not judged"));
}

#[test]
fn a_spoke_ends_at_an_edge_and_not_where_a_board_has_no_more_labels() {
    let folder = Folder::new();
    for game in ["--of owner", "--mex knight"] {
        assert_eq!(folder.json(&format!("terms {game} --board pyramid --along 0,-2e9")).as_array().unwrap().len(), 1);
        for (board, step) in [("round", "50000,0"), ("diamond", "2e9,0"), ("rows:3", "0,-2e9")] {
            folder.fails(&format!("terms {game} --board {board} --along {step}"), 1, "limit");
        }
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
