//! A window of the board, cut into blocks of cells.

use crate::board::{Board, Cell, Point, Window};
use num_bigint::BigInt;

/// A rectangle of square blocks of cells. Block (i,j) is 2^level cells a side, and its lowest corner is the cell
/// (origin + (i,j)) * 2^level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The lowest block, counted in blocks.
    pub origin: Point,
    /// The zoom level: 0 for single cells.
    pub level: u32,
    /// Its width in blocks.
    pub columns: usize,
    /// Its height in blocks.
    pub rows: usize,
}

impl Grid {
    /// The cells that it covers, if it has a block.
    pub fn window(&self) -> Window {
        let corner = |block: Point| Point { x: block.x << self.level, y: block.y << self.level };
        let beyond = corner(self.origin.offset(Cell::new(self.columns as i64, self.rows as i64)));
        Window::between(corner(self.origin.clone()), beyond.offset(Cell::new(-1, -1)))
    }

    /// The whole blocks of a level that cover a window. A side that is too long to count is `usize::MAX`.
    pub(crate) fn covering(window: &Window, level: u32) -> Grid {
        let (low, high) = (window.low(), window.high());
        let origin = Point { x: &low.x >> level, y: &low.y >> level };
        let blocks = |high: &BigInt, first: &BigInt| usize::try_from((high >> level) - first + 1).unwrap_or(usize::MAX);
        Grid { columns: blocks(&high.x, &origin.x), rows: blocks(&high.y, &origin.y), origin, level }
    }

    pub(crate) fn blocks(&self) -> u64 {
        (self.columns as u64).saturating_mul(self.rows as u64)
    }

    /// With this many more blocks on every side.
    pub(crate) fn widened(&self, blocks: usize) -> Grid {
        let origin = self.origin.offset(Cell::new(-1, -1) * blocks as i64);
        Grid { origin, level: self.level, columns: self.columns + 2 * blocks, rows: self.rows + 2 * blocks }
    }

    /// Where another grid's lowest block lies in this one, if all of its blocks do.
    pub(crate) fn offset_of(&self, part: &Grid) -> Option<Cell> {
        let column = usize::try_from(&part.origin.x - &self.origin.x).ok()?;
        let row = usize::try_from(&part.origin.y - &self.origin.y).ok()?;
        let fits = column <= self.columns.checked_sub(part.columns)? && row <= self.rows.checked_sub(part.rows)?;
        (fits && part.level == self.level).then(|| Cell::new(column as i64, row as i64))
    }

    /// How many cells a live game has to play for these blocks, if those that start at or after `end` are not shown.
    /// It is `u64::MAX` if they cannot be numbered.
    pub(crate) fn cells_to_play(&self, board: Board, end: Option<&BigInt>) -> u64 {
        let all = self.window().cells_needed(board).unwrap_or(u64::MAX);
        end.and_then(|end| u64::try_from(end).ok()).map_or(all, |end| end.min(all))
    }
}
