//! A random part of a family of games, which is the same on every machine and in every release.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const ROUNDS: u8 = 6;

/// The first games of a shuffled family. So a larger sample with the same seed begins with a smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RandomSample {
    pub games: u64,
    pub seed: u64,
}

impl RandomSample {
    /// The place in the family of a game of the sample. A Feistel network shuffles all numbers of some length, and is
    /// applied again until it gives one that is in the family. So no game comes twice, and no list is kept.
    pub fn place(self, index: u64, family: &BigInt) -> BigInt {
        let half_bits = family.bits().div_ceil(2);
        let mask = (BigInt::from(1) << half_bits) - 1;
        let mut place = BigInt::from(index) % family;
        loop {
            let (mut high, mut low) = (&place >> half_bits, &place & &mask);
            for round in 0..ROUNDS {
                (high, low) = (low.clone(), high ^ (self.noise(round, &low, half_bits) & &mask));
            }
            place = high << half_bits | low;
            if place < *family {
                return place;
            }
        }
    }

    fn noise(self, round: u8, input: &BigInt, bits: u64) -> BigInt {
        let block = |block: u64| Sha256::digest(format!("{} {round} {block} {input}", self.seed));
        BigInt::from_signed_bytes_le(&(0..bits.div_ceil(256)).flat_map(block).collect::<Vec<u8>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_sample_has_each_game_once_in_an_order_that_the_seed_decides() {
        let order = |games: u64, seed| -> Vec<BigInt> {
            (0..games).map(|it| RandomSample { games, seed }.place(it, &games.into())).collect()
        };
        for games in [1, 2, 9, 64, 100] {
            let mut places = order(games, 7);
            places.sort();
            assert!(places.into_iter().eq((0..games).map(BigInt::from)));
        }
        assert_ne!(order(100, 7), order(100, 8));
        let vast = BigInt::from(3).pow(700);
        assert!((0..20).all(|index| {
            (1090..=vast.bits()).contains(&RandomSample { games: 20, seed: 1 }.place(index, &vast).bits())
        }));
    }
}
