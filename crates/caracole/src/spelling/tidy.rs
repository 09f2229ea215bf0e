//! Finds the repeats among some cells, and makes each as long as it can be.
//!
//! The engine's repeats are those that it happened to fold, so they stop short, and short ones are missing. Tidying
//! finds them from the letters. Leaving aside that these are too short to count:
//!
//! ```text
//! letters   2 0 1 2 0 1 2 0 1 2 0 1 2 0 1 1 2 0 0 0 0 0 0 2
//! given     ------- (0 1 2).......... ---------------------      (word)... is a repeat
//! tidied    (2 0 1)...................... --- (0)........ -      --- is one irregular word
//! ```
//!
//! A repeat's *excess* is its cells beyond the first copy of its word. Letters that are in no repeat are *loose*.

use super::repeat::{Repeat, first_difference, letters_of, root};
use std::cmp::Reverse;
use std::ops::Range;

/// A repeat has its word at least this often...
const FEWEST_COPIES: usize = 3;
/// ...and at least this excess. Shorter ones come about by chance.
const LEAST_EXCESS: usize = 32;
/// A period is guessed from where the same few letters were last seen.
const GUESS_LETTERS: usize = 16;
/// Guesses are made this far apart. So a guess may be two or four periods.
const STRIDE: usize = 4;
/// The bits of a hash of those letters.
const HASH_BITS: u32 = 10;

fn is_long_enough(period: usize, cells: i64) -> bool {
    cells >= (FEWEST_COPIES * period).max(period + LEAST_EXCESS) as i64
}

/// The same consecutive cells, as long repeats of shortest words, with one irregular word in each gap.
pub fn tidied(parts: &[Repeat]) -> Vec<Repeat<'static>> {
    debug_assert!(parts.windows(2).all(|pair| pair[0].cells.end == pair[1].cells.start));
    let mut tidy: Vec<Repeat> = Vec::new();
    // The letters after the last repeat in `tidy`.
    let mut loose = Vec::new();
    for part in parts {
        let Range { mut start, end } = part.cells;
        if loose.is_empty()
            && let Some(last) = tidy.last_mut()
        {
            // The last repeat takes as much of this part as carries it on.
            let carried_on = [Repeat::new(last.cells.start..end, &*last.word)];
            start = first_difference(&carried_on, std::slice::from_ref(part), start..end, |a, b| a != b).unwrap_or(end);
            last.cells.end = start;
        }
        if !is_long_enough(part.word.len(), end - start) {
            loose.extend(part.letters_from(start).take((end - start) as usize));
            continue;
        }
        // This repeat takes as many of the loose letters before it as fit its word.
        let word = part.moved_to(start..end).word;
        let fitting = loose.iter().rev().zip(word.iter().rev().cycle()).take_while(|(a, b)| a == b).count();
        loose.truncate(loose.len() - fitting);
        start -= fitting as i64;
        split_into_repeats(&loose, start, &mut tidy);
        loose.clear();
        tidy.push(part.moved_to(start..end));
    }
    if let Some(last) = parts.last() {
        split_into_repeats(&loose, last.cells.end, &mut tidy);
    }
    tidy
}

/// The same for a ring too short to hold repeats that long. Here they need only two copies and `least_excess`, and
/// every period is tried. Cells count from 0.
pub fn tidied_closely(parts: &[Repeat], least_excess: usize) -> Vec<Repeat<'static>> {
    let letters = letters_of(parts);
    let mut tidy = Vec::new();
    let mut splitter = Splitter { letters: &letters, first_cell: 0, done: 0, tidy: &mut tidy };
    let mut at = 0;
    while at < letters.len() {
        let rest = &letters[at..];
        let excess = |period: usize| rest[period..].iter().zip(rest).take_while(|(a, b)| a == b).count();
        let periods = (1..=rest.len() / 2).filter(|&period| excess(period) >= least_excess.max(period));
        // Of those that reach equally far, the shortest.
        match periods.min_by_key(|&period| Reverse(period + excess(period))) {
            Some(period) => {
                let end = at + period + excess(period);
                splitter.add_repeat(at..end, &rest[..period]);
                at = end;
            }
            None => at += 1,
        }
    }
    splitter.add_loose_before(letters.len());
    tidy
}

/// Cuts letters into repeats from left to right.
struct Splitter<'a> {
    letters: &'a [u8],
    /// The cell of the first letter.
    first_cell: i64,
    /// The letters before this one have been added to `tidy`.
    done: usize,
    tidy: &'a mut Vec<Repeat<'static>>,
}

impl Splitter<'_> {
    /// Adds a repeat on some letters, after any that are loose before it.
    fn add_repeat(&mut self, letters: Range<usize>, word: &[u8]) {
        self.add_loose_before(letters.start);
        self.add_up_to(letters.end, word);
    }

    fn add_loose_before(&mut self, end: usize) {
        debug_assert!(self.done <= end);
        if self.done < end {
            self.add_up_to(end, &self.letters[self.done..end]);
        }
    }

    fn add_up_to(&mut self, end: usize, word: &[u8]) {
        let cells = self.first_cell + self.done as i64..self.first_cell + end as i64;
        self.tidy.push(Repeat::new(cells, word.to_vec()));
        self.done = end;
    }
}

/// Adds some loose letters that end at the cell `end`, with any repeats that they hide.
fn split_into_repeats(letters: &[u8], end: i64, tidy: &mut Vec<Repeat<'static>>) {
    let mut splitter = Splitter { letters, first_cell: end - letters.len() as i64, done: 0, tidy };
    if letters.len() > LEAST_EXCESS {
        find_repeats(&mut splitter);
    }
    splitter.add_loose_before(letters.len());
}

/// Every few letters, it looks up where the last [`GUESS_LETTERS`] were seen before. The distance is a guess at a
/// period, which it follows both ways.
///
/// ```text
///      done    start            seen         at            end
///       |        |        [guess]|     [guess]|             |
/// ------+--------+===============+============+=============+--------
///         loose                   <-distance->
/// ```
fn find_repeats(splitter: &mut Splitter) {
    let letters = splitter.letters;
    let guess_before = |index: usize| &letters[index - GUESS_LETTERS..index];
    let mut last_seen = [0u32; 1 << HASH_BITS];
    // The distance that last gave too short a repeat is not tried again until that repeat's end.
    let mut failed_distance = 0;
    let mut failed_until = 0;
    let mut at = GUESS_LETTERS;
    while at <= letters.len() {
        let seen = std::mem::replace(&mut last_seen[hash(guess_before(at))], at as u32) as usize;
        let distance = at - seen;
        let has_failed = distance == failed_distance && at <= failed_until;
        if seen < splitter.done + GUESS_LETTERS || has_failed || guess_before(seen) != guess_before(at) {
            at += STRIDE;
            continue;
        }
        let is_period = |&period: &usize| letters[seen..at].starts_with(&letters[seen + period..at]);
        let period = [distance / 4, distance / 2].into_iter().find(is_period).unwrap_or(distance);
        let end = (at..letters.len()).find(|&it| letters[it] != letters[it - period]).unwrap_or(letters.len());
        let last_misfit = (splitter.done..seen).rfind(|&it| letters[it] != letters[it + period]);
        let start = last_misfit.map_or(splitter.done, |it| it + 1);
        if is_long_enough(period, (end - start) as i64) {
            splitter.add_repeat(start..end, root(&letters[start..start + period]));
            at = end + GUESS_LETTERS;
        } else {
            failed_distance = distance;
            failed_until = end;
            at += STRIDE;
        }
    }
}

fn hash(letters: &[u8]) -> usize {
    let both_halves = u128::from_le_bytes(letters.try_into().expect("there are 16"));
    let mixed = (both_halves as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (both_halves >> 64) as u64;
    (mixed.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - HASH_BITS)) as usize
}
