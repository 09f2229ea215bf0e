//! The square spiral. Ring r starts at (r,1-r) and ends at (r,-r).

use super::cell::{Cell, Leg};
use super::numbering::Numbering;
use super::polygon::Polygon;

const RINGS: Polygon<4> = Polygon { corners: [(1, 1), (-1, 1), (-1, -1), (1, -1)], side: 2 };

#[derive(Clone, Copy)]
pub struct Square;

impl Numbering for Square {
    fn ring_at(self, cell: Cell) -> Option<u64> {
        Some(cell.reach())
    }

    fn ring_start(self, ring: u64) -> u64 {
        RINGS.ring_start(ring)
    }

    #[inline]
    fn label(self, Cell { x, y }: Cell) -> Option<u64> {
        // The corner (-r,r) has the label 4r², and the rest of ring r counts from it.
        let ring = x.abs().max(y.abs());
        let from_corner = 2 * ring + x - y;
        Some((4 * ring * ring + if x + y > 0 { -from_corner } else { from_corner }) as u64)
    }

    fn ring(self, label: u64) -> u64 {
        RINGS.ring(label)
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        RINGS.leg(ring, label)
    }

    #[inline(always)]
    fn side(self, Cell { x, y }: Cell, reach: i64) -> Option<(usize, i64)> {
        let side = usize::from(x + y > 0) + 2 * usize::from(x > y);
        ((x.abs() - y.abs()).abs() > 2 * reach).then_some((side, x.abs().max(y.abs())))
    }
}
