//! A window of cells, a byte to each.

use crate::board::{Board, Cell, FirstCells, Point, Window};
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
        let whole_rings = FirstCells::new(board, rings_end);
        for (y, row) in (low.y..).zip(self.values.rchunks_exact_mut(self.columns)) {
            let is_inside = |offset| whole_rings.holds(Cell::new(low.x + offset as i64, y));
            let inside = stretch(row.len(), middle(board, &self.window, y - low.y), is_inside);
            row[..inside.start].fill(Array::NO_CELL);
            row[inside.end..].fill(Array::NO_CELL);
        }
        let rest_of_ring = cells.map_or(0..0, |cells| cells..rings_end);
        for leg in board.legs(rest_of_ring).filter_map(|leg| leg.clip(low, high)) {
            leg.labels().for_each(|label| self.set(leg.cell(label) - Cell::new(low.x, high.y), Array::NO_CELL));
        }
    }

    /// Takes away an army's pieces on the labels from `cut` on.
    pub(crate) fn cut_off(&mut self, board: Board, army: usize, cut: &BigInt) -> Result<()> {
        let last_ring = board.big_ring(&(cut - 1u8).max(BigInt::ZERO))?;
        let bounds = [board.big_ring_start(&last_ring)?, cut.clone(), board.big_ring_start(&(last_ring + 1))?];
        if let Some((low, _)) = self.window.near_corners() {
            let bounds = bounds.map(|bound| FirstCells::new(board, bound.try_into().unwrap_or(u64::MAX)));
            self.cut_rows(board, army, bounds, |offset, bound| bound.holds(low + offset));
        } else {
            let low = self.window.low().clone();
            let is_below = |offset, bound: &BigInt| low.offset(offset).label(board).is_some_and(|it| it < *bound);
            self.cut_rows(board, army, bounds, is_below);
        }
        Ok(())
    }

    /// Only the cells of the ring that holds the cut have to be numbered. `is_below` takes an offset from the lowest cell.
    fn cut_rows<N>(
        &mut self,
        board: Board,
        army: usize,
        [ring_start, cut, ring_end]: [N; 3],
        is_below: impl Fn(Cell, &N) -> bool,
    ) {
        let own = army as u8 + 1;
        let clear = |values: &mut [u8]| values.iter_mut().for_each(|value| *value *= u8::from(*value != own));
        for (y, row) in (0..).zip(self.values.rchunks_exact_mut(self.columns)) {
            let is_below = |column, bound: &N| is_below(Cell::new(column as i64, y), bound);
            let middle = middle(board, &self.window, y);
            let inner = stretch(row.len(), middle, |column| is_below(column, &ring_start));
            let outer = stretch(row.len(), middle, |column| is_below(column, &ring_end));
            clear(&mut row[..outer.start]);
            clear(&mut row[outer.end..]);
            for column in (outer.start..inner.start).chain(inner.end..outer.end) {
                if row[column] == own && !is_below(column, &cut) {
                    row[column] = 0;
                }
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

/// The column in which a row of a window, counting from its lowest, is in its first ring.
fn middle(board: Board, window: &Window, row: i64) -> usize {
    let column = match window.near_corners() {
        Some((low, high)) => {
            let y = low.y + row;
            BigInt::from(board.innermost(Cell::new(low.x, y), Cell::new(high.x, y)).x - low.x)
        }
        None => (-&window.low().x).clamp(BigInt::ZERO, window.columns() - 1),
    };
    column.try_into().expect("it is one of the columns")
}

/// The columns of a row that are inside some whole rings. On every board they are one stretch, which includes its middle.
fn stretch(columns: usize, middle: usize, is_inside: impl Fn(usize) -> bool) -> Range<usize> {
    first_where(0..middle, &is_inside)..first_where(middle..columns, |column| !is_inside(column))
}

/// The first of some offsets for which a test holds, or else their end. Once it holds, it must go on holding.
fn first_where(Range { mut start, mut end }: Range<usize>, holds: impl Fn(usize) -> bool) -> usize {
    while start < end {
        let middle = start.midpoint(end);
        if holds(middle) { end = middle } else { start = middle + 1 }
    }
    start
}
