//! Numbers that depend on the period k, and facts about them that hold for every large k.
//!
//! Nothing here can overflow 128 bits. Rings, periods and positions are below 2^18 once the shape is checked. So a
//! time has a constant below 2^70 and other coefficients below 2^45, and is evaluated only at k below 2^18 or at its
//! own lowest point.

use crate::refusal::{MAX_RING, Refusal};
use std::ops::{Add, Mul, Neg, Sub};

/// `constant + slope * k + curve * k(k-1)/2`. The order of the fields is their order for large k.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Growth {
    pub curve: i128,
    pub slope: i128,
    pub constant: i128,
}

impl Growth {
    pub fn linear(constant: impl Into<i128>, slope: impl Into<i128>) -> Growth {
        Growth { curve: 0, slope: slope.into(), constant: constant.into() }
    }

    fn at(self, k: i128) -> i128 {
        self.constant + self.slope * k + self.curve * (k * (k - 1) / 2)
    }

    /// The same number, `periods` later.
    pub fn later(self, periods: i128) -> Growth {
        Growth { curve: self.curve, slope: self.slope + self.curve * periods, constant: self.at(periods) }
    }

    /// The quotient and remainder of a linear number, if the remainder does not depend on k.
    pub fn divide(self, by: i128) -> Result<(Growth, i128), Refusal> {
        if self.slope % by != 0 {
            return Err(Refusal::Phase);
        }
        Ok((Growth::linear(self.constant.div_euclid(by), self.slope / by), self.constant.rem_euclid(by)))
    }

    /// Whether it is at least 0 at `k` and ever after.
    fn holds_from(self, k: i128) -> bool {
        // From k to k + 1 it changes by slope + curve * k.
        match (self.curve, self.slope + self.curve * k) {
            (0.., 0..) => self.at(k) >= 0,
            (1.., _) => self.at((self.curve - 1 - self.slope) / self.curve) >= 0,
            _ => false,
        }
    }

    /// The least k, no less than `least`, from which it is always at least 0. `None` if there is none in range.
    pub fn threshold(self, least: i128) -> Option<i128> {
        if self.holds_from(least) {
            return Some(least);
        } else if !self.holds_from(MAX_RING) {
            return None;
        }
        let (mut fails, mut holds) = (least, MAX_RING);
        while holds - fails > 1 {
            let middle = (fails + holds) / 2;
            *(if self.holds_from(middle) { &mut holds } else { &mut fails }) = middle;
        }
        Some(holds)
    }
}

/// The period from which every fact relied on so far is true.
#[derive(Debug, Default)]
pub struct Eventually {
    pub from: i128,
}

impl Eventually {
    /// Relies on `number >= 0`. If that never comes true in range, `from` leaves the range and the check is refused.
    pub fn rely_on(&mut self, number: Growth) {
        self.from = number.threshold(self.from).unwrap_or(MAX_RING + 1);
    }

    /// Whether `number > 0` for large k. It relies on the answer.
    pub fn is_positive(&mut self, number: Growth) -> bool {
        let positive = number > Growth::default();
        self.rely_on(if positive { number - 1.into() } else { -number });
        positive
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
            curve: self.curve + other.curve,
            slope: self.slope + other.slope,
            constant: self.constant + other.constant,
        }
    }
}

impl Mul<i128> for Growth {
    type Output = Growth;
    fn mul(self, times: i128) -> Growth {
        Growth { curve: self.curve * times, slope: self.slope * times, constant: self.constant * times }
    }
}

impl Neg for Growth {
    type Output = Growth;
    fn neg(self) -> Growth {
        self * -1
    }
}

impl Sub for Growth {
    type Output = Growth;
    fn sub(self, other: Growth) -> Growth {
        self + -other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thresholds_match_trying_every_k() {
        for (curve, slope) in (-2..=3).flat_map(|curve| (-15..=15).map(move |slope| (curve, slope))) {
            for constant in -40..=130 {
                let number = Growth { curve, slope, constant };
                let expected = (0..400).rev().take_while(|&k| number.at(k) >= 0).last();
                assert_eq!(number.threshold(0), expected, "{number:?}");
                assert_eq!(number.later(-3).at(10), number.at(7));
            }
        }
    }
}
