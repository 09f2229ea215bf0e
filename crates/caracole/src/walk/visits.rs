//! How often each label has been visited.
//!
//! Most walks fill the board from the centre out, so counters packed by label take a bit or so a step and stay in
//! the cache. Labels far beyond the number of steps are scattered.

use super::scattered::Scattered;

/// The packed counters may always have this many words...
const FREE_WORDS: u64 = 1 << 21;
/// ...and this many more for each step, which is about what scattered ones would take.
const WORDS_PER_STEP: u64 = 4;

#[derive(Debug)]
pub struct Visits {
    allowed: u64,
    /// A counter has `1 << width` bits.
    width: u32,
    remembers: bool,
    near: Vec<u64>,
    /// The most words that `near` may grow to.
    most_words: u64,
    far: Scattered,
}

impl Visits {
    pub fn new(allowed: u32, remembers: bool) -> Visits {
        let width = (allowed.ilog2() + 1).next_power_of_two().ilog2();
        Visits { allowed: allowed.into(), width, remembers, near: Vec::new(), most_words: 0, far: Scattered::default() }
    }

    /// The index of the word that holds a label's counter.
    #[inline(always)]
    fn word_of(&self, label: u64) -> u64 {
        label >> (6 - self.width)
    }

    /// The counter's lowest bit in that word.
    #[inline(always)]
    fn bit_of(&self, label: u64) -> u64 {
        (label << self.width) % 64
    }

    /// `None` if the label is not among the packed ones, which are all below 2^47.
    #[inline(always)]
    pub fn is_open_near(&self, label: u64) -> Option<bool> {
        let word = |index: u64| self.near.get(usize::try_from(index).ok()?);
        if self.width == 0 {
            return Some(word(label / 64)? >> (label % 64) & 1 == 0);
        }
        word(self.word_of(label)).map(|&word| self.has_room(word, label))
    }

    #[inline(always)]
    pub fn is_open(&self, label: u64) -> bool {
        self.is_open_near(label).unwrap_or_else(|| self.is_open_far(label))
    }

    #[cold]
    fn is_open_far(&self, label: u64) -> bool {
        self.has_room(self.far.get(self.word_of(label)), label)
    }

    pub fn has_visited(&self, label: u64) -> bool {
        let index = self.word_of(label);
        let near = usize::try_from(index).ok().and_then(|index| self.near.get(index));
        self.count(near.copied().unwrap_or_else(|| self.far.get(index)), label) > 0
    }

    #[inline(always)]
    fn count(&self, word: u64, label: u64) -> u64 {
        let counter_bits = 1 << self.width;
        word >> self.bit_of(label) & ((1 << counter_bits) - 1)
    }

    #[inline(always)]
    fn has_room(&self, word: u64, label: u64) -> bool {
        self.count(word, label) < self.allowed
    }

    #[inline(always)]
    pub fn add(&mut self, label: u64, steps: u64) {
        let index = self.word_of(label);
        let one = 1 << self.bit_of(label);
        if index < self.near.len() as u64 {
            self.near[index as usize] += one;
        } else if self.remembers {
            self.add_far(index, one, steps);
        }
    }

    #[cold]
    fn add_far(&mut self, index: u64, one: u64, steps: u64) {
        self.far.add(index, one);
        if index < (FREE_WORDS + WORDS_PER_STEP * steps).min(self.most_words) {
            // Doubling would not let the gnu's 1.6 GB fit in 2.
            let len = (index + index / 16 + 1024).min(self.most_words);
            self.near.reserve_exact(len as usize - self.near.len());
            self.near.resize(len as usize, 0);
            for (index, word) in self.far.take_below(len) {
                self.near[index as usize] = word;
            }
        }
    }

    /// Lets the packed counters grow by up to half of these spare bytes at once.
    pub fn set_room(&mut self, bytes: u64) {
        self.most_words = self.near.len() as u64 + bytes / 16;
    }

    /// The most bytes that it can hold during this many more steps, apart from growth of the packed counters.
    pub fn bytes_after(&self, steps: u64) -> u64 {
        8 * self.near.len() as u64 + self.far.bytes_after(steps as usize)
    }
}
