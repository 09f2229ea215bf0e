//! The triangular spiral on hexagons, in axial coordinates. Its legs have 1, 2, 3, ... steps.
//!
//! Ring k is max(x + y, -x, -y) = k. It starts at (2k-1,1-k) and ends at (2k,-k).

use super::cell::{Cell, Leg};
use super::numbering::Numbering;
use super::polygon::Polygon;

const RINGS: Polygon<3> = Polygon { corners: [(-1, 2), (-1, -1), (2, -1)], side: 3 };

#[derive(Clone, Copy)]
pub struct Triangle;

impl Numbering for Triangle {
    fn is_hex(self) -> bool {
        true
    }

    fn splay(self) -> u64 {
        2
    }

    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        Some((x + y).max(-x).max(-y) as u64)
    }

    fn ring_start(self, ring: u64) -> u64 {
        RINGS.ring_start(ring)
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        // The corner (-k,2k) has the label 3k(3k-1)/2.
        let k = self.ring_at(cell)? as i64;
        let from_corner = match () {
            () if cell.y == -k => 4 * k + cell.x,
            () if cell.x == -k => 2 * k - cell.y,
            () => cell.y - 2 * k,
        };
        (k * (3 * k - 1) / 2).checked_mul(3)?.checked_add(from_corner).map(|label| label as u64)
    }

    fn ring(self, label: u64) -> u64 {
        RINGS.ring(label)
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        RINGS.leg(ring, label)
    }

    /// Two corners of a ring lie off the axes, so the rings first meet a row or a column beside them.
    fn innermost(self, low: Cell, high: Cell) -> Cell {
        let nearest = Cell::default().highest(low).lowest(high);
        let on_row = Cell::new((-nearest.y / 2).clamp(low.x, high.x), nearest.y);
        let on_column = Cell::new(nearest.x, (-nearest.x / 2).clamp(low.y, high.y));
        std::cmp::min_by_key(on_row, on_column, |&cell| self.ring_at(cell))
    }
}
