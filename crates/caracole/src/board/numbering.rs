//! What each board has to say about its cells.

use super::cell::{Cell, Leg};
use std::ops::Range;

/// No label is larger than this, and no coordinate larger than [`MAX_COORDINATE`], so 64 bits never overflow.
pub const MAX_LABEL: u64 = 1_000_000_000_000_000_000;
/// See [`MAX_LABEL`].
pub const MAX_COORDINATE: i64 = 1_500_000_000;

/// How the labels run within a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RingForm {
    /// Along a few straight legs.
    Straight,
    /// From place to place on a thin ring, so that each leg is one cell.
    Scattered,
    /// Through a region that is as thick as all the rings before it. Each leg is one cell here too.
    Doubling,
}

/// What the engines know of a board. Labels count from 0 and fill the rings in order.
///
/// The cells of the first rings make a convex shape. So along any line the rings fall and then rise, and a rectangle's last
/// ring is at a corner.
pub(crate) trait Numbering: Copy {
    /// `None` off the board.
    fn ring_at(self, cell: Cell) -> Option<u64>;
    fn ring_start(self, ring: u64) -> u64;
    fn label(self, cell: Cell) -> Option<u64>;
    fn ring(self, label: u64) -> u64;
    /// The straight run of consecutive labels that holds `label`, which is in `ring`. It stays within that ring.
    fn leg(self, ring: u64, label: u64) -> Leg;

    /// The cells of some labels from `first` on, which are all in `ring`.
    #[inline(always)]
    fn fill(self, ring: u64, first: u64, cells: &mut [Cell]) {
        let mut leg = Leg::default();
        for (label, cell) in (first..).zip(cells) {
            if label >= leg.end() {
                leg = self.leg(ring, label);
            }
            *cell = leg.cell(label);
        }
    }

    fn ring_form(self) -> RingForm {
        RingForm::Straight
    }

    /// The most cells by which the end of a leg moves along it from one ring to the next.
    fn splay(self) -> u64 {
        1
    }

    /// How many arms take the labels in turn.
    fn arms(self) -> u64 {
        1
    }

    /// The labels round one, which is in `ring`, along which every arm runs straight.
    fn straight_run(self, ring: u64, label: u64) -> Range<u64> {
        self.leg(ring, label).labels()
    }

    /// Whether the cells are hexagons, in axial coordinates.
    fn is_hex(self) -> bool {
        false
    }

    /// A cell of a rectangle that is in the first ring to touch it. On most boards, that is the nearest to the axes.
    fn innermost(self, low: Cell, high: Cell) -> Cell {
        Cell::default().highest(low).lowest(high)
    }

    /// The last ring that can be numbered, if that has fewer than [`MAX_LABEL`] cells inside it.
    fn last_numbered(self) -> Option<u64> {
        None
    }

    /// The memory that this thread holds to number cells.
    fn table_bytes(self) -> u64 {
        0
    }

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
