//! The engine, asked as the page asks it.

use crate::protocol::Spec;
use crate::session::Session;
use caracole::{Board, Budget, Cell, Game, reference_board};
use serde_json::{Value, json};

fn ask(session: &mut Session, request: Value) -> (Value, Vec<u8>) {
    let reply = session.handle(request.to_string().as_bytes());
    let (length, rest) = reply.split_first_chunk().unwrap();
    let (json, data) = rest.split_at(u32::from_le_bytes(*length) as usize);
    (serde_json::from_slice(json).unwrap(), data.to_vec())
}

fn opened(game: &Game, budget: u64) -> Session {
    let mut session = Session::new(&Budget::new(budget), None);
    ask(&mut session, json!({"open": Spec::of_game(game)}));
    session
}

#[test]
fn a_tile_shows_the_board_as_it_stood_after_a_move() {
    for board in Board::all() {
        let game = Game::default().with_board(board).unwrap();
        let (mut session, owners) = (opened(&game, 1 << 30), reference_board(&game, 5000));
        ask(&mut session, json!({"grow": {"cells": "5000", "steps": 9}}));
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
    let progress = ask(&mut session, json!({"grow": {"cells": "1e12", "steps": 32}})).0;
    assert!(progress["full"].as_str().unwrap().contains("4 MB"));
    assert_eq!(ask(&mut session, json!({"grow": {"cells": "1e12", "steps": 32}})).0, progress);
}

#[test]
fn absurd_requests_get_an_answer() {
    let far = ["10^9999", "-10^9999"];
    for spec in [json!({"game": {"army": [{"piece": "knight"}]}}), json!({"walk": {"piece": "knight"}})] {
        let mut session = Session::new(&Budget::new(1 << 28), None);
        assert!(ask(&mut session, json!({"moment": "1"})).0["error"].is_string());
        ask(&mut session, json!({"open": spec}));
        for request in [
            json!({"tiles": {"level": 4_000_000_000u32, "tiles": [far]}}),
            json!({"tiles": {"level": 0, "tiles": vec![["0", "0"]; 300]}}),
            json!({"labels": {"low": far, "columns": 4_000_000_000u32, "rows": 4_000_000_000u32}}),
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
fn a_place_is_a_label_or_a_pair() {
    let mut session = opened(&Game::default(), 1 << 28);
    for (text, x, y) in [("9", "2", "-1"), ("3, -4", "3", "-4"), ("1,000", "8", "16"), ("1,000,000", "-500", "500")] {
        assert_eq!(ask(&mut session, json!({"locate": text})).0, json!([x, y]), "{text}");
    }
}
