//! The legs of one stage, as words that repeat more or less often with each period.

use super::legs;
use super::word::Word;
use crate::spelling::{Repeat, Speller, first_difference};
use std::ops::Range;

/// A word, repeated `a + b*k` times in period k. It is a *wall* if b is 0, and otherwise a *field*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub word: Word,
    pub a: i64,
    pub b: i64,
}

impl Run {
    pub fn len(&self) -> i64 {
        self.word.len() as i64
    }

    /// How often a letter comes among the word's first `cells`.
    pub fn count(&self, letter: usize, cells: usize) -> i64 {
        self.word[..cells].iter().filter(|&&it| usize::from(it) == letter).count() as i64
    }
}

/// Adds a word that is repeated `a` times in every period, unless it has no letters.
pub fn push_wall(runs: &mut Vec<Run>, word: &[u8], a: i64) {
    if !word.is_empty() {
        runs.push(Run { word: word.into(), a, b: 0 });
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub start_ring: i64,
    pub period: i64,
    /// `None` if it goes on for ever.
    pub periods: Option<i64>,
    /// The rings of one more period that it has, which are fewer than all. A stage of a certificate has none.
    pub extra_rings: i64,
    pub legs: Vec<Vec<Run>>,
}

impl Description {
    /// One ring, written out from the cells of its four legs.
    pub fn of_ring<'a>(ring: i64, legs: impl IntoIterator<Item = Vec<Repeat<'a>>>) -> Description {
        let legs = legs.into_iter().map(|leg| walls(&leg)).collect();
        Description { start_ring: ring, period: 1, periods: Some(1), extra_rings: 0, legs }
    }

    pub fn end_ring(&self) -> Option<i64> {
        self.periods.map(|periods| self.start_ring + self.period * periods + self.extra_rings)
    }

    /// Whether it has a pattern that repeats. If not, its rings are written out.
    pub fn is_steady(&self) -> bool {
        self.periods != Some(1)
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.legs.iter().flatten()
    }

    /// A leg's index in `legs`, and its period, which is negative before the start ring.
    pub fn place(&self, ring: i64, side: usize) -> (usize, i64) {
        let rings = ring - self.start_ring;
        (4 * rings.rem_euclid(self.period) as usize + side, rings.div_euclid(self.period))
    }

    /// A repeat for each run of a leg, to which the description may be carried back or forward. A run that has shrunk
    /// below nothing has no cells.
    pub fn leg(&self, ring: i64, side: usize) -> Vec<Repeat<'_>> {
        let (index, k) = self.place(ring, side);
        let mut end = 0;
        let repeats = self.legs[index].iter().map(|run| {
            let start = end;
            end += (run.a + run.b * k).max(0) * run.len();
            Repeat::new(start..end, &*run.word)
        });
        repeats.collect()
    }

    /// The same without the runs that have no cells.
    pub fn cells(&self, ring: i64, side: usize) -> Vec<Repeat<'_>> {
        self.leg(ring, side).into_iter().filter(|repeat| repeat.len() > 0).collect()
    }

    /// Spells those of its first period's cells that are within a range, counting from its first.
    pub fn spell(&self, cells: Range<i64>, speller: &mut Speller) {
        let mut start = 0;
        for run in self.runs() {
            let end = start + run.a * run.len();
            let from = start.max(cells.start);
            if from < end.min(cells.end) {
                speller.add_word(&run.word, ((from - start) % run.len()) as usize, end.min(cells.end) - from);
            }
            start = end;
        }
    }

    /// Whether the description, carried back or forward to a leg, gives these cells.
    pub fn matches(&self, ring: i64, side: usize, played: &[Repeat]) -> bool {
        let described = self.leg(ring, side);
        let end = |leg: &[Repeat]| leg.last().map(|last| last.cells.end);
        end(&described) == end(played) && first_difference(&described, played, 0..i64::MAX, |a, b| a != b).is_none()
    }

    /// The same pattern, described from another ring with a multiple of the period, and with no end.
    pub fn restated(&self, start_ring: i64, multiple: i64) -> Description {
        let leg = |(ring, side)| {
            let (index, k) = self.place(ring, side);
            let run = |run: &Run| Run { word: run.word.clone(), a: run.a + run.b * k, b: run.b * multiple };
            self.legs[index].iter().map(run).collect()
        };
        let period = self.period * multiple;
        Description {
            start_ring,
            period,
            periods: None,
            extra_rings: 0,
            legs: legs::of(start_ring..start_ring + period).map(leg).collect(),
        }
    }
}

/// A run has whole words only, so the end of each repeat joins the irregular cells after it.
fn walls(leg: &[Repeat]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut loose = Vec::new();
    for repeat in leg {
        let word_len = repeat.word.len() as i64;
        let words = if repeat.repeats() { repeat.len() / word_len } else { 0 };
        if words > 0 {
            push_wall(&mut runs, &std::mem::take(&mut loose), 1);
            push_wall(&mut runs, &repeat.word, words);
        }
        loose.extend(&repeat.word[..(repeat.len() - words * word_len) as usize]);
    }
    push_wall(&mut runs, &loose, 1);
    runs
}
