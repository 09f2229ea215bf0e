//! A square, numbered clockwise and inward from (0,0) at its top left.
//!
//! Rings have to grow outward, so all of it is ring 0. Its *frames* are the rings that a player sees.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct Inward {
    pub side: u64,
}

impl Inward {
    fn cells(self) -> u64 {
        self.side * self.side
    }
}

impl Numbering for Inward {
    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        [x, -y].iter().all(|at| (0..self.side as i64).contains(at)).then_some(0)
    }

    fn ring_start(self, ring: u64) -> u64 {
        ring * self.cells()
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        self.ring_at(cell)?;
        let (column, row, last) = (cell.x as u64, cell.y.unsigned_abs(), self.side - 1);
        let frame = column.min(row).min(last - column).min(last - row);
        let (side, from_corner) = (self.side - 2 * frame, column + row - 2 * frame);
        Some(self.cells() - side * side + if column >= row { from_corner } else { 4 * (side - 1) - from_corner })
    }

    fn ring(self, label: u64) -> u64 {
        label / self.cells()
    }

    fn leg(self, ring: u64, label: u64) -> Leg {
        let end = self.ring_start(ring + 1);
        let least_side = isqrt(end - label - 1) + 1;
        let side = least_side + (self.side - least_side) % 2;
        let (start, near) = (end - side * side, (self.side - side) as i64 / 2);
        let (len, far) = ((side - 1).max(1), near + side as i64 - 1);
        let legs = [((near, -near), (1, 0)), ((far, -near), (0, -1)), ((far, -far), (-1, 0)), ((near, -far), (0, 1))];
        let index = (label - start) / len;
        let (first, step) = legs[index as usize];
        Leg::new(start + index * len, len, first, step)
    }
}
