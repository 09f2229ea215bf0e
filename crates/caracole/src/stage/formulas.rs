//! Ranks and letters at any distance into one stage, worked out from its description.

use super::description::{Description, Run};
use super::holder::Holder;
use crate::spelling::Speller;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;
use std::sync::Arc;

/// A number that is `fixed + per_period * k` in period k.
#[derive(Clone, Copy, Debug, Default)]
struct Linear {
    fixed: i64,
    per_period: i64,
}

impl Linear {
    fn at(self, k: &BigInt) -> BigInt {
        k * self.per_period + self.fixed
    }

    /// Its sum over the periods before k.
    fn sum_before(self, k: &BigInt) -> BigInt {
        k * (k - 1u32) / 2u32 * self.per_period + k * self.fixed
    }

    /// The last k for which that sum is at most `most`. `None` if the sum never grows.
    fn last_period_within(self, most: &BigInt) -> Option<BigInt> {
        if self.per_period == 0 {
            return (self.fixed > 0).then(|| most / self.fixed);
        }
        let linear = BigInt::from(2 * self.fixed - self.per_period);
        let discriminant: BigInt = &linear * &linear + most * 8 * self.per_period;
        Some((discriminant.sqrt() - linear) / (2 * self.per_period))
    }

    fn plus(self, other: Linear) -> Linear {
        Linear { fixed: self.fixed + other.fixed, per_period: self.per_period + other.per_period }
    }
}

/// Where a label lies in the description.
struct Position {
    leg: usize,
    k: BigInt,
    /// Cells from the start of the leg.
    along: BigInt,
}

#[derive(Debug)]
pub struct Formulas {
    pub description: Arc<Description>,
    /// Each army's pieces before the start ring.
    core_ranks: Vec<u128>,
    /// For each leg of a period and for its end, how often each letter has come in the period so far.
    totals: Vec<Vec<Linear>>,
}

fn repeats(run: &Run, k: &BigInt) -> BigInt {
    k * run.b + run.a
}

fn is_held_by(holder: Holder, letter: usize) -> bool {
    match holder {
        Holder::Army(army) => letter == army + 1,
        Holder::AnyArmy => letter > 0,
        Holder::Nobody => letter == 0,
    }
}

impl Formulas {
    pub fn new(description: Description, core_ranks: &[u128]) -> Formulas {
        let mut so_far = vec![Linear::default(); core_ranks.len() + 1];
        let mut totals = vec![so_far.clone()];
        for leg in &description.legs {
            for run in leg {
                for &letter in run.word.iter() {
                    let total = &mut so_far[usize::from(letter)];
                    *total = total.plus(Linear { fixed: run.a, per_period: run.b });
                }
            }
            totals.push(so_far.clone());
        }
        Formulas { description: description.into(), core_ranks: core_ranks.to_vec(), totals }
    }

    fn per_period(&self) -> &[Linear] {
        &self.totals[self.description.legs.len()]
    }

    /// Each army's pieces before the next stage, if there is one.
    pub fn ranks_at_end(&self) -> Option<Vec<u128>> {
        debug_assert_eq!(self.description.extra_rings, 0);
        let periods = self.description.periods?.into();
        let ranks =
            self.core_ranks.iter().zip(&self.per_period()[1..]).map(|(core, it)| it.sum_before(&periods) + core);
        Some(ranks.map(|rank| rank.try_into().expect("no stage ends so far out")).collect())
    }

    fn locate(&self, label: &BigInt) -> Position {
        let ring: BigInt = ((label * 4u32 + 1u32).sqrt() - 1u32) / 4u32;
        let mut along = label - ring_start(&ring);
        let mut side: usize = 0;
        while along > 2u32 * &ring + side / 2 {
            along -= 2u32 * &ring + side / 2 + 1u32;
            side += 1;
        }
        let (k, within) = (ring - self.description.start_ring).div_mod_floor(&self.description.period.into());
        debug_assert!(side < 4);
        Position { leg: 4 * small(within) + side, k, along }
    }

    /// Each army's pieces below a label.
    pub fn ranks(&self, label: &BigInt) -> Vec<BigInt> {
        let Position { leg, k, mut along } = self.locate(label);
        let before_leg = |(army, &core): (usize, &u128)| {
            self.per_period()[army + 1].sum_before(&k) + self.totals[leg][army + 1].at(&k) + core
        };
        let mut ranks: Vec<BigInt> = self.core_ranks.iter().enumerate().map(before_leg).collect();
        for run in &self.description.legs[leg] {
            let cells = repeats(run, &k) * run.len();
            let (words, rest) = (&cells).min(&along).div_rem(&run.len().into());
            let rest = small(rest);
            for (army, rank) in ranks.iter_mut().enumerate() {
                *rank += &words * run.count(army + 1, run.word.len()) + run.count(army + 1, rest);
            }
            if along <= cells {
                break;
            }
            along -= cells;
        }
        ranks
    }

    /// The label of the `n`-th cell of a kind from the start ring on, counting from 0, if there is one. The stage
    /// must be the endless one.
    pub fn nth(&self, holder: Holder, n: &BigInt) -> Option<BigInt> {
        debug_assert!(self.description.periods.is_none());
        let held = |totals: &[Linear]| {
            let letters = totals.iter().enumerate().filter(|&(letter, _)| is_held_by(holder, letter));
            letters.fold(Linear::default(), |sum, (_, &total)| sum.plus(total))
        };
        let k = held(self.per_period()).last_period_within(n)?;
        let mut left = n - held(self.per_period()).sum_before(&k);
        let leg = self.totals.partition_point(|totals| held(totals).at(&k) <= left) - 1;
        left -= held(&self.totals[leg]).at(&k);

        let cells_before_leg = self.totals[leg].iter().fold(Linear::default(), |sum, &total| sum.plus(total));
        let first_ring = &k * self.description.period + self.description.start_ring;
        let mut label = ring_start(&first_ring) + cells_before_leg.at(&k);
        for run in &self.description.legs[leg] {
            let places: Vec<usize> =
                (0..run.word.len()).filter(|&at| is_held_by(holder, run.word[at].into())).collect();
            let in_run = repeats(run, &k) * places.len();
            if left < in_run {
                let (words, rest) = left.div_rem(&places.len().into());
                return Some(label + words * run.len() + places[small(rest)]);
            }
            left -= in_run;
            label += repeats(run, &k) * run.len();
        }
        unreachable!("the totals say that it is on this leg")
    }

    /// Spells `len` cells.
    pub fn spell(&self, from: &BigInt, mut len: u64, speller: &mut Speller) {
        let Position { mut leg, mut k, along: mut skip } = self.locate(from);
        loop {
            for run in &self.description.legs[leg] {
                let cells = repeats(run, &k) * run.len();
                if skip >= cells {
                    skip -= cells;
                    continue;
                }
                let taken = u64::try_from(cells - &skip).map_or(len, |left| left.min(len));
                let phase = small(&skip % run.len());
                skip.set_zero();
                speller.add_word(&run.word, phase, taken as i64);
                len -= taken;
                if len == 0 {
                    return;
                }
            }
            leg = (leg + 1) % self.description.legs.len();
            k += u32::from(leg == 0);
        }
    }
}

/// The first label of a ring.
fn ring_start(ring: &BigInt) -> BigInt {
    2u32 * ring * (2u32 * ring + 1u32)
}

fn small(remainder: BigInt) -> usize {
    remainder.try_into().expect("a remainder is less than a period or a word")
}
