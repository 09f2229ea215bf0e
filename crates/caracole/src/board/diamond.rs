//! The diamond spiral. Ring k is |x| + |y| = k; it starts at (1,1-k) and ends at (0,-k).

use super::cell::{Cell, Leg};
use super::numbering::Numbering;
use super::polygon::Polygon;

const RINGS: Polygon<4> = Polygon { corners: [(1, 0), (0, 1), (-1, 0), (0, -1)], side: 1 };

#[derive(Clone, Copy)]
pub struct Diamond;

impl Numbering for Diamond {
    fn ring_at(self, cell: Cell) -> Option<u64> {
        Some(cell.x.unsigned_abs() + cell.y.unsigned_abs())
    }

    fn ring_start(self, ring: u64) -> u64 {
        RINGS.ring_start(ring)
    }

    #[inline]
    fn label(self, Cell { x, y }: Cell) -> Option<u64> {
        // The corner (0,k) has the label 2k².
        let ring = x.unsigned_abs() + y.unsigned_abs();
        let from_corner = (ring as i64 - y) as u64;
        Some(if x > 0 { 2 * ring * ring - from_corner } else { 2 * ring * ring + from_corner })
    }

    fn ring(self, label: u64) -> u64 {
        RINGS.ring(label)
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        RINGS.leg(ring, label)
    }
}
