//! How much of each block of one line each army covers. It is kept as the steps from each block to the next, so a run
//! costs the same however many blocks it spans.
//!
//! A run first counts as its word's mean. Where blocks are narrow, each boundary that cuts a word is then corrected by
//! what that part of the word has over its mean.

use crate::rules::MAX_ARMIES;
use crate::stage::word::Word;
use rustc_hash::FxHashMap;
use std::ops::{Range, RangeInclusive};

/// Anything less is rounding.
const LEAST_SHARE: f64 = 1e-10;
/// Corrections are made as soon as this much memory waits on them.
const MOST_WAITING_BYTES: usize = 1 << 20;

/// A word, and the letter that it would have on the line's first cell.
type PhasedWord = (Word, usize);

pub struct Coverage {
    level: u32,
    len: usize,
    /// For each army that has been met, `len + 2` steps.
    steps: Vec<Vec<f64>>,
    /// The boundaries that lie within each run of a word.
    cuts: FxHashMap<PhasedWord, Vec<RangeInclusive<usize>>>,
    waiting_bytes: usize,
}

/// Hands `each` every army that has some of these letters, and how many.
#[inline(always)]
pub fn each_army(letters: &[u8], mut each: impl FnMut(usize, f64)) {
    if let [letter] = *letters {
        return usize::from(letter).checked_sub(1).into_iter().for_each(|army| each(army, 1.0));
    }
    let mut counts = [0u32; MAX_ARMIES + 1];
    let mut present = 0u64;
    for &letter in letters {
        counts[usize::from(letter)] += 1;
        present |= 1 << letter;
    }
    crate::bits::ones_of(present >> 1).for_each(|army| each(army, counts[army + 1].into()));
}

impl Coverage {
    pub fn new(level: u32, len: usize, armies: usize) -> Coverage {
        Coverage { level, len, steps: vec![Vec::new(); armies], cuts: FxHashMap::default(), waiting_bytes: 0 }
    }

    #[inline(always)]
    fn steps_of(&mut self, army: usize) -> &mut [f64] {
        let steps = &mut self.steps[army];
        if steps.is_empty() {
            steps.resize(self.len + 2, 0.0);
        }
        steps
    }

    /// Covers everything to the right of a point, which is in blocks.
    #[inline(always)]
    pub fn add_edge(&mut self, army: usize, at: f64, weight: f64) {
        if at < self.len as f64 {
            let at = at.max(0.0);
            let block = at as usize;
            let uncovered = weight * (at - block as f64);
            let steps = self.steps_of(army);
            steps[block] += weight - uncovered;
            steps[block + 1] += uncovered;
        }
    }

    /// The same for an edge that moves evenly between two points.
    #[inline(always)]
    pub fn add_moving_edge(&mut self, army: usize, ends: [f64; 2], weight: f64) {
        let mut from = ends[0].min(ends[1]);
        let to = ends[0].max(ends[1]);
        let len = self.len as f64;
        if to <= 0.0 || from >= len || from >= 0.0 && to <= (from as usize + 1) as f64 {
            return self.add_edge(army, (from + to) / 2.0, weight);
        }
        let weight_per_block = weight / (to - from);
        while from < to.min(len) {
            let next = if from < 0.0 { 0.0 } else { to.min(from.floor() + 1.0) };
            self.add_edge(army, (from + next) / 2.0, weight_per_block * (next - from));
            from = next;
        }
    }

    /// Adds exactly one ring's run of whole words, between two cells of the line. `phase` is as in a [`PhasedWord`].
    pub fn add_run(&mut self, word: &Word, phase: usize, from: i64, to: i64) {
        let line_end = (self.len as i64) << self.level;
        if to <= from.max(0) || from >= line_end {
            return;
        }
        let block = f64::from(1 << self.level);
        let weight = 1.0 / block / word.len() as f64;
        each_army(word, |army, pieces| {
            self.add_edge(army, from as f64 / block, weight * pieces);
            self.add_edge(army, to as f64 / block, -weight * pieces);
        });
        let first = ((from >> self.level) + 1).max(0) as usize;
        let last = ((to - 1) >> self.level).min(self.len as i64) as usize;
        if word.len() > 1 && first <= last {
            let cuts = self.cuts.entry((word.clone(), phase)).or_default();
            self.waiting_bytes += 24 + if cuts.is_empty() { word.len() } else { 0 };
            cuts.push(first..=last);
            if self.waiting_bytes > MOST_WAITING_BYTES {
                self.correct();
            }
        }
    }

    fn correct(&mut self) {
        self.waiting_bytes = 0;
        let area = f64::from(self.level).exp2().powi(2);
        for ((word, phase), cuts) in std::mem::take(&mut self.cuts) {
            let first = cuts.iter().map(|cut| *cut.start()).fold(usize::MAX, usize::min);
            let last = cuts.iter().map(|cut| *cut.end()).fold(0, usize::max);
            let mut more_runs = vec![0; last + 2 - first];
            for cut in cuts {
                more_runs[cut.start() - first] += 1;
                more_runs[cut.end() + 1 - first] -= 1;
            }
            let stride = (1 << self.level) % word.len();
            let first_letter = ((phase as u64 + first as u64 * stride as u64) % word.len() as u64) as usize;
            each_army(&word, |army, pieces| {
                let excesses = excesses(&word, army, pieces / word.len() as f64);
                let steps = self.steps_of(army);
                let mut runs = 0;
                let mut letter = first_letter;
                for (boundary, more) in (first..=last).zip(&more_runs) {
                    runs += more;
                    // The block before the boundary gains it, and the block after loses it.
                    let excess = f64::from(runs) * excesses[letter] / area;
                    if let Some(before) = boundary.checked_sub(1) {
                        steps[before] += excess;
                        steps[boundary] -= excess;
                    }
                    steps[boundary] -= excess;
                    steps[boundary + 1] += excess;
                    letter += stride;
                    letter -= if letter >= word.len() { word.len() } else { 0 };
                }
            });
        }
    }

    /// Hands over each army's stretches of blocks with one share, unless that is 0, and starts afresh.
    pub fn drain(&mut self, mut take: impl FnMut(usize, Range<usize>, f32)) {
        self.correct();
        for (army, steps) in self.steps.iter_mut().enumerate() {
            let mut share = 0.0;
            let mut start = 0;
            for stretch in steps[..self.len.min(steps.len())].chunk_by(|_, &step| step == 0.0) {
                share += stretch[0];
                if share > LEAST_SHARE {
                    take(army, start..start + stretch.len(), share as f32);
                }
                start += stretch.len();
            }
            steps.clear();
        }
    }
}

/// The pieces that an army has before each letter of a word, less its mean for so many letters.
fn excesses(word: &[u8], army: usize, mean: f64) -> Vec<f64> {
    let mut pieces = 0;
    let excess = |(before, &letter): (usize, &u8)| {
        let excess = f64::from(pieces) - mean * before as f64;
        pieces += u32::from(usize::from(letter) == army + 1);
        excess
    };
    word.iter().enumerate().map(excess).collect()
}
