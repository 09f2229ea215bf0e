//! What [batches](super::batch) keep from one to the next: their rows, and when to try another.

use super::mask::Mask;
use crate::bits;

const FEWEST_HOPED_FOR: u64 = 32;
const MOST_HOPED_FOR: u64 = 4096;
/// The most single turns between two tries.
const LONGEST_WAIT: u64 = 4096;

/// An army's planned pieces.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// That of its first bit, which is the army's cursor.
    pub index: usize,
    /// The bits up to its last piece.
    pub len: usize,
    /// They end with a word of zeros.
    pub words: Vec<u64>,
}

impl Row {
    /// Keeps its first pieces.
    #[inline(always)]
    pub fn cut(&mut self, pieces: u64) {
        let last = bits::select_repeated(&self.words, 0..64 * self.words.len(), pieces - 1);
        self.len = last.expect("it has so many") + 1;
        self.words.resize(self.len / 64 + 2, 0);
        bits::clear_from(&mut self.words, self.len);
    }

    /// Whether it shares an index with another row, if it starts at `index` instead.
    #[inline(always)]
    pub fn meets(&self, index: usize, other: &Row) -> bool {
        // The leap of one arm may take the cells of the others to before the first index.
        let ahead = other.index.wrapping_sub(index) as isize;
        let (earlier, later) = if ahead >= 0 { (self, other) } else { (other, self) };
        let distance = ahead.unsigned_abs();
        let shared = earlier.len.saturating_sub(distance).min(later.len);
        (0..shared.div_ceil(64))
            .any(|word| later.words[word] & bits::word_at(&earlier.words, distance + 64 * word) != 0)
    }
}

#[derive(Clone, Debug)]
pub struct Batcher<M> {
    /// In the order of play.
    pub rows: Vec<Row>,
    /// For each byte, a full mask for each of its ones.
    pub spread_bytes: Vec<[M; 8]>,
    /// Scratch for a row that is spread so.
    pub spread: Vec<[M; 8]>,
    /// Scratch for its pieces on one arm of a spiral.
    pub of_one_arm: Vec<M>,
    /// On `round`, the indices from which eight cells have been closed on trial, and what those were.
    pub tried: Vec<(usize, [M; 8])>,
    /// The rounds that it next plans for.
    pub hope: u64,
    /// The single turns before the next try, and after the next that does not pay.
    pub wait: u64,
    longer_wait: u64,
}

impl<M: Mask> Default for Batcher<M> {
    fn default() -> Batcher<M> {
        let spread = |byte: u32| std::array::from_fn(|bit| if byte >> bit & 1 == 1 { M::ALL } else { M::NONE });
        let spread_bytes = (0..256).map(spread).collect();
        Batcher {
            rows: Vec::new(),
            spread_bytes,
            spread: Vec::new(),
            of_one_arm: Vec::new(),
            tried: Vec::new(),
            hope: FEWEST_HOPED_FOR,
            wait: 0,
            longer_wait: 1,
        }
    }
}

impl<M: Mask> Batcher<M> {
    /// Learns from a try that played so many rounds of so many turns, and has or has not paid.
    #[inline(always)]
    pub fn note(&mut self, rounds: u64, turns: u64, has_paid: bool) {
        self.hope = (2 * rounds).max(self.hope / 2).clamp(FEWEST_HOPED_FOR, MOST_HOPED_FOR);
        self.longer_wait = if has_paid { 1 } else { (2 * self.longer_wait + turns).min(LONGEST_WAIT) };
        self.wait = self.longer_wait - 1;
    }

    /// How many rounds of so many turns to play singly before another try.
    #[inline(always)]
    pub fn rounds_to_wait(&self, can_batch: bool, turns: u64) -> u64 {
        (if can_batch { self.wait } else { LONGEST_WAIT / 16 }) / turns + 1
    }
}
