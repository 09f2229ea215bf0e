//! Reads a cell's owner and the armies' times off a certificate, for every large k at once.

use crate::certificate::Certificate;
use crate::growth::{Eventually, Growth};
use crate::refusal::Refusal;
use crate::spiral;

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

pub struct Pattern {
    pub start_ring: i128,
    pub period: i128,
    legs: Vec<Vec<Run>>,
}

/// A cell of the described board. Here k is the period of the cell whose rule is being checked.
pub struct Spot<'a> {
    pub side: usize,
    pub run: &'a Run,
    /// The cell's leg is in period `k + ahead`.
    pub ahead: i128,
    /// The whole words of the run before it, and its place in the next.
    words: Growth,
    phase: usize,
}

impl Pattern {
    pub fn new(certificate: &Certificate) -> Pattern {
        let armies = certificate.ranks.len();
        // Each army's pieces so far in period k.
        let mut so_far = vec![Growth::default(); armies];
        let mut legs: Vec<Vec<Run>> = Vec::new();
        for segments in &certificate.legs {
            let (mut runs, mut start) = (Vec::new(), Growth::default());
            for segment in segments {
                let (letters, mut counts) = (segment.letters().map(|it| it as u8).collect::<Vec<_>>(), vec![0; armies]);
                for (index, &letter) in letters.iter().enumerate() {
                    for army in 0..armies {
                        counts.push(counts[index * armies + army] + u32::from(usize::from(letter) == army + 1));
                    }
                }
                let (repeats, ranks) = (Growth::linear(segment.a, segment.b), so_far.clone());
                for (sum, &count) in so_far.iter_mut().zip(&counts[letters.len() * armies..]) {
                    *sum = *sum + repeats * count.into();
                }
                let end = start + repeats * letters.len() as i128;
                runs.push(Run { start, end, letters, ranks, counts });
                start = end;
            }
            legs.push(runs);
        }
        // If period j holds c + s*j of an army's pieces, the k periods before k hold c*k + s*k(k-1)/2.
        for run in legs.iter_mut().flatten() {
            for ((rank, whole), &core) in run.ranks.iter_mut().zip(&so_far).zip(&certificate.ranks) {
                *rank = *rank + Growth { constant: core.into(), slope: whole.constant, curve: whole.slope };
            }
        }
        Pattern { start_ring: certificate.start_ring.into(), period: certificate.period.into(), legs }
    }

    /// A leg of ring `ring + period * k`, and how many periods ahead of k it is.
    pub fn leg(&self, side: usize, ring: i128) -> (&[Run], i128) {
        let rings = ring - self.start_ring;
        (&self.legs[4 * rings.rem_euclid(self.period) as usize + side], rings.div_euclid(self.period))
    }

    /// The cell (x,y), which must be a fixed offset away from a cell of period k.
    pub fn look(&self, x: Growth, y: Growth, eventually: &mut Eventually) -> Result<Spot<'_>, Refusal> {
        let (side, ring, along) = spiral::locate(x, y, |number| eventually.is_positive(number));
        assert_eq!(ring.slope, self.period, "a fixed offset changes the ring by a fixed amount");
        let (runs, ahead) = self.leg(side, ring.constant);
        eventually.rely_on(Growth::linear(ahead, 1));
        let run = &runs[runs.partition_point(|run| run.start.later(ahead) <= along) - 1];
        let within = along - run.start.later(ahead);
        eventually.rely_on(within);
        eventually.rely_on(run.end.later(ahead) - along - 1.into());
        let (words, phase) = within.divide(run.letters.len() as i128)?;
        Ok(Spot { side, run, ahead, words, phase: phase as usize })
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
        let rank =
            ranks[army].later(self.ahead) + self.words * among(letters.len()) + Growth::linear(among(self.phase), 0);
        rank * ranks.len() as i128 + (army as i32).into()
    }
}
