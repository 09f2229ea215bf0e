//! The fast engines against the reference, on seeded random games.

use super::{Placement, reference_board};
use crate::board::Board;
use crate::budget::Budget;
use crate::cpu::Cpu;
use crate::rules::Game;
use crate::rules::random::{random_game, random_riders, with_random_attacks};
use crate::stream::Span;
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

fn check(random: &mut SmallRng, game: &Game, most_cells: usize) {
    let cells = random.random_range(0..most_cells);
    let expected = reference_board(game, cells);
    for cpu in Cpu::available() {
        let (mut placement, mut owners) = (Placement::on(game.rules(), cpu), vec![0; cells]);
        let mut pauses: Vec<usize> = (0..3).map(|_| random.random_range(0..=cells)).chain([cells]).collect();
        pauses.sort();
        for pause in pauses {
            let record = |span: &Span| {
                for army in 0..game.armies().len() {
                    span.pieces(army).for_each(|label| owners[label as usize] += army as u8 + 1);
                }
            };
            placement.play_to(pause as u64, record).unwrap();
            let wrong = (0..pause).find(|&label| owners[label] != expected[label]);
            assert_eq!(wrong, None, "{} on {}", game.arguments(), cpu.name());
            let count = |army| expected[..pause].iter().filter(|&&owner| usize::from(owner) == army).count() as u64;
            assert_eq!(placement.counts(), (1..=game.armies().len()).map(count).collect::<Vec<_>>());
        }
    }
}

fn check_many(seed: u64, games: usize, most_cells: usize, make: impl Fn(&mut SmallRng) -> Game) {
    let mut random = SmallRng::seed_from_u64(seed);
    for _ in 0..games {
        let game = make(&mut random);
        check(&mut random, &game, most_cells);
    }
}

#[test]
fn small_leapers() {
    check_many(1, 500, 150_000, |random| random_game(random, Board::Square, 5, 3));
}

#[test]
#[ignore = "slow"]
fn long_legs() {
    check_many(2, 25, 4_000_000, |random| random_game(random, Board::Square, 4, 4));
}

#[test]
#[ignore = "slow"]
fn many_armies() {
    check_many(3, 60, 100_000, |random| random_game(random, Board::Square, 32, 4));
}

#[test]
fn crowds_of_one_piece() {
    check_many(9, 60, 200_000, |random| {
        let piece = ["knight", "zebra", "ferz", "gnu", "wazir"].choose(random).unwrap().to_string();
        let pieces = vec![piece; random.random_range(7..=20)];
        with_random_attacks(random, Board::Square, pieces)
    });
}

#[test]
fn long_leaps() {
    check_many(4, 80, 300_000, |random| random_game(random, Board::Square, 4, 20));
    check_many(5, 60, 400_000, |random| random_game(random, Board::Square, 8, 64));
}

#[test]
fn every_board() {
    for board in Board::all() {
        check_many(6, 70, 50_000, |random| random_game(random, board, 5, 4));
        check_many(7, 8, 50_000, |random| random_game(random, board, 9, 40));
    }
}

#[test]
fn riders() {
    for board in Board::all() {
        check_many(8, 40, 500, |random| random_riders(random, board));
    }
}

#[test]
fn a_rider_that_keeps_out_only_itself_waits_for_the_others() {
    for board in Board::all() {
        let game = "queen knight".parse::<Game>().unwrap().with_attacks("10,00").unwrap().with_board(board).unwrap();
        check(&mut SmallRng::seed_from_u64(10), &game, 700);
        // Had the queen kept time with the knight, it would be searching beyond label 10^10.
        let mut placement = Placement::new(&game);
        placement.play_to(200_000, |_| {}).unwrap();
        assert_eq!(placement.counts().iter().sum::<u64>(), 200_000);
    }
}

#[test]
fn memory_follows_the_perimeter_unless_a_cursor_lags() {
    let play = |game: Game| Placement::new(&game).play_within(100_000_000u64, &Budget::new(1 << 20), None);
    assert_eq!(play(Game::default()), Ok(()));
    let lagging = "king knight".parse::<Game>().unwrap().with_attacks("10,00").unwrap();
    assert!(play(lagging).unwrap_err().to_string().contains("memory"));
}

#[test]
fn a_game_that_ran_out_of_memory_goes_on_exactly() {
    const CELLS: usize = 30_000;
    let mut random = SmallRng::seed_from_u64(25);
    for _ in 0..200 {
        let board = *["square", "hex", "diamond", "quadrant", "rows:700", "snake:90"].choose(&mut random).unwrap();
        let kind = board.parse::<Board>().unwrap();
        let game = random_game(&mut random, kind, 4, 3).with_options([("board", board)]).unwrap();
        let (mut placement, mut owners) = (Placement::new(&game), vec![0; CELLS]);
        let mut record = |span: &Span| {
            for army in 0..game.armies().len() {
                span.pieces(army).for_each(|label| owners[label as usize] += army as u8 + 1);
            }
            Ok(())
        };
        let enough = (0..)
            .step_by(100)
            .find(|&bytes| placement.play_within(CELLS as u64, &Budget::new(bytes), Some(&mut record)).is_ok());
        assert!(owners == reference_board(&game, CELLS), "{} in {enough:?} bytes", game.arguments());
    }
}
