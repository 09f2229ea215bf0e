//! What the square, diamond, hexagonal and triangular spirals share: ring k is a polygon scaled by k.

use super::cell::{Cell, Leg};
use super::numbering::isqrt;

pub struct Polygon<const SIDES: usize> {
    /// The corners of ring 1, in the order in which its legs end on them.
    pub corners: [(i64, i64); SIDES],
    /// The cells in each leg of ring 1.
    pub side: u64,
}

impl<const SIDES: usize> Polygon<SIDES> {
    #[inline]
    pub fn ring_start(&self, ring: u64) -> u64 {
        if ring == 0 { 0 } else { 1 + SIDES as u64 * self.side * (ring * (ring - 1) / 2) }
    }

    #[inline]
    pub fn ring(&self, label: u64) -> u64 {
        if label == 0 { 0 } else { isqrt(8 * ((label - 1) / (SIDES as u64 * self.side)) + 1).div_ceil(2) }
    }

    #[inline(always)]
    pub fn leg(&self, ring: u64, label: u64) -> Leg {
        if ring == 0 {
            return Leg::new(0, 1, (0, 0), (1, 0));
        }
        let (ring_start, len) = (self.ring_start(ring), self.side * ring);
        let index = (1..SIDES as u64).filter(|index| label >= ring_start + index * len).count();
        let (from, to) = (self.corners[index.checked_sub(1).unwrap_or(SIDES - 1)], self.corners[index]);
        let step = Cell::new((to.0 - from.0) / self.side as i64, (to.1 - from.1) / self.side as i64);
        Leg { start: ring_start + index as u64 * len, len, first: Cell::new(from.0, from.1) * ring as i64 + step, step }
    }
}
