//! Where the cells of a window fall in a picture.

use super::canvas::Spot;
use super::style::CLOSE;
use crate::board::{Board, Cell, Point, Window};
use crate::source::Grid;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::ops::Range;

/// The distance between rows of hexagons that are one unit apart.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;
const DEFAULT_WIDTH: u64 = 2048;

/// A width at which each pixel holds a whole number of cells, or each cell of pixels.
pub fn natural_width(board: Board, window: &Window, wants_detail: bool) -> u32 {
    let width = match window.columns().to_u64().filter(|&columns| columns < 1 << 40) {
        Some(columns) if board == Board::Hex => (96 * columns).min(1600),
        Some(columns @ ..=341) if wants_detail => columns * (1200 / columns).clamp(12, 96),
        Some(columns @ ..=DEFAULT_WIDTH) => columns * (1200 / columns).clamp(1, 96),
        Some(columns) => columns.div_ceil(columns.div_ceil(DEFAULT_WIDTH)),
        None => DEFAULT_WIDTH,
    };
    width as u32
}

/// The zoom level to read for a picture this wide. Blocks are no wider than a pixel, and half that where they are made
/// from single cells anyway, so that the filter can take out what would beat against the pixels.
fn level_for(window: &Window, width: u32) -> u32 {
    match (window.columns() / width).bits().saturating_sub(1) as u32 {
        level @ 4.. => level,
        level => level.saturating_sub(1),
    }
}

/// A window cut into blocks, and placed in a picture. Block (i,j) covers i to i+1 and j to j+1 in *block space*.
/// On `hex`, it shows the hexagon inside the window.
#[derive(Clone, Debug)]
pub struct Frame {
    pub board: Board,
    /// The lowest cell of block (0,0).
    pub origin: Point,
    /// The cells along a block's side.
    pub block: BigInt,
    pub columns: usize,
    pub rows: usize,
    /// Pixels to a block.
    pub scale: f64,
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    /// The point of block space in the middle of the picture.
    middle: Spot,
    /// The window's width in blocks.
    across: f64,
}

fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    let drop = denominator.bits().saturating_sub(60);
    (numerator >> drop).to_f64().unwrap_or(f64::MAX) / (denominator >> drop).to_f64().unwrap_or(f64::MAX)
}

impl Frame {
    /// With single cells for blocks.
    pub fn of_cells(board: Board, window: &Window, width: u32) -> Frame {
        Frame::at_level(board, window, width, 0)
    }

    /// With blocks that suit its pixels.
    pub fn of_blocks(board: Board, window: &Window, width: u32) -> Frame {
        Frame::at_level(board, window, width, level_for(window, width))
    }

    fn at_level(board: Board, window: &Window, width: u32, level: u32) -> Frame {
        let origin = Point { x: &window.low().x >> level << level, y: &window.low().y >> level << level };
        let block = BigInt::from(1) << level;
        let blocks =
            |high: &BigInt, origin: &BigInt| ((high - origin) / &block + 1u32).to_usize().unwrap_or(usize::MAX);
        let (across, up) = (ratio(&window.columns(), &block), ratio(&window.rows(), &block));
        let middle = (
            ratio(&(&window.low().x - &origin.x), &block) + across / 2.0,
            ratio(&(&window.low().y - &origin.y), &block) + up / 2.0,
        );
        let scale = f64::from(width) / across;
        // The points of the top and bottom hexagons stick out of their rows.
        let tall = if board == Board::Hex { HEX_ROW * (up + ratio(&1.into(), &block) / 3.0) } else { up };
        let (columns, rows) = (blocks(&window.high().x, &origin.x), blocks(&window.high().y, &origin.y));
        let height = ((scale * tall).round() as u32).max(1);
        Frame { board, origin, block, columns, rows, scale, left: 0, top: 0, width, height, middle, across }
    }

    /// Enlarges the picture about the first cell's side of the window, keeping its size in pixels.
    pub fn magnify(&mut self, factor: f64) {
        let edge = |origin: &BigInt, middle: f64| if origin.bits() == 0 { middle / factor } else { middle };
        self.middle = (edge(&self.origin.x, self.middle.0), edge(&self.origin.y, self.middle.1));
        self.scale *= factor;
    }

    /// Enlarges the picture, moving its middle towards a block as it does.
    pub fn close_in(&mut self, block: Cell, factor: f64) {
        let towards = |target: i64, middle: f64| target as f64 + 0.5 + (middle - target as f64 - 0.5) / factor;
        self.middle = (towards(block.x, self.middle.0), towards(block.y, self.middle.1));
        self.scale *= factor;
    }

    pub fn is_close(&self) -> bool {
        self.scale >= CLOSE && self.block.bits() == 1
    }

    /// The shear and the height of a row.
    fn slant(&self) -> (f64, f64) {
        if self.board == Board::Hex { (0.5, HEX_ROW) } else { (0.0, 1.0) }
    }

    fn centre(&self) -> Spot {
        (f64::from(self.left) + f64::from(self.width) / 2.0, f64::from(self.top) + f64::from(self.height) / 2.0)
    }

    pub fn pixel(&self, (u, v): Spot) -> Spot {
        let ((shear, row), (u, v)) = (self.slant(), (u - self.middle.0, v - self.middle.1));
        (self.centre().0 + self.scale * (u + shear * v), self.centre().1 - self.scale * row * v)
    }

    pub fn block_space(&self, (x, y): Spot) -> Spot {
        let (shear, row) = self.slant();
        let v = (self.centre().1 - y) / self.scale / row;
        (self.middle.0 + (x - self.centre().0) / self.scale - shear * v, self.middle.1 + v)
    }

    pub fn middle_of(&self, block: Cell) -> Spot {
        self.pixel((block.x as f64 + 0.5, block.y as f64 + 0.5))
    }

    pub fn holds(&self, block: Cell) -> bool {
        let off_axis = (block.x + block.y + 1) as f64 - self.middle.0 - self.middle.1;
        (0..self.columns as i64).contains(&block.x)
            && (0..self.rows as i64).contains(&block.y)
            && (self.board != Board::Hex || off_axis.abs() < self.across / 2.0)
    }

    /// The block that holds a cell, if it is anywhere near.
    pub fn block_of(&self, point: &Point) -> Option<Cell> {
        Point { x: (&point.x - &self.origin.x) / &self.block, y: (&point.y - &self.origin.y) / &self.block }.to_cell()
    }

    /// The rows of blocks that can colour these rows of pixels.
    pub fn rows_behind(&self, pixels: &Range<u32>) -> Range<usize> {
        let v = |y: f64| self.block_space((0.0, y)).1;
        let high = ((v(f64::from(pixels.start) - 1.0) + 2.0) as usize).min(self.rows);
        ((v(f64::from(pixels.end) + 1.0) - 1.0) as usize).min(high)..high
    }

    /// Some of its rows of blocks.
    pub fn grid(&self, rows: Range<usize>) -> Grid {
        let level = self.block.bits() as u32 - 1;
        let origin = Point { x: &self.origin.x >> level, y: (&self.origin.y >> level) + rows.start };
        Grid { origin, level, columns: self.columns, rows: rows.len() }
    }

    /// Those of some rows of pixels that it covers.
    pub fn clip(&self, rows: Range<u32>) -> Range<u32> {
        rows.start.max(self.top)..rows.end.min(self.top + self.height)
    }

    /// Its top left and bottom right corners.
    pub fn corners(&self) -> (Spot, Spot) {
        ((self.left.into(), self.top.into()), ((self.left + self.width).into(), (self.top + self.height).into()))
    }

    /// The corners of a cell, `inset` of its width in from its edges.
    pub fn outline(&self, cell: Cell, inset: f64) -> Vec<Spot> {
        let ((x, y), half) = (self.middle_of(cell), self.scale * (0.5 - inset));
        let point = half / HEX_ROW;
        let corners: &[Spot] = match self.board {
            Board::Hex => &[
                (0.0, -point),
                (half, -point / 2.0),
                (half, point / 2.0),
                (0.0, point),
                (-half, point / 2.0),
                (-half, -point / 2.0),
            ],
            _ => &[(-half, -half), (half, -half), (half, half), (-half, half)],
        };
        corners.iter().map(|&(dx, dy)| (x + dx, y + dy)).collect()
    }
}
