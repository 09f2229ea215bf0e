//! Reads a cell's owner and the armies' times off a certificate, for a whole range of periods at once.

use crate::certificate::{Certificate, Stage};
use crate::growth::Growth;
use crate::periods::Periods;
use crate::refusal::Refusal;
use crate::spiral;
use std::collections::VecDeque;

/// A segment, with everything that comes before it added up. Here k is its own leg's period.
pub struct Run {
    pub start: Growth,
    pub end: Growth,
    pub letters: Vec<u8>,
    /// Each army's pieces on all lower labels.
    ranks: Vec<Growth>,
    /// For each length from 0 to the whole word, each army's pieces among that many letters.
    counts: Vec<u32>,
}

/// A [`Stage`], in its place on the board.
pub struct Layer {
    pub start_ring: i128,
    pub period: i128,
    /// Its last k, if it ends.
    pub last_period: Option<i128>,
    pub legs: Vec<Vec<Run>>,
}

/// Some consecutive stages. Only those near the one that is being checked are held, since a file may have thousands.
pub struct Pattern<'a> {
    pub layers: VecDeque<Layer>,
    /// The stages after those, the ring on which they start, and each army's pieces before it.
    later: &'a [Stage],
    end_ring: i128,
    ranks: Vec<i128>,
}

/// A cell of the described board. Here k is the period of the cell whose rule is being checked.
pub struct Spot<'a> {
    pub side: usize,
    pub run: &'a Run,
    /// The period of the cell's leg, within that leg's stage.
    pub period: Growth,
    /// The whole words of the run before it, and its place in the next.
    words: Growth,
    phase: usize,
}

impl Layer {
    /// It takes each army's pieces before the stage, and leaves in their place those before the next.
    fn new(stage: &Stage, start_ring: i128, ranks_before: &mut [i128]) -> Layer {
        let armies = ranks_before.len();
        // Each army's pieces so far in period k.
        let mut so_far = vec![Growth::default(); armies];
        let mut legs: Vec<Vec<Run>> = Vec::new();
        for segments in &stage.legs {
            let mut runs = Vec::new();
            let mut start = Growth::default();
            for segment in segments {
                let (letters, mut counts) = (segment.letters().map(|it| it as u8).collect::<Vec<_>>(), vec![0; armies]);
                counts.reserve_exact(letters.len() * armies);
                for (index, &letter) in letters.iter().enumerate() {
                    for army in 0..armies {
                        counts.push(counts[index * armies + army] + u32::from(usize::from(letter) == army + 1));
                    }
                }
                let repeats = Growth::linear(segment.a, segment.b);
                let ranks = so_far.clone();
                for (sum, &count) in so_far.iter_mut().zip(&counts[letters.len() * armies..]) {
                    *sum = *sum + repeats * count.into();
                }
                let end = start + repeats * letters.len() as i128;
                runs.push(Run { start, end, letters, ranks, counts });
                start = end;
            }
            legs.push(runs);
        }
        let periods = stage.periods.map(i128::from);
        for (army, (rank, whole)) in ranks_before.iter_mut().zip(so_far).enumerate() {
            // If period j holds c + s*j of an army's pieces, the k periods before k hold c*k + s*k(k-1)/2.
            let before_period = Growth { constant: *rank, slope: whole.constant, curve: whole.slope };
            legs.iter_mut().flatten().for_each(|run| run.ranks[army] = run.ranks[army] + before_period);
            *rank = periods.map_or(*rank, |periods| before_period.at(periods));
        }
        Layer { start_ring, period: stage.period.into(), last_period: periods.map(|periods| periods - 1), legs }
    }
}

impl Pattern<'_> {
    /// It holds no stage yet.
    pub fn new(certificate: &Certificate) -> Pattern<'_> {
        let ranks = certificate.ranks.iter().map(|&rank| rank.into()).collect();
        Pattern { layers: VecDeque::new(), later: &certificate.stages, end_ring: certificate.start_ring.into(), ranks }
    }

    /// Moves on to the stages that have any of the rings from `first` to `last`.
    pub fn hold(&mut self, first: i128, last: i128) {
        while let [stage, later @ ..] = self.later
            && self.end_ring <= last
        {
            self.layers.push_back(Layer::new(stage, self.end_ring, &mut self.ranks));
            self.end_ring += stage.rings().unwrap_or(0);
            self.later = later;
            while self.layers.get(1).is_some_and(|second| second.start_ring <= first) {
                self.layers.pop_front();
            }
        }
    }

    /// The stage that has a ring, or else the nearest that it holds.
    pub fn layer_of(&self, ring: i128) -> &Layer {
        &self.layers[self.layers.partition_point(|layer| layer.start_ring <= ring).saturating_sub(1)]
    }

    /// A leg, and its period. A fixed ring may be in any stage that is held. One that moves with k must be in `home`, the stage that
    /// is being checked, and a period further out for each k. That is relied on.
    pub fn leg<'a>(
        &'a self,
        home: &'a Layer,
        side: usize,
        ring: Growth,
        periods: &mut Periods,
    ) -> Result<(&'a [Run], Growth), Refusal> {
        let layer = if ring.is_fixed() { self.layer_of(ring.constant) } else { home };
        let (period, within) = (ring - Growth::linear(layer.start_ring, 0)).divide(layer.period)?;
        periods.rely_on(period);
        if let Some(last_period) = layer.last_period {
            periods.rely_on(Growth::linear(last_period, 0) - period);
        }
        if periods.is_empty() || !(0..=1).contains(&period.slope) {
            return Err(Refusal::Unproved("a neighbour leaves its stage".into()));
        }
        Ok((&layer.legs[4 * within as usize + side], period))
    }

    /// The cell (x,y). What it says is true in whatever is left of `periods`.
    pub fn look<'a>(
        &'a self,
        home: &'a Layer,
        (x, y): (Growth, Growth),
        periods: &mut Periods,
    ) -> Result<Spot<'a>, Refusal> {
        let (side, ring, along) = spiral::locate(x, y, |number| periods.is_positive(number));
        let (runs, period) = self.leg(home, side, ring, periods)?;
        let place = periods.order(along);
        let has_begun = |run: &Run| periods.order(run.start.in_period(period)) <= place;
        let run = &runs[runs.partition_point(has_begun).saturating_sub(1)];
        let within = along - run.start.in_period(period);
        periods.rely_on(within);
        periods.rely_on(run.end.in_period(period) - along - 1.into());
        let (words, phase) = within.divide(run.letters.len() as i128)?;
        Ok(Spot { side, run, period, words, phase: phase as usize })
    }
}

impl Spot<'_> {
    /// Counting from 0.
    pub fn owner(&self) -> Option<usize> {
        usize::from(self.run.letters[self.phase]).checked_sub(1)
    }

    /// The move, counting from 0, on which an army looks at this cell.
    pub fn time(&self, army: usize) -> Growth {
        let Run { letters, ranks, counts, .. } = self.run;
        let among = |letters: usize| i128::from(counts[letters * ranks.len() + army]);
        let in_run = self.words * among(letters.len()) + Growth::linear(among(self.phase), 0);
        (ranks[army].in_period(self.period) + in_run) * ranks.len() as i128 + (army as i32).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::certificate::Segment;

    #[test]
    fn a_ring_is_read_only_in_its_own_stage() {
        let stage = |ring: u32, periods| {
            let leg = |side: u32| vec![Segment { word: "1".into(), a: 2 * ring + 1 + side / 2, b: 2 }];
            Stage { period: 1, periods, legs: (0..4).map(leg).collect() }
        };
        let (stages, offsets) = (vec![stage(5, Some(10)), stage(15, None)], vec![vec![]]);
        let certificate =
            Certificate { version: 2, offsets, keeps_out: vec![vec![0]], start_ring: 5, ranks: vec![0], stages };
        let mut pattern = Pattern::new(&certificate);
        pattern.hold(0, 20);
        let read = |ring: Growth, last: i128| {
            let mut periods = Periods { from: 0, last: Some(last) };
            pattern
                .leg(&pattern.layers[0], 0, ring, &mut periods)
                .ok()
                .map(|(_, period)| (period.at(last), periods.from))
        };
        assert_eq!([3, 5, 6].map(|ring| read(Growth::linear(ring, 1), 9)), [Some((7, 2)), Some((9, 0)), None]);
        assert_eq!(
            [4, 5, 14, 15].map(|ring| read(Growth::linear(ring, 0), 0)),
            [None, Some((0, 0)), Some((9, 0)), Some((0, 0))]
        );
        assert_eq!(read(Growth::linear(5, 2), 3), None);
    }
}
