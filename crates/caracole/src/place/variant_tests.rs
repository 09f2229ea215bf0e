//! Every rule of placement against the plain reference, on seeded random mixtures of them.

use super::tests::each_engine;
use super::{Placement, reference_moves};
use crate::budget::Budget;
use crate::rules::random::random_variant;
use crate::rules::{Game, Rotation};
use crate::sequence::View;
use crate::source::MemoryBoard;
use crate::source::Source;
use crate::stream::Span;
use num_bigint::BigInt;
use rand::{Rng, SeedableRng, rngs::SmallRng};

/// Each label's army, counting from 1, and its move.
fn board_of(moves: &[(usize, u64)], cells: u64) -> Vec<(u8, u64)> {
    let mut board = vec![(0, 0); cells as usize];
    for (&(army, label), on_move) in moves.iter().zip(1..).filter(|(it, _)| it.1 < cells) {
        board[label as usize] = (army as u8 + 1, on_move);
    }
    board
}

fn check_engine(game: &Game, expected: &[(u8, u64)], random: &mut SmallRng) {
    for (placement, engine) in each_engine(game, random) {
        check_placement(placement, &engine, game, expected, random);
    }
}

fn check_placement(mut placement: Placement, engine: &str, game: &Game, expected: &[(u8, u64)], random: &mut SmallRng) {
    let mut owners = vec![0; expected.len()];
    for pause in [random.random_range(0..=expected.len()), expected.len()] {
        let record = |span: &Span| {
            for army in 0..game.armies().len() {
                span.pieces(army).for_each(|label| owners[label as usize] += army as u8 + 1);
            }
        };
        placement.play_to(pause as u64, record).unwrap();
        assert_eq!(
            (0..pause).find(|&label| owners[label] != expected[label].0),
            None,
            "{} on {engine}",
            game.arguments()
        );
        let count = |army| expected[..pause].iter().filter(|it| usize::from(it.0) == army).count() as u64;
        assert_eq!(placement.counts(), (1..=game.armies().len()).map(count).collect::<Vec<_>>());
    }
}

fn check_history(source: &mut Source, moves: &[(usize, u64)], expected: &[(u8, u64)], random: &mut SmallRng) {
    let name = source.game().arguments();
    let labels: Vec<BigInt> = moves.iter().map(|it| it.1.into()).take_while(|it| *it < expected.len().into()).collect();
    assert_eq!(View::Labels.terms(source, labels.len() as u64).unwrap(), labels, "{name}");
    let on_moves: Vec<BigInt> = expected.iter().map(|it| it.1.into()).collect();
    let listed = View::Move.terms(source, expected.len() as u64).unwrap();
    assert!(on_moves.starts_with(&listed) && on_moves[listed.len()..].iter().all(|it| *it == BigInt::ZERO), "{name}");
    for _ in 0..labels.len().min(4) {
        let made = random.random_range(1..=labels.len());
        let history = source.one_move(made).unwrap();
        assert_eq!((history.piece.army, &history.piece.label), (moves[made - 1].0, &labels[made - 1]), "{name}");
        for skipped in &history.skipped {
            let (by, offset) =
                (&skipped.blocker, skipped.point.to_cell().unwrap() - skipped.blocker.point.to_cell().unwrap());
            assert!(by.on_move < made.into() && by.moves(source.game()).attacks(offset), "{name}");
            assert!(source.game().keeps_out(by.army, history.piece.army), "{name}");
        }
        let moment = source.moment(made).unwrap();
        let count = |army| BigInt::from(moves[..made].iter().filter(|it| it.0 == army).count());
        assert_eq!(moment.pieces(), (0..source.game().armies().len()).map(count).collect::<Vec<_>>(), "{name}");
        assert!(moves[made..].iter().all(|it| *moment.final_cells() <= it.1.into()), "{name}");

        let label = random.random_range(0..expected.len());
        let piece = source.cell(label).unwrap().piece.map(|it| (it.army as u8 + 1, it.on_move.try_into().unwrap()));
        assert_eq!(piece.unwrap_or_default(), expected[label], "{name}");
    }
}

#[test]
fn every_rule_agrees_with_the_reference() {
    let (mut random, budget) = (SmallRng::seed_from_u64(14), Budget::default());
    let mut general = 0;
    for round in 0..300 {
        let game = random_variant(&mut random);
        let most = if game.has_riders() { 200 } else { 2500 };
        let cells = random.random_range(1..most).min(game.board().cells().unwrap_or(u64::MAX));
        let moves = reference_moves(&game, cells);
        let expected = board_of(&moves, cells);
        check_engine(&game, &expected, &mut random);
        check_history(&mut Source::live(&game, &budget), &moves, &expected, &mut random);
        if round % 4 == 0 {
            let mut stored = MemoryBoard::new(&game, &budget);
            [cells / 2, cells].into_iter().for_each(|size| stored.grow(size).unwrap());
            check_history(stored.source(), &moves, &expected, &mut random);
        }
        assert_eq!(Game::from_toml(&game.to_toml()).unwrap(), game);
        general += usize::from(Rotation::of(game.rules()).is_none());
    }
    assert!((100..250).contains(&general), "{general} games were recorded");
}

/// Far enough for rings and rows to repeat, which the fast engine makes use of.
#[test]
fn turns_sequences_and_strips_agree_on_large_boards() {
    let mut random = SmallRng::seed_from_u64(15);
    for (pieces, options) in [
        ("knight knight", [("turns", "1,2,2"), ("board", "square")]),
        ("knight/zebra wazir/ferz/camel", [("turns", ""), ("board", "square")]),
        ("knight knight", [("turns", ""), ("board", "snake:21")]),
        ("knight zebra", [("turns", "1,1,2"), ("board", "rows:333")]),
        ("antelope king", [("turns", ""), ("board", "snake:1447")]),
        ("knight knight", [("opening", "70000,5"), ("spirals", "north-cw,west")]),
        ("knight/zebra king camel", [("shared-cursor", "true"), ("board", "hex")]),
        ("knight wazir+ferz", [("attacks", "01,01"), ("within", "200")]),
        ("knight zebra 5,9", [("turns", "1,3,3,2"), ("board", "inward:400")]),
    ] {
        let game = pieces.parse::<Game>().unwrap().with_options(options).unwrap();
        check_engine(&game, &board_of(&reference_moves(&game, 150_000), 150_000), &mut random);
    }
}

/// Far enough for stretches, batches and parking, which small boards never have.
#[test]
fn every_rule_for_leapers_agrees_on_longer_legs() {
    let mut random = SmallRng::seed_from_u64(16);
    for _ in 0..120 {
        let game = random_variant(&mut random);
        let cells = game.board().cells().unwrap_or(if game.has_riders() { 600 } else { 25_000 });
        if !game.rules().blocking {
            check_engine(&game, &board_of(&reference_moves(&game, cells), cells), &mut random);
        }
    }
}

/// The reference is slow with riders, but this is far enough for their lines to be read a word at a time.
#[test]
fn riders_that_skip_cells_agree_on_longer_legs() {
    let mut random = SmallRng::seed_from_u64(17);
    for pieces in ["DD zebra", "alfilrider 3,3-rider", "2,4-rider knight"] {
        for board in ["square", "antidiagonal", "quadrant"] {
            let game = pieces.parse::<Game>().unwrap().with_options([("board", board)]).unwrap();
            check_engine(&game, &board_of(&reference_moves(&game, 1500), 1500), &mut random);
        }
    }
}
