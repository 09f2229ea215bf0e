//! The square spiral, for plain integers and for numbers that grow with the period alike.
//!
//! Ring m has four legs, or *sides*. Each begins with its corner:
//!
//! | Side | Heading | From | Cells |
//! |---|---|---|---|
//! | 0 | east | (-m, -m) | 2m + 1 |
//! | 1 | north | (m+1, -m) | 2m + 1 |
//! | 2 | west | (m+1, m+1) | 2m + 2 |
//! | 3 | south | (-m-1, m+1) | 2m + 2 |

use std::ops::{Add, Neg, Sub};

/// An integer, or a number that grows with the period.
pub trait Number: Copy + From<i32> + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self> {}
impl<T: Copy + From<i32> + Add<Output = T> + Sub<Output = T> + Neg<Output = T>> Number for T {}

/// Of each side.
pub const HEADINGS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The cells in a leg.
pub fn length<T: Number>(side: usize, ring: T) -> T {
    ring + ring + T::from(if side < 2 { 1 } else { 2 })
}

/// The cell that is `along` cells from a leg's corner.
pub fn cell<T: Number>(side: usize, ring: T, along: T) -> (T, T) {
    let outer = ring + T::from(1);
    match side {
        0 => (along - ring, -ring),
        1 => (outer, along - ring),
        2 => (outer - along, outer),
        _ => (-outer, outer - along),
    }
}

/// The side, ring and distance along the leg of a cell. The two diagonals divide the sides.
pub fn locate<T: Number>(x: T, y: T, mut is_positive: impl FnMut(T) -> bool) -> (usize, T, T) {
    let one = T::from(1);
    match is_positive(x + y) {
        true if is_positive(x - y) => (1, x - one, y + x - one),
        true => (2, y - one, y - x),
        false if is_positive(y - x) => (3, -x - one, -x - y),
        false => (0, -y, x - y),
    }
}

/// The label of a ring's first cell.
pub fn ring_start(ring: i64) -> i64 {
    2 * ring * (2 * ring + 1)
}

/// Counting from 0.
pub fn label(x: i64, y: i64) -> i64 {
    let (side, ring, along) = locate(x, y, |value| value > 0);
    ring_start(ring) + side as i64 * (2 * ring + 1) + i64::from(side == 3) + along
}

/// The cell with the next label.
pub fn next((x, y): (i64, i64)) -> (i64, i64) {
    let (dx, dy) = HEADINGS[locate(x, y, |value| value > 0).0];
    (x + i64::from(dx), y + i64::from(dy))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formulas_follow_the_spiral() {
        let (mut here, mut count) = ((0, 0), 0);
        for leg in 0..200 {
            let (side, ring) = (leg % 4, leg as i64 / 4);
            assert_eq!(length(side, ring), leg as i64 / 2 + 1);
            for along in 0..length(side, ring) {
                assert_eq!((cell(side, ring, along), label(here.0, here.1)), (here, count));
                assert_eq!(locate(here.0, here.1, |value| value > 0), (side, ring, along));
                (here, count) = (next(here), count + 1);
            }
        }
        assert_eq!([label(1, 0), label(1, 1), label(2, -1)], [1, 2, 9]);
    }
}
