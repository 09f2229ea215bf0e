//! Reads a sector's exact weave off the rim.

use super::letters::shares_of;
use super::patches::{DEPTH, RingPatch};
use super::report::Weave;
use super::ring_shape::RingShape;
use crate::board::Cell;
use crate::spelling::Repeat;
use num_integer::Integer;

/// Where in a patch its words are read. The middle of a solid one is often a corner.
const PROBE: f64 = 0.4;
const LARGEST_SHIFT: usize = 1 << 12;
/// Two weaves that agree for this many cells of several rings are the same.
const MOST_COMPARED: f64 = 500.0;

/// `rim` has the long repeats of each of its rings, and ends with ring `radius`.
pub fn read(shape: RingShape, radius: u64, rim: &[Vec<Repeat>], patch: RingPatch, letters: usize) -> Weave {
    let share_of_ring = ((patch.from + PROBE * (patch.to - patch.from)) / shape.len(radius) as f64).fract();
    let word_on = |(ring, repeats): (u64, &Vec<Repeat>)| {
        let position = (share_of_ring * shape.len(ring) as f64) as i64;
        let repeat = repeats.iter().find(|repeat| repeat.cells.contains(&position))?;
        let cell = shape.cell(ring, position);
        let step = shape.cell(ring, position + 1) - shape.cell(ring, position);
        Some(repeat.letters_from(position - from_axis(cell, step)).take(repeat.word.len()).collect())
    };
    let mut words: Vec<Vec<u8>> = (0..=radius).rev().zip(rim.iter().rev()).map_while(word_on).collect();
    words.reverse();
    let repeat = (1..=words.len() / 2).find_map(|period| Some((period, shift_after(&words, period)?)));
    words.drain(..repeat.map_or(0, |(period, _)| words.len() - period));
    Weave { shares: shares_of(&words, letters), shift: repeat.map(|(_, shift)| shift as u64), words }
}

/// Whether a patch's weave, carried on over the plane, also gives the cells of the last rings from the patch `before` it
/// onwards. Beyond a corner, the same weave has other words.
pub fn covers(
    shape: RingShape,
    radius: u64,
    rim: &[Vec<Repeat>],
    weave: &Weave,
    [before, patch]: [RingPatch; 2],
) -> bool {
    let Some(shift) = weave.shift.filter(|_| patch.from - before.to < MOST_COMPARED) else { return false };
    // The far end of the other patch is left out, since it is ragged.
    let first = before.to - MOST_COMPARED.min(0.8 * (before.to - before.from));
    let probe = (patch.from + PROBE * (patch.to - patch.from)) as i64;
    let origin = shape.cell(radius, probe);
    let step = shape.cell(radius, probe + 1) - shape.cell(radius, probe);
    let period = weave.words.len() as i64;
    let foretold = |cell: Cell| {
        // The rings from that of the first word, as if all were parallel to the patch.
        let rings = period - 1 + (cell - origin).across(step);
        let word = &weave.words[rings.rem_euclid(period) as usize];
        let along = from_axis(cell, step) - shift as i64 * rings.div_euclid(period);
        word[along.rem_euclid(word.len() as i64) as usize]
    };
    let is_foretold = |(ring, repeats): (u64, &Vec<Repeat>)| {
        let len = shape.len(ring);
        let scale = shape.len(ring) as f64 / shape.len(radius) as f64;
        ((first * scale) as i64..=(patch.from * scale) as i64).all(|position| {
            let position = position.rem_euclid(len);
            let repeat = &repeats[repeats.partition_point(|repeat| repeat.cells.end <= position)];
            repeat.letters_from(position).next() == Some(foretold(shape.cell(ring, position)))
        })
    };
    (0..=radius).rev().zip(rim.iter().rev().take(DEPTH as usize)).all(is_foretold)
}

/// How far along its side of a ring a cell is.
fn from_axis(cell: Cell, step: Cell) -> i64 {
    if step.x != 0 { cell.x * step.x } else { cell.y * step.y }
}

/// How far along each word is found again, `period` rings later, if that is the same for all.
fn shift_after(words: &[Vec<u8>], period: usize) -> Option<usize> {
    let all = words[..period].iter().fold(1, |all: usize, word| all.lcm(&word.len()).min(LARGEST_SHIFT));
    (0..all).find(|shift| {
        words.iter().zip(&words[period..]).all(|(word, later)| {
            word.len() == later.len() && (0..word.len()).all(|at| word[at] == later[(at + shift) % word.len()])
        })
    })
}
