//! A window of the board, as each army's share of each block of cells.

use crate::board::{Arena, Cell, Point, Window};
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
    pub(crate) fn cells_to_play(&self, board: Arena, end: Option<&BigInt>) -> u64 {
        let all = self.window().cells_needed(board).unwrap_or(u64::MAX);
        end.and_then(|end| u64::try_from(end).ok()).map_or(all, |end| end.min(all))
    }
}

/// What is counted in each block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Each army's pieces.
    Shares,
    /// Those, and then the cells that differ from their neighbours in each direction.
    Grain,
}

/// A row, a column and the two diagonals.
pub const DIRECTIONS: usize = 4;

impl Measure {
    pub fn planes(self, armies: usize) -> usize {
        armies + if self == Measure::Grain { DIRECTIONS } else { 0 }
    }

    /// The most memory that making a patch takes for each block. A proof works out each share in five bytes.
    pub fn bytes_per_block(self, armies: usize) -> u64 {
        5 * self.planes(armies) as u64 + 3
    }
}

/// Shares from 0 to 255, in a plane for each thing that is [measured](Measure), each with its lowest row first. What is
/// present never rounds to 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shares {
    pub columns: usize,
    pub rows: usize,
    pub values: Vec<u8>,
}

impl Shares {
    pub fn empty(planes: usize, columns: usize, rows: usize) -> Shares {
        Shares { columns, rows, values: vec![0; planes * columns * rows] }
    }

    pub fn planes(&self) -> usize {
        self.values.len() / (self.columns * self.rows).max(1)
    }

    pub fn row(&self, plane: usize, row: usize) -> &[u8] {
        &self.values[(plane * self.rows + row) * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, plane: usize, row: usize) -> &mut [u8] {
        &mut self.values[(plane * self.rows + row) * self.columns..][..self.columns]
    }

    /// The army with the largest share of a block. For blocks of one cell, that is its owner.
    pub fn leader(&self, column: usize, row: usize) -> Option<usize> {
        let share = |&army: &usize| self.row(army, row)[column];
        (0..self.planes()).max_by_key(share).filter(|army| share(army) > 0)
    }

    /// Copies what overlaps from `other`, whose first block lies at `at`. That may have more planes.
    pub fn paste(&mut self, other: &Shares, at: Cell) {
        let overlap =
            |at: i64, len: usize, own: usize| at.max(0) as usize..(at + len as i64).clamp(0, own as i64) as usize;
        let columns = overlap(at.x, other.columns, self.columns);
        for plane in (0..self.planes()).filter(|_| !columns.is_empty()) {
            for row in overlap(at.y, other.rows, self.rows) {
                let source = &other.row(plane, (row as i64 - at.y) as usize)[(columns.start as i64 - at.x) as usize..];
                self.row_mut(plane, row)[columns.clone()].copy_from_slice(&source[..columns.len()]);
            }
        }
    }

    /// The same area in blocks twice the size. Columns and rows must be even.
    pub fn halved(&self) -> Shares {
        let mut half = Shares::empty(self.planes(), self.columns / 2, self.rows / 2);
        for (target, rows) in
            half.values.chunks_exact_mut(self.columns / 2).zip(self.values.chunks_exact(2 * self.columns))
        {
            let (low, high) = rows.split_at(self.columns);
            for (target, (low, high)) in
                target.iter_mut().zip(low.as_chunks::<2>().0.iter().zip(high.as_chunks::<2>().0))
            {
                let sum = u16::from(low[0]) + u16::from(low[1]) + u16::from(high[0]) + u16::from(high[1]);
                // Halves go to the even side, so that shares do not creep up level after level.
                *target = ((sum + 1 + (sum >> 2 & 1)) / 4).max(sum.min(1)) as u8;
            }
        }
        half
    }

    /// A fraction as a share.
    #[inline(always)]
    pub fn quantise(fraction: f32) -> u8 {
        Shares::round((fraction * 255.0).min(255.0)).max(u8::from(fraction > 0.0))
    }

    /// Rounds a value from 0 to 255. Adding 2^23 leaves it in the lowest bits, which vectorises where a cast would not.
    #[inline(always)]
    pub fn round(value: f32) -> u8 {
        (value + 8_388_608.0).to_bits() as u8
    }
}
