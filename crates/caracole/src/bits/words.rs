//! Operations on runs of bits in a slice of words. Bit i is bit i % 64 of word i / 64.
//!
//! The loops are plain enough for the compiler to turn into vector instructions, and are always inlined so that it
//! does so for whichever instructions the caller was compiled with.

use std::ops::Range;

/// Words to a block in loops that stop early: large enough for vectors, small enough to overshoot little.
const BLOCK: usize = 8;

/// Words in a 256-bit vector. Loops over whole blocks of this size need no slow ending.
pub const LANES: usize = 4;

/// The lowest `count` bits, for a count from 1 to 64.
#[inline(always)]
pub fn low_mask(count: usize) -> u64 {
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

/// ORs 64 bits in from `at`. The slice must have a word after the one that holds `at`.
#[inline(always)]
pub fn or_word_at(words: &mut [u64], at: usize, bits: u64) {
    words[at / 64 + 1] |= bits >> 1 >> (63 - at % 64);
    words[at / 64] |= bits << (at % 64);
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

/// The members of a set of armies, lowest first.
#[inline(always)]
pub fn members(set: u32) -> impl Iterator<Item = usize> {
    ones_of(set.into())
}

/// The members of a set of armies that are `wanted`.
#[inline(always)]
pub fn select(set: u32, wanted: impl Fn(usize) -> bool) -> u32 {
    members(set).fold(0, |chosen, army| chosen | u32::from(wanted(army)) << army)
}

/// The positions of the ones in a range, lowest first.
#[inline(always)]
pub fn ones(words: &[u64], range: Range<usize>) -> impl Iterator<Item = usize> {
    (range.start / 64..range.end.div_ceil(64)).flat_map(move |index| {
        let from = if index == range.start / 64 { mask_from(range.start) } else { !0 };
        let to = if index == range.end / 64 { !mask_from(range.end) } else { !0 };
        ones_of(words[index] & from & to).map(move |bit| 64 * index + bit)
    })
}

#[inline(always)]
pub fn count(words: &[u64], range: Range<usize>) -> u64 {
    if range.is_empty() {
        return 0;
    }
    let words = &words[range.start / 64..range.end.div_ceil(64)];
    let outside =
        (words[0] & !mask_from(range.start)).count_ones() + (words[words.len() - 1] & !mask_to(range.end)).count_ones();
    words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() - u64::from(outside)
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

/// The position just after the last zero below `end`. There must be one.
#[inline(always)]
pub fn after_last_zero(words: &[u64], end: usize) -> usize {
    let mut index = (end - 1) / 64;
    let mut found = !words[index] & mask_to(end);
    if found == 0 {
        while index > BLOCK && words[index - BLOCK..index].iter().fold(!0, |all, word| all & word) == !0 {
            index -= BLOCK;
        }
        while found == 0 {
            index -= 1;
            found = !words[index];
        }
    }
    64 * index + 64 - found.leading_zeros() as usize
}

/// The position of the one that has `rank` ones below it.
#[inline(always)]
pub fn select_in_word(word: u64, rank: u32) -> usize {
    let mut at = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        at += if (word & low_mask(at + step)).count_ones() <= rank { step } else { 0 };
    }
    at
}

/// Passes over at most `most` (at least 1) bits that are `ONE` in a range that is not empty. Returns how many, and
/// where that stops: just after the last if there were enough, or else at the range's end.
#[inline(always)]
pub fn pass<const ONE: bool>(words: &[u64], range: Range<usize>, most: u64) -> (u64, usize) {
    let wanted = |word: u64| if ONE { word } else { !word };
    let population = |word: u64| u64::from(word.count_ones());
    let (mut index, last, mut left) = (range.start / 64, (range.end - 1) / 64, most);
    let words = &words[..=last];
    let mut word = wanted(words[index]) & mask_from(range.start);
    while index < last && population(word) < left {
        left -= population(word);
        index += 1;
        // These words cannot hold the last bit wanted, so they need no test each.
        let sure = ((left - 1) / 64).min((last - index) as u64) as usize;
        if sure >= BLOCK {
            left -= words[index..index + sure].iter().map(|&word| population(wanted(word))).sum::<u64>();
            index += sure;
        }
        word = wanted(words[index]);
    }
    if index == last {
        word &= mask_to(range.end);
    }
    if population(word) < left {
        (most - left + population(word), range.end)
    } else {
        (most, 64 * index + select_in_word(word, left as u32 - 1) + 1)
    }
}

/// Sets, within a range that is not empty, the bits of `target` that are clear in `source`.
#[inline(always)]
pub fn or_complement(target: &mut [u64], source: &[u64], range: Range<usize>) {
    let words = range.start / 64..range.end.div_ceil(64);
    let (target, source) = (&mut target[words.clone()], &source[words]);
    let last = source.len() - 1;
    if last == 0 {
        target[0] |= !source[0] & mask_from(range.start) & mask_to(range.end);
        return;
    }
    target[0] |= !source[0] & mask_from(range.start);
    target[last] |= !source[last] & mask_to(range.end);
    for (target, source) in target[1..last].iter_mut().zip(&source[1..last]) {
        *target |= !source;
    }
}

/// ORs a run of `source` into `target` from bit `at`. `source` must have a word to spare after the run.
#[inline(always)]
pub fn or_run(target: &mut [u64], at: usize, source: &[u64], run: Range<usize>) {
    if run.is_empty() {
        return;
    }
    let head = run.len().min(64 - at % 64);
    target[at / 64] |= (word_at(source, run.start) & low_mask(head)) << (at % 64);
    let (from, left, first) = (run.start + head, run.len() - head, at / 64 + 1);
    let (whole, shift) = (left / 64, from % 64);
    if left % 64 > 0 {
        target[first + whole] |= word_at(source, from + 64 * whole) & low_mask(left % 64);
    }
    if whole > 0 {
        let (target, source) = (&mut target[first..first + whole], &source[from / 64..from / 64 + whole + 1]);
        if shift == 0 {
            target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
        } else {
            for ((target, low), high) in target.iter_mut().zip(source).zip(&source[1..]) {
                *target |= low >> shift | high << (64 - shift);
            }
        }
    }
}

/// ORs `source` into `target`, as far as both have whole blocks.
#[inline(always)]
pub fn or_blocks(target: &mut [u64], source: &[u64]) {
    for (target, source) in target.as_chunks_mut::<LANES>().0.iter_mut().zip(source.as_chunks::<LANES>().0) {
        *target = std::array::from_fn(|lane| target[lane] | source[lane]);
    }
}

/// ORs into whole blocks of `target` the bits of `source` from each of two offsets.
#[inline(always)]
pub fn or_two_reads(target: &mut [u64], source: &[u64], offsets: [usize; 2]) {
    let len = target.len();
    // With no shift the "next" word is the same one, since shifting by 64 is not defined.
    let view = |offset: usize| {
        let blocks = |word: usize| source[word..word + len].as_chunks::<LANES>().0;
        (blocks(offset / 64), blocks(offset.div_ceil(64)), offset % 64, offset.wrapping_neg() % 64)
    };
    let (a, b) = (view(offsets[0]), view(offsets[1]));
    let sources = a.0.iter().zip(a.1).zip(b.0.iter().zip(b.1));
    for (target, ((a_low, a_high), (b_low, b_high))) in target.as_chunks_mut::<LANES>().0.iter_mut().zip(sources) {
        *target = std::array::from_fn(|lane| {
            target[lane] | a_low[lane] >> a.2 | a_high[lane] << a.3 | b_low[lane] >> b.2 | b_high[lane] << b.3
        });
    }
}

/// Empties `words` and makes room for `bits` bits, with words to spare for reading 64 bits at a time.
#[inline(always)]
pub fn reset(words: &mut Vec<u64>, bits: usize) {
    words.clear();
    words.resize(bits / 64 + 3, 0);
}

/// Transposes squares of fields that are `width` bits wide, in rows of `row_len` words. `halves` runs from half a
/// square's side down to 1.
#[inline(always)]
pub fn transpose(words: &mut [u64], row_len: usize, halves: &[usize], width: usize) {
    for half in halves {
        let (shift, low_halves) = (half * width, u64::MAX / ((1 << (half * width)) + 1));
        for rows in words.chunks_exact_mut(2 * half * row_len) {
            let (low, high) = rows.split_at_mut(half * row_len);
            for (low, high) in low.iter_mut().zip(high) {
                let differing = (*low >> shift ^ *high) & low_halves;
                (*low, *high) = (*low ^ differing << shift, *high ^ differing);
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
            assert_eq!(ones(&source, run.clone()).collect::<Vec<_>>(), expected);
            assert_eq!(count(&source, run.clone()), expected.len() as u64);
            assert_eq!(next::<true>(&source, start).min(run.end), expected.first().copied().unwrap_or(run.end));

            let most = random.random_range(1..longest);
            let stop = expected.get(most - 1).map_or(run.end, |last| last + 1);
            assert_eq!(pass::<true>(&source, run.clone(), most as u64), (most.min(expected.len()) as u64, stop));

            let (mut target, at) = (vec![0; 40], random.random_range(0..200));
            or_run(&mut target, at, &source, run);
            assert!(ones(&target, 0..2560).eq(expected.iter().map(|bit| bit - start + at)));
        }
    }
}
