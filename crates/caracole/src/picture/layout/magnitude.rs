//! Numbers that may be too large for a float, as their logarithms.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

/// For a number that is not negative.
pub fn log2(number: &BigInt) -> f64 {
    let dropped = number.bits().saturating_sub(60);
    (number >> dropped).to_f64().expect("it has 60 bits").log2() + dropped as f64
}

/// A number times 2^power, rounded down.
pub fn scaled(number: &BigInt, power: f64) -> BigInt {
    if power == f64::NEG_INFINITY {
        return BigInt::ZERO;
    }
    let mantissa = BigInt::from_f64((power - power.floor() + 52.0).exp2()).expect("the power is finite");
    let shift = power.floor() as i64 - 52;
    if shift < 0 { (number * mantissa) >> -shift } else { (number * mantissa) << shift }
}

/// For something that doubles this many times at a steady rate, the logarithm of the share of its growth that is done
/// at a time from 0 to 1.
pub fn log2_of_growth(doublings: f64, time: f64) -> f64 {
    // This is the logarithm of 2^power - 1, in a form that cannot overflow.
    let grown = |power: f64| power + (1.0 - (-power).exp2()).log2();
    grown(time * doublings.max(1e-6)) - grown(doublings.max(1e-6))
}

/// A number divided by 2^power. It is infinite if that is too large.
pub fn shifted(number: &BigInt, power: u32) -> f64 {
    let dropped = power.saturating_sub(60);
    (number >> dropped).to_f64().expect("a float has infinities") / f64::from(power - dropped).exp2()
}
