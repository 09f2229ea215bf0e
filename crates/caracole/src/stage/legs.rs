//! The spiral as stages and certificates cut it: ring m starts at (-m,-m), and has four legs, heading east, north, west and
//! south. Letters are 0 for empty and k for the k-th army.
//!
//! Each leg begins with its corner. These are the sides of rings 0 and 1, where the bracket marks (0,0):
//!
//! ```text
//!   3  2  2  2  2
//!   3  3  2  2  1
//!   3  3 [0] 1  1
//!   3  0  0  0  1
//! ```

use crate::board::Cell;
use std::ops::Range;

/// The first label of a leg. Side 4 is the next ring.
pub fn start(ring: i64, side: usize) -> u128 {
    debug_assert!(ring >= 0 && side <= 4);
    let odd = 2 * ring as u128 + 1;
    (odd - 1 + side as u128) * odd + side.saturating_sub(2) as u128
}

/// The ring that holds a label.
pub fn ring_of(label: u128) -> i64 {
    (((4 * label + 1).isqrt() - 1) / 4) as i64
}

/// The way that a side's legs run, and the way out.
pub fn axes(side: usize) -> (Cell, Cell) {
    let heading = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)][side];
    (heading, Cell::new(heading.y, -heading.x))
}

pub fn cell(side: usize, ring: i64, along: i64) -> Cell {
    let first = [(0, 0), (1, 0), (1, 1), (-1, 1)][side];
    let (heading, outward) = axes(side);
    Cell::new(first.0, first.1) + outward * ring + heading * (along - ring)
}

/// The ring, the side and the distance along that leg of a cell. The two diagonals divide the sides.
pub fn locate(Cell { x, y }: Cell) -> (i64, usize, i64) {
    match (x + y > 0, x - y) {
        (true, 1..) => (x - 1, 1, x + y - 1),
        (true, _) => (y - 1, 2, y - x),
        (false, ..0) => (-x - 1, 3, -x - y),
        (false, _) => (-y, 0, x - y),
    }
}

pub fn label(cell: Cell) -> u128 {
    let (ring, side, along) = locate(cell);
    start(ring, side) + along as u128
}

/// The ring and the side of each leg of some rings, in order.
pub fn of(rings: Range<i64>) -> impl Iterator<Item = (i64, usize)> {
    rings.flat_map(|ring| (0..4).map(move |side| (ring, side)))
}
