//! Runners, closed cells, the race, a walk's choices and the tours, against the plain reference.

use super::asking::{ask, grown};
use crate::protocol::Spec;
use crate::session::Session;
use caracole::board::Cell;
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
fn the_tours_find_the_published_figures() {
    let mut session = Session::new(&Budget::default(), None);
    let tours = ["proof", "trapped-end"].map(|stop| ask(&mut session, json!({"tour": stop})).0);
    let stops: Vec<&Value> = tours.iter().flat_map(|tour| tour.as_array().unwrap()).collect();
    for (name, figures) in [
        ("first-moves", "On move 5 that first makes a difference: Black skips 4"),
        ("solid", "4 of Red's knights"),
        ("bands", "479, 461, 439 and 467 cells wide"),
        ("race", "Red ends every lap 3,788 turns ahead"),
        ("last-change", "2,611 at ring 1,500, 1,111 at ring 3,000 and 1 at ring 4,110"),
        ("last-change", "At (146, 4112), on move 67,183,107, Black wins"),
        ("trapped-choice", "10, 12, 14, 16, 18, 20, 22 and 24, so it takes 10"),
        ("trapped-end", "On move 2,015 it dives into the gap at 2,084"),
        ("trapped-path", "2,016 cells, of which the highest is 3,199"),
    ] {
        let told = stops.iter().find(|stop| stop["name"] == name).unwrap()["sentences"].to_string();
        assert!(told.contains(figures), "{told}");
    }
}

#[test]
fn each_sentence_on_the_race_holds_on_every_ring() {
    let tour = ask(&mut Session::new(&Budget::default(), None), json!({"tour": "race"})).0;
    let stop = tour.as_array().unwrap().iter().find(|stop| stop["name"] == "race").unwrap();
    let sentence = stop["sentences"][2].as_str().unwrap().replace(',', "");
    let figures: Vec<i64> = sentence.split([' ', '.']).filter_map(|word| word.parse().ok()).collect();
    let [changes, last_change, steady_from, steady_to, head_start] = figures[..] else { panic!("{sentence}") };

    // Red's head start at the end of a ring is the pieces that Black has more.
    let owners = caracole::place::reference_board(&Game::default(), (2 * steady_to as usize + 1).pow(2));
    let mut head_starts = vec![];
    for ring in 0..=steady_to as usize {
        let cells = &owners[(2 * ring).saturating_sub(1).pow(2)..(2 * ring + 1).pow(2)];
        let gained: i64 = cells.iter().map(|&owner| [0, 1, -1][usize::from(owner)]).sum();
        head_starts.push(head_starts.last().unwrap_or(&0) + gained);
    }
    assert!(
        head_starts[steady_from as usize..].iter().all(|&it| it == head_start)
            && head_starts[steady_from as usize - 1] != head_start
    );
    let unequal: Vec<(i64, i64)> = (0..).zip(head_starts).filter(|it| it.1 != 0).collect();
    let overtakings: Vec<i64> = unequal.windows(2).filter(|it| it[0].1 * it[1].1 < 0).map(|it| it[1].0).collect();
    assert_eq!((overtakings.len() as i64, overtakings.last()), (changes, Some(&last_change)));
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
    assert_eq!(analysed(&mut session, 1_002_001)["statement"], json!(expected.sentences()));
    let mut spec = json!(Spec::of_game(&game));
    spec["game"]["army"][0]["name"] = "Ink".into();
    ask(&mut session, json!({"open": spec}));
    assert!(analysed(&mut session, 1_002_001)["statement"].to_string().contains("Ink"));
    assert!(analysed(&mut session, 40_401)["statement"].to_string().contains("radius 100,"));
    assert!(analysed(&mut session, 100).is_null());
}
