//! Finds who measures a grid: the source's own backend, or what a live source has kept of its game.

use super::backend::{Backend, Extent};
use super::reading::{Sketch, Source};
use super::shares::{Grid, Measure, Shares};
use crate::error::Result;
use crate::stream::Span;
use num_bigint::BigInt;

impl Source {
    /// How many cells a live source plays to show a grid's blocks before `end`, if it can play that many.
    pub(crate) fn cells_to_show(&self, grid: &Grid, end: Option<&BigInt>) -> Result<u64> {
        self.playable(&grid.cells_to_play(self.game().arena(), end).into())
    }

    /// Streams the first `cells` cells to a sink that takes a span at once.
    pub(crate) fn stream(&mut self, cells: u64, sink: &mut dyn FnMut(&Span) -> Result<()>) -> Result<()> {
        self.backend_for(&cells.into())?.stream(cells, sink)
    }

    pub(crate) fn keep_sketch(&mut self, sketch: Option<Sketch>) {
        self.sketch = sketch;
    }

    /// Whether its sketch has a grid, with at least this many cells played.
    pub(crate) fn has_sketched(&self, grid: &Grid, cells: u64) -> bool {
        let holds = |sketch: &Sketch| sketch.window.holds(&grid.window());
        self.sketch.as_ref().is_some_and(|it| it.cells >= cells && it.finest_level <= grid.level && holds(it))
    }

    /// Gets a live source ready to be asked for the shares of parts of a grid, and returns what will answer.
    pub(crate) fn prepare(&mut self, grid: &Grid, end: Option<&BigInt>) -> Result<&mut dyn Backend> {
        let cells = self.cells_to_show(grid, end)?;
        if self.has_sketched(grid, cells) {
            self.budget().check()?;
            return Ok(&mut *self.sketch.as_mut().expect("it has a sketch").backend);
        }
        let backend = self.backend_for(&cells.into())?;
        backend.prepare(grid, end).map(|()| backend)
    }

    /// Measures each block. Cells from `end` on may be left out. For grain, a live source must have a sketch.
    pub(crate) fn shares(&mut self, grid: &Grid, end: Option<&BigInt>, measure: Measure) -> Result<Shares> {
        if grid.columns == 0 || grid.rows == 0 {
            return Ok(Shares::empty(self.game().armies().len(), grid.columns, grid.rows));
        } else if self.extent() != Extent::Live {
            return self.backend_for(&BigInt::ZERO)?.shares(grid, measure);
        }
        self.prepare(grid, end)?.shares(grid, measure)
    }
}
