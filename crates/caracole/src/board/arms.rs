//! Square spirals of two and four arms, which take the labels in turn.
//!
//! The rings are those of the square spiral. Each is cut into one equal part for each arm, and with every ring an arm moves
//! on to the next part.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, RingForm};
use super::square::Square;

#[derive(Clone, Copy)]
pub struct Arms<const ARMS: u64>;

impl<const ARMS: u64> Numbering for Arms<ARMS> {
    fn ring_form(self) -> RingForm {
        RingForm::Scattered
    }

    fn ring_at(self, cell: Cell) -> Option<u64> {
        Square.ring_at(cell)
    }

    fn ring_start(self, ring: u64) -> u64 {
        Square.ring_start(ring)
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let ring = cell.reach();
        let Some(inner) = ring.checked_sub(1) else { return Some(0) };
        let start = (2 * ring - 1).pow(2);
        let position = Square.label(cell)? - start;
        let part_len = 8 / ARMS * ring;
        let part = (1..ARMS).filter(|part| position >= part * part_len).count() as u64;
        let arm = part.wrapping_sub(inner) % ARMS;
        Some(start + ARMS * (position - part * part_len) + arm)
    }

    fn ring(self, label: u64) -> u64 {
        Square.ring(label)
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        let start = self.ring_start(ring);
        let arm = (label - start) % ARMS;
        let part = (arm + ring.saturating_sub(1)) % ARMS;
        let on_spiral = start + part * (8 / ARMS * ring) + (label - start) / ARMS;
        Leg::of_cell(label, Square.leg(ring, on_spiral).cell(on_spiral))
    }
}
