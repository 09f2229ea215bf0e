//! The fast engines against the reference, on seeded random games.

use super::general::general_engine;
use super::player::Player;
use super::{Placement, reference_board};
use crate::board::Board;
use crate::budget::Budget;
use crate::cpu::Cpu;
use crate::rules::random::{random_game, random_riders, with_random_attacks};
use crate::rules::{Game, Rotation};
use crate::stream::Span;
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

/// The game as it is usually played, and on each engine that can have it, with their names.
pub fn each_engine(game: &Game, random: &mut SmallRng) -> Vec<(Placement, String)> {
    let rules = game.rules();
    let cpu = *Cpu::available().choose(random).unwrap();
    let general = Placement::played_by(Player::Engine(general_engine(rules, cpu)), rules);
    let mut all = vec![(general, format!("the general engine, {}", cpu.name()))];
    if Rotation::of(rules).is_some_and(|rotation| rotation.rim_decides_the_rest()) {
        all.push((Placement::on(rules, cpu).without_stand_in(), format!("the leapers' engine, {}", cpu.name())));
        all.push((Placement::new(game), "either engine".into()));
    }
    all
}

fn check(random: &mut SmallRng, game: &Game, most_cells: usize) {
    let cells = random.random_range(0..most_cells);
    let expected = reference_board(game, cells);
    for (mut placement, engine) in each_engine(game, random) {
        let mut owners = vec![0; cells];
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
            assert_eq!(wrong, None, "{} on {}", game.arguments(), engine);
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

/// Far enough for the stretches and the batches of the boards whose labels are scattered round each ring.
#[test]
fn round_and_arms() {
    for name in ["round", "arms:2", "arms:4"] {
        check_many(12, 25, 1_000_000, |random| random_game(random, name.parse().unwrap(), 4, 3));
        check_many(13, 4, 300_000, |random| random_game(random, name.parse().unwrap(), 20, 6));
    }
}

#[test]
fn strips_of_every_width() {
    for width in (1..=40).chain([63, 64, 65, 255, 256, 257, 600, 3000]) {
        check_many(width, 6, 30_000, |random| {
            let strip = if random.random() { Board::rows(width) } else { Board::snake(width) };
            let reach = *[2, 4, 12].choose(random).unwrap();
            random_game(random, Board::Square, 6, reach).with_board(strip.unwrap()).unwrap()
        });
    }
}

#[test]
fn riders() {
    for board in Board::all() {
        check_many(8, 40, 500, |random| random_riders(random, board));
    }
}

/// Far enough for batches, and for the pages between the armies to be packed.
#[test]
fn dense_riders() {
    let mut random = SmallRng::seed_from_u64(11);
    for board in Board::all().filter(|board| !board.has_doubling_rings()) {
        for pieces in ["rook knight", "bishop bishop", "queen knight", "rook+knight zebra king", "bishop camel"] {
            check(&mut random, &pieces.parse::<Game>().unwrap().with_board(board).unwrap(), 60_000);
        }
    }
    for width in [2, 9, 150] {
        let game = "bishop knight zebra".parse::<Game>().unwrap();
        check(&mut random, &game.with_board(Board::snake(width).unwrap()).unwrap(), 5000);
    }
}

#[test]
fn the_engines_take_over_from_each_other_with_the_size_that_is_asked() {
    let game = "knight zebra camel giraffe antelope"
        .parse::<Game>()
        .unwrap()
        .with_options([("turns", "1,2,2,3,4,5")])
        .unwrap();
    let budget = Budget::default();
    let mut alone = Placement::new(&game).without_stand_in();
    let mut either = Placement::new(&game);
    for (cells, is_general) in [(20_000, true), (30_000_000, false)] {
        let hashes = [&mut alone, &mut either].map(|placement| {
            let mut hash = 0u64;
            let mut add = |span: &Span| {
                for army in 0..game.armies().len() {
                    span.pieces(army).for_each(|label| hash = hash.wrapping_add(label.wrapping_pow(3) << army));
                }
                Ok(())
            };
            placement.play_within(cells as u64, &budget, Some(&mut add)).unwrap();
            hash
        });
        assert_eq!((hashes[0], alone.counts()), (hashes[1], either.counts()));
        assert_eq!(either.standing_in().is_some(), is_general, "{cells}");
    }
}

#[test]
fn a_rider_that_keeps_out_only_itself_waits_for_the_others() {
    for board in Board::all() {
        let game = "queen knight".parse::<Game>().unwrap().with_attacks("10,00").unwrap().with_board(board).unwrap();
        check(&mut SmallRng::seed_from_u64(10), &game, 700);
        let chain = "queen wazir knight".parse::<Game>().unwrap().with_attacks("110,001,000").unwrap();
        check(&mut SmallRng::seed_from_u64(10), &chain.with_board(board).unwrap(), 700);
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
