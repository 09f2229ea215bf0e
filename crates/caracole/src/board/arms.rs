//! Square spirals of two and four arms, which take the labels in turn.
//!
//! The rings are those of the square spiral. Each is cut into one equal part for each arm, and with every ring an arm moves
//! on to the next part.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, RingForm};
use super::square::Square;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Arms<const ARMS: u64>;

impl<const ARMS: u64> Numbering for Arms<ARMS> {
    fn ring_form(self) -> RingForm {
        RingForm::Scattered
    }

    fn arms(self) -> u64 {
        ARMS
    }

    fn straight_run(self, ring: u64, label: u64) -> Range<u64> {
        let len = (ARMS * 2 * ring).max(1);
        let start = label - (label - self.ring_start(ring)) % len;
        start..start + len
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

    #[inline(always)]
    fn leg(self, ring: u64, label: u64) -> Leg {
        let Some(inner) = ring.checked_sub(1) else { return Leg::of_cell(0, Cell::default()) };
        let in_ring = label - (2 * ring - 1).pow(2);
        let part = (in_ring + inner) % ARMS;
        // With two arms, each part has two sides of the square.
        let is_on_second_side = in_ring / ARMS >= 2 * ring;
        let along = in_ring / ARMS - 2 * ring * u64::from(is_on_second_side);
        let side = part * (4 / ARMS) + u64::from(is_on_second_side);
        let on_right = Cell::new(ring as i64, along as i64 - inner as i64);
        let turned = if side.is_multiple_of(2) { on_right } else { Cell::new(-on_right.y, on_right.x) };
        Leg::of_cell(label, if side < 2 { turned } else { -turned })
    }

    fn fill(self, ring: u64, first: u64, cells: &mut [Cell]) {
        let cell = |label: u64| self.leg(ring, label).first;
        if first + (cells.len() as u64).max(2 * ARMS) > self.straight_run(ring, first).end {
            return (first..).zip(cells).for_each(|(label, place)| *place = cell(label));
        }
        for arm in 0..ARMS {
            let mut next = cell(first + arm);
            let step = cell(first + arm + ARMS) - next;
            for place in cells.iter_mut().skip(arm as usize).step_by(ARMS as usize) {
                *place = next;
                next = next + step;
            }
        }
    }
}
