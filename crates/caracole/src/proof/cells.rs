//! The source that reads a proof: stored cells before its first stage, and formulas from there on.

use super::claim::Claim;
use super::{legs, shares};
use crate::bits;
use crate::board::{Arena, Leg, MAX_LABEL};
use crate::budget::{Budget, Unit};
use crate::error::{Error, Result};
use crate::number::MAX_DIGITS;
use crate::source::{Backend, Extent, Grid, Holder, Measure, Shares};
use crate::stream::Span;
use crate::tiles::{Stored, Tree};
use num_bigint::BigInt;
use std::sync::{Arc, LazyLock};

/// Beyond the label of any cell whose coordinates can be typed.
static LIMIT: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(2 * MAX_DIGITS + 4));
/// Cells to hand out at once.
const SPAN: u64 = 1 << 16;
/// Cells between reports of progress.
const STAGE: u64 = 1 << 22;

pub struct Proved {
    claim: Arc<Claim>,
    core: Stored,
    /// The cells before the first stage.
    core_cells: u64,
    armies: usize,
    budget: Budget,
}

impl Proved {
    pub fn new(claim: Arc<Claim>, core: Tree) -> Proved {
        let core_cells = legs::start(claim.start_ring(), 0);
        let (armies, budget) = (core.game().armies().len(), core.budget().clone());
        Proved { claim, core: Stored::new(core), core_cells, armies, budget }
    }
}

impl Backend for Proved {
    fn extent(&self) -> Extent {
        Extent::Endless
    }

    fn limit(&self) -> BigInt {
        LIMIT.clone()
    }

    fn set_limit(&mut self, _cells: u64) {}

    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        if *label < self.core_cells.into() { self.core.ranks(label) } else { Ok(self.claim.ranks(label)) }
    }

    fn nth(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        let early_cells = BigInt::from(legs::start(self.claim.endless().description.start_ring, 0));
        let early = holder.among(&early_cells, &self.claim.ranks(&early_cells));
        if *n < early {
            return self.nth_below(&early_cells, holder, n);
        }
        let found = self.claim.endless().nth(holder, &(n - early));
        found.ok_or_else(|| Error::OutOfReach("the proof shows that there are no more such cells".into()))
    }

    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()> {
        // Spans keep their true labels and cells where those fit, and otherwise count from 0.
        let near = u64::try_from(from).ok().filter(|&from| from.saturating_add(len) <= MAX_LABEL);
        let base = near.unwrap_or(0);
        let mut done = near.map_or(0, |from| self.core_cells.saturating_sub(from).min(len));
        if done > 0 {
            self.core.scan(from, done, sink)?;
        }
        let mut pieces = vec![Vec::new(); self.armies];
        let mut reported = done;
        while done < len {
            if done - reported >= STAGE {
                reported = done;
                self.budget.report(Unit::Cells, done, len)?;
            }
            let labels = base + done..base + len.min(done + SPAN);
            let leg = match near {
                Some(_) => Arena::default().leg(labels.start).part(labels),
                None => Leg { start: labels.start, len: labels.end - labels.start, ..Leg::default() },
            };
            let mut bit = leg.place() as usize % 64;
            for plane in &mut pieces {
                plane.clear();
                plane.resize((bit + leg.len as usize).div_ceil(64), 0);
            }
            self.claim.letters(&(from + done), leg.len, |letter| {
                if letter > 0 {
                    bits::set(&mut pieces[usize::from(letter) - 1], bit);
                }
                bit += 1;
            });
            sink(&Span::literal(leg, &pieces), base);
            done += leg.len;
        }
        Ok(())
    }

    fn shares(&mut self, grid: &Grid, measure: Measure) -> Result<Shares> {
        Ok(shares::add(&self.claim, self.armies, grid, self.core.shares(grid, measure)?))
    }
}
