//! Integers that cannot wrap. All arithmetic on a certificate's signed numbers is done with them.

use crate::refusal::{Checked, Refusal};
use std::ops::{Add, Mul, Neg, Sub};

/// An integer, or the mark of an overflow, which spreads to every result. It cannot be compared without [`Int::get`].
#[derive(Clone, Copy, Debug)]
pub struct Int(Option<i64>);

pub const fn int(value: i64) -> Int {
    Int(Some(value))
}

impl Int {
    #[inline(always)]
    pub fn get(self) -> Checked<i64> {
        self.0.ok_or(Refusal::TooLarge("a number needs more than 64 bits"))
    }

    #[inline(always)]
    fn with(self, other: impl Into<Int>, operation: impl Fn(i64, i64) -> Option<i64>) -> Int {
        Int(self.0.zip(other.into().0).and_then(|(left, right)| operation(left, right)))
    }

    pub fn abs(self) -> Int {
        Int(self.0.and_then(i64::checked_abs))
    }

    pub fn min(self, other: impl Into<Int>) -> Int {
        self.with(other, |left, right| Some(left.min(right)))
    }

    pub fn max(self, other: impl Into<Int>) -> Int {
        self.with(other, |left, right| Some(left.max(right)))
    }

    /// The quotient by a positive number, rounded down.
    pub fn div_down(self, by: impl Into<Int>) -> Int {
        self.with(by, |left, right| (right > 0).then(|| left.div_euclid(right)))
    }

    pub fn div_up(self, by: impl Into<Int>) -> Int {
        -(-self).div_down(by)
    }

    /// The quotient by a positive number, if it is whole.
    pub fn div_whole(self, by: i64) -> Checked<Option<i64>> {
        let quotient = self.div_down(by).get()?;
        Ok((quotient == self.div_up(by).get()?).then_some(quotient))
    }

    /// The square root, rounded down.
    pub fn root(self) -> Int {
        Int(self.0.and_then(i64::checked_isqrt))
    }
}

impl From<i64> for Int {
    fn from(value: i64) -> Int {
        int(value)
    }
}

impl<T: Into<Int>> Add<T> for Int {
    type Output = Int;
    fn add(self, other: T) -> Int {
        self.with(other, i64::checked_add)
    }
}

impl<T: Into<Int>> Sub<T> for Int {
    type Output = Int;
    fn sub(self, other: T) -> Int {
        self.with(other, i64::checked_sub)
    }
}

impl<T: Into<Int>> Mul<T> for Int {
    type Output = Int;
    fn mul(self, other: T) -> Int {
        self.with(other, i64::checked_mul)
    }
}

impl Neg for Int {
    type Output = Int;
    fn neg(self) -> Int {
        int(0) - self
    }
}
