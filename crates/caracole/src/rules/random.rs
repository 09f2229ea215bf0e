//! Seeded random games, for property tests.

use super::game::Game;
use super::options::{ON, list};
use crate::board::Board;
use rand::{
    Rng,
    rngs::SmallRng,
    seq::{IndexedRandom, SliceRandom},
};

pub fn random_piece(random: &mut SmallRng, board: Board, reach: i64) -> String {
    let part = |random: &mut SmallRng| loop {
        let (x, y) = (random.random_range(-reach..=reach), random.random_range(-reach..=reach));
        // Leaps along a leg are the hard case, so make them common.
        let y = if random.random_bool(0.15) { 0 } else { y };
        match random.random_range(0..4) {
            _ if (x, y) == (0, 0) => {}
            0 => return format!("@{x},{y}"),
            _ if board.is_hex() && (reach > 30 || random.random_bool(0.5)) => {
                return ["knight", "king"].choose(random).unwrap().to_string();
            }
            _ => return format!("{x},{y}"),
        }
    };
    let parts = *[1, 1, 1, 2, 3].choose(random).unwrap();
    (0..parts).map(|_| part(random)).collect::<Vec<_>>().join("+")
}

/// Any kind of board, and the value of `--within` for it, which is often blank.
pub fn random_board(random: &mut SmallRng) -> (Board, String) {
    let boards = "square square square hex diamond quadrant antidiagonal half-plane hilbert rows:1 rows:7 snake:4 snake:21 \
        inward:2 inward:13 square square round hex-corner triangle quadrant-oneway antidiagonal-snake pyramid arms:2 arms:4";
    let board: Board = boards.split(' ').collect::<Vec<_>>().choose(random).unwrap().parse().unwrap();
    let last_ring = random.random_range(0..if board.has_doubling_rings() { 5 } else { 14 });
    let is_bounded = board.cells().is_none() && random.random_bool(0.3);
    (board, if is_bounded { last_ring.to_string() } else { String::new() })
}

/// A value for `--without`.
pub fn random_without(random: &mut SmallRng) -> String {
    let primes = if random.random_bool(0.4) { "prime," } else { "" };
    primes.to_string() + &list((0..random.random_range(0..8)).map(|_| 1 + random.random_range(0..40u64).pow(2) / 2))
}

pub fn with_random_attacks(random: &mut SmallRng, board: Board, pieces: Vec<String>) -> Game {
    let density = random.random_range(0.2..0.9);
    let mut row = || (0..pieces.len()).map(|_| if random.random_bool(density) { '1' } else { '0' }).collect();
    let matrix = (0..pieces.len()).map(|_| row()).collect::<Vec<String>>().join(",");
    let rule = *["others", "previous", "next", "all", &matrix, &matrix].choose(random).unwrap();
    Game::new(board, pieces.iter().map(|piece| piece.parse().unwrap())).unwrap().with_attacks(rule).unwrap()
}

pub fn random_game(random: &mut SmallRng, board: Board, most_armies: usize, reach: i64) -> Game {
    let armies = random.random_range(1..=most_armies);
    let mut pieces: Vec<String> = (0..armies).map(|_| random_piece(random, board, reach)).collect();
    if random.random_bool(0.2) {
        pieces = vec![pieces[0].clone(); armies];
    }
    with_random_attacks(random, board, pieces)
}

pub fn random_riders(random: &mut SmallRng, board: Board) -> Game {
    let riders = ["rook", "bishop", "queen", "nightrider", "rook+knight", "bishop+@2,0"];
    let mut pieces: Vec<String> = (0..random.random_range(0..3)).map(|_| random_piece(random, board, 3)).collect();
    for _ in 0..random.random_range(1..=2) {
        pieces.insert(random.random_range(0..=pieces.len()), riders.choose(random).unwrap().to_string());
    }
    with_random_attacks(random, board, pieces)
}

/// A game with any mixture of rules that has a meaning.
pub fn random_variant(random: &mut SmallRng) -> Game {
    loop {
        let ((board, within), armies) = (random_board(random), random.random_range(1..=4));
        let has_riders = random.random_bool(0.3);
        let kind = |random: &mut SmallRng| match has_riders && random.random_bool(0.5) {
            true => [
                "rook",
                "bishop",
                "queen",
                "nightrider",
                "DD",
                "alfilrider+@1,0",
                "@1,0-rider",
                "@-1,-1-rider+@0,2-rider",
                "rook+@-2,1-rider",
                "blank",
            ]
            .choose(random)
            .unwrap()
            .to_string(),
            false => random_piece(random, board, 3),
        };
        let sequence = |random: &mut SmallRng| {
            let kinds = *[1, 1, 1, 2, 3].choose(random).unwrap();
            (0..kinds).map(|_| kind(random)).collect::<Vec<_>>().join("/")
        };
        let pieces = (0..armies).map(|_| sequence(random)).collect();
        let mut turns: Vec<usize> = (1..=armies).collect();
        turns.extend((0..random.random_range(0..4)).map(|_| random.random_range(1..=armies)));
        turns.shuffle(random);
        let opening = list((0..random.random_range(1..6)).map(|_| random.random_range(0..60)));
        let spiral = |_| {
            ["east", "north", "west", "south", "east-cw", "north-cw", "west-cw", "south-cw"].choose(random).unwrap()
        };
        let (spirals, moves) = (list((0..armies).map(spiral)), random.random_range(1..150).to_string());
        let without = random_without(random);
        let mut options = vec![("board", board.to_string()), ("within", within)];
        for (chance, more) in [
            (0.4, vec![("turns", list(turns))]),
            (0.2, vec![("opening", opening)]),
            (0.25, vec![("without", without)]),
            (0.4, vec![("spirals", spirals)]),
            (if has_riders { 0.6 } else { 0.03 }, vec![("blocking", ON.into()), ("moves", moves)]),
            (0.15, vec![("shared-cursor", ON.into())]),
        ] {
            if random.random_bool(chance) {
                options.extend(more);
            }
        }
        if let Ok(game) = with_random_attacks(random, Board::Square, pieces).with_options(options) {
            return game;
        }
    }
}
