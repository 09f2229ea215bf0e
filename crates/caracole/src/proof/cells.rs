//! Cells and ranks at any distance, read off a certificate.

use super::Proof;
use super::legs::{self, Run};
use crate::bits::Window;
use crate::board::{Leg, MAX_LABEL};
use crate::source::{Grid, Shares, Source};
use crate::{Board, Game, Result, Span};
use num_bigint::BigInt;
use num_integer::Integer;
use std::sync::LazyLock;

/// Beyond the label of any cell whose coordinates can be typed.
static LIMIT: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(2 * crate::number::MAX_DIGITS + 4));
/// Cells to hand out at once.
const SPAN: u64 = 1 << 16;

impl Proof {
    /// A label's leg in the certificate, its period, and its distance along the leg.
    fn locate(&self, label: &BigInt) -> (usize, BigInt, BigInt) {
        let ring: BigInt = ((label * 4u32 + 1u32).sqrt() - 1u32) / 4u32;
        let (mut along, mut side): (BigInt, usize) = (label - 2u32 * &ring * (2u32 * &ring + 1u32), 0);
        while along > 2u32 * &ring + side / 2 {
            along -= 2u32 * &ring + side / 2 + 1u32;
            side += 1;
        }
        let (k, within) = (ring - self.description.start_ring).div_mod_floor(&self.description.period.into());
        (4 * usize::try_from(within).unwrap_or(0) + side, k, along)
    }

    fn far_ranks(&self, label: &BigInt) -> Vec<BigInt> {
        let (leg, k, mut along) = self.locate(label);
        let (whole, earlier) = (&self.totals[self.totals.len() - 1], &self.totals[leg]);
        let pairs: BigInt = &k * (&k - 1u32) / 2u32;
        let rank = |(army, &core): (usize, &u64)| {
            &pairs * whole[army].1 + &k * (whole[army].0 + earlier[army].1) + earlier[army].0 + core
        };
        let mut ranks: Vec<BigInt> = self.certificate.ranks.iter().enumerate().map(rank).collect();
        for run in &self.description.legs[leg] {
            let cells: BigInt = (&k * run.b + run.a) * run.len();
            let (words, rest) = (&cells).min(&along).div_rem(&run.len().into());
            for (army, rank) in ranks.iter_mut().enumerate() {
                *rank +=
                    &words * run.count(army + 1, run.word.len()) + run.count(army + 1, (&rest).try_into().unwrap_or(0));
            }
            if along <= cells {
                break;
            }
            along -= cells;
        }
        ranks
    }

    /// Hands `each` the letters of `len` cells.
    fn far_letters(&self, from: &BigInt, mut len: u64, mut each: impl FnMut(u8)) {
        let (mut leg, mut k, mut skip) = self.locate(from);
        loop {
            for run in &self.description.legs[leg] {
                let cells: BigInt = (&k * run.b + run.a) * run.len();
                if skip >= cells {
                    skip -= cells;
                    continue;
                }
                let taken = u64::try_from(cells - &skip).map_or(len, |left| left.min(len));
                let phase = usize::try_from(std::mem::take(&mut skip) % run.len()).unwrap_or(0);
                run.word.iter().cycle().skip(phase).take(taken as usize).for_each(|&letter| each(letter));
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

/// For each leg of period k and for its end, each army's pieces in the period so far, as (c,s) for c + s*k.
pub fn totals(legs: &[Vec<Run>], armies: usize) -> Vec<Vec<(i64, i64)>> {
    let mut totals = vec![vec![(0, 0); armies]];
    for leg in legs {
        let mut sums = totals[totals.len() - 1].clone();
        for (army, sum) in sums.iter_mut().enumerate() {
            for run in leg {
                let count = run.count(army + 1, run.word.len());
                *sum = (sum.0 + run.a * count, sum.1 + run.b * count);
            }
        }
        totals.push(sums);
    }
    totals
}

impl Source for Proof {
    fn game(&self) -> &Game {
        &self.game
    }

    fn limit(&self) -> BigInt {
        LIMIT.clone()
    }

    fn is_endless(&self) -> bool {
        true
    }

    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        if *label < self.core.header().cells.into() { self.core.ranks(label) } else { Ok(self.far_ranks(label)) }
    }

    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()> {
        // Spans keep their true labels and cells where those fit.
        let near = u64::try_from(from).ok().filter(|&from| from.saturating_add(len) <= MAX_LABEL);
        let (base, mut done) = (near.unwrap_or(0), 0);
        if near.is_some() {
            done = legs::start(self.description.start_ring, 0).saturating_sub(base).min(len);
            self.core.stream(base..base + done, &mut |span| sink(span, base))?;
        }
        let mut pieces = vec![Window::default(); self.game.armies().len()];
        while done < len {
            let labels = base + done..base + len.min(done + SPAN);
            let leg = match near {
                Some(_) => Board::Square.leg(labels.start).part(labels),
                None => Leg { start: labels.start, len: labels.end - labels.start, ..Leg::default() },
            };
            for window in &mut pieces {
                window.restart_at(leg.start);
                window.cover(leg.end());
            }
            let mut label = leg.start;
            self.far_letters(&(from + done), leg.len, |letter| {
                if letter > 0 {
                    pieces[usize::from(letter) - 1].set(label);
                }
                label += 1;
            });
            sink(&Span { leg, pieces: &pieces }, base);
            done += leg.len;
        }
        Ok(())
    }

    fn shares(&mut self, grid: &Grid) -> Result<Shares> {
        Ok(super::shares::add(&self.description, grid, self.core.shares(grid)?))
    }
}
