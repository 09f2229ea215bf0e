//! The label that people see on the first cell.

use crate::error::{Result, refuse};
use num_bigint::BigInt;
use std::fmt;
use std::ops::Add;

/// The label that people see on the first cell. The library counts cells from 0, and adding this to such a label gives
/// the one to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstLabel {
    /// As the OEIS has it for placement games.
    Zero,
    /// As the OEIS has it for walks.
    One,
}

impl FirstLabel {
    /// The label, counting from 0, of the cell that people see with this one.
    pub fn read(self, shown: BigInt) -> Result<BigInt> {
        if shown < BigInt::from(self as u8) {
            refuse!("labels start at {self}");
        }
        Ok(shown - self as u8)
    }
}

impl fmt::Display for FirstLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl Add<FirstLabel> for u64 {
    type Output = u64;
    fn add(self, first: FirstLabel) -> u64 {
        self + first as u64
    }
}

impl Add<FirstLabel> for BigInt {
    type Output = BigInt;
    fn add(self, first: FirstLabel) -> BigInt {
        self + first as u8
    }
}

impl Add<FirstLabel> for &BigInt {
    type Output = BigInt;
    fn add(self, first: FirstLabel) -> BigInt {
        self + first as u8
    }
}
