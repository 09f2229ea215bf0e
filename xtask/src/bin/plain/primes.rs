//! A sieve that grows as it is asked, since nobody knows how far an army will go.

/// It grows by this many odd numbers, which fit in the cache.
const BLOCK: usize = 1 << 15;

#[derive(Default)]
pub struct Primes {
    /// Item i is for the number 2i + 1.
    is_prime: Vec<bool>,
}

impl Primes {
    #[inline(always)]
    pub fn has(&mut self, number: usize) -> bool {
        while number / 2 >= self.is_prime.len() {
            self.sieve_block();
        }
        // Unlike `&&`, this has no branch to mispredict.
        (number % 2 == 1) & self.is_prime[number / 2] | (number == 2)
    }

    fn sieve_block(&mut self) {
        let start = self.is_prime.len();
        let end = start + BLOCK;
        self.is_prime.resize(end, true);
        self.is_prime[0] = false;
        for factor in (3..=(2 * end).isqrt()).step_by(2) {
            if self.is_prime[factor / 2] {
                let least_odd_cofactor = (2 * start).div_ceil(factor).max(factor) | 1;
                for index in (factor * least_odd_cofactor / 2..end).step_by(factor) {
                    self.is_prime[index] = false;
                }
            }
        }
    }
}
