//! Integers for long lists.

use caracole::BigInt;
use caracole::sequence::Term;
use pyo3::prelude::*;

/// Under the stable ABI a `BigInt` reaches Python through bytes, which is 20 times as slow, and holds the GIL.
#[derive(IntoPyObject, FromPyObject)]
pub enum Integer {
    Small(i64),
    Large(BigInt),
}

impl From<BigInt> for Integer {
    fn from(value: BigInt) -> Integer {
        i64::try_from(&value).map_or(Integer::Large(value), Integer::Small)
    }
}

impl From<&Term> for Integer {
    fn from(term: &Term) -> Integer {
        term.to_i64().map_or_else(|| Integer::Large(term.to_bigint()), Integer::Small)
    }
}

impl From<Integer> for Term {
    fn from(value: Integer) -> Term {
        match value {
            Integer::Small(value) => value.into(),
            Integer::Large(value) => value.into(),
        }
    }
}
