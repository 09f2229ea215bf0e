//! Remembers how registers of [lockstep](super::lockstep) went. Outside noise, the same few come again and again.

use rustc_hash::FxHashMap;

/// Registers with more armies are not remembered, since each army's round takes a byte of one word.
const MOST_ARMIES: usize = 6;
/// The other two bytes of that word say who attacks whom.
const MOST_SETUPS: usize = 1 << 10;
/// A table starts small, so that a short game touches little memory, and grows as it is missed.
const FEWEST_ENTRIES: usize = 1 << 7;
const MOST_ENTRIES: usize = 1 << 12;
const MISSES_PER_ENTRY: usize = 8;
/// After so much doubt, it rests for some registers.
const MOST_DOUBT: u32 = 256;
const REST: u32 = 1024;

/// Entries of a tag, the open cells and the pieces. A new entry replaces any with the same hash.
#[derive(Debug, Default)]
struct Table {
    words: Vec<u64>,
    /// A power of two.
    entries: usize,
    misses: usize,
}

impl Table {
    #[inline(always)]
    fn entry(&mut self, hash: u64, len: usize) -> &mut [u64] {
        if self.misses >= MISSES_PER_ENTRY * self.entries && self.entries < MOST_ENTRIES {
            self.entries = (2 * self.entries).max(FEWEST_ENTRIES);
            // A zero entry says that no open cells give no pieces, which is so.
            self.words = vec![0; len * self.entries];
        }
        let index = hash.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - self.entries.trailing_zeros());
        &mut self.words[index as usize * len..][..len]
    }
}

#[derive(Debug, Default)]
pub struct Memo {
    /// By size.
    tables: [Table; MOST_ARMIES + 1],
    /// A number for each set of attacks.
    setups: FxHashMap<Vec<u64>, u16>,
    key: Vec<u64>,
    /// Registers that had to be played, since they were last taken.
    misses: u64,
    /// It grows with each miss and falls with each hit. Noise is not worth looking up.
    doubt: u32,
    /// Registers to play without looking, before it tries again.
    rest: u32,
}

/// A copy remembers nothing.
impl Clone for Memo {
    fn clone(&self) -> Memo {
        Memo::default()
    }
}

impl Memo {
    pub fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| 8 * table.words.len() as u64).sum()
    }

    pub fn take_misses(&mut self) -> u64 {
        std::mem::take(&mut self.misses)
    }

    /// The number for some attacks, unless there have been too many. Armies that only compete have 0.
    #[inline(always)]
    pub fn setup(&mut self, patterns: &[u64], range: usize) -> Option<u16> {
        self.key.clear();
        self.key.extend(patterns.iter().copied().chain([range as u64]));
        if let Some(&number) = self.setups.get(&self.key) {
            return Some(number);
        }
        let number = (self.setups.len() < MOST_SETUPS).then(|| self.setups.len() as u16 + 1)?;
        self.setups.insert(self.key.clone(), number);
        Some(number)
    }

    /// The pieces that `play` gives for a register. `rounds` may be counted from any round.
    #[inline(always)]
    pub fn recall<const SIZE: usize>(
        &mut self,
        setup: Option<u16>,
        open: [u64; SIZE],
        rounds: [u64; SIZE],
        play: impl FnOnce() -> [u64; SIZE],
    ) -> [u64; SIZE] {
        if self.rest > 0 || SIZE > MOST_ARMIES {
            (self.rest, self.misses) = (self.rest.saturating_sub(1), self.misses + 1);
            return play();
        }
        let (mut tag, mut spread, mut hash) = (0, 0, 0);
        for army in 0..SIZE {
            // An army with no open cell takes no part, however far off its round is.
            let ahead = if open[army] == 0 { 0 } else { rounds[army].wrapping_sub(rounds[0]).wrapping_add(128) };
            (tag, spread) = (tag << 8 | ahead, spread | ahead);
            hash ^= open[army]
                .wrapping_mul(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(2 * army as u64 + 1))
                .rotate_left(11 * army as u32);
        }
        let Some(setup) = setup.filter(|_| spread < 256) else {
            self.misses += 1;
            return play();
        };
        let (tag, table) = (tag << 16 | u64::from(setup), &mut self.tables[SIZE.min(MOST_ARMIES)]);
        let entry = table.entry(hash ^ hash >> 32 ^ tag, 2 * SIZE + 1);
        if (0..SIZE).fold(entry[0] ^ tag, |differs, army| differs | entry[1 + army] ^ open[army]) == 0 {
            self.doubt = self.doubt.saturating_sub(2);
            return std::array::from_fn(|army| entry[1 + SIZE + army]);
        }
        let pieces = play();
        entry[0] = tag;
        entry[1..=SIZE].copy_from_slice(&open);
        entry[SIZE + 1..].copy_from_slice(&pieces);
        (self.misses, self.doubt, table.misses) = (self.misses + 1, self.doubt + 1, table.misses.saturating_add(1));
        if self.doubt > MOST_DOUBT {
            (self.doubt, self.rest) = (0, REST);
        }
        pieces
    }
}
