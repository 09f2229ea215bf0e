//! Sequences that are written along the board, a term to each cell.

use super::sieve::factors;
use crate::error::{Error, Result};
use crate::rules::Writing;
use crate::text::grouped;

/// Factors and divisors are written out from the first cell, as far as this.
const MOST_WRITTEN: u64 = 20_000_000;

#[derive(Debug)]
pub struct Written {
    writing: Writing,
    terms: Vec<u32>,
    /// The last number whose factors or divisors are written.
    number: u64,
}

impl Written {
    pub fn new(writing: Writing) -> Written {
        Written { writing, terms: vec![1], number: 1 }
    }

    pub fn bytes(&self) -> u64 {
        4 * self.terms.len() as u64
    }

    /// The term on a label, counting from 0.
    pub fn value(&mut self, label: u64) -> Result<u64> {
        if self.writing == Writing::Digits {
            return Ok(digit(label));
        } else if label >= MOST_WRITTEN {
            let most = grouped(MOST_WRITTEN);
            return Err(Error::failed(format!("factors and divisors are written on only the first {most} cells")));
        }
        while self.terms.len() as u64 <= label {
            self.write_next_number();
        }
        Ok(self.terms[label as usize].into())
    }

    fn write_next_number(&mut self) {
        self.number += 1;
        let (factors, start) = (factors(self.number), self.terms.len());
        if self.writing == Writing::Factors {
            self.terms.extend(factors.iter().flat_map(|&(prime, power)| (0..power).map(move |_| prime as u32)));
            return;
        }
        self.terms.push(1);
        for (prime, power) in factors {
            for at in start..start + (self.terms.len() - start) * power as usize {
                self.terms.push(self.terms[at] * prime as u32);
            }
        }
        self.terms[start..].sort_unstable();
    }
}

/// A digit of 0123456789101112...
fn digit(place: u64) -> u64 {
    let Some(mut place) = place.checked_sub(1) else { return 0 };
    // The numbers of each length in turn.
    let (mut length, mut lowest) = (1, 1);
    while place / length >= 9 * lowest {
        place -= 9 * lowest * length;
        (length, lowest) = (length + 1, lowest * 10);
    }
    (lowest + place / length) / 10u64.pow((length - 1 - place % length) as u32) % 10
}
