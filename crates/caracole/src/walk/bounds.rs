//! Rectangles of the cells that a walk can get to.

use crate::board::Cell;

/// The cells between two corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub low: Cell,
    /// The corner with the greatest.
    pub high: Cell,
}

impl Bounds {
    /// One cell.
    pub fn of(cell: Cell) -> Bounds {
        Bounds { low: cell, high: cell }
    }

    /// The smallest that holds it and a cell.
    pub fn with(self, cell: Cell) -> Bounds {
        Bounds { low: self.low.lowest(cell), high: self.high.highest(cell) }
    }

    /// Whether they have a cell in common.
    pub fn overlaps(self, other: Bounds) -> bool {
        let shares_columns = self.low.x <= other.high.x && other.low.x <= self.high.x;
        let shares_rows = self.low.y <= other.high.y && other.low.y <= self.high.y;
        shares_columns && shares_rows
    }
}
