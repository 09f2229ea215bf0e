//! A sample of each released format. They must open in every later release, so never remake them.

use crate::drawing::draw;
use crate::support::Folder;
use caracole::format::Link;
use std::path::Path;

fn with_samples() -> Folder {
    with_samples_of("v1")
}

fn with_samples_of(version: &str) -> Folder {
    let (folder, samples) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(version));
    let mut waiting = vec![samples.clone()];
    while let Some(path) = waiting.pop() {
        let copy = folder.path(path.strip_prefix(&samples).unwrap().to_str().unwrap());
        if path.is_dir() {
            std::fs::create_dir_all(copy).unwrap();
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            std::fs::copy(path, copy).unwrap();
        }
    }
    folder
}

const GAME: &str = "knight zebra+@1,0 wazir --attacks 001,110,010";
const CRASHED_CELLS: u64 = 117_571_584;

#[test]
fn version_1_games_and_pictures_open() {
    let folder = with_samples();
    for name in ["game.toml", "game.png"] {
        assert!(folder.cells(&format!("{name} --radius 40")) == folder.cells(&format!("{GAME} --radius 40")));
        let army = &folder.json(&format!("place {name} --radius 1"))["armies"][1];
        assert_eq!((&army["name"], &army["colour"]), (&"Stripes".into(), &"#008080".into()));
    }
    assert_eq!(folder.json("walk walk.png"), folder.json("walk zebra --start 3"));
    assert_eq!(folder.ok("terms walk.png"), folder.ok("terms --walk zebra --start 3"));
}

#[test]
fn a_version_1_view_is_read_from_the_pictures_that_have_one() {
    let folder = with_samples();
    let view = |name| caracole::open::InputFile::open(folder.path(name)).unwrap().view();
    assert_eq!(Link { play: None, view: view("view.png").unwrap() }.fields(), "v=3&cells=6241&x=30&y=-20&radius=9");
    assert_eq!(view("game.png"), None);
}

#[test]
fn version_1_boards_open_and_extend() {
    let folder = with_samples();
    for (name, game, radius) in [("board.caracole", GAME, 150), ("riders.caracole", "queen knight --board hex", 20)] {
        folder.ok(&format!("verify {name}"));
        assert!(folder.cells(name) == folder.cells(&format!("{game} --radius {radius}")));
        folder.ok(&format!("place {name} --radius 300 -o {name}"));
        assert!(folder.cells(name) == folder.cells(&format!("{game} --radius 300")));
    }
}

#[test]
fn later_versions_of_a_board_open_and_extend() {
    for version in ["v2", "v3"] {
        let (folder, name, game) = (with_samples_of(version), "board.caracole", "alfil-threeleaper");
        folder.ok(&format!("verify {name}"));
        assert!(folder.cells(name) == folder.cells(&format!("{game} --radius 600")));
        folder.ok(&format!("place {name} --radius 1100 -o {name}"));
        folder.ok(&format!("verify {name}"));
        assert_eq!(folder.json(&format!("place {name}")), folder.json(&format!("place {game} --radius 1100")));
    }
}

/// It has zoom levels, but no grain in them.
#[test]
fn a_version_1_board_has_the_grain_of_a_new_one_before_and_after_it_is_extended() {
    let (folder, board) = (with_samples(), "crashed/board.caracole");
    for cells in [CRASHED_CELLS, 2 * CRASHED_CELLS] {
        folder.ok(&format!("place {board} --cells {cells} -o {board}"));
        folder.ok(&format!("place wazir wazir --cells {cells} -o new.caracole"));
        for size in [16, 40, 500, 1500] {
            let [old, new] =
                [board, "new.caracole"].map(|it| draw(&folder, &format!("render {it} --size {size} --view grain")));
            // At the first size, a block is larger than a tile, and is sampled.
            assert!(old.mean_difference(&new) <= if size == 16 { 3.0 } else { 0.0 }, "{cells} cells at {size}");
        }
        folder.ok(&format!("verify {board}"));
    }
}

#[test]
fn a_version_1_board_is_sound_after_it_is_extended() {
    let folder = with_samples();
    for radius in [520, 1100] {
        folder.ok(&format!("place board.caracole --radius {radius} -o board.caracole"));
        folder.ok("verify board.caracole");
    }
}

/// It was killed with its checkpoints still in the log.
#[test]
fn a_crashed_version_1_board_opens_and_extends() {
    let (board, game) = ("crashed/board.caracole", "wazir wazir");
    for first_step in ["cell {} --label 0", "verify {}", "place {} -o {}"] {
        let folder = with_samples();
        folder.ok(&first_step.replace("{}", board));
        assert_eq!(
            folder.json(&format!("place {board}")),
            folder.json(&format!("place {game} --cells {CRASHED_CELLS}"))
        );
        assert_eq!(folder.names("crashed").len() == 1, !first_step.starts_with("cell"), "{first_step}");
        let further = format!("--cells {}", CRASHED_CELLS + 100_000);
        assert_eq!(
            folder.json(&format!("place {board} {further} -o {board}")),
            folder.json(&format!("place {game} {further}"))
        );
        assert_eq!(folder.saved_cells(board), CRASHED_CELLS + 100_000);
        assert_eq!(folder.names("crashed"), ["board.caracole"]);
    }
}

#[test]
fn reading_a_version_1_board_changes_nothing() {
    let folder = with_samples();
    let (names, board) = (folder.names(""), folder.read("board.caracole"));
    folder.ok("verify board.caracole");
    folder.ok("cell board.caracole --label 5");
    assert!(folder.names("") == names && folder.read("board.caracole") == board);
}

#[test]
fn a_version_1_proof_is_accepted() {
    let folder = with_samples();
    assert_eq!(folder.json("verify proof.json")["game"], "ferz knight");
    assert!(folder.cells("proof.json --radius 300") == folder.cells("ferz knight --radius 300"));
}

#[test]
fn a_version_2_proof_is_accepted() {
    let folder = Folder::new();
    folder.write("proof.json", include_str!("../data/v2/proof.json"));
    assert_eq!(folder.json("verify proof.json")["stages"].as_array().unwrap().len(), 3);
    assert!(folder.cells("proof.json --radius 300") == folder.cells("dabbaba zebra --radius 300"));
}

#[test]
fn a_version_1_survey_resumes() {
    let folder = with_samples();
    let proof = folder.read("survey/games/1-wazir-wazir-proof.json");
    assert!(folder.ok("survey --pieces wazir ferz -o survey").starts_with("Played 4 now"));
    folder.ok("survey --pieces wazir ferz --radius 60 -o survey");
    folder.ok("survey --pieces wazir ferz --radius 60 -o new");
    assert_eq!(folder.text("survey/games.jsonl"), folder.text("new/games.jsonl"));
    assert!(folder.read("survey/games/1-wazir-wazir-proof.json") == proof);
}

#[test]
fn version_3_walks_open() {
    let folder = Folder::new();
    folder.write("walk.png", include_bytes!("../data/v3/walk.png"));
    let walk = "walk knight --board arms:2 --without prime,12 --forbid gap:2 --start 4";
    assert_eq!(folder.json("walk walk.png"), folder.json(walk));
}

#[test]
fn version_2_games_and_walks_open() {
    let folder = with_samples_of("v2");
    let game = "knight/zebra 2,5-rider wazir --turns 1,2,2,3 --opening 5,0 --spirals east,west-cw,north --blocking \
                --moves 60 --within 9";
    for name in ["game.toml", "game.png"] {
        assert!(folder.cells(name) == folder.cells(game), "{name}");
    }
    let walk = "walk king --prefer max:divisors,gap --forbid straight --within 9 --first 0 --start 3";
    assert_eq!(folder.json("walk walk.png"), folder.json(walk));
}

#[test]
fn boards_of_version_2_games_open_and_extend() {
    let folder = with_samples_of("v3");
    for (name, game) in
        [("strip.caracole", "knight/zebra knight --board snake:30"), ("spirals.caracole", "N N --spirals east,west")]
    {
        folder.ok(&format!("verify {name}"));
        folder.ok(&format!("place {name} --radius 70 -o {name}"));
        assert!(folder.cells(name) == folder.cells(&format!("{game} --radius 70")), "{name}");
    }
}

#[test]
fn a_version_2_survey_resumes_with_the_same_sample() {
    let folder = with_samples_of("v2");
    let survey = "survey --pieces wazir 1,2 camel --board hex --turns 1,2,2 --sample 3 --seed 5 --radius 20";
    // The game that it holds was measured in another way, so its shades are not ranked among new ones.
    assert!(folder.text("survey/games/000001-knight-wazir.json").contains("shades"));
    folder.ok(&format!("{survey} --shard 4/4 -o survey"));
    assert!(!folder.text("survey/games.jsonl").contains("shades"));
    assert!(folder.text("survey/index.html").contains("An earlier release measured 1 game"));
    assert!(folder.ok(&format!("{survey} -o survey")).starts_with("Played 3 now"));
    assert!(folder.ok(&format!("{survey} -o survey")).starts_with("Played 0 now"));
    folder.ok(&format!("{survey} -o new"));
    assert_eq!(folder.names("survey/games"), folder.names("new/games"));
    assert_eq!(folder.text("survey/games.jsonl"), folder.text("new/games.jsonl"));
}

#[test]
fn a_version_3_survey_deepens() {
    let folder = with_samples_of("v3");
    let survey = "survey --pieces ferz wazir --sample 2 --seed 1";
    assert!(folder.ok(&format!("{survey} -o survey")).starts_with("Played 0 now"));
    folder.ok(&format!("{survey} --radius 30 -o survey"));
    folder.ok(&format!("{survey} --radius 30 -o new"));
    assert_eq!(folder.text("survey/games.jsonl"), folder.text("new/games.jsonl"));
}

/// Version 0.2.0 was killed while it folded its log in, so the file is torn without that.
#[test]
fn a_crashed_version_3_board_opens_and_extends() {
    let (folder, board, game) = (with_samples_of("v3"), "crashed/board.caracole", "knight zebra antelope");
    assert!(folder.cells(board) == folder.cells(&format!("{game} --cells 90000")));
    folder.ok(&format!("place {board} --cells 200000 -o {board}"));
    assert!(folder.cells(board) == folder.cells(&format!("{game} --cells 200000")));
    assert_eq!((folder.saved_cells(board), folder.names("crashed").len()), (200_000, 1));
}

#[test]
fn version_3_games_open() {
    let folder = with_samples_of("v3");
    for name in ["game.toml", "game.png"] {
        assert_eq!(folder.ok(&format!("terms {name} --of labels -n 3")), "3, 1, 2\n", "{name}");
    }
}
