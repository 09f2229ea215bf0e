//! One term of a sequence.

use crate::decimal::Decimal;
use num_bigint::BigInt;
use std::borrow::Cow;
use std::ops::{Add, Neg, Sub};

/// An integer of any size. One that fits 64 bits costs little more than an `i64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term(Value);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Value {
    Small(i64),
    /// It never fits an `i64`, so equal terms are equal values.
    Large(Box<BigInt>),
}

impl Term {
    pub(super) const ZERO: Term = Term(Value::Small(0));
    pub(super) const ONE: Term = Term(Value::Small(1));

    /// The same number, if it fits.
    #[inline(always)]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Value::Small(small) => Some(small),
            Value::Large(_) => None,
        }
    }

    /// The same number.
    pub fn to_bigint(&self) -> BigInt {
        self.as_bigint().into_owned()
    }

    fn as_bigint(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Value::Small(small) => Cow::Owned((*small).into()),
            Value::Large(large) => Cow::Borrowed(large),
        }
    }

    #[inline(always)]
    pub(super) fn abs(self) -> Term {
        let is_negative = match &self.0 {
            Value::Small(small) => *small < 0,
            Value::Large(large) => **large < BigInt::ZERO,
        };
        if is_negative { -self } else { self }
    }

    /// Does a sum in 64 bits, unless it overflows.
    #[inline(always)]
    fn combine(&self, other: &Term, small: fn(i64, i64) -> Option<i64>, large: fn(&BigInt, &BigInt) -> BigInt) -> Term {
        if let (Value::Small(one), Value::Small(other)) = (&self.0, &other.0)
            && let Some(result) = small(*one, *other)
        {
            return result.into();
        }
        self.combine_large(other, large)
    }

    #[cold]
    fn combine_large(&self, other: &Term, large: fn(&BigInt, &BigInt) -> BigInt) -> Term {
        large(&self.as_bigint(), &other.as_bigint()).into()
    }
}

impl From<i64> for Term {
    #[inline(always)]
    fn from(number: i64) -> Term {
        Term(Value::Small(number))
    }
}

impl From<u64> for Term {
    #[inline(always)]
    fn from(number: u64) -> Term {
        match i64::try_from(number) {
            Ok(small) => small.into(),
            Err(_) => BigInt::from(number).into(),
        }
    }
}

impl From<BigInt> for Term {
    fn from(number: BigInt) -> Term {
        match i64::try_from(&number) {
            Ok(small) => small.into(),
            Err(_) => Term(Value::Large(Box::new(number))),
        }
    }
}

impl Add for &Term {
    type Output = Term;
    #[inline(always)]
    fn add(self, other: &Term) -> Term {
        self.combine(other, i64::checked_add, |one, other| one + other)
    }
}

impl Sub for &Term {
    type Output = Term;
    #[inline(always)]
    fn sub(self, other: &Term) -> Term {
        self.combine(other, i64::checked_sub, |one, other| one - other)
    }
}

impl Neg for Term {
    type Output = Term;
    #[inline(always)]
    fn neg(self) -> Term {
        &Term::ZERO - &self
    }
}

impl Decimal for Term {
    #[inline(always)]
    fn append_to(&self, text: &mut Vec<u8>) {
        match &self.0 {
            Value::Small(small) => small.append_to(text),
            Value::Large(large) => large.append_to(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use num_traits::Signed;

    #[test]
    fn terms_agree_with_big_integers_on_each_side_of_64_bits() {
        let sizes = [0, 32, 62, 63, 64, 127, 200].map(|bits| BigInt::from(1) << bits);
        let around = sizes.iter().flat_map(|size| [size - 1, size + 0, size + 1]);
        let numbers: Vec<BigInt> = around.flat_map(|number: BigInt| [-&number, number]).collect();
        for one in &numbers {
            let term = Term::from(one.clone());
            let mut text = Vec::new();
            term.append_to(&mut text);
            assert_eq!(text, one.to_string().as_bytes());
            assert_eq!(term.to_bigint(), *one);
            assert_eq!(term.clone().abs(), one.abs().into());
            assert_eq!(-term.clone(), (-one).into());
            assert!(u64::try_from(one).ok().is_none_or(|unsigned| term == unsigned.into()));
            for other in &numbers {
                assert_eq!(&term + &other.clone().into(), (one + other).into());
                assert_eq!(&term - &other.clone().into(), (one - other).into());
            }
        }
    }
}
