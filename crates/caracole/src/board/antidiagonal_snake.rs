//! The quarter plane by antidiagonals: odd ones from the y axis to the x axis, even ones back.

use super::antidiagonal::Antidiagonal;
use super::cell::{Cell, Leg};
use super::numbering::Numbering;

#[derive(Clone, Copy)]
pub struct AntidiagonalSnake;

impl Numbering for AntidiagonalSnake {
    fn ring_at(self, cell: Cell) -> Option<u64> {
        Antidiagonal.ring_at(cell)
    }

    fn ring_start(self, ring: u64) -> u64 {
        Antidiagonal.ring_start(ring)
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let ring = self.ring_at(cell)?;
        let along = if ring % 2 == 1 { cell.x } else { cell.y };
        Some(self.ring_start(ring) + along as u64)
    }

    fn ring(self, label: u64) -> u64 {
        Antidiagonal.ring(label)
    }

    fn leg(self, ring: u64, label: u64) -> Leg {
        match ring % 2 == 1 {
            true => Leg::new(self.ring_start(ring), ring + 1, (0, ring as i64), (1, -1)),
            false => Antidiagonal.leg(ring, label),
        }
    }
}
