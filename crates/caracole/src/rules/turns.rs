//! Whose turn it is, while no army passes. Every sum that turns pieces into moves, or moves into pieces, is here.
//!
//! Moves count from 1. A piece's *rank* is the number of pieces that its army placed before it.

use num_integer::Integer;
use num_traits::ToPrimitive;
use std::sync::Arc;

/// A number of moves or pieces: `u64` in the engines, and `BigInt` where a proof may answer.
pub trait Count: Integer + Clone + From<u64> + ToPrimitive {}

impl<N: Integer + Clone + From<u64> + ToPrimitive> Count for N {}

/// The order of play: one *round* of turns, over and over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turns {
    round: Arc<[usize]>,
    /// For each army, its places in the round.
    places: Arc<[Vec<usize>]>,
}

/// One move, as the army that makes it sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn<N> {
    pub army: usize,
    pub rank: N,
}

/// The shortest start of a list that gives all of it when repeated.
pub fn shortest_period<T: PartialEq>(items: &[T]) -> &[T] {
    let repeats = |&len: &usize| items.chunks(len).all(|chunk| chunk == &items[..len]);
    &items[..(1..items.len()).find(repeats).unwrap_or(items.len())]
}

/// The whole periods in a count, and what is left.
#[inline]
pub fn divided<N: Count>(count: &N, period: usize) -> (N, usize) {
    // Most armies have one turn in a round, and a division would be most of the time that a term takes.
    if period == 1 {
        return (count.clone(), 0);
    }
    let (whole, rest) = count.div_mod_floor(&N::from(period as u64));
    (whole, rest.to_usize().expect("a remainder is less than its period"))
}

impl Turns {
    /// Each army moves once in a round, starting with army 0.
    pub fn rotation(armies: usize) -> Turns {
        Turns::new(&(0..armies).collect::<Vec<_>>(), armies)
    }

    /// Every army is in the round.
    pub fn new(round: &[usize], armies: usize) -> Turns {
        let round = shortest_period(round);
        let places_of = |army| (0..round.len()).filter(|&place| round[place] == army).collect();
        Turns { round: round.into(), places: (0..armies).map(places_of).collect() }
    }

    pub fn round(&self) -> &[usize] {
        &self.round
    }

    pub fn is_rotation(&self) -> bool {
        self.round.iter().copied().eq(0..self.places.len())
    }

    /// The army that makes each move, once `moves` moves are made.
    pub fn movers_after<N: Count>(&self, moves: &N) -> impl Iterator<Item = usize> + use<'_, N> {
        self.round.iter().copied().cycle().skip(divided(moves, self.round.len()).1)
    }

    /// The move on which an army places its piece of this rank.
    #[inline]
    pub fn move_of<N: Count>(&self, army: usize, rank: N) -> N {
        let (rounds, index) = divided(&rank, self.places[army].len());
        rounds * N::from(self.round.len() as u64) + N::from(self.places[army][index] as u64 + 1)
    }

    /// The turn that comes once `moves` moves are made.
    pub fn after<N: Count>(&self, moves: &N) -> Turn<N> {
        let army = self.round[divided(moves, self.round.len()).1];
        Turn { army, rank: self.pieces_after(moves).swap_remove(army) }
    }

    /// Each army's pieces once `moves` moves are made.
    pub fn pieces_after<N: Count>(&self, moves: &N) -> Vec<N> {
        let (rounds, next) = divided(moves, self.round.len());
        let pieces = |places: &Vec<usize>| {
            let in_this_round = places.partition_point(|&place| place < next);
            rounds.clone() * N::from(places.len() as u64) + N::from(in_this_round as u64)
        };
        self.places.iter().map(pieces).collect()
    }

    /// The most moves that can be made with these numbers of pieces, one for each army.
    pub fn moves_with<N: Count>(&self, pieces: &[N]) -> N {
        let lacking = pieces.iter().enumerate().map(|(army, count)| self.move_of(army, count.clone()));
        lacking.min().expect("a game has an army") - N::one()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sum_agrees_with_counting_the_moves() {
        let rotations = [1, 2, 3, 32].map(Turns::rotation);
        for turns in rotations.into_iter().chain([Turns::new(&[0, 1, 1], 2), Turns::new(&[2, 0, 2, 2, 1, 0], 3)]) {
            let mut pieces = vec![0u64; turns.places.len()];
            for (moves, army) in (0..100).zip(turns.movers_after(&0u64)) {
                assert_eq!(turns.after(&moves), Turn { army, rank: pieces[army] });
                assert_eq!(turns.move_of(army, pieces[army]), moves + 1);
                assert_eq!(turns.pieces_after(&moves), pieces);
                assert_eq!(turns.moves_with(&pieces), moves);
                assert_eq!(turns.movers_after(&moves).next(), Some(army));
                pieces[army] += 1;
            }
        }
        assert_eq!(Turns::rotation(3).moves_with(&[9u64, 2, 9]), 7);
        assert_eq!(Turns::new(&[0, 1, 0, 1], 2), Turns::rotation(2));
    }
}
