//! Bits that are indexed by label.

use super::words::{LANES, set};
use std::ops::Range;

/// A run of bits that can grow at its end and be released at its start, indexed by label.
#[derive(Clone, Debug, Default)]
pub struct LabelBits {
    /// The label of bit 0: a multiple of 64.
    base: u64,
    pub words: Vec<u64>,
}

impl LabelBits {
    /// Zero words kept after the highest label covered, so that scans end and word reads stay inside.
    const SPARE: usize = 2 * LANES;
    /// Words to grow or shrink by at least, so that it happens rarely.
    const CHUNK: usize = 256;

    pub fn starting_at(label: u64) -> LabelBits {
        LabelBits { base: label / 64 * 64, words: vec![0; Self::SPARE] }
    }

    /// Forgets everything, but keeps the allocation.
    pub fn restart_at(&mut self, label: u64) {
        self.base = label / 64 * 64;
        self.words.clear();
        self.words.resize(Self::SPARE, 0);
    }

    #[inline(always)]
    pub fn index(&self, label: u64) -> usize {
        (label - self.base) as usize
    }

    #[inline(always)]
    pub fn indices(&self, labels: Range<u64>) -> Range<usize> {
        self.index(labels.start)..self.index(labels.end)
    }

    #[inline(always)]
    pub fn label(&self, index: usize) -> u64 {
        self.base + index as u64
    }

    /// The words from the one that holds `label`.
    #[inline(always)]
    pub fn words_from(&self, label: u64) -> &[u64] {
        &self.words[self.index(label) / 64..]
    }

    /// Makes room for the labels below `end`.
    #[inline(always)]
    pub fn cover(&mut self, end: u64) {
        let needed = self.index(end) / 64 + Self::SPARE;
        if needed > self.words.len() {
            self.grow(needed + Self::CHUNK);
        }
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        // Doubling would waste gigabytes when a cursor lags.
        if words > self.words.capacity() {
            self.words.reserve_exact(words + words / 4 - self.words.len());
        }
        self.words.resize(words, 0);
    }

    #[inline(always)]
    pub fn set(&mut self, label: u64) {
        self.cover(label + 1);
        let index = self.index(label);
        set(&mut self.words, index);
    }

    /// Lets go of the labels below `label`, once that frees more than it moves.
    #[inline(always)]
    pub fn release(&mut self, label: u64) {
        let dead = self.index(label) / 64;
        if dead >= Self::CHUNK && 3 * dead >= 2 * self.words.len() {
            self.words.drain(..dead.min(self.words.len()));
            self.base += 64 * dead as u64;
            self.cover(label);
        }
    }

    pub fn bytes(&self) -> u64 {
        8 * self.words.capacity() as u64
    }
}
