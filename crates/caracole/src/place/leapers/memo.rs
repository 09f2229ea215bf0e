//! Remembers how registers of [lockstep](super::lockstep) went. Outside noise, the same few come again and again.
//!
//! ```text
//! an entry   | tag | each army's open cells | each army's pieces |
//! its tag    | a byte for each army: its round, less the first army's, plus 128 | two bytes: the id of the attacks |
//! ```

use rustc_hash::FxHashMap;

/// Registers with more armies are not remembered, since their rounds would not fit in a tag.
const MOST_ARMIES: usize = 6;
const MOST_ATTACK_IDS: usize = 1 << 10;
/// A table starts small, so that a short game touches little memory, and grows as it is missed.
const FEWEST_ENTRIES: usize = 1 << 7;
const MOST_ENTRIES: usize = 1 << 12;
const MISSES_PER_ENTRY: usize = 8;
/// Noise is not worth looking up. Once misses outweigh hits by this much...
const MOST_EXCESS_MISSES: u32 = 256;
/// ...this many registers are played without looking.
const BYPASSED_REGISTERS: u32 = 1024;

/// The entries for one number of armies. A new entry replaces any with the same hash.
#[derive(Debug, Default)]
struct MemoTable {
    words: Vec<u64>,
    /// A power of two.
    entries: usize,
    misses: usize,
}

impl MemoTable {
    /// The `len` words of the entry for a hash.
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
    /// By the number of armies.
    tables: [MemoTable; MOST_ARMIES + 1],
    /// For each set of attacks, which is its patterns and then its reach.
    attack_ids: FxHashMap<Vec<u64>, u16>,
    /// Scratch for a key of that map.
    key: Vec<u64>,
    /// Registers that had to be played, since they were last taken.
    misses: u64,
    /// It grows with each miss and falls with each hit.
    excess_misses: u32,
    /// Registers to play without looking, before it tries again.
    to_bypass: u32,
}

/// A copy remembers nothing.
impl Clone for Memo {
    fn clone(&self) -> Memo {
        Memo::default()
    }
}

impl Memo {
    /// The id for armies that only compete for cells.
    pub const NO_ATTACKS: u16 = 0;

    pub fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| 8 * table.words.len() as u64).sum()
    }

    pub fn take_misses(&mut self) -> u64 {
        std::mem::take(&mut self.misses)
    }

    /// `None` if there have been too many.
    #[inline(always)]
    pub fn id_of_attacks(&mut self, patterns: &[u64], reach: usize) -> Option<u16> {
        self.key.clear();
        self.key.extend_from_slice(patterns);
        self.key.push(reach as u64);
        if let Some(&id) = self.attack_ids.get(&self.key) {
            return Some(id);
        }
        if self.attack_ids.len() >= MOST_ATTACK_IDS {
            return None;
        }
        let id = self.attack_ids.len() as u16 + 1;
        self.attack_ids.insert(self.key.clone(), id);
        Some(id)
    }

    /// The pieces that `play` gives for some registers. `rounds` may be counted from any round.
    #[inline(always)]
    pub fn recall<const SIZE: usize>(
        &mut self,
        attacks_id: Option<u16>,
        open: [u64; SIZE],
        rounds: [u64; SIZE],
        play: impl FnOnce() -> [u64; SIZE],
    ) -> [u64; SIZE] {
        if self.to_bypass > 0 || SIZE > MOST_ARMIES {
            self.to_bypass = self.to_bypass.saturating_sub(1);
            self.misses += 1;
            return play();
        }
        let Some(tag) = tag_of(attacks_id, open, rounds) else {
            self.misses += 1;
            return play();
        };
        let table = &mut self.tables[SIZE.min(MOST_ARMIES)];
        let entry = table.entry(hash_of(open) ^ tag, 2 * SIZE + 1);
        let mut differing_bits = entry[0] ^ tag;
        for army in 0..SIZE {
            differing_bits |= entry[1 + army] ^ open[army];
        }
        if differing_bits == 0 {
            self.excess_misses = self.excess_misses.saturating_sub(2);
            return std::array::from_fn(|army| entry[1 + SIZE + army]);
        }

        let pieces = play();
        entry[0] = tag;
        entry[1..=SIZE].copy_from_slice(&open);
        entry[SIZE + 1..].copy_from_slice(&pieces);
        table.misses = table.misses.saturating_add(1);
        self.misses += 1;
        self.excess_misses += 1;
        if self.excess_misses > MOST_EXCESS_MISSES {
            self.excess_misses = 0;
            self.to_bypass = BYPASSED_REGISTERS;
        }
        pieces
    }
}

/// `None` if the attacks have no id, or the rounds are too far apart.
#[inline(always)]
fn tag_of<const SIZE: usize>(attacks_id: Option<u16>, open: [u64; SIZE], rounds: [u64; SIZE]) -> Option<u64> {
    let mut tag = 0;
    let mut bits_used = 0;
    for army in 0..SIZE {
        // An army with no open cell takes no part, however far off its round is.
        let byte = if open[army] == 0 { 0 } else { rounds[army].wrapping_sub(rounds[0]).wrapping_add(128) };
        tag = tag << 8 | byte;
        bits_used |= byte;
    }
    let attacks_id = attacks_id?;
    (bits_used < 256).then_some(tag << 16 | u64::from(attacks_id))
}

#[inline(always)]
fn hash_of<const SIZE: usize>(open: [u64; SIZE]) -> u64 {
    let mut hash = 0;
    for (army, open) in open.into_iter().enumerate() {
        let multiplier = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(2 * army as u64 + 1);
        hash ^= open.wrapping_mul(multiplier).rotate_left(11 * army as u32);
    }
    hash ^ hash >> 32
}
