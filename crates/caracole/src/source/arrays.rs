//! A window of the board, a byte to each cell.

use super::history::Cutoff;
use super::reading::Source;
use crate::board::{Cell, Window};
use crate::budget::Unit;
use crate::error::{Result, refuse};
use crate::measure::{Array, Grid, Measure};
use num_bigint::BigInt;
use std::ops::Range;

/// Shares to read from tiles or stages at once.
const STRIP_SHARES: usize = 1 << 20;

impl Source {
    /// The cells of a window, however far out.
    ///
    /// ```
    /// use caracole::{board::{Cell, Window}, source::{Cutoff, Source}};
    ///
    /// let mut board = Source::live(&Default::default(), &Default::default());
    /// let middle = board.array(&Window::around(Cell::new(0, 0), 1), Cutoff::default())?;
    /// assert_eq!(middle.rows().collect::<Vec<_>>(), [[2, 2, 1], [1, 1, 2], [2, 0, 0]]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn array(&mut self, window: &Window, cutoff: Cutoff) -> Result<Array> {
        let board = self.game().board();
        self.check_numbered(window)?;
        let end = cutoff.cells.and_then(|cells| u64::try_from(cells).ok());
        let needed = window.cells_needed(board).unwrap_or(u64::MAX).min(end.unwrap_or(u64::MAX));
        self.check_reach(&needed.into())?;
        let is_far = self.leaps_to(&needed.into())?;
        let mut array = Array::blank(window.clone(), self.budget())?;
        // A whole board is quicker to read in the order of its labels than in rows.
        let known = match self.first_cells_in(window, cutoff) {
            Some(_) => 0,
            None if is_far => u64::MAX,
            None => self.stretches.tiles.cells(),
        };
        if known > 0 {
            self.fill_by_rows(&mut array, (!is_far).then(|| known.into()).as_ref())?;
        }
        if known < needed {
            self.fill_by_labels(&mut array, known..needed)?;
        }
        if let Some(moment) = cutoff.moment {
            array.retain(board, |army, label| self.is_placed_by(moment, army, label));
        }
        array.leave_out(board, end);
        Ok(array)
    }

    pub(super) fn check_numbered(&self, window: &Window) -> Result<()> {
        let board = self.game().board();
        if !board.is_classic() && window.near_corners().is_none() {
            refuse!("that window is too far out for the {board} board to number");
        }
        Ok(())
    }

    /// The number of cells, if a window is near, and holds all of a finished board's first cells.
    pub(super) fn first_cells_in(&self, window: &Window, cutoff: Cutoff) -> Option<u64> {
        let cells = cutoff.cells.filter(|_| cutoff.moment.is_none())?;
        let is_whole = window.holds(&Window::of_first(self.game().board(), cells.clone()).ok()?);
        self.playable(cells).ok().filter(|_| is_whole && window.near_corners().is_some())
    }

    fn fill_by_labels(&mut self, array: &mut Array, labels: Range<u64>) -> Result<()> {
        let (low, high) = array.window().near_corners().expect("the window can be played to");
        let corner = array.top_left();
        let armies = self.game().armies().len();
        self.scan(labels, |span| {
            let Some(leg) = span.leg.clip(low, high) else { return Ok(()) };
            for army in 0..armies {
                let pieces = span.part(leg).pieces(army);
                pieces.for_each(|label| array.set(leg.cell(label) - corner, army as u8 + 1));
            }
            Ok(())
        })
    }

    /// Reads the cells before `end`, and perhaps some more.
    fn fill_by_rows(&mut self, array: &mut Array, end: Option<&BigInt>) -> Result<()> {
        let whole = Grid::covering(array.window(), 0);
        let columns = whole.columns;
        let armies = self.game().armies().len();
        let strip_rows = (STRIP_SHARES / columns / armies).max(1);
        for (index, strip) in array.values.rchunks_mut(strip_rows * columns).enumerate() {
            let origin = whole.origin.offset(Cell::new(0, (index * strip_rows) as i64));
            let grid = Grid { origin, level: 0, columns, rows: strip.len() / columns };
            let shares = self.shares(&grid, end, Measure::Shares)?;
            for (row, values) in strip.rchunks_exact_mut(columns).enumerate() {
                for army in 0..armies {
                    let held = values.iter_mut().zip(shares.row(army, row)).filter(|(_, share)| **share > 0);
                    held.for_each(|(value, _)| *value = army as u8 + 1);
                }
            }
            self.budget().report(Unit::Rows, (index * strip_rows) as u64, whole.rows as u64)?;
        }
        Ok(())
    }
}
