//! Rectangles of the cells that a walk can get to.

use crate::board::{Board, Cell};

/// The cells between two corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub low: Cell,
    /// The corner with the greatest.
    pub high: Cell,
    /// The least and the greatest x + y of the cells that it was made to hold, which is a third axis on hexagons.
    sums: (i64, i64),
}

impl Bounds {
    /// One cell.
    pub fn of(cell: Cell) -> Bounds {
        Bounds { low: cell, high: cell, sums: (cell.x + cell.y, cell.x + cell.y) }
    }

    /// The smallest that holds it and a cell.
    pub fn with(self, cell: Cell) -> Bounds {
        self.joined(Bounds::of(cell))
    }

    pub(super) fn joined(self, other: Bounds) -> Bounds {
        let sums = (self.sums.0.min(other.sums.0), self.sums.1.max(other.sums.1));
        Bounds { low: self.low.lowest(other.low), high: self.high.highest(other.high), sums }
    }

    /// What a picture has to frame. On hexagons, that is the smallest hexagon round its cells.
    pub fn framed_on(self, board: Board) -> Bounds {
        if !board.is_hex() {
            return self;
        }
        // The middles of the three axes need not meet, so each gives way by a third.
        let twice_middle = self.low + self.high;
        let excess = twice_middle.x + twice_middle.y - self.sums.0 - self.sums.1;
        let centre = Cell::new((3 * twice_middle.x - excess) / 6, (3 * twice_middle.y - excess) / 6);
        let by_sums = [self.sums.0, self.sums.1].map(|sum| sum.abs_diff(centre.x + centre.y));
        let radius =
            [self.low, self.high].map(|corner| (corner - centre).reach()).into_iter().chain(by_sums).fold(0, u64::max);
        let half = Cell::new(1, 1) * radius as i64;
        Bounds::of(centre - half).with(centre + half)
    }

    /// Whether they have a cell in common.
    pub fn overlaps(self, other: Bounds) -> bool {
        let shares_columns = self.low.x <= other.high.x && other.low.x <= self.high.x;
        let shares_rows = self.low.y <= other.high.y && other.low.y <= self.high.y;
        shares_columns && shares_rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triangle_is_framed_by_the_hexagon_through_its_corners() {
        let triangle = Bounds::of(Cell::new(-10, 20)).with(Cell::new(-10, -10)).with(Cell::new(20, -10));
        let Bounds { low, high, .. } = triangle.framed_on(Board::Hex);
        assert_eq!((low, high), (Cell::new(-20, -20), Cell::new(20, 20)));
        assert_eq!(triangle.framed_on(Board::Square), triangle);
    }
}
