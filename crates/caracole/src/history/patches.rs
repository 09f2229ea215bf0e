//! Parts of the board to draw, as they end up or as they stand at a moment.

use super::types::Moment;
use crate::error::{Result, refuse};
use crate::source::{Extent, Grid, Measure, Patch, Source};
use num_bigint::BigInt;

/// A block this large holds every cell that can be typed.
const MOST_LEVELS: u32 = 34_000;

impl Source {
    /// The blocks of a grid, as they end up or as they stand at a moment. Of a stored board, it shows only the cells
    /// that are stored. A [`Palette`](crate::Palette) colours it.
    ///
    /// Shares are exact to within 2 in 255, except that a proof samples blocks more than 16 cells wide. A block
    /// that the board's end cuts through has those of a whole one beside it.
    pub fn patch(&mut self, grid: &Grid, moment: Option<&Moment>) -> Result<Patch> {
        self.checked_patch(None, grid, moment, Measure::Shares)
    }

    /// Like [`patch`](Self::patch), for a board of only the first `cells` cells.
    pub fn patch_of_first(&mut self, cells: impl Into<BigInt>, grid: &Grid, moment: Option<&Moment>) -> Result<Patch> {
        self.checked_patch(Some(&cells.into()), grid, moment, Measure::Shares)
    }

    /// Like [`patch`](Self::patch), with the [grain](Patch::grain) too, so that each weave gets a colour of its own. With
    /// `cells`, it is for a board of only that many.
    ///
    /// ```
    /// use caracole::{Grid, Point, Source};
    ///
    /// let mut board = Source::live(&"wazir wazir".parse()?, &Default::default());
    /// let grid = Grid { origin: Point::new(0, 50), level: 2, columns: 1, rows: 1 };
    /// assert!(board.grain_patch(None, &grid, None)?.grain(0, 0).is_some_and(|changes| changes != [0; 4]));
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn grain_patch(&mut self, cells: Option<&BigInt>, grid: &Grid, moment: Option<&Moment>) -> Result<Patch> {
        self.checked_patch(cells, grid, moment, Measure::Grain)
    }

    pub(super) fn checked_patch(
        &mut self,
        end: Option<&BigInt>,
        grid: &Grid,
        moment: Option<&Moment>,
        measure: Measure,
    ) -> Result<Patch> {
        end.map_or(Ok(()), |cells| self.check_reach(cells))?;
        let armies = self.game().armies().len();
        if grid.level > MOST_LEVELS || moment.is_some_and(|moment| moment.cuts.len() != armies) {
            refuse!("that zoom level is beyond any cell, or that moment is of another game");
        }
        let blocks = (grid.columns as u64).saturating_mul(grid.rows as u64);
        self.budget().reserve("a grid that large", blocks.saturating_mul(measure.bytes_per_block(armies)))?;
        self.patch_before(end, grid, moment, measure)
    }

    /// It shows only the cells before `end`.
    pub(crate) fn patch_before(
        &mut self,
        end: Option<&BigInt>,
        grid: &Grid,
        moment: Option<&Moment>,
        measure: Measure,
    ) -> Result<Patch> {
        let stored = if let Extent::Stored(cells) = self.extent() { Some(BigInt::from(cells)) } else { None };
        let end = end.into_iter().chain(&stored).min();
        if let Some(moment) = moment.filter(|_| self.is_recorded()) {
            return self.recorded_patch(end, grid, moment, measure);
        }
        self.cut_patch(end, grid, moment.map_or(&[][..], |moment| &moment.cuts), measure)
    }

    /// Counts the pieces of the log. The grain is that of the cells that are final.
    fn recorded_patch(
        &mut self,
        end: Option<&BigInt>,
        grid: &Grid,
        moment: &Moment,
        measure: Measure,
    ) -> Result<Patch> {
        let shares = self.record().expect("the game is recorded").shares(grid, moment)?;
        let mut patch = Patch::new(self.game().arena(), grid, shares, end, &[]);
        if measure == Measure::Grain {
            patch.changes = self.cut_patch(end, grid, std::slice::from_ref(&moment.final_cells), measure)?.changes;
        }
        Ok(patch)
    }

    /// The finished board, with each army's pieces cut off at a label.
    fn cut_patch(&mut self, end: Option<&BigInt>, grid: &Grid, cuts: &[BigInt], measure: Measure) -> Result<Patch> {
        let board = self.game().arena();
        if measure == Measure::Shares || grid.columns == 0 || grid.rows == 0 {
            return Ok(Patch::new(board, grid, self.shares(grid, end, Measure::Shares)?, end, cuts));
        }
        let wider = grid.with_border();
        self.sketch(&wider, end)?;
        Ok(Patch::with_grain(board, grid, self.shares(&wider, end, measure)?, end, cuts))
    }
}
