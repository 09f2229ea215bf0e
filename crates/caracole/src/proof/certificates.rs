//! Stages, to and from the form that the checker reads.

use crate::spelling::spelled;
use crate::stage::{Claim, Description, Run};
use caracole_check::{Certificate, MAX_BYTES, MAX_LETTERS, MAX_SEGMENTS, Segment, Stage};
use std::ops::{AddAssign, SubAssign};

/// The cells that the checker replays in the time that it takes to check one by algebra.
const COST_OF_A_CELL: i64 = 50;

/// The certificate must have been accepted.
pub fn claim_of(certificate: &Certificate) -> Claim {
    let run = |Segment { word, a, b }: &Segment| {
        let letters: Vec<u8> = word.chars().filter_map(|letter| Some(letter.to_digit(36)? as u8)).collect();
        Run { word: letters[..].into(), a: (*a).into(), b: *b }
    };
    let mut start_ring = certificate.start_ring.into();
    let descriptions = certificate.stages.iter().map(|stage| {
        let legs = stage.legs.iter().map(|leg| leg.iter().map(run).collect()).collect();
        let description = Description {
            start_ring,
            period: stage.period.into(),
            periods: stage.periods.map(i64::from),
            extra_rings: 0,
            legs,
        };
        start_ring = description.end_ring().unwrap_or(start_ring);
        description
    });
    let ranks: Vec<u128> = certificate.ranks.iter().map(|&rank| rank.into()).collect();
    Claim::new(descriptions, &ranks)
}

fn stage_of(description: &Description) -> Stage {
    let segment = |run: &Run| Segment { word: spelled(&run.word), a: run.a as u32, b: run.b };
    Stage {
        period: description.period as u32,
        periods: description.periods.map(|periods| periods as u32),
        legs: description.legs.iter().map(|leg| leg.iter().map(segment).collect()).collect(),
    }
}

/// `ranks` are each army's pieces before the first of some consecutive stages.
pub fn certificate(rules: &Certificate, ranks: &[u128], stages: &[Description]) -> Certificate {
    Certificate {
        start_ring: stages[0].start_ring as u32,
        ranks: ranks.iter().map(|&rank| rank as u64).collect(),
        stages: stages.iter().map(stage_of).collect(),
        ..rules.clone()
    }
}

/// What the checker limits, of some stages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub segments: i64,
    pub letters: i64,
    /// In a large file.
    bytes: i64,
}

impl Size {
    pub fn of(stage: &Description) -> Size {
        let digits =
            |number: i64| i64::from(number.unsigned_abs().checked_ilog10().unwrap_or(0)) + 1 + i64::from(number < 0);
        let mut size = Size { bytes: 50 + 8 * stage.legs.len() as i64, ..Size::default() };
        for run in stage.runs() {
            size += Size { segments: 1, letters: run.len(), bytes: run.len() + digits(run.a) + digits(run.b) + 7 };
        }
        size
    }

    pub fn times(self, times: i64) -> Size {
        Size { segments: self.segments * times, letters: self.letters * times, bytes: self.bytes * times }
    }

    pub fn fits(self, armies: i64) -> bool {
        let within = |count: i64, limit: usize| count <= limit as i64;
        within(self.bytes, MAX_BYTES / 10 * 9)
            && within(self.letters * armies, MAX_LETTERS)
            && within(self.segments * armies, MAX_SEGMENTS)
    }

    /// About what the checker takes for one pass over them, in replayed cells.
    pub fn work_to_check(self, reach: i64) -> i64 {
        COST_OF_A_CELL * 2 * (self.letters + reach * self.segments)
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Size) {
        self.segments += other.segments;
        self.letters += other.letters;
        self.bytes += other.bytes;
    }
}

impl SubAssign for Size {
    fn sub_assign(&mut self, other: Size) {
        *self += other.times(-1);
    }
}
