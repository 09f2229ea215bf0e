//! Numbers that depend on the period k.
//!
//! Their sums and products are checked in every build, so an overflow would be a panic and never a false proof. None is
//! expected: no stage starts and no fixed ring lies beyond 2^25, nor does any k. A period has at most 2^22 rings, and a
//! position and its slope are below 2^28. So a time has a constant below 2^70 and other coefficients below 2^58, and is
//! evaluated only at k below 2^26 or at its own lowest point.

use crate::refusal::Refusal;
use std::ops::{Add, Mul, Neg, Sub};

/// `constant + slope * k + curve * k(k-1)/2`. The order of the fields is their order for large k.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Growth {
    pub curve: i128,
    pub slope: i128,
    pub constant: i128,
}

fn sum(a: i128, b: i128) -> i128 {
    a.checked_add(b).expect("a sum in the check needs more than 128 bits")
}

fn difference(a: i128, b: i128) -> i128 {
    a.checked_sub(b).expect("a difference in the check needs more than 128 bits")
}

#[inline(always)]
fn product(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        // Nearly all factors are this small. Their product always fits, and takes one instruction.
        (Ok(a), Ok(b)) => i128::from(a).wrapping_mul(b.into()),
        _ => large_product(a, b),
    }
}

#[cold]
fn large_product(a: i128, b: i128) -> i128 {
    a.checked_mul(b).expect("a product in the check needs more than 128 bits")
}

impl Growth {
    pub fn linear(constant: impl Into<i128>, slope: impl Into<i128>) -> Growth {
        Growth { curve: 0, slope: slope.into(), constant: constant.into() }
    }

    #[inline(always)]
    pub fn at(self, k: i128) -> i128 {
        // Most numbers are fixed, or are asked for in a lone period.
        if k == 0 || self.slope == 0 && self.curve == 0 { self.constant } else { self.grown(k) }
    }

    fn grown(self, k: i128) -> i128 {
        let curved = if self.curve == 0 { 0 } else { product(self.curve, product(k, difference(k, 1)) / 2) };
        sum(sum(self.constant, product(self.slope, k)), curved)
    }

    /// Whether a linear number is the same for every k.
    pub fn is_fixed(self) -> bool {
        self.slope == 0
    }

    /// The same number in another period, which is either fixed or k plus a constant.
    #[inline(always)]
    pub fn in_period(self, period: Growth) -> Growth {
        let constant = self.at(period.constant);
        if period.is_fixed() {
            return Growth::linear(constant, 0);
        }
        debug_assert_eq!(period.slope, 1);
        Growth { curve: self.curve, slope: sum(self.slope, product(self.curve, period.constant)), constant }
    }

    /// The quotient and remainder of a linear number, if the remainder does not depend on k.
    pub fn divide(self, by: i128) -> Result<(Growth, i128), Refusal> {
        // Most words have one letter, and division of 128 bits is slow.
        if by == 1 {
            return Ok((Growth::linear(self.constant, self.slope), 0));
        } else if self.slope % by != 0 {
            return Err(Refusal::Phase);
        }
        Ok((Growth::linear(self.constant.div_euclid(by), self.slope / by), self.constant.rem_euclid(by)))
    }
}

impl From<i32> for Growth {
    fn from(constant: i32) -> Growth {
        Growth::linear(constant, 0)
    }
}

impl Add for Growth {
    type Output = Growth;
    fn add(self, other: Growth) -> Growth {
        Growth {
            curve: sum(self.curve, other.curve),
            slope: sum(self.slope, other.slope),
            constant: sum(self.constant, other.constant),
        }
    }
}

impl Mul<i128> for Growth {
    type Output = Growth;
    fn mul(self, times: i128) -> Growth {
        Growth {
            curve: product(self.curve, times),
            slope: product(self.slope, times),
            constant: product(self.constant, times),
        }
    }
}

impl Neg for Growth {
    type Output = Growth;
    fn neg(self) -> Growth {
        Growth::default() - self
    }
}

impl Sub for Growth {
    type Output = Growth;
    fn sub(self, other: Growth) -> Growth {
        Growth {
            curve: difference(self.curve, other.curve),
            slope: difference(self.slope, other.slope),
            constant: difference(self.constant, other.constant),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The message is this file's own, so the test does not pass by the overflow checks of a debug build.
    #[test]
    fn no_operation_wraps() {
        const HUGE: Growth = Growth { curve: i128::MAX, slope: i128::MAX, constant: i128::MAX };
        let operations: [fn() -> Growth; 5] = [
            || HUGE + 1.into(),
            || -HUGE - 2.into(),
            || HUGE * 2,
            || Growth::linear(HUGE.at(2), 0),
            || Growth { constant: 0, ..HUGE }.in_period(Growth::linear(1, 1)),
        ];
        for operation in operations {
            let panic = std::panic::catch_unwind(operation).unwrap_err();
            assert!(panic.downcast_ref::<String>().is_some_and(|message| message.contains("more than 128 bits")));
        }
    }
}
