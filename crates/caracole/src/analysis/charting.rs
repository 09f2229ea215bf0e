//! What only the charts need: the mix in each direction, and the range of each head start.
//!
//! A weave's period may be any number of cells and of rings, and whatever samples it at steady steps beats against it. So
//! a repeat counts as its word's mix, rings are averaged with weights that fade out, and no ring's head start is
//! passed over.

use super::ring_shape::Directions;
use crate::spelling::Repeat;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

/// A row of the map averages this many rings of weaves, which evens out any period up to half of that...
const WEAVE_RINGS: u64 = 24;
/// ...or this many of noise, which is dear to spell and has no period.
const NOISE_RINGS: u64 = 6;
/// Each row is at least this many times as far out as the last.
const RATIO: f64 = 1.04;
/// The head starts are kept for at most about this many stretches of rings.
const STRETCHES: u64 = 2000;

/// The mix in each degree, about one ring.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "picture"), expect(dead_code, reason = "only charts show it"))]
pub struct MapRow {
    pub ring: f64,
    /// The cells along that ring, to a degree.
    pub cells_per_degree: f64,
    /// For each degree, the weight of each letter.
    pub degrees: Vec<Vec<f64>>,
}

/// The least and the greatest head start of each army, in some consecutive rings.
#[derive(Clone, Debug)]
pub struct HeadStartRange {
    pub first_ring: u64,
    pub head_starts: Vec<(f64, f64)>,
}

#[derive(Debug)]
pub struct Charting {
    radius: u64,
    /// The rings in each stretch of head starts, less one.
    stretch: u64,
    directions: Directions,
    letters: usize,
    /// Those of the row in the making. There are none after the last row.
    pub rings: Option<RangeInclusive<u64>>,
    pub map: Vec<MapRow>,
    pub head_starts: Vec<HeadStartRange>,
}

impl Charting {
    /// For a board of so many rings. `mapped` are the rings of the map, if there is one.
    pub fn new(counted: u64, mapped: Option<RangeInclusive<u64>>, directions: Directions, letters: usize) -> Charting {
        let radius = mapped.as_ref().map_or(0, |mapped| *mapped.end());
        let rings = mapped.map(|mapped| *mapped.start()..=radius.min(mapped.start() + NOISE_RINGS - 1));
        Charting {
            radius,
            stretch: counted / STRETCHES,
            directions,
            letters,
            rings,
            map: Vec::new(),
            head_starts: Vec::new(),
        }
    }

    pub fn wants(&self, ring: u64) -> bool {
        self.rings.as_ref().is_some_and(|rings| rings.contains(&ring))
    }

    /// Takes a tidy ring that it wants.
    pub fn add_ring(&mut self, ring: u64, repeats: &[Repeat]) {
        let (first, last) = self.rings.clone().expect("it wants the ring").into_inner();
        let cells = repeats.last().map_or(0, |last| last.cells.end);
        if ring == first {
            let degrees = vec![vec![0.0; self.letters]; self.directions.count];
            let cells_per_degree = cells as f64 / self.directions.on_board() as f64;
            self.map.push(MapRow { ring: (first + last) as f64 / 2.0, cells_per_degree, degrees });
        }
        let weight = (PI * (ring - first + 1) as f64 / (last - first + 2) as f64).sin().powi(2);
        let row = self.map.last_mut().expect("its row was begun");
        self.directions.each_part(repeats, |degree, repeat, part| {
            let letters: &[u8] = match repeat.repeats() {
                true => &repeat.word,
                false => &repeat.word[(part.start - repeat.cells.start) as usize..][..(part.end - part.start) as usize],
            };
            let each = weight * (part.end - part.start) as f64 / letters.len() as f64;
            letters.iter().for_each(|&letter| row.degrees[degree][usize::from(letter)] += each);
        });
        if ring == last {
            let irregular: i64 = repeats.iter().filter(|repeat| !repeat.repeats()).map(Repeat::len).sum();
            let depth = if irregular > 1000.max(cells / 4) { NOISE_RINGS } else { WEAVE_RINGS };
            let next = ((first as f64 * RATIO) as u64).min(self.radius.saturating_sub(depth - 1)).max(last + 1);
            // The last row takes in what would be too few for another.
            let end = if next + depth + NOISE_RINGS > self.radius { self.radius } else { next + depth - 1 };
            self.rings = (next <= self.radius).then_some(next..=end);
        }
    }

    /// Takes the armies' head starts at the end of each ring in turn.
    pub fn add_head_starts(&mut self, ring: u64, head_starts: Vec<f64>) {
        match self.head_starts.last_mut().filter(|last| ring <= last.first_ring + self.stretch) {
            Some(stretch) => {
                for ((low, high), head_start) in stretch.head_starts.iter_mut().zip(head_starts) {
                    *low = low.min(head_start);
                    *high = high.max(head_start);
                }
            }
            None => {
                let head_starts = head_starts.into_iter().map(|head_start| (head_start, head_start)).collect();
                self.head_starts.push(HeadStartRange { first_ring: ring, head_starts });
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        let per_letter = 8 * self.directions.count * self.map.len() + 16 * self.head_starts.len();
        (per_letter * (self.letters + 3)) as u64
    }
}
