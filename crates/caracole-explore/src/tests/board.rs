//! Cells, sizes, terms and places.

use super::asking::{ask, grown, opened};
use crate::session::Session;
use caracole::board::Cell;
use caracole::place::reference_board;
use caracole::source::Source;
use caracole::{Board, Budget, Game};
use serde_json::{Value, json};

#[test]
fn a_tile_shows_the_board_as_it_stood_after_a_move() {
    for board in Board::all() {
        let game = Game::default().with_board(board).unwrap();
        let (mut session, owners) = (opened(&game, 1 << 30), reference_board(&game, 5000));
        // The board holds more than it shows.
        ask(&mut session, json!({"grow": {"cells": "9000", "steps": 9}}));
        ask(&mut session, json!({"grow": {"cells": "5000", "steps": 0}}));
        let tiles = [(-1, -1), (-1, 0), (0, -1), (0, 0)];
        let places = tiles.map(|(x, y)| [x.to_string(), y.to_string()]);
        let data = ask(
            &mut session,
            json!({"tiles": {"level": 0, "tiles": places, "moves": "1001", "colours": ["red", "lime"]}}),
        )
        .1;
        let mut drawn = [Vec::new(), Vec::new(), Vec::new()];
        for ((x, y), data) in tiles.into_iter().zip(data.chunks_exact(5 << 16)) {
            let (pixels, codes) = data.split_at(4 << 16);
            for (index, &code) in codes.iter().enumerate() {
                let (column, row) = (index % 256, index / 256);
                let pixel = pixels.as_chunks::<4>().0[(255 - row) * 256 + column];
                let colour = [None, Some([0xf7, 0xf3, 0xe8, 255]), Some([255, 0, 0, 255]), Some([0, 255, 0, 255])];
                assert_eq!((pixel[3] > 0).then_some(pixel), colour[usize::from(code)], "{board}");
                let label = board.label(Cell::new(256 * x + column as i64, 256 * y + row as i64));
                for plane in [&[][..], &[2], &[0, 2], &[1, 2]][usize::from(code)] {
                    drawn[*plane].push(label.unwrap());
                }
            }
        }
        drawn.iter_mut().for_each(|labels| labels.sort());
        let first = |army, count| (0..5000).filter(|&label| owners[label as usize] == army).take(count).collect();
        assert_eq!(drawn, [first(1, 501), first(2, 500), (0..5000).collect::<Vec<u64>>()], "{board}");
    }
}

#[test]
fn a_board_stops_growing_at_its_budget_and_says_so() {
    let mut session = opened(&"cycle-knight-zebra-antelope".parse().unwrap(), 4 << 20);
    let mut replies = (0..100).map(|_| ask(&mut session, json!({"grow": {"cells": "1e12", "steps": 32}})).0);
    let progress = replies.find(|progress| !progress["full"].is_null()).unwrap();
    assert!(progress["full"].as_str().unwrap().contains("4 MB"));
    assert_eq!(ask(&mut session, json!({"grow": {"cells": "1e12", "steps": 32}})).0, progress);
}

#[test]
fn a_board_that_leaps_has_the_counts_of_its_size_and_no_end_once_it_settles() {
    for (game, is_endless) in [("three-knights", false), ("knight knight", true)] {
        let game: Game = game.parse().unwrap();
        let mut session = opened(&game, 1 << 28);
        for cells in [10u64.pow(13), 10u64.pow(6), 10u64.pow(14)] {
            let request = json!({"grow": {"cells": cells.to_string(), "steps": 8}});
            let mut replies = (0..1000).map(|_| ask(&mut session, request.clone()).0);
            let progress = replies.find(|progress| progress["cells"] == request["grow"]["cells"]).unwrap();
            let counts = Source::live(&game, &Budget::default()).counts(cells).unwrap();
            assert_eq!(progress["counts"], json!(counts.iter().map(ToString::to_string).collect::<Vec<_>>()));
            assert_eq!((&progress["leaps"], &progress["endless"]), (&json!(true), &json!(is_endless)));
        }
    }
}

#[test]
fn absurd_requests_get_an_answer() {
    let far = ["10^9999", "-10^9999"];
    for spec in [json!({"game": {"army": [{"piece": "knight"}]}}), json!({"walk": {"piece": "knight"}})] {
        let mut session = Session::new(&Budget::new(1 << 28), None);
        assert!(ask(&mut session, json!({"moment": "1"})).0["lost"] == true);
        ask(&mut session, json!({"open": spec}));
        for request in [
            json!({"tiles": {"level": 4_000_000_000u32, "tiles": [far]}}),
            json!({"tiles": {"level": 0, "tiles": vec![["0", "0"]; 300]}}),
            json!({"labels": {"low": far, "columns": 4_000_000_000u32, "rows": 4_000_000_000u32}}),
            json!({"closures": {"area": {"low": far, "columns": 4_000_000_000u32, "rows": 0}}}),
            json!({"ring": 1e300}),
            json!({"upload": 7}),
            json!({"tour": "nowhere"}),
            json!({"locate": "1e99999"}),
            json!({"launch": {}}),
        ] {
            assert!(ask(&mut session, request.clone()).0["error"].is_string(), "{request}");
        }
        for request in [
            json!({"moment": "10^500"}),
            json!({"moment": "-4"}),
            json!({"tiles": {"level": 30_000, "tiles": [far, ["0", "0"]], "moves": "7"}}),
            json!({"tiles": {"level": 25, "tiles": [["-1", "0"], ["9e15", "9e15"]]}}),
            json!({"labels": {"low": far, "columns": 4, "rows": 0}}),
            json!({"cell": far}),
        ] {
            assert!(ask(&mut session, request.clone()).0.get("error").is_none(), "{request}");
        }
    }
}

#[test]
fn a_smaller_size_is_counted_without_playing_again() {
    let game = Game::default();
    let mut session = grown(&game, 2_000_000);
    let progress = ask(&mut session, json!({"grow": {"cells": "1000000", "steps": 0}})).0;
    let counts = Source::live(&game, &Budget::default()).counts(1_000_000).unwrap();
    assert_eq!(progress["counts"], json!(counts.iter().map(ToString::to_string).collect::<Vec<_>>()));
    for (exact, cells) in [(true, "1000000"), (false, "1002001")] {
        let size = ask(&mut session, json!({"size": {"cells": "1e6", "exact": exact}})).0;
        assert_eq!((&size["cells"], &size["whole"]), (&json!(cells), &json!(!exact)));
    }
}

#[test]
fn a_small_board_gives_every_move_that_it_has() {
    let game = Game::default();
    let terms = ask(&mut grown(&game, 121), json!({"terms": {"view": "turns", "count": 10_000}}));
    let mut source = Source::live(&game, &Budget::default());
    let moves = source.moves_within(121).unwrap().try_into().unwrap();
    let expected = caracole::sequence::View::Turns.terms(&mut source, moves).unwrap();
    let b_file: String = (1..).zip(expected).map(|(index, term)| format!("{index} {term}\n")).collect();
    assert_eq!(terms, (json!(moves), b_file.into_bytes()));
}

#[test]
fn a_place_is_read_as_the_page_prints_it() {
    let mut session = opened(&Game::default(), 1 << 28);
    let label = |label| Board::Square.cell(label);
    for (text, cell) in [
        ("9", label(9)),
        ("1,000", label(1000)),
        ("12,345", label(12_345)),
        (" Cell 1,000,000 ", label(1_000_000)),
        ("1 000 000", label(1_000_000)),
        ("3,4", Cell::new(3, 4)),
        ("3, -4", Cell::new(3, -4)),
        ("-300 41", Cell::new(-300, 41)),
        ("-12,345", Cell::new(-12, 345)),
        ("12, 345", Cell::new(12, 345)),
        ("(12,345)", Cell::new(12, 345)),
        ("146,4112", Cell::new(146, 4112)),
        ("x = 3, y = 4", Cell::new(3, 4)),
        ("X=3,Y=4", Cell::new(3, 4)),
        ("x = −1,213,  y = 4,400", Cell::new(-1213, 4400)),
        ("10^3+7, -2", Cell::new(1007, -2)),
        ("10^3 + 7", label(1007)),
    ] {
        let found = ask(&mut session, json!({"locate": text})).0;
        assert_eq!(found["cell"], json!([cell.x.to_string(), cell.y.to_string()]), "{text}: {found}");
        assert_eq!(found["note"].is_string(), text == "12,345", "{text}");
    }
}

#[test]
fn named_coordinates_come_in_either_order() {
    let mut session = grown(&Game::default(), 121);
    for text in ["y = 4, x = 3", "X=3 Y=4", "(y:4; x:3)"] {
        assert_eq!(ask(&mut session, json!({"locate": text})).0["cell"], json!(["3", "4"]), "{text}");
    }
    for text in ["x=5", "y 5", "x=1, x=2", "x=1, 2"] {
        assert!(ask(&mut session, json!({"locate": text})).0["error"].is_string(), "{text}");
    }
}

#[test]
fn labels_follow_the_first_label_of_the_game_on_show() {
    let mut session = grown(&Game::default(), 121);
    let from_1 = Game::default().with_options([("first", "1")]).unwrap();
    ask(&mut session, json!({"open": crate::protocol::Spec::of_game(&from_1)}));
    assert_eq!(ask(&mut session, json!({"cell": ["0", "0"]})).0["label"], "1");
    assert_eq!(ask(&mut session, json!({"locate": "1"})).0["cell"], json!(["0", "0"]));
    let terms = ask(&mut session, json!({"terms": {"view": "army:1", "count": 2}}));
    assert_eq!(terms, (json!(2), b"1 1\n2 3\n".to_vec()));
}

/// A walk, from the fields of a link, and its progress after some steps.
fn walked(fields: &str, budget: &Budget) -> (Session, Value) {
    let mut session = Session::new(budget, None);
    let link = ask(&mut session, json!({"read_link": format!("#{fields}")})).0;
    ask(&mut session, json!({"open": link["description"]["spec"]}));
    let progress = ask(&mut session, json!({"grow": {"cells": "0", "steps": 1}})).0;
    (session, progress)
}

#[test]
fn any_move_of_a_walk_is_told_without_walking_again() {
    for fields in ["walk=bishop", "walk=knight&visits=3", "walk=knight&step-back=1&forbid=lame"] {
        let budget = Budget::default();
        let (mut session, _) = walked(fields, &budget);
        // From here on, no piece can make a move.
        budget.cancel();
        for moves in ["2600", "2599", "3", "1024"] {
            let moment = ask(&mut session, json!({"moment": moves})).0;
            assert_eq!(moment["move"], moves, "{fields}: {moment}");
            assert!(!moment["choices"].as_array().unwrap().is_empty(), "{fields}");
        }
    }
}

#[test]
fn a_forbidden_move_is_told_apart_from_a_visited_cell() {
    let (mut session, progress) = walked("walk=knight&forbid=crossing", &Budget::default());
    let last = ask(&mut session, json!({"moment": progress["moves"]})).0;
    assert_eq!(last["choices"], progress["walk"]["neighbours"]);
    for choice in last["choices"].as_array().unwrap() {
        let is_visited = !ask(&mut session, json!({"cell": choice["cell"]})).0["move"].is_null();
        assert_eq!([&choice["open"], &choice["forbidden"]], [false, !is_visited], "{choice}");
    }
    let ending = [
        "It is trapped: it has visited 2 of the 8 cells in reach.",
        "6 moves are forbidden, as it may not cross its path.",
    ];
    assert_eq!(progress["walk"]["ending"], json!(ending));
    assert!(last["sentence"].as_str().unwrap().ends_with(&ending.join(" ")));
}

#[test]
fn a_bound_is_mentioned_and_a_whole_tour_is_not_called_a_trap() {
    let mut session = Session::new(&Budget::default(), None);
    for (fields, sentence) in [
        ("walk=knight&within=4", "The board has only 81 cells, out to ring 4."),
        ("walk=king&board=inward:5", "The board has only 25 cells."),
        ("piece=knight&board=rows:8&within=7", "The board has only 64 cells, in 8 rows."),
    ] {
        let link = ask(&mut session, json!({"read_link": format!("#{fields}")})).0;
        assert_eq!(link["description"]["variants"][0], sentence);
    }
    let tour = walked("walk=wazir&within=2", &Budget::default()).1;
    assert_eq!(tour["walk"]["toured"], true);
    assert_eq!(tour["walk"]["ending"], json!(["It has visited all 25 cells of the board."]));
    // It makes more moves than the board has cells, on cells of one colour.
    let half = walked("walk=ferz&within=2&visits=9", &Budget::default()).1;
    assert_eq!([&half["walk"]["trapped"], &half["walk"]["toured"]], [true, false]);
}

#[test]
fn a_board_that_has_shrunk_has_no_pieces_beyond_its_edge() {
    let tile = json!({"tiles": {"level": 0, "tiles": [["0", "0"]]}});
    let mut shrunk = grown(&Game::default(), 1_000_000);
    ask(&mut shrunk, json!({"grow": {"cells": "121", "steps": 1}}));
    let data = ask(&mut shrunk, tile.clone()).1;
    let owners = &data[data.len() / 5 * 4..];
    assert_eq!(owners.iter().filter(|&&code| code != 0).count(), 6 * 6);
    assert!(data == ask(&mut grown(&Game::default(), 121), tile).1);
}
