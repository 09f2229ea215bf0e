//! What the prime factors of labels tell: from a sieve where a walk lingers, and by factoring where it only passes.

use crate::rules::OfFactors;
use crate::rules::primes::SMALL_PRIMES;
use rustc_hash::FxHashSet;

/// Numbers that are sieved at once.
const BLOCK: u64 = 4096;
/// Blocks that are kept at first, and at most. Both are powers of two.
const FEWEST_SLOTS: usize = 256;
const MOST_SLOTS: usize = 16_384;
/// Sieving a block takes about as long as factoring this many of its numbers.
const ASKS_WORTH_A_SIEVE: u32 = 24;
/// Beyond this, values would not fit, and a block would take more primes than it has numbers.
const SIEVED_BELOW: u64 = 1 << 32;

/// The primes of a number, in increasing order, each with its power. 0 and 1 have none.
pub fn factors(number: u64) -> Vec<(u64, u64)> {
    if number < 2 {
        return Vec::new();
    }
    let found = machine_factor::factorize(number);
    let mut factors: Vec<_> = (0..found.len).map(|at| (found.factors[at], u64::from(found.powers[at]))).collect();
    factors.sort_unstable();
    factors
}

#[derive(Clone, Debug, Default)]
struct CachedBlock {
    block: u64,
    /// How many of its numbers have been asked for since it took this slot.
    asks: u32,
    /// Empty until the block is sieved.
    values: Vec<u32>,
}

#[derive(Debug)]
pub struct Sieve {
    asked: OfFactors,
    slots: Vec<CachedBlock>,
    bytes: u64,
    /// The blocks that have been sieved, whether or not they are still kept.
    known: FxHashSet<u32>,
    /// How often one of those has been sieved again, since the slots last grew.
    repeats: usize,
}

impl Sieve {
    pub fn new(asked: OfFactors) -> Sieve {
        Sieve {
            asked,
            slots: vec![CachedBlock::default(); FEWEST_SLOTS],
            bytes: 0,
            known: FxHashSet::default(),
            repeats: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes + 8 * self.known.capacity() as u64
    }

    #[inline(always)]
    fn index_of(&self, block: u64) -> usize {
        block as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn value(&mut self, number: u64) -> u64 {
        let slot = self.slots.get(self.index_of(number / BLOCK)).filter(|slot| slot.block == number / BLOCK);
        match slot.and_then(|slot| slot.values.get((number % BLOCK) as usize)) {
            Some(&value) => value.into(),
            None => self.find(number),
        }
    }

    #[cold]
    fn find(&mut self, number: u64) -> u64 {
        if number >= SIEVED_BELOW {
            return by_factoring(self.asked, number);
        }
        let block = number / BLOCK;
        let index = self.index_of(block);
        let slot = &mut self.slots[index];
        self.bytes -= size_of_val(&slot.values[..]) as u64;
        let asks = if slot.block == block { slot.asks + 1 } else { 1 };
        *slot = CachedBlock { block, asks, values: Vec::new() };
        if slot.asks >= ASKS_WORTH_A_SIEVE {
            slot.values = sieved(self.asked, block * BLOCK);
            self.bytes += size_of_val(&slot.values[..]) as u64;
            let is_new = self.known.insert(block as u32);
            if !is_new {
                self.repeats += 1;
            }
        }
        if self.repeats > self.slots.len() / 8 && self.slots.len() < MOST_SLOTS {
            self.double_slots();
        }
        by_factoring(self.asked, number)
    }

    /// For a walk that keeps coming back from afar.
    fn double_slots(&mut self) {
        let more = vec![CachedBlock::default(); 2 * self.slots.len()];
        let old = std::mem::replace(&mut self.slots, more);
        for slot in old.into_iter().filter(|slot| slot.asks > 0) {
            let index = self.index_of(slot.block);
            self.slots[index] = slot;
        }
        self.repeats = 0;
    }
}

fn by_factoring(asked: OfFactors, number: u64) -> u64 {
    let factors = factors(number);
    match asked {
        OfFactors::Prime => (factors != [(number, 1)]).into(),
        OfFactors::Divisors => number.min(factors.iter().map(|(_, power)| power + 1).product()),
        OfFactors::DistinctPrimes => factors.len() as u64,
        OfFactors::LargestPrime => factors.last().map_or(number, |&(prime, _)| prime),
    }
}

fn sieved(asked: OfFactors, start: u64) -> Vec<u32> {
    let divisors = |count: u32, _, power: u32| if power == 1 { 2 * count } else { count / power * (power + 1) };
    let mut values = match asked {
        OfFactors::Prime => fold_factors(start, 1, divisors).into_iter().map(|count| (count != 2).into()).collect(),
        OfFactors::Divisors => fold_factors(start, 1, divisors),
        OfFactors::DistinctPrimes => fold_factors(start, 0, |count, _, power| count + u32::from(power == 1)),
        OfFactors::LargestPrime => fold_factors(start, 1, |_, prime, _| prime),
    };
    if start == 0 {
        values[0] = by_factoring(asked, 0) as u32;
    }
    values
}

/// For each number of a block but 0, folds in each power of a prime that divides it, in increasing order of primes.
fn fold_factors(start: u64, initial: u32, fold: impl Fn(u32, u32, u32) -> u32) -> Vec<u32> {
    let last = start + BLOCK - 1;
    debug_assert!(last < SIEVED_BELOW);
    // Each number's value, and the product of its factors so far.
    let mut found = vec![(initial, 1u32); BLOCK as usize];
    for &prime in SMALL_PRIMES.iter().take_while(|&&prime| u64::from(prime * prime) <= last) {
        let mut divisor = u64::from(prime);
        let mut power = 1;
        while divisor <= last {
            let mut at = start.max(1).next_multiple_of(divisor) - start;
            while at < BLOCK {
                let (value, product) = &mut found[at as usize];
                *value = fold(*value, prime, power);
                *product *= prime;
                at += divisor;
            }
            divisor *= u64::from(prime);
            power += 1;
        }
    }
    // What is left of a number is one prime, above its square root.
    let with_last_prime = |((value, product), number): ((u32, u32), u32)| {
        if product < number { fold(value, number / product, 1) } else { value }
    };
    found.into_iter().zip(start as u32..=last as u32).map(with_last_prime).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sieve_agrees_with_factoring() {
        use OfFactors::*;
        for asked in [Prime, Divisors, DistinctPrimes, LargestPrime] {
            for start in [0, BLOCK, 735_134_400 / BLOCK * BLOCK, SIEVED_BELOW - BLOCK] {
                let factored: Vec<u32> = (start..start + BLOCK).map(|it| by_factoring(asked, it) as u32).collect();
                assert_eq!(sieved(asked, start), factored, "{asked:?} from {start}");
            }
        }
        assert_eq!(factors(999_999_937 * 999_999_929), [(999_999_929, 1), (999_999_937, 1)]);
    }

    #[test]
    fn it_makes_room_for_blocks_that_displace_each_other() {
        let mut sieve = Sieve::new(OfFactors::Divisors);
        for start in [0, FEWEST_SLOTS as u64 * BLOCK].repeat(20) {
            for number in start..start + 2 * u64::from(ASKS_WORTH_A_SIEVE) {
                assert_eq!(sieve.value(number), by_factoring(OfFactors::Divisors, number));
            }
        }
        assert_eq!((sieve.slots.len(), sieve.bytes), (2 * FEWEST_SLOTS, 2 * 4 * BLOCK));
    }
}
