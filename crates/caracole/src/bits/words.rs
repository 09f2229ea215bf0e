//! Operations on runs of bits in a slice of words. Bit i is bit i % 64 of word i / 64.
//!
//! The loops are plain enough for the compiler to turn into vector instructions, and are always inlined so that it
//! does so for whichever instructions the caller was compiled with.

use std::ops::Range;

/// Words to a block in loops that stop early: large enough for vectors, small enough to overshoot little.
const BLOCK: usize = 8;

/// The lowest `count` bits, for a count from 1 to 64.
#[inline(always)]
pub fn low_mask(count: usize) -> u64 {
    debug_assert!((1..=64).contains(&count));
    !0 >> (64 - count)
}

/// The bits of `at`'s word from `at` up.
#[inline(always)]
pub fn mask_from(at: usize) -> u64 {
    !0 << (at % 64)
}

/// The bits below `end` in the word that holds bit `end - 1`.
#[inline(always)]
pub fn mask_to(end: usize) -> u64 {
    !0 >> (end.wrapping_neg() % 64)
}

/// The bits of a word that lie in a range, given that some do.
#[inline(always)]
pub fn mask_within(index: usize, range: Range<usize>) -> u64 {
    let from = if index == range.start / 64 { mask_from(range.start) } else { !0 };
    let to = if index == range.end / 64 { !mask_from(range.end) } else { !0 };
    from & to
}

#[inline(always)]
pub fn test(words: &[u64], at: usize) -> bool {
    words[at / 64] >> (at % 64) & 1 == 1
}

#[inline(always)]
pub fn set(words: &mut [u64], at: usize) {
    words[at / 64] |= 1 << (at % 64);
}

/// The 64 bits from `at`. The slice must have a word after the one that holds `at`.
#[inline(always)]
pub fn word_at(words: &[u64], at: usize) -> u64 {
    let high = words[at / 64 + 1];
    ((u128::from(high) << 64 | u128::from(words[at / 64])) >> (at % 64)) as u64
}

/// Clears those of the 64 bits from `at` that are in `bits`. The slice must have a word after the one that holds `at`.
#[inline(always)]
pub fn clear_word_at(words: &mut [u64], at: usize, bits: u64) {
    words[at / 64 + 1] &= !(bits >> 1 >> (63 - at % 64));
    words[at / 64] &= !(bits << (at % 64));
}

/// The positions of a word's ones, lowest first.
#[inline(always)]
pub fn ones_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The positions of the ones in a range that is not empty.
#[inline(always)]
pub fn ones(words: &[u64], range: Range<usize>) -> impl Iterator<Item = usize> {
    debug_assert!(!range.is_empty());
    let last = (range.end - 1) / 64;
    let mut index = range.start / 64;
    let mut word = words[index] & mask_within(index, range.clone());
    std::iter::from_fn(move || {
        while word == 0 && index < last {
            index += 1;
            word = words[index] & mask_within(index, range.clone());
        }
        let lowest = (word != 0).then(|| 64 * index + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The members of a set of small numbers, lowest first.
#[inline(always)]
pub fn members(set: u32) -> impl Iterator<Item = usize> {
    ones_of(set.into())
}

/// The members of a set of small numbers that are `wanted`.
#[inline(always)]
pub fn select(set: u32, wanted: impl Fn(usize) -> bool) -> u32 {
    members(set).fold(0, |chosen, member| chosen | u32::from(wanted(member)) << member)
}

/// Whether a range that is not empty has a one.
#[inline(always)]
pub fn any(words: &[u64], range: Range<usize>) -> bool {
    debug_assert!(!range.is_empty());
    next::<true>(&words[..range.end.div_ceil(64)], range.start) < range.end
}

#[inline(always)]
pub fn count_words(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

#[inline(always)]
pub fn count(words: &[u64], range: Range<usize>) -> u64 {
    if range.is_empty() {
        return 0;
    }
    let words = &words[range.start / 64..range.end.div_ceil(64)];
    let before = words[0] & !mask_from(range.start);
    let after = words[words.len() - 1] & !mask_to(range.end);
    count_words(words) - u64::from(before.count_ones() + after.count_ones())
}

/// The ones in a range of some words that repeat without end.
#[inline(always)]
pub fn count_repeated(words: &[u64], range: Range<usize>) -> u64 {
    let period = 64 * words.len();
    if range.end <= period {
        return count(words, range);
    }
    let whole_periods = (range.end / period - range.start / period) as u64;
    whole_periods * count_words(words) + count(words, 0..range.end % period) - count(words, 0..range.start % period)
}

/// The position of the one that has `rank` ones before it, in a range of some words that repeat without end. If there
/// are too few, the error is their number.
#[inline(always)]
pub fn select_repeated(words: &[u64], range: Range<usize>, rank: u64) -> Result<usize, u64> {
    let period = 64 * words.len();
    if range.end <= period {
        return select_once(words, range, rank);
    }
    let all = count_repeated(words, range.clone());
    if rank >= all {
        return Err(all);
    }
    // From here on, ones are counted from the start of the period in which the range starts.
    let rank = rank + count(words, 0..range.start % period);
    let per_period = count_words(words);
    let whole_periods = range.start / period + (rank / per_period) as usize;
    select_once(words, 0..period, rank % per_period).map(|bit| whole_periods * period + bit)
}

#[inline(always)]
fn select_once(words: &[u64], range: Range<usize>, rank: u64) -> Result<usize, u64> {
    let mut index = range.start / 64;
    let mut passed = 0;
    while 64 * index < range.end {
        let word = words[index] & mask_within(index, range.clone());
        if passed + u64::from(word.count_ones()) > rank {
            return Ok(64 * index + select_in_word(word, (rank - passed) as u32));
        }
        passed += u64::from(word.count_ones());
        index += 1;
        // These words cannot hold the one wanted, so they need no test each.
        let sure = ((rank - passed) / 64).min((range.end / 64).saturating_sub(index) as u64) as usize;
        if sure >= BLOCK {
            passed += count_words(&words[index..index + sure]);
            index += sure;
        }
    }
    Err(passed)
}

/// The first position from `from` whose bit is `ONE`, or the end of the slice.
#[inline(always)]
pub fn next<const ONE: bool>(words: &[u64], from: usize) -> usize {
    let wanted = |word: u64| if ONE { word } else { !word };
    let mut index = from / 64;
    let mut found = words.get(index).map_or(0, |&word| wanted(word) & mask_from(from));
    if found == 0 {
        index += 1;
        while let Some(block) = words.get(index..index + BLOCK)
            && block.iter().fold(0, |any, &word| any | wanted(word)) == 0
        {
            index += BLOCK;
        }
        while index < words.len() && wanted(words[index]) == 0 {
            index += 1;
        }
        let Some(&word) = words.get(index) else { return 64 * words.len() };
        found = wanted(word);
    }
    64 * index + found.trailing_zeros() as usize
}

/// The position just after the last one below `end`. There must be one.
#[inline(always)]
pub fn after_last_one(words: &[u64], end: usize) -> usize {
    let mut index = (end - 1) / 64;
    let mut found = words[index] & mask_to(end);
    while found == 0 {
        index -= 1;
        found = words[index];
    }
    64 * index + 64 - found.leading_zeros() as usize
}

/// The position of the one that has `rank` ones below it.
#[inline(always)]
fn select_in_word(word: u64, rank: u32) -> usize {
    debug_assert!(rank < word.count_ones());
    let mut at = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        at += if (word & low_mask(at + step)).count_ones() <= rank { step } else { 0 };
    }
    at
}

/// Sets a range that is not empty, in words that are zero.
#[inline(always)]
pub fn set_all(words: &mut [u64], range: Range<usize>) {
    let words = &mut words[range.start / 64..range.end.div_ceil(64)];
    words.fill(!0);
    words[0] &= mask_from(range.start);
    words[words.len() - 1] &= mask_to(range.end);
}

/// Clears every bit from `from` on.
#[inline(always)]
pub fn clear_from(words: &mut [u64], from: usize) {
    words[from / 64] &= !mask_from(from);
    words[from / 64 + 1..].fill(0);
}

/// Clears every bit below `end`, which may lie beyond the slice.
#[inline(always)]
pub fn clear_below(words: &mut [u64], end: usize) {
    let whole = words.len().min(end / 64);
    if whole > 0 {
        words[..whole].fill(0);
    }
    if let Some(word) = words.get_mut(whole) {
        *word &= mask_from(end);
    }
}

/// Clears, within a range that is not empty, the bits of `source` moved up by a shift from -64 to 64.
#[inline(always)]
pub fn clear_shifted(target: &mut [u64], source: &[u64], shift: i32, range: Range<usize>) {
    debug_assert!(!range.is_empty() && shift.abs() <= 64);
    let first = range.start / 64;
    let offset = (64 * first).wrapping_add_signed(-shift as isize);
    let low = &source[offset / 64..];
    let high = &source[offset.div_ceil(64)..];
    let target = &mut target[first..range.end.div_ceil(64)];
    // Whole words are cleared, and the bits outside the range are then put back.
    let before = target[0] & !mask_from(range.start);
    let after = target[target.len() - 1] & !mask_to(range.end);
    for (target, (low, high)) in target.iter_mut().zip(low.iter().zip(high)) {
        *target &= !(low >> (offset % 64) | high << (offset.wrapping_neg() % 64));
    }
    target[0] |= before;
    target[target.len() - 1] |= after;
}

/// Puts all the bits in the opposite order.
#[inline(always)]
pub fn reverse(words: &mut [u64]) {
    words.reverse();
    words.iter_mut().for_each(|word| *word = word.reverse_bits());
}

/// Transposes squares of fields that are `width` bits wide, in rows of `row_len` words. `halves` runs from half a
/// square's side down to 1.
#[inline(always)]
pub fn transpose(words: &mut [u64], row_len: usize, halves: &[usize], width: usize) {
    for half in halves {
        let shift = half * width;
        let low_halves = u64::MAX / ((1 << shift) + 1);
        for rows in words.chunks_exact_mut(2 * half * row_len) {
            let (low, high) = rows.split_at_mut(half * row_len);
            for (low, high) in low.iter_mut().zip(high) {
                let differing = (*low >> shift ^ *high) & low_halves;
                *low ^= differing << shift;
                *high ^= differing;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    #[test]
    fn runs_agree_with_single_bits() {
        let mut random = SmallRng::seed_from_u64(1);
        for _ in 0..3000 {
            let mut word = || [0, !0, random.random()][random.random_range(0..3)];
            let source: Vec<u64> = (0..40).map(|_| word()).collect();
            let start = random.random_range(0..200);
            let longest = [70, 2000][start % 2];
            let run = start..start + random.random_range(1..longest);
            let expected: Vec<usize> = run.clone().filter(|&at| test(&source, at)).collect();
            assert_eq!(count(&source, run.clone()), expected.len() as u64);
            assert_eq!(ones(&source, run.clone()).collect::<Vec<_>>(), expected);
            assert_eq!(any(&source, run.clone()), !expected.is_empty());
            assert_eq!(next::<true>(&source, start).min(run.end), expected.first().copied().unwrap_or(run.end));

            let period = &source[..random.random_range(1..=40)];
            let expected: Vec<usize> = run.clone().filter(|&at| test(period, at % (64 * period.len()))).collect();
            assert_eq!(count_repeated(period, run.clone()), expected.len() as u64);
            let rank = random.random_range(0..longest);
            let found = expected.get(rank).copied().ok_or(expected.len() as u64);
            assert_eq!(select_repeated(period, run, rank as u64), found);
        }
    }
}
