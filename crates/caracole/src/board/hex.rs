//! The hexagonal spiral, in axial coordinates. Ring k starts at (k,1-k) and ends at (k,-k).

use super::cell::{Cell, Leg};
use super::numbering::Numbering;
use super::polygon::Polygon;

const RINGS: Polygon<6> = Polygon { corners: [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)], side: 1 };

#[derive(Clone, Copy)]
pub struct Hex;

impl Numbering for Hex {
    fn is_hex(self) -> bool {
        true
    }

    fn ring_at(self, cell: Cell) -> Option<u64> {
        Some(cell.reach().max((cell.x + cell.y).unsigned_abs()))
    }

    fn ring_start(self, ring: u64) -> u64 {
        RINGS.ring_start(ring)
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        // The corner (-k,k) has the label 3k².
        let (ring, Cell { x, y }) = (self.ring_at(cell)?, cell);
        let k = ring as i64;
        let from_corner = match () {
            () if y == -k => 2 * k + x,
            () if x + y <= 0 => k - y,
            () if y == k => -k - x,
            () => y - 2 * k,
        };
        ring.checked_mul(3 * ring)?.checked_add_signed(from_corner)
    }

    fn ring(self, label: u64) -> u64 {
        RINGS.ring(label)
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        RINGS.leg(ring, label)
    }
}
