//! A window of cells, a byte to each.

use crate::board::{Board, Cell, Point, Window};
use crate::budget::{Budget, Reservation};
use crate::error::{Result, refuse};
use num_bigint::BigInt;
use std::io::Write;
use std::ops::Range;

/// A byte for each cell of a window, top row first: k for the k-th army, counting from 1. It is 0 for a cell that is
/// empty, and [`NO_CELL`](Self::NO_CELL) for one that is off the board or not among those asked for.
#[derive(Debug)]
pub struct Array {
    window: Window,
    columns: usize,
    pub(crate) values: Vec<u8>,
    _memory: Reservation,
}

impl Array {
    /// The value where the board has no cell, or the cell is not played.
    pub const NO_CELL: u8 = 255;

    pub(crate) fn blank(window: Window, budget: &Budget) -> Result<Array> {
        let memory = budget.reserve("an array of that many cells", window.area())?;
        let (Ok(cells), Ok(columns)) = (usize::try_from(window.area()), usize::try_from(window.columns())) else {
            refuse!("an array of that many cells is more than this machine can address");
        };
        Ok(Array { window, columns, values: vec![0; cells], _memory: memory })
    }

    /// Marks what is off the board, or not among its first `cells` cells.
    pub(crate) fn leave_out(&mut self, board: Board, cells: Option<u64>) {
        // Only the endless square spiral has windows that are far out, and it has every cell.
        let Some((low, high)) = self.window.near_corners() else { return };
        let last_ring = cells.map(|cells| board.ring(cells.max(1) - 1));
        let rings_end = last_ring.and_then(|ring| board.cells_within(ring)).unwrap_or(u64::MAX);
        // On every board, whole rings meet a row in one stretch of cells, which includes x = 0.
        let middle = (0.clamp(low.x, high.x) - low.x) as usize;
        for (y, row) in (low.y..).zip(self.values.rchunks_exact_mut(self.columns)) {
            let is_inside = |offset| board.label(Cell::new(low.x + offset as i64, y)).is_some_and(|it| it < rings_end);
            let start = first_where(0..middle, is_inside);
            let end = first_where(middle..row.len(), |offset| !is_inside(offset));
            row[..start].fill(Array::NO_CELL);
            row[end..].fill(Array::NO_CELL);
        }
        let rest_of_ring = cells.map_or(0..0, |cells| cells..rings_end);
        for leg in board.legs(rest_of_ring).filter_map(|leg| leg.clip(low, high)) {
            leg.labels().for_each(|label| self.set(leg.cell(label) - Cell::new(low.x, high.y), Array::NO_CELL));
        }
    }

    /// Keeps the pieces whose army and label are `wanted`.
    pub(crate) fn retain(&mut self, board: Board, wanted: impl Fn(usize, &BigInt) -> bool) {
        for (row, values) in self.values.rchunks_exact_mut(self.columns).enumerate() {
            let pieces = values.iter_mut().enumerate().filter(|(_, value)| ![0, Array::NO_CELL].contains(value));
            for (column, value) in pieces {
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

    pub(crate) fn top_left(&self) -> Cell {
        let corner = Point::new(self.window.low().x.clone(), self.window.high().y.clone());
        corner.to_cell().expect("the window is near")
    }

    /// `offset` is from the top left cell.
    pub(crate) fn set(&mut self, offset: Cell, value: u8) {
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
