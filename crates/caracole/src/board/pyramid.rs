//! The half plane y ≥ 0 in peaks. Ring k is |x| + y = k: odd ones run left, and even ones right.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct Pyramid;

/// What x gains with each cell of a ring.
fn heading(ring: u64) -> i64 {
    if ring % 2 == 1 { -1 } else { 1 }
}

impl Numbering for Pyramid {
    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        (y >= 0).then(|| x.unsigned_abs() + y as u64)
    }

    fn ring_start(self, ring: u64) -> u64 {
        ring * ring
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let ring = self.ring_at(cell)?;
        let peak = self.ring_start(ring) + ring;
        peak.checked_add_signed(heading(ring) * cell.x)
    }

    fn ring(self, label: u64) -> u64 {
        isqrt(label)
    }

    fn leg(self, ring: u64, label: u64) -> Leg {
        let start = self.ring_start(ring);
        let heading = heading(ring);
        let k = ring as i64;
        match label <= start + ring {
            true => Leg::new(start, ring + 1, (-heading * k, 0), (heading, 1)),
            false => Leg::new(start + ring + 1, ring, (heading, k - 1), (heading, -1)),
        }
    }
}
