//! The quarter plane in L-shaped rings, each from the x axis to the y axis.

use super::cell::{Cell, Leg};
use super::numbering::Numbering;
use super::quadrant::Quadrant;

#[derive(Clone, Copy)]
pub struct QuadrantOneway;

impl Numbering for QuadrantOneway {
    fn ring_at(self, cell: Cell) -> Option<u64> {
        Quadrant.ring_at(cell)
    }

    fn ring_start(self, ring: u64) -> u64 {
        Quadrant.ring_start(ring)
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let k = self.ring_at(cell)? as i64;
        Some((k * k + k + cell.y - cell.x) as u64)
    }

    fn ring(self, label: u64) -> u64 {
        Quadrant.ring(label)
    }

    fn leg(self, ring: u64, label: u64) -> Leg {
        let start = self.ring_start(ring);
        let k = ring as i64;
        match label <= start + ring {
            true => Leg::new(start, ring + 1, (k, 0), (0, 1)),
            false => Leg::new(start + ring + 1, ring, (k - 1, k), (-1, 0)),
        }
    }
}
