//! Seeded random games, for property tests.

use super::game::Game;
use crate::board::Board;
use rand::{Rng, rngs::SmallRng, seq::IndexedRandom};

pub fn random_piece(random: &mut SmallRng, board: Board, reach: i64) -> String {
    let part = |random: &mut SmallRng| loop {
        let (x, y) = (random.random_range(-reach..=reach), random.random_range(-reach..=reach));
        // Leaps along a leg are the hard case, so make them common.
        let y = if random.random_bool(0.15) { 0 } else { y };
        match random.random_range(0..4) {
            _ if (x, y) == (0, 0) => {}
            0 => return format!("@{x},{y}"),
            _ if board == Board::Hex => return ["knight", "king"].choose(random).unwrap().to_string(),
            _ => return format!("{x},{y}"),
        }
    };
    let parts = *[1, 1, 1, 2, 3].choose(random).unwrap();
    (0..parts).map(|_| part(random)).collect::<Vec<_>>().join("+")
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
