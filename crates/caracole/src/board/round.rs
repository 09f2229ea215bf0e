//! The plane in order of distance from (0,0), and then of the square spiral. Ring k has the cells with k-1 < distance ≤ k.
//!
//! A label counts the cells within a circle, for which there is no formula. So it is looked up in [`CircleTables`], which hold
//! only the cells with 0 ≤ y ≤ x. Such a cell's reflections, eight or four, are a *group* of consecutive labels.

use super::cell::{Cell, Leg};
use super::circle_tables::{CircleTables, MOST_RINGS, cells_inside, has_eight_reflections, ring_of};
use super::numbering::{Numbering, RingForm};

#[derive(Clone, Copy)]
pub struct Round;

/// The n-th of eight reflections of a cell with 0 < y < x. The spiral has two on each side: the right, the top, the left and
/// the bottom.
#[inline(always)]
pub fn reflected(Cell { x, y }: Cell, reflection: u64) -> Cell {
    let y = if reflection.is_multiple_of(2) { -y } else { y };
    let turned = if reflection & 2 == 0 { Cell::new(x, y) } else { Cell::new(-y, x) };
    if reflection & 4 == 0 { turned } else { -turned }
}

/// A cell's reflection with 0 ≤ y ≤ x, and how many labels of its group come before its own.
#[inline(always)]
pub fn folded(Cell { x, y }: Cell) -> (Cell, u64) {
    let folded = Cell::new(x.abs().max(y.abs()), x.abs().min(y.abs()));
    // Each side of the spiral ends with a corner. Which it is on is hard to predict, so these have no branches.
    let is_late = (x + y < 0) | (x + y == 0) & (x > 0);
    let is_level = (x.abs() < y.abs()) | (x + y == 0) & (x != 0);
    let side = 2 * u64::from(is_late) + u64::from(is_level);
    let is_past_middle = (x * y > 0) ^ is_level;
    (folded, if has_eight_reflections(folded) { 2 * side + u64::from(is_past_middle) } else { side })
}

impl Numbering for Round {
    fn ring_form(self) -> RingForm {
        RingForm::Scattered
    }

    fn last_numbered(self) -> Option<u64> {
        Some(40_000)
    }

    fn table_bytes(self) -> u64 {
        CircleTables::with(|tables| tables.bytes() as u64)
    }

    #[inline(always)]
    fn ring_at(self, cell: Cell) -> Option<u64> {
        Some(ring_of(cell))
    }

    fn ring_start(self, ring: u64) -> u64 {
        cells_inside(ring)
    }

    #[inline(always)]
    fn label(self, cell: Cell) -> Option<u64> {
        let (folded, passed) = folded(cell);
        if folded.x == 0 {
            return Some(0);
        } else if folded.x + folded.y / 2 >= MOST_RINGS as i64 - 1 {
            return None;
        }
        Some(CircleTables::with(|tables| tables.first_of_group(folded)) + passed)
    }

    fn ring(self, label: u64) -> u64 {
        // The cells within a circle differ from its area by less than a ring.
        let guess = (label as f64 / std::f64::consts::PI).sqrt() as u64;
        (guess..).find(|&ring| label < cells_inside(ring + 1)).expect("every label has a ring")
    }

    #[inline(always)]
    fn leg(self, ring: u64, label: u64) -> Leg {
        let mut cell = [Cell::default()];
        self.fill(ring, label, &mut cell);
        Leg::of_cell(label, cell[0])
    }

    #[inline(always)]
    fn fill(self, ring: u64, first: u64, cells: &mut [Cell]) {
        if ring == 0 {
            return cells.fill(Cell::default());
        }
        CircleTables::with(|tables| {
            let mut done = 0;
            while done < cells.len() {
                let label = first + done as u64;
                let (folded, first_of_group) = tables.group_of(ring, label);
                let stride = if has_eight_reflections(folded) { 1 } else { 2 };
                let mut reflection = stride * (label - first_of_group) + stride - 1;
                while reflection < 8 && done < cells.len() {
                    cells[done] = reflected(folded, reflection);
                    reflection += stride;
                    done += 1;
                }
            }
        });
    }
}
