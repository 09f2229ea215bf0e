//! Finds the repeats among some cells, and makes each as long as it can be.

use super::repeat::{Repeat, first_difference, letters_of, root};
use std::cmp::Reverse;
use std::ops::Range;

/// A repeat has its word at least this often...
const FEWEST_COPIES: usize = 3;
/// ...and this many cells more than its word. Shorter ones come about by chance.
const LEAST_EXCESS: usize = 32;
/// A period is guessed from where the same few letters were last seen.
const GUESS_LETTERS: usize = 16;
/// Guesses are made this far apart. So a guess may be two or four periods.
const STRIDE: usize = 4;
const SIGHTING_BITS: u32 = 10;

fn is_long_enough(word: usize, cells: i64) -> bool {
    cells >= (FEWEST_COPIES * word).max(word + LEAST_EXCESS) as i64
}

/// The same cells, as long repeats of shortest words, with one irregular word in each gap.
pub fn tidied(parts: &[Repeat]) -> Vec<Repeat<'static>> {
    let mut tidy: Vec<Repeat> = Vec::new();
    // The letters after the last repeat that is known.
    let (mut loose, mut end) = (Vec::new(), 0);
    for part in parts {
        let mut from = part.cells.start;
        end = part.cells.end;
        if let Some(last) = tidy.last_mut().filter(|_| loose.is_empty()) {
            let carried_on = [Repeat::new(last.cells.start..end, &*last.word)];
            from = first_difference(&carried_on, std::slice::from_ref(part), from..end, |a, b| a != b).unwrap_or(end);
            last.cells.end = from;
        }
        if !is_long_enough(part.word.len(), end - from) {
            loose.extend(part.letters_from(from).take((end - from) as usize));
            continue;
        }
        let word = part.moved_to(from..end).word;
        let before = loose.iter().rev().zip(word.iter().rev().cycle()).take_while(|(a, b)| a == b).count();
        loose.truncate(loose.len() - before);
        from -= before as i64;
        find_repeats(&std::mem::take(&mut loose), from, &mut tidy);
        tidy.push(part.moved_to(from..end));
    }
    find_repeats(&loose, end, &mut tidy);
    tidy
}

/// The same for a ring too short to hold repeats that long. Here they need only `least_excess` cells more than their word.
pub fn tidied_closely(parts: &[Repeat], least_excess: usize) -> Vec<Repeat<'static>> {
    let (letters, mut tidy) = (letters_of(parts), Vec::new());
    let part = |cells: Range<usize>, word: usize| {
        Repeat::new(cells.start as i64..cells.end as i64, letters[cells.start..][..word].to_vec())
    };
    // The letters before `added` are done with.
    let (mut added, mut at) = (0, 0);
    while at < letters.len() {
        let excess =
            |period: usize| letters[at + period..].iter().zip(&letters[at..]).take_while(|(a, b)| a == b).count();
        let periods = (1..=(letters.len() - at) / 2).filter(|&period| excess(period) >= least_excess.max(period));
        // Of those that reach equally far, the shortest.
        let Some(period) = periods.min_by_key(|&period| Reverse(period + excess(period))) else {
            at += 1;
            continue;
        };
        let end = at + period + excess(period);
        if added < at {
            tidy.push(part(added..at, at - added));
        }
        tidy.push(part(at..end, period));
        (added, at) = (end, end);
    }
    if added < at {
        tidy.push(part(added..at, at - added));
    }
    tidy
}

/// Adds some letters that end at the cell `end`.
fn find_repeats(letters: &[u8], end: i64, tidy: &mut Vec<Repeat>) {
    if letters.len() <= LEAST_EXCESS {
        return tidy
            .extend((!letters.is_empty()).then(|| Repeat::new(end - letters.len() as i64..end, letters.to_vec())));
    }
    let cell = |index: usize| end - (letters.len() - index) as i64;
    let mut sightings = [0u32; 1 << SIGHTING_BITS];
    // The letters before `added` are done with. The period that last fell short is not tried again until its end.
    let (mut added, mut at, mut failed) = (0, GUESS_LETTERS, (0, 0));
    while at <= letters.len() {
        let sighting = &mut sightings[fingerprint(&letters[at - GUESS_LETTERS..at])];
        let seen = std::mem::replace(sighting, at as u32) as usize;
        let is_worth_trying = seen >= added + GUESS_LETTERS && (at - seen != failed.0 || at > failed.1);
        if !is_worth_trying || letters[seen - GUESS_LETTERS..seen] != letters[at - GUESS_LETTERS..at] {
            at += STRIDE;
            continue;
        }
        let repeats = |&period: &usize| letters[seen..at].starts_with(&letters[seen + period..at]);
        let period = [4, 2].map(|parts| (at - seen) / parts).into_iter().find(repeats).unwrap_or(at - seen);
        let last = (at..letters.len()).find(|&it| letters[it] != letters[it - period]).unwrap_or(letters.len());
        let first = (added..seen).rfind(|&it| letters[it] != letters[it + period]).map_or(added, |it| it + 1);
        if !is_long_enough(period, (last - first) as i64) {
            (failed, at) = ((at - seen, last), at + STRIDE);
            continue;
        }
        tidy.extend((added < first).then(|| Repeat::new(cell(added)..cell(first), letters[added..first].to_vec())));
        tidy.push(Repeat::new(cell(first)..cell(last), root(&letters[first..first + period]).to_vec()));
        (added, at) = (last, last + GUESS_LETTERS);
    }
    tidy.extend((added < letters.len()).then(|| Repeat::new(cell(added)..end, letters[added..].to_vec())));
}

fn fingerprint(letters: &[u8]) -> usize {
    let both = u128::from_le_bytes(letters.try_into().expect("there are 16"));
    let mixed = (both as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (both >> 64) as u64;
    (mixed.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - SIGHTING_BITS)) as usize
}
