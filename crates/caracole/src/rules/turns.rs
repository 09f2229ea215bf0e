//! Whose turn it is. Every sum that turns pieces into moves, or moves into pieces, is here.
//!
//! Moves count from 1. A piece's *rank* is the number of pieces that its army placed before it.

use num_integer::Integer;
use num_traits::ToPrimitive;

/// A number of moves or pieces: `u64` in the engines, and `BigInt` where a proof may answer.
pub trait Count: Integer + Clone + From<u64> + ToPrimitive {}

impl<N: Integer + Clone + From<u64> + ToPrimitive> Count for N {}

/// The order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turns {
    /// Each army moves once in a round, starting with army 0.
    Rotation { armies: usize },
}

/// One move, as the army that makes it sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn<N> {
    pub army: usize,
    pub rank: N,
}

impl Turns {
    /// The army that makes each move, once `moves` moves are made.
    pub fn movers_after<N: Count>(self, moves: &N) -> impl Iterator<Item = usize> + use<N> {
        let Turns::Rotation { armies } = self;
        (0..armies).cycle().skip(self.after(moves).army)
    }

    /// The move on which an army places its piece of this rank.
    pub fn move_of<N: Count>(self, army: usize, rank: N) -> N {
        let Turns::Rotation { armies } = self;
        debug_assert!(army < armies);
        rank * N::from(armies as u64) + N::from(army as u64 + 1)
    }

    /// The turn that comes once `moves` moves are made.
    pub fn after<N: Count>(self, moves: &N) -> Turn<N> {
        let Turns::Rotation { armies } = self;
        let (rank, army) = moves.div_mod_floor(&N::from(armies as u64));
        Turn { army: army.to_usize().expect("a remainder is less than the number of armies"), rank }
    }

    /// Each army's pieces once `moves` moves are made.
    pub fn pieces_after<N: Count>(self, moves: &N) -> Vec<N> {
        let Turns::Rotation { armies } = self;
        let next = self.after(moves);
        (0..armies).map(|army| next.rank.clone() + N::from(u64::from(army < next.army))).collect()
    }

    /// The most moves that can be made with these numbers of pieces, one for each army.
    pub fn moves_with<N: Count>(self, pieces: &[N]) -> N {
        let lacking = pieces.iter().enumerate().map(|(army, count)| self.move_of(army, count.clone()));
        lacking.min().expect("a game has an army") - N::one()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sum_agrees_with_counting_the_moves() {
        for armies in [1, 2, 3, 32] {
            let turns = Turns::Rotation { armies };
            let mut pieces = vec![0u64; armies];
            for (moves, army) in (0..100).zip(turns.movers_after(&0u64)) {
                assert_eq!(turns.after(&moves), Turn { army, rank: pieces[army] });
                assert_eq!(turns.move_of(army, pieces[army]), moves + 1);
                assert_eq!(turns.pieces_after(&moves), pieces);
                assert_eq!(turns.moves_with(&pieces), moves);
                assert_eq!(turns.movers_after(&moves).next(), Some(army));
                pieces[army] += 1;
            }
        }
        assert_eq!(Turns::Rotation { armies: 3 }.moves_with(&[9u64, 2, 9]), 7);
    }
}
