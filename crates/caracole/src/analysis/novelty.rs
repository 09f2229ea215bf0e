//! The disorder of a board that has no directions, and so no sectors: how much of its rim never comes again.

use crate::spelling::Repeat;
use rustc_hash::FxHashMap;

/// Long enough that a chaotic stretch does not recur by chance.
const STRETCH: usize = 64;
/// Chaos on a strip has wide solid patches, so there a stretch is a quarter of a ring, up to this.
const STRIP_STRETCH: usize = 2048;

/// The stretches of a rim's first ring that have occurred in none of its later rings.
#[derive(Debug)]
pub struct Novelty {
    stretch: usize,
    /// How often the first ring has each.
    unseen: FxHashMap<u64, u64>,
    stretches: Option<u64>,
}

impl Novelty {
    pub fn new(is_strip: bool, cells_of_ring: i64) -> Novelty {
        let stretch = if is_strip { (cells_of_ring as usize / 4).clamp(STRETCH, STRIP_STRETCH) } else { STRETCH };
        Novelty { stretch, unseen: FxHashMap::default(), stretches: None }
    }

    pub fn add(&mut self, ring: &[Repeat]) {
        let stretch = self.stretch;
        if self.stretches.is_none() {
            let letters = ring.iter().flat_map(|it| it.letters_from(it.cells.start).take(it.len() as usize));
            fingerprints(letters, stretch)
                .step_by(STRETCH)
                .for_each(|print| *self.unseen.entry(print).or_default() += 1);
            self.stretches = Some(self.unseen.values().sum());
        } else if !self.unseen.is_empty() {
            let letters = ring.iter().flat_map(|repeat| shortened(repeat, stretch));
            fingerprints(letters, stretch).for_each(|print| _ = self.unseen.remove(&print));
        }
    }

    pub fn share(&self) -> f64 {
        self.unseen.values().sum::<u64>() as f64 / self.stretches.unwrap_or(1).max(1) as f64
    }
}

/// A repeat's letters, less as many whole words as leave it with the same stretches.
fn shortened<'a>(repeat: &'a Repeat, stretch: usize) -> impl Iterator<Item = u8> + 'a {
    let len = repeat.len() as usize;
    let word = repeat.word.len();
    repeat.letters_from(repeat.cells.start).take(len - len.saturating_sub(stretch + word) / word * word)
}

/// A rolling hash of every stretch.
fn fingerprints(letters: impl Iterator<Item = u8>, stretch: usize) -> impl Iterator<Item = u64> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let (mut recent, mut hash) = (vec![0u8; stretch], 0u64);
    let oldest_weight = BASE.wrapping_pow(stretch as u32);
    let rolled = letters.enumerate().map(move |(index, new)| {
        let old = std::mem::replace(&mut recent[index % stretch], new);
        let oldest = u64::from(old).wrapping_mul(oldest_weight);
        hash = hash.wrapping_mul(BASE).wrapping_add(new.into()).wrapping_sub(oldest);
        hash
    });
    rolled.skip(stretch - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spelling::letters_of;
    use std::collections::BTreeSet;

    #[test]
    fn a_fingerprint_depends_on_its_stretch_alone() {
        let letters: Vec<u8> = (0..300u32).map(|at| (at * at % 101 % 3) as u8).collect();
        let alone = letters.windows(STRETCH).flat_map(|stretch| fingerprints(stretch.iter().copied(), STRETCH));
        assert!(fingerprints(letters.iter().copied(), STRETCH).eq(alone));
    }

    #[test]
    fn shortening_loses_no_stretch() {
        let ring =
            [Repeat::new(0..1000, &[1, 0, 2]), Repeat::new(1000..1003, &[2, 2, 1]), Repeat::new(1003..1500, &[2])];
        let all: BTreeSet<u64> = fingerprints(letters_of(&ring).into_iter(), STRETCH).collect();
        assert_eq!(
            fingerprints(ring.iter().flat_map(|it| shortened(it, STRETCH)), STRETCH).collect::<BTreeSet<_>>(),
            all
        );
    }
}
