//! The source that reads a stored board, and plays on past its end where an answer needs that.

use super::tree::Tree;
use crate::error::{Error, Result};
use crate::place::{MAX_CELLS, most_cells};
use crate::rules::MAX_REACH;
use crate::source::{Backend, Extent, Grid, Holder, Measure, Replay, Shares, Source, within};
use crate::stream::Span;
use num_bigint::BigInt;

/// Rings beyond the last cell that it will play to answer: enough for the attackers of any stored cell.
const SPARE_RINGS: u64 = 2 * MAX_REACH + 1;

pub struct Stored {
    tree: Tree,
    limit: u64,
    beyond: Option<Replay>,
}

impl Stored {
    pub fn new(tree: Tree) -> Stored {
        let (board, cells) = (tree.game().arena(), tree.header().cells);
        let for_leapers = board.cells_within(board.shell(cells) + SPARE_RINGS).filter(|_| !tree.game().has_riders());
        let limit = for_leapers.unwrap_or(64 * cells + (1 << 20)).min(most_cells(tree.game().rules()));
        Stored { tree, limit, beyond: None }
    }

    pub fn into_source(self) -> Source {
        let (game, budget) = (self.tree.game().clone(), self.tree.budget().clone());
        Source::over(&game, &budget, self)
    }

    fn cells(&self) -> u64 {
        self.tree.header().cells
    }

    fn beyond(&mut self) -> Result<&mut Replay> {
        let replay = match self.beyond.take() {
            Some(replay) => replay,
            None => {
                let start = self.tree.placement()?;
                Replay::starting_with(self.tree.game(), start, MAX_CELLS, self.tree.budget())?
            }
        };
        Ok(self.beyond.insert(replay))
    }
}

impl Backend for Stored {
    fn extent(&self) -> Extent {
        Extent::Stored(self.cells())
    }

    fn limit(&self) -> BigInt {
        self.limit.into()
    }

    fn set_limit(&mut self, cells: u64) {
        self.limit = self.limit.max(cells);
    }

    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        match within(label, self.limit)? {
            0 => Ok(vec![BigInt::ZERO; self.tree.game().armies().len()]),
            stored if stored <= self.cells() => Ok(self.tree.counts(stored)?.into_iter().map(BigInt::from).collect()),
            _ => self.beyond()?.ranks(label),
        }
    }

    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()> {
        let end = within(&(from + len), self.limit)?;
        let start = end - len;
        let stored_end = self.cells().clamp(start, end);
        self.tree.stream(start..stored_end, &mut |span| sink(span, start))?;
        if stored_end < end {
            self.beyond()?.scan(&stored_end.into(), end - stored_end, &mut |span, _| sink(span, start))?;
        }
        Ok(())
    }

    fn nth(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        // A search that overshot the stored cells would play on for nothing.
        match self.nth_below(&self.cells().into(), holder, n) {
            Err(Error::OutOfReach(_)) => self.nth_below(&self.limit.into(), holder, n),
            outcome => outcome,
        }
    }

    fn shares(&mut self, grid: &Grid, measure: Measure) -> Result<Shares> {
        self.tree.shares(grid, measure)
    }
}
