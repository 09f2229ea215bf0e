//! A window of cells, a byte to each.

use super::backend::Extent;
use super::reading::Source;
use super::shares::{Grid, Measure};
use crate::board::{Arena, Cell, Window};
use crate::budget::{Budget, Reservation, Unit};
use crate::error::{Error, Result, refuse};
use crate::rules::WalkRules;
use crate::walk::Walk;
use num_bigint::BigInt;
use std::io::Write;
use std::ops::Range;

/// Shares to read from a stored board or a proof at once.
const STRIP_SHARES: usize = 1 << 20;

/// A byte for each cell of a window, top row first: k for the k-th army, counting from 1. It is 0 for a cell that is
/// empty, and [`NO_CELL`](Self::NO_CELL) for one that is off the board or not among those asked for.
#[derive(Debug)]
pub struct Array {
    window: Window,
    columns: usize,
    values: Vec<u8>,
    _memory: Reservation,
}

impl Array {
    /// The value where the board has no cell, or the cell is not played.
    pub const NO_CELL: u8 = 255;

    fn blank(window: Window, budget: &Budget) -> Result<Array> {
        let Ok(cells) = u64::try_from(window.columns() * window.rows()) else {
            return Err(Error::TooLarge("an array of that many cells is more than any memory holds".into()));
        };
        let memory = budget.reserve("an array of that many cells", cells)?;
        let (Ok(cells), Ok(columns)) = (usize::try_from(cells), usize::try_from(window.columns())) else {
            refuse!("an array of that many cells is more than this machine can address");
        };
        Ok(Array { window, columns, values: vec![0; cells], _memory: memory })
    }

    /// 1 for each cell that a walk visits in at most `moves` moves, out to the ring of the highest.
    pub fn of_walk(rules: &WalkRules, moves: u64, budget: &Budget) -> Result<Array> {
        let mut walk = Walk::new(rules)?;
        walk.skip_within(moves, budget)?;
        let window = Window::of_first(rules.arena(), walk.highest())?;
        drop(walk);
        Array::of_walk_in(window, rules, moves, budget)
    }

    /// The same for any window that is near.
    pub(crate) fn of_walk_in(window: Window, rules: &WalkRules, moves: u64, budget: &Budget) -> Result<Array> {
        let (mut walk, mut array) = (Walk::new(rules)?, Array::blank(window, budget)?);
        let (corner, columns, rows) = (array.top_left(), array.columns as i64, array.rows().len() as i64);
        let mut visit = |cell: Cell| {
            if (0..columns).contains(&(cell.x - corner.x)) && (0..rows).contains(&(corner.y - cell.y)) {
                array.set(cell - corner, 1);
            }
        };
        visit(walk.cell());
        walk.advance_within(moves, budget, |step| visit(step.cell))?;
        array.leave_out(rules.arena(), None);
        Ok(array)
    }

    /// Marks what is off the board, or not among its first `cells` cells.
    pub(crate) fn leave_out(&mut self, board: Arena, cells: Option<u64>) {
        // Only the endless square spiral has windows that are far out, and it has every cell.
        let Some((low, high)) = self.window.near_corners() else { return };
        let last_shell = cells.map(|cells| board.shell(cells.max(1) - 1));
        let shells_end = last_shell.and_then(|shell| board.cells_within(shell)).unwrap_or(u64::MAX);
        // On every board, whole shells meet a row in one stretch of cells, which includes x = 0.
        let middle = (0.clamp(low.x, high.x) - low.x) as usize;
        for (y, row) in (low.y..).zip(self.values.rchunks_exact_mut(self.columns)) {
            let is_inside = |offset| board.label(Cell::new(low.x + offset as i64, y)).is_some_and(|it| it < shells_end);
            let start = first_where(0..middle, is_inside);
            let end = first_where(middle..row.len(), |offset| !is_inside(offset));
            row[..start].fill(Array::NO_CELL);
            row[end..].fill(Array::NO_CELL);
        }
        let rest_of_shell = cells.map_or(0..0, |cells| cells..shells_end);
        for leg in board.legs(rest_of_shell).filter_map(|leg| leg.clip(low, high)) {
            (leg.start..leg.end())
                .for_each(|label| self.set(leg.cell(label) - Cell::new(low.x, high.y), Array::NO_CELL));
        }
    }

    /// Keeps the pieces whose army and label are `wanted`.
    #[cfg(feature = "picture")]
    pub(crate) fn retain(&mut self, board: Arena, wanted: impl Fn(usize, &BigInt) -> bool) {
        for (row, values) in self.values.rchunks_exact_mut(self.columns).enumerate() {
            for (column, value) in
                values.iter_mut().enumerate().filter(|(_, value)| ![0, Array::NO_CELL].contains(value))
            {
                let label = self.window.low().offset(Cell::new(column as i64, row as i64)).label(board);
                *value *= u8::from(label.is_some_and(|label| wanted(usize::from(*value) - 1, &label)));
            }
        }
    }

    /// The cells that it holds.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// Its rows, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.values.chunks_exact(self.columns)
    }

    /// All its rows, one after another.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// Gives up its [values](Self::values), whose memory then no longer counts against the budget.
    pub fn into_values(self) -> Vec<u8> {
        self.values
    }

    /// Writes it in NumPy's `.npy` format.
    pub fn write_npy(&self, output: &mut dyn Write) -> Result<()> {
        let shape = (self.rows().len(), self.columns);
        // With the ten bytes before it, the header fills 128.
        let header = format!("{:<117}\n", format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape:?}, }}"));
        for part in [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), &self.values] {
            output.write_all(part)?;
        }
        Ok(())
    }

    fn top_left(&self) -> Cell {
        let (x, y) = (self.window.low().x.clone(), self.window.high().y.clone());
        Cell::new(x.try_into().expect("the window is near"), y.try_into().expect("the window is near"))
    }

    /// `offset` is from the top left cell.
    fn set(&mut self, offset: Cell, value: u8) {
        self.values[-offset.y as usize * self.columns + offset.x as usize] = value;
    }
}

/// The first of some offsets for which a test holds, or else their end. Once it holds, it must go on holding.
fn first_where(Range { mut start, mut end }: Range<usize>, holds: impl Fn(usize) -> bool) -> usize {
    while start < end {
        let middle = start.midpoint(end);
        if holds(middle) { end = middle } else { start = middle + 1 }
    }
    start
}

impl Source {
    /// The cells of a window, however far out.
    ///
    /// ```
    /// use caracole::{Cell, Source, Window};
    ///
    /// let mut board = Source::live(&Default::default(), &Default::default());
    /// let middle = board.window(&Window::around(Cell::new(0, 0), 1))?;
    /// assert_eq!(middle.rows().collect::<Vec<_>>(), [[2, 2, 1], [1, 1, 2], [2, 0, 0]]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn window(&mut self, window: &Window) -> Result<Array> {
        let needed = window.cells_needed(self.game().arena()).unwrap_or(u64::MAX);
        let mut array = match self.extent() {
            Extent::Endless => self.window_in_strips(window),
            Extent::Stored(cells) if needed <= cells => self.window_in_strips(window),
            _ => self.window_by_scanning(window.clone(), &needed.into()),
        }?;
        array.leave_out(self.game().arena(), None);
        Ok(array)
    }

    /// The first `cells` cells, in the smallest window that holds their rings.
    pub fn first_cells(&mut self, cells: impl Into<BigInt>) -> Result<Array> {
        let cells = cells.into();
        let (board, played) = (self.game().arena(), self.playable(&cells)?);
        let mut array = self.window_by_scanning(Window::of_first(board, cells.clone())?, &cells)?;
        array.leave_out(board, Some(played));
        Ok(array)
    }

    fn window_by_scanning(&mut self, window: Window, cells: &BigInt) -> Result<Array> {
        let cells = self.playable(cells)?;
        let (low, high) = window.near_corners().expect("the window can be played to");
        let mut array = Array::blank(window, self.budget())?;
        let (corner, armies) = (array.top_left(), self.game().armies().len());
        self.scan(0..cells, |span| {
            let Some(leg) = span.leg.clip(low, high) else { return };
            for army in 0..armies {
                let pieces = span.part(leg).pieces(army);
                pieces.for_each(|label| array.set(leg.cell(label) - corner, army as u8 + 1));
            }
        })?;
        Ok(array)
    }

    fn window_in_strips(&mut self, window: &Window) -> Result<Array> {
        let mut array = Array::blank(window.clone(), self.budget())?;
        let (columns, all_rows) = (array.columns, array.rows().len());
        let armies = self.game().armies().len();
        let strip_rows = (STRIP_SHARES / columns / armies).max(1);
        for (index, strip) in array.values.rchunks_mut(strip_rows * columns).enumerate() {
            let origin = window.low().offset(Cell::new(0, (index * strip_rows) as i64));
            let shares =
                self.shares(&Grid { origin, level: 0, columns, rows: strip.len() / columns }, None, Measure::Shares)?;
            for (row, values) in strip.rchunks_exact_mut(columns).enumerate() {
                for army in 0..armies {
                    let held = values.iter_mut().zip(shares.row(army, row)).filter(|(_, share)| **share > 0);
                    held.for_each(|(value, _)| *value = army as u8 + 1);
                }
            }
            self.budget().report(Unit::Rows, (index * strip_rows) as u64, all_rows as u64)?;
        }
        Ok(array)
    }
}
