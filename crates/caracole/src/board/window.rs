//! Rectangles of cells.

use super::cell::Cell;
use super::point::Point;
use super::shape::Board;
use crate::error::Result;
use num_bigint::BigInt;

/// A rectangle of cells, at any distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    low: Point,
    high: Point,
}

impl Window {
    /// The rectangle with these two cells at opposite corners.
    pub fn between(one: impl Into<Point>, other: impl Into<Point>) -> Window {
        let (one, other) = (one.into(), other.into());
        let low = Point { x: (&one.x).min(&other.x).clone(), y: (&one.y).min(&other.y).clone() };
        Window { low, high: Point { x: one.x.max(other.x), y: one.y.max(other.y) } }
    }

    /// The square with `radius` cells on each side of its centre.
    pub fn around(centre: impl Into<Point>, radius: impl Into<BigInt>) -> Window {
        let (Point { x, y }, radius) = (centre.into(), radius.into());
        Window::between(Point::new(&x - &radius, &y - &radius), Point::new(x + &radius, y + &radius))
    }

    /// The smallest rectangle that holds the rings of a board's first `cells` cells, or else its first cell.
    pub fn of_first(board: Board, cells: impl Into<BigInt>) -> Result<Window> {
        let ring = board.big_ring(&(cells.into() - 1u32).max(BigInt::ZERO))?;
        Ok(match board.is_classic() {
            true => Window::around(Point::default(), ring),
            false => {
                let (low, high) = board.bounds(u64::try_from(ring).expect("only the square spiral has far rings"));
                Window::between(low, high)
            }
        })
    }

    /// The corner with the least coordinates.
    pub fn low(&self) -> &Point {
        &self.low
    }

    /// The corner with the greatest coordinates.
    pub fn high(&self) -> &Point {
        &self.high
    }

    /// Its width in cells.
    pub fn columns(&self) -> BigInt {
        &self.high.x - &self.low.x + 1
    }

    /// Its height in cells.
    pub fn rows(&self) -> BigInt {
        &self.high.y - &self.low.y + 1
    }

    /// Its cells, or `u64::MAX` if they are more.
    pub(crate) fn area(&self) -> u64 {
        u64::try_from(self.columns() * self.rows()).unwrap_or(u64::MAX)
    }

    /// The smallest rectangle that holds it and another.
    #[cfg(feature = "picture")]
    pub(crate) fn joined(&self, other: &Window) -> Window {
        let low = Window::between(self.low.clone(), other.low.clone()).low;
        Window { low, high: Window::between(self.high.clone(), other.high.clone()).high }
    }

    /// Whether all of another lies in it.
    pub(crate) fn holds(&self, other: &Window) -> bool {
        self.holds_point(&other.low) && self.holds_point(&other.high)
    }

    pub(crate) fn holds_point(&self, point: &Point) -> bool {
        (&self.low.x..=&self.high.x).contains(&&point.x) && (&self.low.y..=&self.high.y).contains(&&point.y)
    }

    /// A label of the farthest ring that it reaches, unless it is off the board. On a board without edges or on a half or
    /// a quarter of the plane, that is the highest label of its corners.
    pub(crate) fn last_label(&self, board: Board) -> Option<BigInt> {
        let (mut low, mut high) = (self.low.clone(), self.high.clone());
        if board.cells().is_some() || board.is_strip() {
            let (least, most) = board.bounds(board.last_numbered());
            low = Point { x: low.x.max(least.x.into()), y: low.y.max(least.y.into()) };
            high = Point { x: high.x.min(most.x.into()), y: high.y.min(most.y.into()) };
            let corners = low.to_cell().zip(high.to_cell()).filter(|(low, high)| low.x <= high.x && low.y <= high.y);
            let cells = corners.and_then(|(low, high)| board.cells_within(board.farthest_ring(low, high)));
            return cells.map(|cells| (cells - 1).into());
        }
        let corners = [(&low.x, &low.y), (&low.x, &high.y), (&high.x, &low.y), (&high.x, &high.y)];
        corners.into_iter().filter_map(|(x, y)| Point::new(x.clone(), y.clone()).label(board)).max()
    }

    /// The lowest and highest cell, if every board can number cells that far out, with some to spare.
    pub(crate) fn near_corners(&self) -> Option<(Cell, Cell)> {
        let near = |corner: &Point| corner.to_cell().filter(|cell| cell.reach() < 1_400_000_000);
        near(&self.low).zip(near(&self.high))
    }

    /// How many cells have to be played to make all of it final, if that is at most 10^18.
    pub fn cells_needed(&self, board: Board) -> Option<u64> {
        let Some((low, high)) = self.near_corners() else { return board.cells() };
        board.cells_within(board.farthest_ring(low, high))
    }
}
