//! The quarter plane by antidiagonals, each from the x axis to the y axis.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct Antidiagonal;

impl Numbering for Antidiagonal {
    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        (x >= 0 && y >= 0).then_some((x + y) as u64)
    }

    fn ring_start(self, ring: u64) -> u64 {
        ring * (ring + 1) / 2
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        Some(self.ring_start(self.ring_at(cell)?) + cell.y as u64)
    }

    fn ring(self, label: u64) -> u64 {
        (isqrt(8 * label + 1) - 1) / 2
    }

    fn leg(self, ring: u64, _: u64) -> Leg {
        Leg::new(self.ring_start(ring), ring + 1, (ring as i64, 0), (-1, 1))
    }
}
