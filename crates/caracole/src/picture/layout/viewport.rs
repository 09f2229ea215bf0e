//! Where the cells of a window fall in a picture.

use super::magnitude::shifted;
use crate::board::{Board, Cell, Point};
use crate::measure::Grid;
use crate::picture::canvas::{Area, Coords};
use crate::picture::style::CLOSE;
use std::ops::Range;

/// The distance between rows of hexagons that are one unit apart.
pub const HEX_ROW: f64 = 0.866_025_403_784_438_6;
/// No filter reaches farther than this many pixels, and a block.
pub const FILTER_PIXELS: f64 = 2.0;

/// How far each row of a board is shifted to the right of the one below, and how far it is above it.
pub fn slant(board: Board) -> (f64, f64) {
    if board.is_hex() { (0.5, HEX_ROW) } else { (0.0, 1.0) }
}

/// A window cut into blocks, and placed in a picture. Block (i,j) covers i to i+1 and j to j+1 in *block space*.
///
/// ```text
///   block space              pixels                    pixels, on `hex`
///   v ^                      +-------> x               +-------------> x
///     | (0,1) (1,1)          | (0,1) (1,1)             |    (0,1) (1,1)
///     | (0,0) (1,0)          | (0,0) (1,0)             | (0,0) (1,0)
///     +-----------> u      y v                       y v
/// ```
#[derive(Clone, Debug)]
pub struct Viewport {
    pub board: Board,
    pub grid: Grid,
    /// Pixels to a block.
    pub scale: f64,
    pub area: Area,
    /// The point of block space in the middle of the area.
    pub middle: Coords,
    /// The width in blocks of a hexagon that it is cut to.
    pub hexagon: Option<f64>,
}

impl Viewport {
    /// Pixels to a cell, or 0 if its blocks are larger than that.
    pub fn cell_pixels(&self) -> f64 {
        if self.grid.level == 0 { self.scale } else { 0.0 }
    }

    pub fn is_close(&self) -> bool {
        self.cell_pixels() >= CLOSE
    }

    pub fn pixel(&self, (u, v): Coords) -> Coords {
        let (shear, row) = slant(self.board);
        let (x, y) = self.area.centre();
        let (u, v) = (u - self.middle.0, v - self.middle.1);
        (x + self.scale * (u + shear * v), y - self.scale * row * v)
    }

    pub fn block_space(&self, (x, y): Coords) -> Coords {
        let (shear, row) = slant(self.board);
        let centre = self.area.centre();
        let v = (centre.1 - y) / self.scale / row;
        (self.middle.0 + (x - centre.0) / self.scale - shear * v, self.middle.1 + v)
    }

    pub fn middle_of(&self, block: Cell) -> Coords {
        self.pixel((block.x as f64 + 0.5, block.y as f64 + 0.5))
    }

    pub fn holds(&self, block: Cell) -> bool {
        let off_axis = (block.x + block.y + 1) as f64 - self.middle.0 - self.middle.1;
        (0..self.grid.columns as i64).contains(&block.x)
            && (0..self.grid.rows as i64).contains(&block.y)
            && self.hexagon.is_none_or(|width| off_axis.abs() < width / 2.0)
    }

    /// The block that holds a cell, if it is anywhere near.
    pub fn block_of(&self, point: &Point) -> Option<Cell> {
        let Grid { origin, level, .. } = &self.grid;
        let block = Point { x: (&point.x >> level) - &origin.x, y: (&point.y >> level) - &origin.y };
        block.to_cell().filter(|block| block.reach() < 1 << 40)
    }

    /// The middle of a cell in block space.
    pub fn place_of(&self, point: &Point) -> Coords {
        let Grid { origin, level, .. } = &self.grid;
        let place = |cell, origin| shifted(&(2 * (cell - (origin << level)) + 1), level + 1);
        (place(&point.x, &origin.x), place(&point.y, &origin.y))
    }

    /// The rows of blocks that can colour these rows of pixels.
    pub fn rows_behind(&self, pixels: &Range<u32>) -> Range<usize> {
        let v = |y: f64| self.block_space((0.0, y)).1;
        let high = ((v(f64::from(pixels.start) - FILTER_PIXELS) + 2.0) as usize).min(self.grid.rows);
        ((v(f64::from(pixels.end) + FILTER_PIXELS) - 1.0) as usize).min(high)..high
    }

    /// The blocks that show in these rows of pixels.
    pub fn blocks_behind(&self, pixels: &Range<u32>) -> impl Iterator<Item = Cell> {
        let blocks = self.rows_behind(pixels).flat_map(|row| {
            let y = self.middle_of(Cell::new(0, row as i64)).1;
            let column = |x: u32| self.block_space((x.into(), y)).0 as i64;
            let columns = column(self.area.left) - 1..=column(self.area.columns().end) + 1;
            columns.map(move |column| Cell::new(column, row as i64))
        });
        blocks.filter(|&block| self.holds(block))
    }

    /// Some of its rows of blocks.
    pub fn strip(&self, rows: Range<usize>) -> Grid {
        Grid { origin: self.grid.origin.offset(Cell::new(0, rows.start as i64)), rows: rows.len(), ..self.grid }
    }
}
