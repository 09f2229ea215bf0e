//! Each army's share of each block of cells.

use crate::board::Cell;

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
    pub(crate) fn planes(self, armies: usize) -> usize {
        armies + if self == Measure::Grain { DIRECTIONS } else { 0 }
    }

    /// The most memory that making a patch takes for each block. A proof works out each share in five bytes.
    pub(crate) fn bytes_per_block(self, armies: usize) -> u64 {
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

    /// Adds the shares of other cells in the same blocks.
    pub fn add(&mut self, other: &Shares) {
        debug_assert_eq!(self.values.len(), other.values.len());
        for (share, other) in self.values.iter_mut().zip(&other.values) {
            *share = share.saturating_add(*other);
        }
    }

    /// The same area in blocks twice the size. Columns and rows must be even.
    pub fn halved(&self) -> Shares {
        let mut half = Shares::empty(self.planes(), self.columns / 2, self.rows / 2);
        debug_assert!(self.columns.is_multiple_of(2) && self.rows.is_multiple_of(2));
        let row_pairs = self.values.chunks_exact(2 * self.columns);
        for (target, rows) in half.values.chunks_exact_mut(self.columns / 2).zip(row_pairs) {
            let (low, high) = rows.split_at(self.columns);
            let squares = low.as_chunks::<2>().0.iter().zip(high.as_chunks::<2>().0);
            for (target, (low, high)) in target.iter_mut().zip(squares) {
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
