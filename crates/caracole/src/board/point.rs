//! Cells, labels and rings at any distance.

use super::cell::Cell;
use super::numbering::MAX_LABEL;
use super::shape::Board;
use crate::error::{Result, refuse};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

/// A cell that may be very far out. Only the square spiral numbers cells beyond label 10^18.
///
/// ```
/// use caracole::{BigInt, Board};
/// use caracole::board::Point;
/// let far = Point::new(BigInt::from(10).pow(100), 7);
/// let label = far.label(Board::Square).unwrap();
/// assert_eq!(Point::of_label(Board::Square, &label)?, far);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// Columns to the right of the first cell.
    pub x: BigInt,
    /// Rows above the first cell.
    pub y: BigInt,
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point::new(cell.x, cell.y)
    }
}

impl Point {
    /// The cell (x,y).
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Point {
        Point { x: x.into(), y: y.into() }
    }

    /// The cell a step away.
    pub fn offset(&self, step: Cell) -> Point {
        Point { x: &self.x + step.x, y: &self.y + step.y }
    }

    /// The same cell, if its coordinates fit 64 bits.
    pub fn to_cell(&self) -> Option<Cell> {
        Some(Cell::new((&self.x).try_into().ok()?, (&self.y).try_into().ok()?))
    }

    /// Its label, counting from 0. `None` if it is off the board, or too far out for the board to number.
    pub fn label(&self, board: Board) -> Option<BigInt> {
        if !board.is_classic() {
            return board.label(self.to_cell()?).map(BigInt::from);
        }
        let ring = self.x.abs().max(self.y.abs());
        let from_corner: BigInt = 2 * &ring + &self.x - &self.y;
        Some(4 * &ring * &ring + if (&self.x + &self.y).is_positive() { -from_corner } else { from_corner })
    }

    /// Whether it has no label only because it is too far out for a board without end to number.
    pub(crate) fn is_too_far_for(&self, board: Board) -> bool {
        let Some(cell) = self.to_cell() else { return !board.is_classic() && board.cells().is_none() };
        // A cell at this distance is on the board just when that one is.
        let limit = Cell::new(1, 1) * board.farthest() as i64;
        let nearer = cell.highest(-limit).lowest(limit);
        self.label(board).is_none() && board.cells().is_none() && board.ring_at(nearer).is_some()
    }

    /// The cell with a label, counting from 0.
    pub fn of_label(board: Board, label: &BigInt) -> Result<Point> {
        if let Some(cells) = board.cells().filter(|&cells| *label >= cells.into()) {
            refuse!("there is no such cell: the board has only {}", grouped(cells));
        } else if let Some(label) = near(board, label) {
            return Ok(board.cell(label).into());
        }
        let ring = board.big_ring(label)?;
        let past_corner: BigInt = label - 4 * &ring * &ring;
        let side: BigInt = 2 * &ring;
        let along_first_side = past_corner.abs().min(side.clone());
        let along_second_side = (past_corner.abs() - side).max(BigInt::zero());
        Ok(match past_corner.is_negative() {
            true => Point { x: along_first_side - &ring, y: ring - along_second_side },
            false => Point { x: along_second_side - &ring, y: ring - along_first_side },
        })
    }
}

/// A label that a board numbers in 64 bits.
fn near(board: Board, label: &BigInt) -> Option<u64> {
    u64::try_from(label).ok().filter(|&label| label <= board.last_label())
}

impl Board {
    /// Like [`ring`](Self::ring), for a label of any size.
    pub fn big_ring(self, label: &BigInt) -> Result<BigInt> {
        match near(self, label) {
            Some(label) => Ok(self.ring(label).into()),
            None if label.is_negative() => refuse!("no cell has a negative label"),
            None if self.is_classic() => Ok((label.sqrt() + 1) / 2),
            None => refuse!("the {self} board has no such label; the limit is {}", self.limit()),
        }
    }

    /// How many cells it numbers, for a message.
    pub(crate) fn limit(self) -> String {
        if self.last_label() == MAX_LABEL { "10^18".into() } else { grouped(self.last_label() + 1) }
    }

    /// [`ring`](Self::ring), as far as a game can leap.
    pub(crate) fn far_ring(self, label: u128) -> u64 {
        if self.is_classic() { label.isqrt().div_ceil(2) as u64 } else { self.ring(label as u64) }
    }

    /// [`cells_within`](Self::cells_within), as far as a game can leap.
    pub(crate) fn far_cells_within(self, radius: u64) -> Option<u128> {
        if self.is_classic() {
            Some((2 * u128::from(radius) + 1).pow(2))
        } else {
            self.cells_within(radius).map(u128::from)
        }
    }

    /// The first label of a ring of any size, which is the number of cells inside it.
    pub fn big_ring_start(self, ring: &BigInt) -> Result<BigInt> {
        if ring.is_negative() {
            refuse!("no ring has a negative number");
        } else if ring.is_zero() {
            return Ok(BigInt::zero());
        } else if self.is_classic() {
            let side: BigInt = 2 * ring - 1;
            return Ok(side.pow(2));
        }
        match u64::try_from(ring - 1).ok().and_then(|radius| self.cells_within(radius)).or(self.cells()) {
            Some(cells) => Ok(cells.into()),
            None if self.is_strip() => refuse!("a strip has at most 10^9 rows"),
            None => refuse!("that radius holds more than {} cells of the {self} board", self.limit()),
        }
    }

    /// The radius to use if none is given: all of a board that ends, a square of a strip within reason, or else 500,
    /// unless the rings grow so fast that a few hold a million cells.
    pub fn default_radius(self) -> u64 {
        match self.cells() {
            Some(cells) => self.ring(cells - 1),
            None if self.is_strip() => self.width().clamp(32, 1001) - 1,
            None if self.has_doubling_rings() => self.ring(1_000_000),
            None => 500,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_points_and_labels_agree() {
        let far = BigInt::from(10).pow(50);
        for (x, y) in [(1, 1), (-1, 1), (-1, -1), (1, -1), (0, 1), (0, -1), (1, 0), (-1, 0)] {
            for near in [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)] {
                let point = Point { x: &far * x + near.0, y: &far * y + near.1 };
                assert_eq!(Point::of_label(Board::Square, &point.label(Board::Square).unwrap()), Ok(point));
            }
        }
        for label in 0..500 {
            assert_eq!(Point::from(Board::Square.cell(label)).label(Board::Square), Some(label.into()));
        }
    }
}
