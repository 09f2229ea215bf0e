//! Primes, for the rules that read a label's factors.

use std::ops::Range;
use std::sync::LazyLock;

/// All that a number up to 2^32 needs.
pub static SMALL_PRIMES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut is_prime = vec![true; 1 << 16];
    for factor in 2..1 << 8 {
        for multiple in is_prime[factor * factor..].iter_mut().step_by(factor) {
            *multiple = false;
        }
    }
    (2..1 << 16).filter(|&number| is_prime[number as usize]).collect()
});

/// The primes among some numbers below 65,537², by a sieve.
pub fn primes_in(numbers: Range<u64>) -> impl Iterator<Item = u64> {
    let Range { start, end } = numbers;
    assert!(end <= 65_537 * 65_537);
    let mut is_prime = vec![true; (end - start) as usize];
    for prime in SMALL_PRIMES.iter().map(|&prime| u64::from(prime)).take_while(|prime| prime * prime < end) {
        let first_multiple = start.next_multiple_of(prime).max(prime * prime);
        for multiple in is_prime.iter_mut().skip((first_multiple - start) as usize).step_by(prime as usize) {
            *multiple = false;
        }
    }
    (start..end).zip(is_prime).filter(|&(number, is_prime)| is_prime && number > 1).map(|(number, _)| number)
}
