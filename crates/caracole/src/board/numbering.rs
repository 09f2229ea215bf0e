//! What each board has to say about its cells.

use super::cell::{Cell, Leg};

/// No label is larger than this, and no coordinate larger than [`MAX_COORDINATE`], so 64 bits never overflow.
pub const MAX_LABEL: u64 = 1_000_000_000_000_000_000;
/// See [`MAX_LABEL`].
pub const MAX_COORDINATE: i64 = 1_500_000_000;

/// What the engines know of a board. Labels count from 0 and fill the rings in order.
///
/// Within each quadrant of the plane, a cell's ring never falls as |x| or |y| grows.
pub(crate) trait Numbering: Copy {
    /// `None` off the board.
    fn ring_at(self, cell: Cell) -> Option<u64>;
    fn ring_start(self, ring: u64) -> u64;
    fn label(self, cell: Cell) -> Option<u64>;
    fn ring(self, label: u64) -> u64;
    /// The straight run of consecutive labels that holds `label`, which is in `ring`. It stays within that ring.
    fn leg(self, ring: u64, label: u64) -> Leg;

    /// For a spiral of straight-sided rings: the cell's side and ring, if every cell within `reach` is on that side
    /// of its own ring. It only speeds up walks, so a board need not answer.
    #[inline(always)]
    fn side(self, _cell: Cell, _reach: i64) -> Option<(usize, i64)> {
        None
    }
}

/// The integer square root. Floating point is several times faster than `u64::isqrt`, and off by at most one.
pub fn isqrt(n: u64) -> u64 {
    let root = (n as f64).sqrt() as u64;
    root - u64::from(root * root > n) + u64::from((root + 1) * (root + 1) <= n)
}
