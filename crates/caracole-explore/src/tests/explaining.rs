//! Runners, closed cells, the race, a walk's choices and the moves in a view, against the plain reference.

use super::asking::{ask, grown};
use crate::protocol::Spec;
use crate::session::Session;
use caracole::board::{Cell, Window};
use caracole::place::reference_board;
use caracole::{Board, Budget, Game};
use serde_json::{Value, json};

const CELLS: u64 = 900;

fn games() -> Vec<Game> {
    let game = |pieces: &str, rule: &str| pieces.parse::<Game>().unwrap().with_attacks(rule).unwrap();
    let on_every_board = Board::all().map(|board| game("knight king", "others").with_board(board).unwrap());
    let others = [
        game("knight zebra @3,-1+@0,1", "previous"),
        game("knight", "all"),
        game("queen nightrider+wazir", "11,10"),
        game("rook bishop", "all").with_board(Board::Hex).unwrap(),
    ];
    on_every_board.chain(others).collect()
}

/// Each army's labels after some moves, by the reference.
fn pieces_after(game: &Game, moves: usize) -> Vec<Vec<u64>> {
    let (owners, armies) = (reference_board(game, CELLS as usize), game.armies().len());
    let own =
        |army: usize| (0..CELLS).filter(|&label| usize::from(owners[label as usize]) == army + 1).collect::<Vec<_>>();
    (0..armies).map(|army| own(army).into_iter().take((moves + armies - 1 - army) / armies).collect()).collect()
}

fn place(cell: Cell) -> Value {
    json!([cell.x.to_string(), cell.y.to_string()])
}

#[test]
fn a_cell_is_closed_to_the_armies_that_its_attackers_keep_out() {
    for game in games() {
        let (mut session, board) = (grown(&game, CELLS), game.board());
        for moves in [Some(0), Some(1), Some(7), None] {
            let pieces = pieces_after(&game, moves.unwrap_or(10 * CELLS as usize));
            let area = json!({"low": ["-17", "-9"], "columns": 30, "rows": 27});
            let data =
                ask(&mut session, json!({"closures": {"area": area, "moves": moves.map(|it| it.to_string())}})).1;
            assert_eq!(data.len(), 4 * 30 * 27);
            for (index, &bytes) in (0..).zip(data.as_chunks::<4>().0) {
                let cell = Cell::new(index % 30 - 17, index / 30 - 9);
                let is_empty = board.label(cell).is_some_and(|it| it < CELLS && !pieces.concat().contains(&it));
                let attacks =
                    |army: usize| pieces[army].iter().any(|&it| game.moves(army, 0).attacks(cell - board.cell(it)));
                // In the end every army has passed an empty cell, if only for a piece beyond the board.
                let is_closed = |&victim: &usize| {
                    moves.is_none() || (0..pieces.len()).any(|army| game.keeps_out(army, victim) && attacks(army))
                };
                let expected: u32 = (0..pieces.len()).filter(|_| is_empty).filter(is_closed).map(|it| 1 << it).sum();
                assert_eq!(u32::from_le_bytes(bytes), expected, "{} at {cell:?}, {moves:?}", game.arguments());
            }
        }
    }
}

#[test]
fn a_runner_stands_on_its_armys_newest_piece() {
    for game in games() {
        let mut session = grown(&game, CELLS);
        for moves in 0..9 {
            let newest = |own: &Vec<u64>| own.last().map(|&label| place(game.board().cell(label)));
            let expected: Vec<_> = pieces_after(&game, moves).iter().map(newest).collect();
            assert_eq!(ask(&mut session, json!({"moment": moves.to_string()})).0["runners"], json!(expected));
        }
    }
}

#[test]
fn the_race_passes_over_no_rings_lead() {
    let (game, radius) = ("wazir dabbaba".parse::<Game>().unwrap(), 1000);
    let race = ask(&mut grown(&game, (2 * radius + 1u64).pow(2)), json!({"race": {"column": null}})).0;
    let mut source = caracole::source::Source::live(&game, &Default::default());
    let head_start = |ring: u64| crate::race::head_starts_at(&mut source, (2 * ring + 1).pow(2)).unwrap()[0];
    let head_starts: Vec<f64> = (1..=radius).map(head_start).collect();
    let range = |five: &[f64]| [f64::min, f64::max].map(|pick| five.iter().copied().reduce(pick).unwrap());
    assert_eq!(
        race["ranges"][0].as_array().unwrap()[1..],
        head_starts.chunks(5).map(|it| json!(range(it))).collect::<Vec<_>>()
    );
}

#[test]
fn the_army_with_fewer_pieces_in_the_rings_so_far_leads() {
    for game in games().into_iter().filter(|game| game.armies().len() == 2) {
        let race = ask(&mut grown(&game, CELLS), json!({"race": {"column": null}})).0;
        let pieces = pieces_after(&game, 10 * CELLS as usize);
        let ends = (0..).map_while(|ring| game.board().cells_within(ring).filter(|&cells| cells <= CELLS));
        let below = |army: usize, end| pieces[army].iter().filter(|&&label| label < end).count() as f64;
        let head_starts: Vec<f64> = ends.map(|end| below(1, end) - below(0, end)).collect();
        assert_eq!(race["headStarts"][0], json!(head_starts), "{}", game.arguments());
        assert_eq!(race["rings"], json!((0..head_starts.len()).map(|ring| ring as f64).collect::<Vec<_>>()));
    }
}

#[test]
fn a_walk_says_what_it_chooses_among_and_when_it_steps_back() {
    let mut session = Session::new(&Budget::default(), None);
    ask(&mut session, json!({"open": {"walk": {"piece": "knight", "step_back": true}}}));
    ask(&mut session, json!({"grow": {"cells": "0", "steps": 1}}));
    let mut moment = |moves: u64| ask(&mut session, json!({"moment": moves.to_string()})).0;
    let with = |moment: &Value, key: &str| {
        let choices = moment["choices"].as_array().unwrap().iter();
        choices.filter(|choice| choice[key] == true).map(|choice| choice["cell"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(moment(1)["sentence"], "It leaps from 1 to 10. Of the 7 open cells in reach, it will take 3.");
    assert_eq!(with(&moment(1), "chosen"), [moment(2)["piece"].clone()]);
    assert_eq!((with(&moment(2015), "open").len(), with(&moment(2015), "chosen").len()), (0, 0));
    assert!(moment(2016)["sentence"].as_str().unwrap().starts_with("It steps back from 2,084 to 2,467."));
}

#[test]
fn a_small_views_schedule_lists_every_move_that_lands_there() {
    for game in games() {
        let (armies, board) = (game.armies().len(), game.board());
        let mut expected = Vec::new();
        for (army, labels) in pieces_after(&game, 10 * CELLS as usize).into_iter().enumerate() {
            for (turn, label) in labels.into_iter().enumerate() {
                let Cell { x, y } = board.cell(label);
                if (-3..=40).contains(&x) && (-6..=4).contains(&y) {
                    expected.push(turn * armies + army + 1);
                }
            }
        }
        expected.sort_unstable();
        let expected: Vec<String> = expected.iter().map(ToString::to_string).collect();
        let schedule = ask(&mut grown(&game, CELLS), json!({"schedule": [["-3", "4"], ["40", "-6"]]})).0;
        assert_eq!(schedule, json!({"moves": expected, "complete": true}), "{}", game.arguments());
    }
}

#[test]
fn a_large_views_schedule_spans_its_moves_and_little_more() {
    for pieces in ["knight knight", "knight zebra wazir", "king wazir"] {
        let game: Game = pieces.parse().unwrap();
        let mut source = caracole::source::Source::live(&game, &Budget::default());
        let view = Window::between(Cell::new(-90, 150), Cell::new(200, 400));
        let moves = source.moves_in(&view, None).unwrap();
        let [first, last] = [&moves[0], &moves[moves.len() - 1]].map(|it| f64::from(u32::try_from(it).unwrap()));
        let schedule = ask(&mut grown(&game, 4_000_000), json!({"schedule": [["-90", "150"], ["200", "400"]]})).0;
        let [from, to] = [0, 1].map(|end| schedule["moves"][end].as_str().unwrap().parse::<f64>().unwrap());
        assert!(schedule["complete"] == false && from < first && last <= to, "{pieces}: {schedule}");
        assert!(to - from < 1.3 * (last - first), "{pieces}: {schedule}, {first} to {last}");
    }
}

#[test]
fn an_analysis_follows_the_size_and_the_names() {
    let game: Game = "wazir ferz".parse().unwrap();
    let mut session = grown(&game, 1_002_001);
    let analysed = |session: &mut Session, cells: u64| {
        let mut replies = std::iter::repeat_with(|| ask(session, json!({"analyse": cells.to_string()})).0);
        replies.find(|reply| reply["over"] != false).unwrap()["findings"].clone()
    };
    let expected = caracole::analysis::Analysis::of(&game, 1_002_001, &Default::default()).unwrap();
    assert_eq!(analysed(&mut session, 1_002_001)["statement"], json!(crate::findings::statement(&expected)));
    let mut spec = json!(Spec::of_game(&game));
    spec["game"]["army"][0]["name"] = "Ink".into();
    ask(&mut session, json!({"open": spec}));
    assert!(analysed(&mut session, 1_002_001)["statement"].to_string().contains("Ink"));
    assert!(analysed(&mut session, 40_401)["statement"].to_string().contains("At 40,401 cells,"));
    assert!(analysed(&mut session, 100).is_null());
}
