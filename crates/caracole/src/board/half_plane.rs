//! The half plane y ≥ 0 in arches: ring k goes up from (k,0), left, and down to (-k,0).

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct HalfPlane;

impl Numbering for HalfPlane {
    fn ring_at(self, cell: Cell) -> Option<u64> {
        (cell.y >= 0).then(|| cell.reach())
    }

    fn ring_start(self, ring: u64) -> u64 {
        2 * ring * ring - ring
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let k = self.ring_at(cell)? as i64;
        let from_top = cell.x.abs() + k - cell.y;
        Some((2 * k * k + k + if cell.x > 0 { -from_top } else { from_top }) as u64)
    }

    fn ring(self, label: u64) -> u64 {
        (isqrt(8 * label + 1) + 1) / 4
    }

    fn leg(self, ring: u64, label: u64) -> Leg {
        let (start, k) = (self.ring_start(ring), ring as i64);
        match label - start {
            at if at <= ring => Leg::new(start, ring + 1, (k, 0), (0, 1)),
            at if at <= 3 * ring => Leg::new(start + ring + 1, 2 * ring, (k - 1, k), (-1, 0)),
            _ => Leg::new(start + 3 * ring + 1, ring, (-k, k - 1), (0, -1)),
        }
    }
}
