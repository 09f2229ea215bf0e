//! Reads a sector's exact weave off the rim.

use super::dial::Dial;
use super::patches::Patch;
use super::report::Fabric;
use crate::spelling::Repeat;
use num_integer::Integer;
use num_rational::BigRational;

/// Where in a patch its words are read. The middle of a solid one is often a corner.
const PROBE: f64 = 0.4;
const LARGEST_SHIFT: usize = 1 << 12;

/// `rim` has the long repeats of each of its rings, and ends with ring `radius`.
pub fn fabric(dial: Dial, radius: u64, rim: &[Vec<Repeat>], patch: Patch, letters: usize) -> Fabric {
    let share_of_ring = ((patch.from + PROBE * (patch.to - patch.from)) / dial.len(radius) as f64).fract();
    let word_on = |(ring, repeats): (u64, &Vec<Repeat>)| {
        let position = (share_of_ring * dial.len(ring) as f64) as i64;
        let repeat = repeats.iter().find(|repeat| repeat.cells.contains(&position))?;
        let (cell, step) = (dial.cell(ring, position), dial.cell(ring, position + 1) - dial.cell(ring, position));
        let from_axis = if step.x != 0 { cell.x * step.x } else { cell.y * step.y };
        Some(repeat.letters_from(position - from_axis).take(repeat.word.len()).collect())
    };
    let mut words: Vec<Vec<u8>> = (0..=radius).rev().zip(rim.iter().rev()).map_while(word_on).collect();
    words.reverse();
    let repeat = (1..=words.len() / 2).find_map(|period| Some((period, shift_after(&words, period)?)));
    words.drain(..repeat.map_or(0, |(period, _)| words.len() - period));
    let share = |letter: usize| {
        let of = |word: &Vec<u8>| {
            let cells = word.iter().filter(|&&it| usize::from(it) == letter).count();
            BigRational::new(cells.into(), (word.len() * words.len()).into())
        };
        words.iter().map(of).sum()
    };
    Fabric { shares: (0..letters).map(share).collect(), shift: repeat.map(|(_, shift)| shift as u64), words }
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
