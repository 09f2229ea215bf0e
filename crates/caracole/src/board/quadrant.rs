//! The quarter plane in L-shaped rings: odd ones from the x axis to the y axis, even ones back.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct Quadrant;

impl Numbering for Quadrant {
    fn ring_at(self, cell: Cell) -> Option<u64> {
        (cell.x >= 0 && cell.y >= 0).then(|| cell.reach())
    }

    fn ring_start(self, ring: u64) -> u64 {
        ring * ring
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let k = self.ring_at(cell)? as i64;
        Some((k * k + k + if k % 2 == 1 { cell.y - cell.x } else { cell.x - cell.y }) as u64)
    }

    fn ring(self, label: u64) -> u64 {
        isqrt(label)
    }

    fn leg(self, ring: u64, label: u64) -> Leg {
        let (start, corner, k) = (ring * ring, ring * ring + ring, ring as i64);
        match (ring % 2 == 1, label <= corner) {
            (true, true) => Leg::new(start, ring + 1, (k, 0), (0, 1)),
            (true, false) => Leg::new(corner + 1, ring, (k - 1, k), (-1, 0)),
            (false, true) => Leg::new(start, ring + 1, (0, k), (1, 0)),
            (false, false) => Leg::new(corner + 1, ring, (k, k - 1), (0, -1)),
        }
    }
}
