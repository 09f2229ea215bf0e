//! Turns the engine's spans into letters.

use super::repeat::{Repeat, root};
use crate::budget::Budget;
use crate::error::Result;
use crate::place::Placement;
use crate::stream::Span;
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

impl Placement {
    /// Plays on to the end of some labels, and returns their cells, counting from the first. The repeats are those
    /// that the engine happens to have folded.
    pub(crate) fn spell(&mut self, labels: Range<u64>, budget: &Budget) -> Result<Vec<Repeat<'static>>> {
        debug_assert!(self.cells() <= labels.start);
        self.play_within(labels.start, budget, None)?;
        let mut repeats: Vec<Repeat> = Vec::new();
        let mut take = |span: &Span| {
            let from = (span.labels().start - labels.start) as i64;
            let to = (span.labels().end - labels.start) as i64;
            fill_to(&mut repeats, from);
            repeats.push(Repeat::new(from..to, word_of(span)));
            Ok(())
        };
        self.play_within(labels.end, budget, Some(&mut take))?;
        fill_to(&mut repeats, (labels.end - labels.start) as i64);
        Ok(repeats)
    }
}

/// Adds empty cells up to one. The engine hands out no span for those.
fn fill_to(repeats: &mut Vec<Repeat>, cell: i64) {
    let end = repeats.last().map_or(0, |last| last.cells.end);
    debug_assert!(end <= cell);
    if end < cell {
        repeats.push(Repeat::new(end..cell, &[0]));
    }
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
