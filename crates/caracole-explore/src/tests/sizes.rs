//! No size is special: the page gets an answer to all that it asks of a small board.

use super::asking::{ask, opened};
use caracole::{Board, Game};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use serde_json::{Value, json};

const BOARDS: &str =
    "square hex diamond quadrant antidiagonal half-plane hilbert round triangle rows:17 snake:40 inward:141";
const GAMES: [&str; 5] = ["knight knight", "wazir ferz", "knight", "king zebra ferz", "bishop knight"];

fn ask_everything(game: &Game, cells: u64) {
    let mut session = opened(game, 1 << 28);
    let mut answer = |request: Value| {
        let reply = ask(&mut session, request.clone()).0;
        assert!(reply.get("error").is_none(), "{}, {cells} cells: {request} gave {reply}", game.arguments());
        reply
    };
    let size = answer(json!({"size": {"cells": cells.to_string(), "exact": true}}))["cells"].clone();
    let progress = answer(json!({"grow": {"cells": size, "steps": 32}}));
    assert_eq!(progress["cells"], size);
    while answer(json!({"analyse": size}))["over"] == false {}
    let (middle, moves) = (json!(["0", "0"]), &progress["moves"]);
    let area = json!({"low": ["-3", "-3"], "columns": 7, "rows": 7});
    answer(json!({"tiles": {"level": cells % 3, "tiles": [middle], "grain": cells.is_multiple_of(2)}}));
    answer(json!({"hidden_grain": {"corners": progress["corners"]}}));
    answer(json!({"closures": {"area": area, "moves": moves}}));
    answer(json!({"moment": moves}));
    answer(json!({"cell": middle}));
    answer(json!({"labels": area}));
    answer(json!({"terms": {"view": "turns", "count": 50}}));
    if game.has_race() {
        answer(json!({"race": {}}));
    }
}

#[test]
#[ignore = "slow"]
fn every_board_at_every_radius_and_inside_each_ring() {
    let mut random = SmallRng::seed_from_u64(1);
    for board in BOARDS.split(' ') {
        let arena: Board = board.parse().unwrap();
        // The rings of these two are not rings, so they take the spiral's sizes.
        let rings = if board == "hilbert" || arena.cells().is_some() { Board::default() } else { arena };
        for radius in 0..=70 {
            let whole = rings.cells_within(radius).unwrap();
            let inner = radius.checked_sub(1).map_or(0, |inner| rings.cells_within(inner).unwrap());
            for cells in [whole, random.random_range(inner + 1..=whole)] {
                let game = GAMES.choose(&mut random).unwrap().parse::<Game>().unwrap();
                ask_everything(&game.with_options([("board", board)]).unwrap(), cells);
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn blocked_riders_that_end_on_any_ring() {
    for moves in (1..7000).step_by(47) {
        let rules = [("blocking", "true".into()), ("moves", moves.to_string())];
        ask_everything(&"bishop knight".parse::<Game>().unwrap().with_options(rules).unwrap(), 1);
    }
}
