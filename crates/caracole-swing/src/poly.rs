//! Polynomials in a whole number t >= 0, and ranges between two of them. With these, swings of all sizes are followed at once.

use crate::int::{Int, int};
use crate::refusal::{Checked, require};
use std::ops::{Add, Mul, Sub};

/// The coefficients of 1, t and t².
#[derive(Clone, Copy, Debug)]
pub struct Poly([Int; 3]);

impl Poly {
    pub fn line(start: impl Into<Int>, slope: impl Into<Int>) -> Poly {
        Poly([start.into(), slope.into(), int(0)])
    }

    /// The start and the slope of a line.
    pub fn as_line(self) -> Checked<(i64, i64)> {
        let Poly([start, slope, curve]) = self;
        require(curve.get()? == 0, "a stage does not end as far from the switch as it began")?;
        Ok((start.get()?, slope.get()?))
    }

    /// The product of two lines.
    pub fn times(self, other: Poly) -> Checked<Poly> {
        let (start, slope) = self.as_line()?;
        let (other_start, other_slope) = other.as_line()?;
        let middle = int(start) * other_slope + int(slope) * other_start;
        Ok(Poly([int(start) * other_start, middle, int(slope) * other_slope]))
    }

    /// With a line in the place of t.
    pub fn of(self, line: Poly) -> Checked<Poly> {
        let Poly([start, slope, curve]) = self;
        let linear = line * slope + start;
        Ok(if curve.get()? == 0 { linear } else { linear + line.times(line)? * curve })
    }

    /// True only if it is at least `other` for every t. False shows nothing.
    pub fn surely_at_least(self, other: impl Into<Poly>) -> Checked<bool> {
        let Poly([start, slope, curve]) = self - other;
        Ok(start.min(slope).min(curve).get()? >= 0)
    }

    /// A lower bound on any whole number that is at least this over `by`.
    pub fn at_least_over(self, by: impl Into<Int> + Copy) -> Poly {
        let Poly([start, slope, curve]) = self;
        Poly([start.div_up(by), slope.div_down(by), curve.div_down(by)])
    }

    /// An upper bound on any whole number that is at most this over `by`.
    pub fn at_most_over(self, by: impl Into<Int> + Copy) -> Poly {
        (self * -1).at_least_over(by) * -1
    }

    fn termwise(self, other: Poly, operation: impl Fn(Int, Int) -> Int) -> Poly {
        Poly(std::array::from_fn(|term| operation(self.0[term], other.0[term])))
    }
}

impl<T: Into<Int>> From<T> for Poly {
    fn from(constant: T) -> Poly {
        Poly::line(constant, 0)
    }
}

impl<T: Into<Poly>> Add<T> for Poly {
    type Output = Poly;
    fn add(self, other: T) -> Poly {
        self.termwise(other.into(), Int::add)
    }
}

impl<T: Into<Poly>> Sub<T> for Poly {
    type Output = Poly;
    fn sub(self, other: T) -> Poly {
        self.termwise(other.into(), Int::sub)
    }
}

impl<T: Into<Int>> Mul<T> for Poly {
    type Output = Poly;
    fn mul(self, times: T) -> Poly {
        let times = times.into();
        Poly(self.0.map(|term| term * times))
    }
}

/// For each t, the whole numbers from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: Poly,
    pub high: Poly,
}

impl Range {
    pub fn new(low: impl Into<Poly>, high: impl Into<Poly>) -> Range {
        Range { low: low.into(), high: high.into() }
    }

    pub fn exactly(value: impl Into<Poly> + Copy) -> Range {
        Range::new(value, value)
    }

    pub fn of(self, line: Poly) -> Checked<Range> {
        Ok(Range::new(self.low.of(line)?, self.high.of(line)?))
    }

    /// It holds each whole number whose multiple by `by` is in this one.
    pub fn over(self, by: impl Into<Int> + Copy) -> Range {
        Range::new(self.low.at_least_over(by), self.high.at_most_over(by))
    }

    /// It holds both.
    pub fn hull(self, other: Range) -> Range {
        Range::new(self.low.termwise(other.low, Int::min), self.high.termwise(other.high, Int::max))
    }

    /// It holds all that is in both. `None` only if nothing is.
    pub fn meet(self, other: Range) -> Checked<Option<Range>> {
        if self.is_surely_below(other)? || other.is_surely_below(self)? {
            return Ok(None);
        }
        let low = if other.low.surely_at_least(self.low)? { other.low } else { self.low };
        let high = if self.high.surely_at_least(other.high)? { other.high } else { self.high };
        Ok(Some(Range { low, high }))
    }

    pub fn is_surely_below(self, other: Range) -> Checked<bool> {
        other.low.surely_at_least(self.high + 1)
    }

    pub fn surely_holds(self, other: Range) -> Checked<bool> {
        Ok(other.low.surely_at_least(self.low)? && self.high.surely_at_least(other.high)?)
    }
}

impl Add for Range {
    type Output = Range;
    fn add(self, other: Range) -> Range {
        Range::new(self.low + other.low, self.high + other.high)
    }
}

impl Mul<i64> for Range {
    type Output = Range;
    fn mul(self, times: i64) -> Range {
        let (low, high) = if times < 0 { (self.high, self.low) } else { (self.low, self.high) };
        Range::new(low * times, high * times)
    }
}
