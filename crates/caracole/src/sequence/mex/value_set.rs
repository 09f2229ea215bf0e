//! Sets of values, as bits.

use crate::bits;
use std::iter::repeat_n;

/// It keeps only the words from its least value to its greatest, since a short line far down a strip has a few large ones.
#[derive(Debug, Default)]
pub struct ValueSet {
    /// The index of the first word that is kept.
    first_word: usize,
    words: Vec<u64>,
    /// How many words from index 0 have every value.
    full_words: usize,
}

impl ValueSet {
    pub fn clear(&mut self) {
        self.words.clear();
        self.full_words = 0;
    }

    #[inline]
    pub fn insert(&mut self, value: u32) {
        let index = value as usize / 64;
        if self.words.is_empty() {
            self.first_word = index;
        } else if index < self.first_word {
            self.words.splice(0..0, repeat_n(0, self.first_word - index));
            self.first_word = index;
        }
        while index >= self.first_word + self.words.len() {
            self.words.push(0);
        }
        bits::set(&mut self.words, value as usize - 64 * self.first_word);
        while self.word(self.full_words) == u64::MAX {
            self.full_words += 1;
        }
    }

    /// Which of the 64 values from `64 * index` it has.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        let kept = index.checked_sub(self.first_word).and_then(|at| self.words.get(at));
        kept.copied().unwrap_or(0)
    }

    /// The least value that is neither in it nor in any of the others.
    #[inline]
    pub fn least_excluded<'a>(&self, others: impl Iterator<Item = &'a ValueSet> + Clone) -> u32 {
        let mut index = others.clone().fold(self.full_words, |most, set| most.max(set.full_words));
        loop {
            let taken = others.clone().fold(self.word(index), |taken, set| taken | set.word(index));
            if taken != u64::MAX {
                return 64 * index as u32 + taken.trailing_ones();
            }
            index += 1;
        }
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }
}
