//! A word that repeats along some cells.

use std::borrow::Cow;
use std::ops::Range;

/// Its word starts on its first cell, and may be cut short at its last. Irregular cells are one long word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat<'a> {
    pub cells: Range<i64>,
    pub word: Cow<'a, [u8]>,
}

impl<'a> Repeat<'a> {
    pub fn new(cells: Range<i64>, word: impl Into<Cow<'a, [u8]>>) -> Repeat<'a> {
        Repeat { cells, word: word.into() }
    }

    pub fn len(&self) -> i64 {
        self.cells.end - self.cells.start
    }

    /// Whether its word comes more than once.
    pub fn repeats(&self) -> bool {
        self.len() > self.word.len() as i64
    }

    /// The letters from a cell on, as if the word went on for ever both ways.
    pub fn letters_from(&self, cell: i64) -> impl Iterator<Item = u8> {
        let phase = (cell - self.cells.start).rem_euclid(self.word.len() as i64) as usize;
        self.word[phase..].iter().chain(self.word.iter().cycle()).copied()
    }

    /// Adds those of its letters that are on some cells to a count of each letter.
    pub fn count(&self, cells: Range<i64>, counts: &mut [u64]) {
        let from = cells.start.max(self.cells.start);
        let to = cells.end.min(self.cells.end);
        let len = (to - from).max(0) as u64;
        if let [letter] = *self.word {
            // Most are solid, and dividing is slow.
            counts[usize::from(letter)] += len;
            return;
        }
        let period = self.word.len() as u64;
        if len >= period {
            for &letter in self.word.iter() {
                counts[usize::from(letter)] += len / period;
            }
        }
        for letter in self.letters_from(from).take((len % period) as usize) {
            counts[usize::from(letter)] += 1;
        }
    }

    /// The same word in the same places, on other cells.
    pub fn moved_to(&self, cells: Range<i64>) -> Repeat<'static> {
        let word: Vec<u8> = self.letters_from(cells.start).take(self.word.len()).collect();
        Repeat::new(cells, word)
    }
}

/// The first of `cells` that two lists of consecutive repeats both cover, and on which their letters `differ`.
pub fn first_difference(
    mut ones: &[Repeat],
    mut others: &[Repeat],
    cells: Range<i64>,
    differ: impl Fn(u8, u8) -> bool,
) -> Option<i64> {
    while let (Some(one), Some(other)) = (ones.first(), others.first()) {
        let from = one.cells.start.max(other.cells.start).max(cells.start);
        let to = one.cells.end.min(other.cells.end).min(cells.end);
        // Two words that agree for their two lengths agree for ever, by the theorem of Fine and Wilf.
        let enough = (to - from).min((one.word.len() + other.word.len()) as i64);
        if enough > 0 {
            let mut pairs = one.letters_from(from).zip(other.letters_from(from)).take(enough as usize);
            if let Some(index) = pairs.position(|(one, other)| differ(one, other)) {
                return Some(from + index as i64);
            }
        }
        if one.cells.end < other.cells.end {
            ones = &ones[1..];
        } else {
            others = &others[1..];
        }
    }
    None
}

/// Consecutive repeats, spelled out in full.
pub fn letters_of(repeats: &[Repeat]) -> Vec<u8> {
    let mut letters = Vec::with_capacity(repeats.iter().map(Repeat::len).sum::<i64>() as usize);
    for repeat in repeats {
        let start = letters.len();
        let len = repeat.len() as usize;
        letters.extend_from_slice(&repeat.word[..len.min(repeat.word.len())]);
        // What is written is whole copies, so it can be doubled.
        while letters.len() < start + len {
            let written = letters.len() - start;
            letters.extend_from_within(start..start + written.min(len - written));
        }
    }
    letters
}

/// The shortest word of which this one is some whole copies.
pub fn root<T: PartialEq>(word: &[T]) -> &[T] {
    let is_root = |&len: &usize| word.len().is_multiple_of(len) && word.starts_with(&word[len..]);
    &word[..(1..=word.len() / 2).find(is_root).unwrap_or(word.len())]
}

/// As a proof file writes a word: `0` for empty, and `1` to `9` then `a` to `w` for the armies.
pub fn spelled(word: &[u8]) -> String {
    word.iter().filter_map(|&letter| char::from_digit(letter.into(), 36)).collect()
}
