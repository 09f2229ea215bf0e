//! What each kind of source has to do itself. Labels and armies count from 0.

use super::shares::{Grid, Measure, Shares};
use crate::error::{Error, Result};
use crate::stream::Span;
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::One;

/// Which cells a source has without playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// None: it plays the game to answer, so a far cell costs far more than a near one.
    Live,
    /// This many, from the first.
    Stored(u64),
    /// All of them, from a proof.
    Endless,
}

/// A kind of cell, by who holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Army(usize),
    AnyArmy,
    Nobody,
}

impl Holder {
    /// How many of some cells are of this kind, given each army's pieces on them.
    pub fn among(self, cells: &BigInt, pieces: &[BigInt]) -> BigInt {
        match self {
            Holder::Army(army) => pieces[army].clone(),
            Holder::AnyArmy => pieces.iter().sum(),
            Holder::Nobody => cells - pieces.iter().sum::<BigInt>(),
        }
    }
}

pub trait Backend: Send {
    fn extent(&self) -> Extent;

    /// The number of cells that it will answer for.
    fn limit(&self) -> BigInt;

    /// Changes how far it may play to answer, if it ever plays.
    fn set_limit(&mut self, cells: u64);

    /// Each army's pieces on the labels below `label`.
    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>>;

    /// Streams `len` cells. With each span comes the label, in the span's own terms, that stands for `from`.
    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()>;

    /// Measures each block. A stored board leaves out the cells that it lacks, and a live one is not asked for grain.
    fn shares(&mut self, grid: &Grid, measure: Measure) -> Result<Shares>;

    /// Streams the first `cells` cells to a sink that takes a span at once.
    fn stream(&mut self, cells: u64, sink: &mut dyn FnMut(&Span) -> Result<()>) -> Result<()> {
        let mut outcome = Ok(());
        self.scan(&BigInt::ZERO, cells, &mut |span, _| outcome = outcome.clone().and_then(|()| sink(span)))?;
        outcome
    }

    /// Gets ready to be asked for the shares of parts of a grid, whose blocks from `end` on will not be shown.
    fn prepare(&mut self, _grid: &Grid, _end: Option<&BigInt>) -> Result<()> {
        Ok(())
    }

    /// The label of the `n`-th cell of a kind, counting from 0.
    fn nth(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        let limit = self.limit();
        self.nth_below(&limit, holder, n)
    }

    /// Searches the ranks for that label, and looks no further than `limit`.
    fn nth_below(&mut self, limit: &BigInt, holder: Holder, n: &BigInt) -> Result<BigInt> {
        let mut is_passed_at = |label: &BigInt| Ok::<_, Error>(holder.among(label, &self.ranks(label)?) > *n);
        // No kind has more than n cells below label n. Small steps spare a game in play.
        let mut low = n.min(limit).clone();
        let mut high = loop {
            if low >= *limit {
                return Err(out_of_reach(limit));
            }
            let high = (&low + &low / 4u32 + 64u32).min(limit.clone());
            if is_passed_at(&high)? {
                break high;
            }
            low = high;
        };
        while &high - &low > BigInt::one() {
            let middle = (&low + &high) / 2;
            if is_passed_at(&middle)? { high = middle } else { low = middle }
        }
        Ok(low)
    }
}

/// Checks a label against a source's limit.
pub fn within(label: &BigInt, limit: u64) -> Result<u64> {
    u64::try_from(label).ok().filter(|&label| label <= limit).ok_or_else(|| out_of_reach(limit))
}

pub fn out_of_reach(limit: impl ToString) -> Error {
    Error::OutOfReach(format!("stopped at the limit of {} cells", grouped(limit)))
}
