//! One stage of a certificate, in a form to compute with.

use super::legs;
use crate::spelling::{Repeat, first_difference, spelled};
use caracole_check::{Certificate, Segment, Stage};

/// A word, repeated `a + b*k` times in period k. It is a *wall* if b is 0, and otherwise a *field*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub word: Vec<u8>,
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
        runs.push(Run { word: word.to_vec(), a, b: 0 });
    }
}

#[derive(Clone, Debug)]
pub struct Description {
    pub start_ring: i64,
    pub period: i64,
    /// `None` if it goes on for ever, or its end is not yet known.
    pub periods: Option<i64>,
    pub legs: Vec<Vec<Run>>,
}

impl Description {
    pub fn of(stage: &Stage, start_ring: i64) -> Description {
        let run = |it: &Segment| {
            let word = it.word.chars().filter_map(|letter| Some(letter.to_digit(36)? as u8)).collect();
            Run { word, a: it.a.into(), b: it.b }
        };
        let legs = stage.legs.iter().map(|leg| leg.iter().map(run).collect()).collect();
        Description { start_ring, period: stage.period.into(), periods: stage.periods.map(i64::from), legs }
    }

    fn stage(&self) -> Stage {
        let segment = |run: &Run| Segment { word: spelled(&run.word), a: run.a as u32, b: run.b };
        let legs = self.legs.iter().map(|leg| leg.iter().map(segment).collect()).collect();
        Stage { period: self.period as u32, periods: self.periods.map(|periods| periods as u32), legs }
    }

    pub fn end_ring(&self) -> Option<i64> {
        self.periods.map(|periods| self.start_ring + self.period * periods)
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
            Repeat::new(start..end, &run.word)
        });
        repeats.collect()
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
            legs: legs::of(start_ring..start_ring + period).map(leg).collect(),
        }
    }

    /// About how much of a proof file it takes.
    pub fn bytes(&self) -> i64 {
        self.runs().map(|run| run.len() + 36).sum()
    }
}

/// `ranks` are each army's pieces before the first of some consecutive stages.
pub fn certificate(rules: &Certificate, ranks: &[u64], stages: &[Description]) -> Certificate {
    Certificate {
        start_ring: stages[0].start_ring as u32,
        ranks: ranks.to_vec(),
        stages: stages.iter().map(Description::stage).collect(),
        ..rules.clone()
    }
}
