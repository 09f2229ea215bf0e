//! Cells, and straight runs of them.

use std::ops::{Add, Mul, Neg, Range, Sub};

/// A cell, or the step from one cell to another. `x` runs right and `y` runs up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Columns to the right of the first cell.
    pub x: i64,
    /// Rows above the first cell.
    pub y: i64,
}

impl Cell {
    /// The cell (x,y).
    pub const fn new(x: i64, y: i64) -> Self {
        Cell { x, y }
    }

    pub(crate) fn reach(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }

    /// How many of the shortest steps in its direction it makes: 2 for (2,4).
    pub(crate) fn steps(self) -> i64 {
        num_integer::gcd(self.x, self.y)
    }

    /// How many times over a ride makes this offset, if it ever does.
    pub(crate) fn rides_of(self, ride: Cell) -> Option<i64> {
        let times = if ride.x != 0 { self.x / ride.x } else { self.y / ride.y };
        (times > 0 && ride * times == self).then_some(times)
    }

    pub(crate) fn dot(self, other: Cell) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// The lower of each coordinate.
    pub(crate) fn lowest(self, other: Cell) -> Cell {
        Cell::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The higher of each coordinate.
    pub(crate) fn highest(self, other: Cell) -> Cell {
        Cell::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// A coordinate that grows by one with each `step`.
    pub(crate) fn along(self, step: Cell) -> i64 {
        if step.x != 0 { self.x * step.x } else { self.y * step.y }
    }

    /// A coordinate that a `step` leaves unchanged.
    pub(crate) fn across(self, step: Cell) -> i64 {
        self.x * step.y - self.y * step.x
    }
}

impl Add for Cell {
    type Output = Cell;
    fn add(self, other: Cell) -> Cell {
        Cell::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Cell;
    fn sub(self, other: Cell) -> Cell {
        Cell::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Cell {
    type Output = Cell;
    fn neg(self) -> Cell {
        Cell::new(-self.x, -self.y)
    }
}

impl Mul<i64> for Cell {
    type Output = Cell;
    fn mul(self, times: i64) -> Cell {
        Cell::new(self.x * times, self.y * times)
    }
}

/// Consecutive labels in a straight line. Each coordinate of `step` is -1, 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    pub start: u64,
    pub len: u64,
    pub first: Cell,
    pub step: Cell,
}

impl Leg {
    pub(crate) fn new(start: u64, len: u64, first: (i64, i64), step: (i64, i64)) -> Leg {
        Leg { start, len, first: Cell::new(first.0, first.1), step: Cell::new(step.0, step.1) }
    }

    /// For a board whose labels do not run in lines.
    #[inline(always)]
    pub(crate) fn of_cell(label: u64, cell: Cell) -> Leg {
        Leg::new(label, 1, (cell.x, cell.y), (1, 0))
    }

    pub fn end(&self) -> u64 {
        self.start + self.len
    }

    pub fn labels(&self) -> Range<u64> {
        self.start..self.end()
    }

    /// The *place* of its first cell. Places grow by one along a leg, and line up on parallel legs. They are x, or y on
    /// a vertical leg, with every bit flipped if that falls. So each 64 places are 64 cells of one tile.
    #[inline(always)]
    pub fn place(&self) -> i64 {
        self.first.along(self.step) - i64::from(self.is_backwards())
    }

    #[inline(always)]
    pub fn places(&self) -> Range<i64> {
        self.place()..self.place() + self.len as i64
    }

    /// Whether x falls along it, or y if it is vertical.
    #[inline(always)]
    pub fn is_backwards(&self) -> bool {
        self.step.x < 0 || self.step.x == 0 && self.step.y < 0
    }

    #[inline(always)]
    pub fn cell(&self, label: u64) -> Cell {
        self.first + self.step * (label - self.start) as i64
    }

    /// The part within `labels`, which must overlap or touch the leg.
    #[inline(always)]
    pub fn part(&self, labels: Range<u64>) -> Leg {
        let start = labels.start.max(self.start);
        Leg { start, len: labels.end.min(self.end()) - start, first: self.cell(start), step: self.step }
    }

    /// The part within the rectangle from `low` to `high`, both included.
    #[inline]
    pub fn clip(&self, low: Cell, high: Cell) -> Option<Leg> {
        let (mut from, mut to) = (0, self.len as i64 - 1);
        for (at, step, low, high) in
            [(self.first.x, self.step.x, low.x, high.x), (self.first.y, self.step.y, low.y, high.y)]
        {
            match step {
                0 if at < low || at > high => return None,
                0 => {}
                1 => (from, to) = (from.max(low - at), to.min(high - at)),
                _ => (from, to) = (from.max(at - high), to.min(at - low)),
            }
        }
        (from <= to).then(|| self.part(self.start + from as u64..self.start + to as u64 + 1))
    }
}

/// A cell, with its label counting from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LabelledCell {
    pub label: u64,
    pub cell: Cell,
}
