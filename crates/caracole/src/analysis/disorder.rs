//! How far a rim is from repeating on the small scale, and from looking like an earlier one on the large.

use crate::spelling::Repeat;
use rustc_hash::FxHashMap;

/// Long enough that a chaotic stretch does not recur by chance.
const STRETCH: usize = 64;

/// The stretches of a rim's first ring that have occurred in none of its later rings.
#[derive(Debug, Default)]
pub struct Novelty {
    /// How often the first ring has each.
    unseen: FxHashMap<u64, u64>,
    stretches: Option<u64>,
}

impl Novelty {
    pub fn add(&mut self, ring: &[Repeat]) {
        if self.stretches.is_none() {
            let letters = ring.iter().flat_map(|it| it.letters_from(it.cells.start).take(it.len() as usize));
            fingerprints(letters).step_by(STRETCH).for_each(|print| *self.unseen.entry(print).or_default() += 1);
            self.stretches = Some(self.unseen.values().sum());
        } else if !self.unseen.is_empty() {
            fingerprints(ring.iter().flat_map(shortened)).for_each(|print| _ = self.unseen.remove(&print));
        }
    }

    pub fn share(&self) -> f64 {
        self.unseen.values().sum::<u64>() as f64 / self.stretches.unwrap_or(1).max(1) as f64
    }
}

/// A repeat's letters, less as many whole words as leave it with the same stretches.
fn shortened<'a>(repeat: &'a Repeat) -> impl Iterator<Item = u8> + 'a {
    let (len, word) = (repeat.len() as usize, repeat.word.len());
    repeat.letters_from(repeat.cells.start).take(len - len.saturating_sub(STRETCH + word) / word * word)
}

/// A rolling hash of every stretch.
fn fingerprints(letters: impl Iterator<Item = u8>) -> impl Iterator<Item = u64> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let (mut recent, mut hash) = ([0u8; STRETCH], 0u64);
    let rolled = letters.enumerate().map(move |(index, new)| {
        let old = std::mem::replace(&mut recent[index % STRETCH], new);
        let oldest = u64::from(old).wrapping_mul(const { BASE.wrapping_pow(STRETCH as u32) });
        hash = hash.wrapping_mul(BASE).wrapping_add(new.into()).wrapping_sub(oldest);
        hash
    });
    rolled.skip(STRETCH - 1)
}

/// The share of the cells that would have to change hands to give each angle the same mix in two rims. Each has the
/// cells of each letter in each direction.
pub fn drift(outer: &[Vec<u64>], inner: &[Vec<u64>], radius: u64) -> f64 {
    let slices = [(1500, 360), (200, 90)].iter().find(|it| radius >= it.0).map_or(12, |it| it.1);
    let (outer, inner) = (mixes(outer, slices), mixes(inner, slices));
    // The shares of a slice add up to 1, or to 0 if it is off the board.
    let on_board = outer.iter().sum::<f64>().round();
    outer.iter().zip(inner).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0 / on_board
}

/// Each letter's share of each slice.
fn mixes(directions: &[Vec<u64>], slices: usize) -> Vec<f64> {
    let mix = |slice: &[Vec<u64>]| -> Vec<f64> {
        let cells = slice.iter().flatten().sum::<u64>().max(1) as f64;
        (0..slice[0].len()).map(|letter| slice.iter().map(|it| it[letter]).sum::<u64>() as f64 / cells).collect()
    };
    directions.chunks(directions.len() / slices).flat_map(mix).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spelling::letters_of;
    use std::collections::BTreeSet;

    #[test]
    fn a_fingerprint_depends_on_its_stretch_alone() {
        let letters: Vec<u8> = (0..300u32).map(|at| (at * at % 101 % 3) as u8).collect();
        let alone = letters.windows(STRETCH).flat_map(|stretch| fingerprints(stretch.iter().copied()));
        assert!(fingerprints(letters.iter().copied()).eq(alone));
    }

    #[test]
    fn shortening_loses_no_stretch() {
        let ring =
            [Repeat::new(0..1000, &[1, 0, 2]), Repeat::new(1000..1003, &[2, 2, 1]), Repeat::new(1003..1500, &[2])];
        let all: BTreeSet<u64> = fingerprints(letters_of(&ring).into_iter()).collect();
        assert_eq!(fingerprints(ring.iter().flat_map(shortened)).collect::<BTreeSet<_>>(), all);
    }
}
