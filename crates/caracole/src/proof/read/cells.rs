//! The cells that a proof describes.

use super::claim::Claim;
use super::shares;
use crate::bits;
use crate::board::{Board, Leg, MAX_LABEL};
use crate::budget::{Budget, Unit};
use crate::error::{Error, ErrorKind, Result};
use crate::measure::{Grid, Shares};
use crate::proof::legs;
use crate::source::{Holder, Stages};
use crate::stream::Span;
use num_bigint::BigInt;
use std::sync::Arc;

/// Cells to hand out at once.
const SPAN: u64 = 1 << 16;
/// Cells between reports of progress.
const STAGE: u64 = 1 << 22;

pub struct ProvedCells {
    pub claim: Arc<Claim>,
    pub armies: usize,
    pub budget: Budget,
}

impl Stages for ProvedCells {
    fn start(&self) -> u64 {
        legs::start(self.claim.start_ring(), 0)
    }

    fn ranks(&self, label: &BigInt) -> Vec<BigInt> {
        self.claim.ranks(label)
    }

    fn nth(&self, holder: Holder, n: &BigInt) -> Result<Option<BigInt>> {
        let early_cells = BigInt::from(legs::start(self.claim.endless().description.start_ring, 0));
        let early = holder.among(&early_cells, &self.claim.ranks(&early_cells));
        if *n < early {
            return Ok(None);
        }
        let no_more =
            || Error::new(ErrorKind::OutOfReach { limit: None }, "the proof shows that there are no more such cells");
        self.claim.endless().nth(holder, &(n - early)).map(Some).ok_or_else(no_more)
    }

    fn scan(&self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span) -> Result<()>) -> Result<()> {
        let near = u64::try_from(from).ok().filter(|&from| from.saturating_add(len) <= MAX_LABEL);
        let base = near.unwrap_or(0);
        let mut done = 0;
        let mut pieces = vec![Vec::new(); self.armies];
        let mut reported = done;
        while done < len {
            if done - reported >= STAGE {
                reported = done;
                self.budget.report(Unit::Cells, done, len)?;
            }
            let labels = base + done..base + len.min(done + SPAN);
            let leg = match near {
                Some(_) => Board::default().leg(labels.start).part(labels),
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
            sink(&Span::literal(leg, &pieces))?;
            done += leg.len;
        }
        Ok(())
    }

    fn complete(&self, grid: &Grid, stored: Shares) -> Shares {
        shares::add(&self.claim, self.armies, grid, stored)
    }
}
