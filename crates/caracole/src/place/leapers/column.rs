//! Positions along a leg.
//!
//! A *place* numbers the cells of a leg so that parallel legs line up. A *column* is 64 places, and so one word of
//! bits.
//!
//! ```text
//! place             -128       -64         0        64        128
//!                     |         |          |         |         |
//! an outer leg        |    -----+----------+---------+----->   |
//! an inner leg        |       --+----------+---------+-->      |
//!                     |         |          |         |         |
//! column                  -2         -1         0         1
//! ```

use std::ops::{Add, Range, Sub};

/// See [`Leg::place`](crate::board::Leg::place).
pub type Place = i64;

/// Adding a number moves it by that many columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column(i64);

impl Column {
    pub const MIN: Column = Column(i64::MIN);
    pub const MAX: Column = Column(i64::MAX);

    #[inline(always)]
    pub fn of(place: Place) -> Column {
        Column(place >> 6)
    }

    #[inline(always)]
    pub fn first_place(self) -> Place {
        64 * self.0
    }

    /// How many columns it lies after one that is no later.
    #[inline(always)]
    pub fn since(self, earlier: Column) -> usize {
        debug_assert!(earlier <= self);
        (self.0 - earlier.0) as usize
    }

    /// How many columns a range has.
    #[inline(always)]
    pub fn count(columns: &Range<Column>) -> usize {
        (columns.end.0 - columns.start.0).max(0) as usize
    }

    /// The same columns, as a leg that runs the other way numbers them.
    pub fn mirror(columns: &Range<Column>) -> Range<Column> {
        Column(-columns.end.0)..Column(-columns.start.0)
    }
}

impl Add<usize> for Column {
    type Output = Column;

    #[inline(always)]
    fn add(self, columns: usize) -> Column {
        Column(self.0 + columns as i64)
    }
}

impl Sub<usize> for Column {
    type Output = Column;

    #[inline(always)]
    fn sub(self, columns: usize) -> Column {
        Column(self.0 - columns as i64)
    }
}

/// The same place, as a leg that runs the other way numbers it.
#[inline(always)]
pub fn mirror_place(place: Place) -> Place {
    -1 - place
}

/// The places or columns that two ranges share.
#[inline(always)]
pub fn intersection<T: Ord + Copy>(a: &Range<T>, b: &Range<T>) -> Range<T> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The shortest range that holds both.
pub fn hull<T: Ord + Copy>(a: &Range<T>, b: &Range<T>) -> Range<T> {
    a.start.min(b.start)..a.end.max(b.end)
}
