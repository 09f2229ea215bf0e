//! Turns spans into letters, and letters back into spans.

use super::repeat::{Repeat, root};
use crate::board::Leg;
use crate::stream::Span;
use num_integer::Integer;
use std::ops::Range;

/// For each byte, its eight bits as eight bytes.
static BITS_AS_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | byte as u64 & 1;
        byte += 1;
    }
    table
};

/// Gathers consecutive cells, counting from 0. The repeats are those that it is given.
#[derive(Clone, Debug, Default)]
pub struct Speller {
    repeats: Vec<Repeat<'static>>,
}

impl Speller {
    /// How many cells it has.
    fn len(&self) -> i64 {
        self.repeats.last().map_or(0, |last| last.cells.end)
    }

    /// Adds `cells` cells of a repeated word, from its letter number `phase` on.
    pub fn add_word(&mut self, word: &[u8], phase: usize, cells: i64) {
        let letters = word[phase..].iter().chain(&word[..phase]).take(cells.min(word.len() as i64) as usize);
        self.push(letters.copied().collect(), cells);
    }

    /// Adds a span, which comes straight after the cells that it has.
    pub fn add_span(&mut self, span: &Span) {
        self.push(word_of(span), span.leg.len as i64);
    }

    /// Adds empty cells until it has `len`. Some engines hand out no span for those.
    pub fn fill_to(&mut self, len: i64) {
        self.push(vec![0], len - self.len());
    }

    fn push(&mut self, word: Vec<u8>, cells: i64) {
        debug_assert!(cells >= 0);
        let start = self.len();
        if cells > 0 {
            self.repeats.push(Repeat::new(start..start + cells, word));
        }
    }

    pub fn finish(self) -> Vec<Repeat<'static>> {
        self.repeats
    }
}

/// Those of some consecutive repeats' cells that are within a range, counting from its start.
pub fn part_of(repeats: &[Repeat], cells: Range<i64>) -> Vec<Repeat<'static>> {
    let mut speller = Speller::default();
    let first = repeats.partition_point(|repeat| repeat.cells.end <= cells.start);
    for repeat in repeats[first..].iter().take_while(|repeat| repeat.cells.start < cells.end) {
        let from = repeat.cells.start.max(cells.start);
        let phase = (from - repeat.cells.start) % repeat.word.len() as i64;
        speller.add_word(&repeat.word, phase as usize, repeat.cells.end.min(cells.end) - from);
    }
    speller.repeats
}

/// A repeat as a span on a leg of its length. `planes` has one for each army, and is overwritten.
pub fn span_of<'a>(repeat: &Repeat, leg: Leg, planes: &'a mut [Vec<u64>]) -> Span<'a> {
    debug_assert_eq!(leg.len as i64, repeat.len());
    let lead = leg.place() & 63;
    let all_words = (lead as u64 + leg.len).div_ceil(64);
    let period = all_words.min((repeat.word.len() / repeat.word.len().gcd(&64)) as u64) as usize;
    for plane in planes.iter_mut() {
        plane.clear();
        plane.resize(period, 0);
    }
    for (bit, letter) in repeat.letters_from(repeat.cells.start - lead).take(64 * period).enumerate() {
        if letter > 0 {
            planes[usize::from(letter) - 1][bit / 64] |= 1 << (bit % 64);
        }
    }
    Span { leg, planes, first_word: 0, origin: leg.place() - lead, period }
}

/// The shortest word that repeats along a span, or all of its letters if it is not folded.
fn word_of(span: &Span) -> Vec<u8> {
    let bits = span.bits();
    if !span.repeats() {
        let mut letters = unpacked(span, bits.start / 64..bits.end.div_ceil(64));
        letters.drain(..bits.start % 64);
        letters.truncate(bits.len());
        return letters;
    }
    let mut word = root(&unpacked(span, 0..span.period)).to_vec();
    let phase = bits.start % word.len();
    word.rotate_left(phase);
    word.truncate(bits.len());
    word
}

/// The letters of some of a span's words, made eight at a time.
fn unpacked(span: &Span, words: Range<usize>) -> Vec<u8> {
    let mut eights = vec![0u64; 8 * words.len()];
    for army in 0..span.planes.len() {
        let bytes = span.words(army)[words.clone()].iter().flat_map(|word| word.to_le_bytes());
        let letter = army as u64 + 1;
        for (eight, byte) in eights.iter_mut().zip(bytes) {
            *eight += BITS_AS_BYTES[usize::from(byte)] * letter;
        }
    }
    eights.into_iter().flat_map(u64::to_le_bytes).collect()
}
