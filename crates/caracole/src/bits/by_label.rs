//! Bits that are indexed by label.

use super::words::{next, set};

/// A run of bits that can grow at its end and be released at its start, indexed by label.
#[derive(Clone, Debug, Default)]
pub struct LabelBits {
    /// The label of bit 0: a multiple of 64.
    base: u64,
    words: Vec<u64>,
}

impl LabelBits {
    /// Words to grow or shrink by at least, so that it happens rarely.
    const CHUNK: usize = 256;

    fn index(&self, label: u64) -> usize {
        (label - self.base) as usize
    }

    pub fn test(&self, label: u64) -> bool {
        self.words.get(self.index(label) / 64).is_some_and(|word| word >> (label % 64) & 1 == 1)
    }

    /// The first label from `from` on whose bit is not set.
    pub fn next_clear(&self, from: u64) -> u64 {
        from.max(self.base + next::<false>(&self.words, self.index(from)) as u64)
    }

    pub fn set(&mut self, label: u64) {
        let index = self.index(label);
        if index / 64 >= self.words.len() {
            self.grow(index / 64 + Self::CHUNK);
        }
        set(&mut self.words, index);
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        // Doubling would waste gigabytes when a cursor lags.
        if words > self.words.capacity() {
            self.words.reserve_exact(words + words / 4 - self.words.len());
        }
        self.words.resize(words, 0);
    }

    /// Lets go of the labels below `label`, once that frees more than it moves.
    pub fn release(&mut self, label: u64) {
        let dead = self.index(label) / 64;
        if dead >= Self::CHUNK && 3 * dead >= 2 * self.words.len() {
            self.words.drain(..dead.min(self.words.len()));
            self.base += 64 * dead as u64;
        }
    }

    pub fn bytes(&self) -> u64 {
        8 * self.words.capacity() as u64
    }
}
