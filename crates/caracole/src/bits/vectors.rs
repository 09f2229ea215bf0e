//! Passes over rows of words, a vector at a time. The target is a whole number of vectors, so that no loop needs a slow
//! ending, and each source is at least as long.

use std::array::from_fn;

/// Words in a 256-bit vector.
pub const LANES: usize = 4;

type Vector = [u64; LANES];

#[inline(always)]
fn vectors(words: &[u64], len: usize) -> &[Vector] {
    words[..len].as_chunks().0
}

#[inline(always)]
fn vectors_mut(words: &mut [u64]) -> &mut [Vector] {
    debug_assert!(words.len().is_multiple_of(LANES));
    words.as_chunks_mut().0
}

/// The vectors of a row from bit `offset` on.
#[inline(always)]
fn read_from(words: &[u64], offset: usize, len: usize) -> impl Iterator<Item = Vector> {
    // With no shift the "next" word is the same one, since shifting by 64 is not defined.
    let low = vectors(&words[offset / 64..], len);
    let high = vectors(&words[offset.div_ceil(64)..], len);
    let down = offset % 64;
    let up = offset.wrapping_neg() % 64;
    low.iter().zip(high).map(
        #[inline(always)]
        move |(low, high)| from_fn(|lane| low[lane] >> down | high[lane] << up),
    )
}

/// The first `len` words of a buffer, which hold whatever they did.
#[inline(always)]
pub fn scratch(buffer: &mut Vec<u64>, len: usize) -> &mut [u64] {
    if buffer.len() < len {
        buffer.resize(len, 0);
    }
    &mut buffer[..len]
}

#[inline(always)]
pub fn combine(target: &mut [u64], source: &[u64], both: impl Fn(u64, u64) -> u64) {
    let source = vectors(source, target.len());
    for (target, source) in vectors_mut(target).iter_mut().zip(source) {
        *target = from_fn(|lane| both(target[lane], source[lane]));
    }
}

/// Makes `target` the bits of `kept` that are not in `dropped`.
#[inline(always)]
pub fn and_not(target: &mut [u64], kept: &[u64], dropped: &[u64]) {
    let sources = vectors(kept, target.len()).iter().zip(vectors(dropped, target.len()));
    for (target, (kept, dropped)) in vectors_mut(target).iter_mut().zip(sources) {
        *target = from_fn(|lane| kept[lane] & !dropped[lane]);
    }
}

/// ORs in the bits of `added` that are not in `spared`.
#[inline(always)]
pub fn or_except(target: &mut [u64], added: &[u64], spared: &[u64]) {
    let sources = vectors(added, target.len()).iter().zip(vectors(spared, target.len()));
    for (target, (added, spared)) in vectors_mut(target).iter_mut().zip(sources) {
        *target = from_fn(|lane| target[lane] | added[lane] & !spared[lane]);
    }
}

/// ORs in the bits of `low` that have a bit of `high` lying `shift` further on, which is at most 64.
#[inline(always)]
pub fn or_overlap(target: &mut [u64], low: &[u64], high: &[u64], shift: u32) {
    debug_assert!(shift <= 64);
    let sources = vectors(low, target.len()).iter().zip(read_from(high, shift as usize, target.len()));
    for (target, (low, high)) in vectors_mut(target).iter_mut().zip(sources) {
        *target = from_fn(|lane| target[lane] | low[lane] & high[lane]);
    }
}

/// Makes `target` the union of `source` moved up by each shift, from -64 to 64. `source` has an extra word at each end.
#[inline(always)]
pub fn shift_union(target: &mut [u64], source: &[u64], shifts: &[i32]) {
    for (index, pair) in shifts.chunks(2).enumerate() {
        let len = target.len();
        let read = |shift: i32| read_from(source, (64 - shift) as usize, len);
        let vectors = vectors_mut(target).iter_mut().zip(read(pair[0]).zip(read(pair[pair.len() - 1])));
        if index == 0 {
            for (target, (a, b)) in vectors {
                *target = from_fn(|lane| a[lane] | b[lane]);
            }
        } else {
            for (target, (a, b)) in vectors {
                *target = from_fn(|lane| target[lane] | a[lane] | b[lane]);
            }
        }
    }
}
