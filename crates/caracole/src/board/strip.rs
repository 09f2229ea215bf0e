//! A strip that goes down without end. Ring k is the row y = -k.

use super::cell::{Cell, Leg};
use super::numbering::Numbering;

#[derive(Clone, Copy)]
pub struct Strip {
    pub width: u64,
    /// Whether odd rows run left.
    pub snakes: bool,
}

impl Strip {
    fn runs_left(self, row: u64) -> bool {
        self.snakes && row % 2 == 1
    }
}

impl Numbering for Strip {
    /// That keeps it well within the largest coordinate.
    fn last_numbered(self) -> Option<u64> {
        Some(1_000_000_000 - 1)
    }

    fn splay(self) -> u64 {
        0
    }

    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        ((0..self.width as i64).contains(&x) && y <= 0).then_some(y.unsigned_abs())
    }

    fn ring_start(self, ring: u64) -> u64 {
        ring * self.width
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let (row, column) = (self.ring_at(cell)?, cell.x as u64);
        Some(self.ring_start(row) + if self.runs_left(row) { self.width - 1 - column } else { column })
    }

    fn ring(self, label: u64) -> u64 {
        label / self.width
    }

    fn leg(self, ring: u64, _: u64) -> Leg {
        let (x, step) = if self.runs_left(ring) { (self.width as i64 - 1, -1) } else { (0, 1) };
        Leg::new(self.ring_start(ring), self.width, (x, -(ring as i64)), (step, 0))
    }
}
