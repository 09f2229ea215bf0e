//! The spiral as a certificate cuts it: ring m starts at (-m,-m), and has four legs, heading east, north, west and
//! south. Letters are 0 for empty and k for the k-th army.

use crate::board::Cell;
use crate::budget::Budget;
use crate::error::Result;
use crate::place::Placement;
use caracole_check::{Certificate, Segment};

/// The first label of a leg. Side 4 is the next ring.
pub fn start(ring: i64, side: usize) -> u64 {
    (2 * ring * (2 * ring + 1) + side as i64 * (2 * ring + 1) + side.saturating_sub(2) as i64) as u64
}

/// The way that a side's legs run, and the way out.
pub fn axes(side: usize) -> (Cell, Cell) {
    let heading = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)][side];
    (heading, Cell::new(heading.y, -heading.x))
}

pub fn cell(side: usize, ring: i64, along: i64) -> Cell {
    let (first, (heading, outward)) = ([(0, 0), (1, 0), (1, 1), (-1, 1)][side], axes(side));
    Cell::new(first.0, first.1) + outward * ring + heading * (along - ring)
}

/// Plays on to a leg, and returns its letters.
pub fn play(placement: &mut Placement, ring: i64, side: usize, budget: &Budget) -> Result<Vec<u8>> {
    let (from, to, armies) = (start(ring, side), start(ring, side + 1), placement.counts().len());
    placement.play_within(from, budget, None)?;
    let mut letters = vec![0; (to - from) as usize];
    placement.play_within(
        to,
        budget,
        Some(&mut |span| {
            for army in 0..armies {
                span.pieces(army).for_each(|label| letters[(label - from) as usize] = army as u8 + 1);
            }
        }),
    )?;
    Ok(letters)
}

/// A word, repeated `a + b*k` times in period k. It is a *field* if b > 0, and otherwise a *wall*.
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

pub fn spelled(word: &[u8]) -> String {
    word.iter().filter_map(|&letter| char::from_digit(letter.into(), 36)).collect()
}

/// A certificate's claim about the board, in a form to compute with.
#[derive(Clone, Debug)]
pub struct Description {
    pub start_ring: i64,
    pub period: i64,
    pub legs: Vec<Vec<Run>>,
}

impl Description {
    pub fn of(certificate: &Certificate) -> Description {
        let run = |it: &Segment| {
            let word = it.word.chars().filter_map(|letter| Some(letter.to_digit(36)? as u8)).collect();
            Run { word, a: it.a.into(), b: it.b.into() }
        };
        let legs = certificate.legs.iter().map(|leg| leg.iter().map(run).collect()).collect();
        Description { start_ring: certificate.start_ring.into(), period: certificate.period.into(), legs }
    }

    pub fn certificate(&self, rules: &Certificate, ranks: &[u64]) -> Certificate {
        let segment = |run: &Run| Segment { word: spelled(&run.word), a: run.a as u32, b: run.b as u32 };
        Certificate {
            start_ring: self.start_ring as u32,
            period: self.period as u32,
            ranks: ranks.to_vec(),
            legs: self.legs.iter().map(|leg| leg.iter().map(segment).collect()).collect(),
            ..rules.clone()
        }
    }

    /// A leg's index in `legs`, and its period, which is negative before the start ring.
    pub fn place(&self, ring: i64, side: usize) -> (usize, i64) {
        let rings = ring - self.start_ring;
        (4 * rings.rem_euclid(self.period) as usize + side, rings.div_euclid(self.period))
    }

    /// Whether the description, carried back or forward to a leg, gives these letters.
    pub fn matches(&self, ring: i64, side: usize, mut letters: &[u8]) -> bool {
        let (index, k) = self.place(ring, side);
        self.legs[index].iter().all(|run| {
            let cells = usize::try_from((run.a + run.b * k) * run.len()).ok();
            let Some(part) = cells.and_then(|cells| letters.split_off(..cells)) else { return false };
            part.is_empty()
                || part.starts_with(&run.word) && part[run.word.len()..] == part[..part.len() - run.word.len()]
        })
    }

    /// The same board, described from another ring with a multiple of the period.
    pub fn restated(&self, start_ring: i64, multiple: i64) -> Description {
        let leg = |index: i64| {
            let (index, k) = self.place(start_ring + index / 4, index as usize % 4);
            let run = |run: &Run| Run { word: run.word.clone(), a: run.a + run.b * k, b: run.b * multiple };
            self.legs[index].iter().map(run).collect()
        };
        let period = self.period * multiple;
        Description { start_ring, period, legs: (0..4 * period).map(leg).collect() }
    }
}
