//! The quarter plane along the Hilbert curve. Ring k completes the square of side 2^k.

use super::cell::{Cell, Leg};
use super::numbering::Numbering;

#[derive(Clone, Copy)]
pub struct Hilbert;

/// The curve's four quarters, in order.
const QUARTERS: [(i64, i64); 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];

/// Between a quarter's own orientation and its parent's. It is its own inverse.
fn turn(cell: Cell, quarter: u64, side: i64) -> Cell {
    match quarter {
        0 => Cell::new(cell.y, cell.x),
        3 => Cell::new(side - 1 - cell.y, side - 1 - cell.x),
        _ => cell,
    }
}

impl Numbering for Hilbert {
    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        (x >= 0 && y >= 0).then(|| u64::from(64 - (x | y).leading_zeros()))
    }

    fn ring_start(self, ring: u64) -> u64 {
        (1 << (2 * ring)) / 4
    }

    fn label(self, mut cell: Cell) -> Option<u64> {
        // Each level mirrors the first quarter, so only an even number of levels keeps the start in place.
        let mut label = 0;
        for level in (0..self.ring_at(cell)?.next_multiple_of(2)).rev() {
            let (right, up, side) = (cell.x >> level, cell.y >> level, 1 << level);
            let quarter = ((3 * right) ^ up) as u64;
            label = 4 * label + quarter;
            cell = turn(Cell::new(cell.x % side, cell.y % side), quarter, side);
        }
        Some(label)
    }

    fn ring(self, label: u64) -> u64 {
        u64::from(64 - label.leading_zeros()).div_ceil(2)
    }

    fn leg(self, ring: u64, label: u64) -> Leg {
        let mut cell = Cell::default();
        for level in 0..ring.next_multiple_of(2) {
            let (quarter, side) = (label >> (2 * level) & 3, 1 << level);
            let (right, up) = QUARTERS[quarter as usize];
            cell = turn(cell, quarter, side) + Cell::new(right, up) * side;
        }
        Leg::new(label, 1, (cell.x, cell.y), (1, 0))
    }
}
