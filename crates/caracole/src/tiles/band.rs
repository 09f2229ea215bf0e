//! Parallel legs that wait to be cut into tiles. Their repeats stay folded, so a band takes little room however long
//! it is, and can tell which squares it fills alike.
//!
//! ```text
//!  across
//!    ^    |        |        |        |      A band of level legs, in one row of tiles.
//!    |  ==x=x======ababababababababab=x=    Each line is a leg, made of a segment for each span.
//!    |   =x==x===cdecdecdecdecdecdecdex
//!    |    |        |<--------------->|      Here every leg repeats, with a common period of 6, so
//!    +----------------------------------->  tiles a multiple of that apart are filled alike.
//!                                   place
//! ```

use super::node::NodeSquare;
use super::tile::{ROW_WORDS, SIDE, SIDE_BITS, Tile};
use crate::bits;
use crate::board::{Board, Cell, Leg};
use crate::stream::Span;
use num_integer::Integer;
use std::ops::Range;

/// Beyond the place of any cell.
const FAR: i64 = 1 << 40;

/// The cells of one span.
#[derive(Debug)]
struct BandPart {
    places: Range<i64>,
    /// The place of its first word.
    origin: i64,
    /// It has this many words for each plane, which repeat...
    period: usize,
    /// ...and start here among its leg's.
    first_word: usize,
}

/// Consecutive cells of one leg, as the planes of a [`Tile`].
#[derive(Debug)]
struct BandLine {
    leg: Leg,
    segments: Vec<BandPart>,
    words: Vec<u64>,
}

/// Places at which each cell is like the one `period` places before it.
#[derive(Clone, Debug)]
struct Repetition {
    places: Range<i64>,
    period: i64,
}

impl BandLine {
    #[inline(always)]
    fn add(&mut self, span: &Span, planes: usize) {
        let cells = span.bits();
        let kept = if span.repeats() { 0..span.period } else { cells.start / 64..cells.end.div_ceil(64) };
        let first_word = self.words.len();
        let period = kept.len();
        self.words.resize(first_word + planes * period, 0);
        for army in 0..span.planes.len() {
            for plane in bits::members(army as u32 + 1) {
                let words = &mut self.words[first_word + plane * period..][..period];
                words.iter_mut().zip(&span.words(army)[kept.clone()]).for_each(|(word, pieces)| *word |= pieces);
            }
        }
        let origin = span.origin + 64 * kept.start as i64;
        self.segments.push(BandPart { places: span.leg.places(), origin, period, first_word });
        self.leg.len += span.leg.len;
    }

    /// Adds to each plane of a row the cells from a place on, which is a multiple of 64.
    #[inline(always)]
    fn read(&self, start: i64, row: &mut [[u64; ROW_WORDS]]) {
        debug_assert_eq!(start % 64, 0);
        let end = start + SIDE as i64;
        let overlapping = &self.segments[self.segments.partition_point(|it| it.places.end <= start)..];
        for segment in overlapping.iter().take_while(|it| it.places.start < end) {
            let cells =
                (segment.places.start.max(start) - start) as usize..(segment.places.end.min(end) - start) as usize;
            let words = &self.words[segment.first_word..];
            let mut index = ((start - segment.origin) / 64 + (cells.start / 64) as i64) as usize;
            if index >= segment.period {
                index %= segment.period;
            }
            if cells.len() == SIDE && index + ROW_WORDS <= segment.period {
                for (plane, row) in row.iter_mut().enumerate() {
                    row.copy_from_slice(&words[plane * segment.period + index..][..ROW_WORDS]);
                }
                return;
            }
            for word in cells.start / 64..cells.end.div_ceil(64) {
                let mask = bits::mask_within(word, cells.clone());
                for (plane, row) in row.iter_mut().enumerate() {
                    row[word] |= words[plane * segment.period + index] & mask;
                }
                index = if index + 1 == segment.period { 0 } else { index + 1 };
            }
        }
    }

    /// In order. The emptiness beyond each end is one.
    fn repetitions(&self) -> impl Iterator<Item = Repetition> {
        let all =
            self.segments.iter().map(|it| Repetition { places: it.places.clone(), period: 64 * it.period as i64 });
        let places = self.leg.places();
        let blank = |places| [Repetition { places, period: 1 }];
        blank(-FAR..places.start).into_iter().chain(all.filter(Repetition::is_useful)).chain(blank(places.end..FAR))
    }
}

impl Repetition {
    /// Whether two tiles in it could be alike.
    fn is_useful(&self) -> bool {
        self.places.end - self.places.start >= self.period + SIDE as i64
    }
}

#[derive(Debug)]
pub struct LegBand {
    step: Cell,
    /// Its row or column of tiles, unless it is diagonal.
    strip: Option<i64>,
    planes: usize,
    lines: Vec<BandLine>,
    /// The bounds of its cells, along and across its legs.
    places: Range<i64>,
    across: Range<i64>,
    /// Where all its lines repeat, once it is [closed](Self::close).
    repetitions: Vec<Repetition>,
}

fn strip_of(leg: &Leg) -> Option<i64> {
    match leg.step {
        Cell { y: 0, .. } => Some(leg.first.y >> SIDE_BITS),
        Cell { x: 0, .. } => Some(leg.first.x >> SIDE_BITS),
        _ => None,
    }
}

impl LegBand {
    /// An empty one that [takes](Self::takes) a leg.
    pub fn for_leg(leg: &Leg, planes: usize) -> LegBand {
        let across = leg.first.across(leg.step);
        LegBand {
            step: leg.step,
            strip: strip_of(leg),
            planes,
            lines: Vec::new(),
            places: leg.places(),
            across: across..across,
            repetitions: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn takes(&self, leg: &Leg) -> bool {
        self.step == leg.step && self.strip == strip_of(leg)
    }

    #[inline(always)]
    pub fn add(&mut self, span: &Span) {
        let leg = span.leg;
        debug_assert!(self.takes(&leg));
        let last = self.lines.last();
        if last.is_none_or(|last| last.leg.end() != leg.start || last.leg.cell(leg.start) != leg.first) {
            // A leg takes about as much room as the one before it.
            let segments = Vec::with_capacity(last.map_or(0, |last| last.segments.len()));
            let words = Vec::with_capacity(last.map_or(0, |last| last.words.len() + last.words.len() / 16));
            self.lines.push(BandLine { leg: Leg { len: 0, ..leg }, segments, words });
            let across = leg.first.across(leg.step);
            self.across = self.across.start.min(across)..self.across.end.max(across + 1);
        }
        self.places = self.places.start.min(leg.place())..self.places.end.max(leg.places().end);
        self.lines.last_mut().expect("there is a line by now").add(span, self.planes);
    }

    pub fn bytes(&self) -> u64 {
        let bytes = |line: &BandLine| 8 * line.words.capacity() + size_of::<BandPart>() * line.segments.capacity();
        self.lines.iter().map(bytes).sum::<usize>() as u64
    }

    /// Whether any of its tiles could lie within the first `rings` rings. No cell's ring is below its distance across
    /// its leg.
    pub fn could_end_a_tile(&self, board: Board, rings: u64) -> bool {
        let farthest =
            |strip: i64| (strip << SIDE_BITS).unsigned_abs().max((((strip + 1) << SIDE_BITS) - 1).unsigned_abs());
        // The first row of a board that goes down is alone in its tiles.
        self.strip.is_none_or(|strip| farthest(strip) < rings || board.is_strip() && strip == 0)
    }

    /// Finds where all its lines repeat, after the last has been added.
    pub fn close(&mut self) {
        let mut common = vec![Repetition { places: -FAR..FAR, period: 1 }];
        let mut narrower = Vec::new();
        for line in &self.lines {
            let mut earlier = &common[..];
            for own in line.repetitions() {
                let passed = earlier.iter().take_while(|it| it.places.end <= own.places.start).count();
                earlier = &earlier[passed..];
                let overlaps = earlier.iter().take_while(|it| it.places.start < own.places.end).map(|it| Repetition {
                    places: it.places.start.max(own.places.start)..it.places.end.min(own.places.end),
                    period: if it.period == own.period { it.period } else { it.period.lcm(&own.period) },
                });
                narrower.extend(overlaps.filter(Repetition::is_useful));
            }
            std::mem::swap(&mut common, &mut narrower);
            narrower.clear();
        }
        self.repetitions = common;
    }

    fn places_of(&self, square: NodeSquare) -> Range<i64> {
        let place = |first: Cell| Leg { first, step: self.step, ..Leg::default() }.place();
        let start = place(square.low).min(place(square.high()));
        start..start + square.side()
    }

    /// Whether it may have cells in a square.
    pub fn touches(&self, square: NodeSquare) -> bool {
        let places = self.places_of(square);
        let across = square.corners().map(|corner| corner.across(self.step));
        places.start < self.places.end
            && self.places.start < places.end
            && across.iter().any(|&it| it >= self.across.start)
            && across.iter().any(|&it| it < self.across.end)
    }

    /// If it repeats all through a square, some numbers that it shares only with squares of that size that it fills
    /// in the same way.
    pub fn phase_in(&self, square: NodeSquare) -> Option<[u64; 3]> {
        let places = self.places_of(square);
        let index = self.repetitions.partition_point(|it| it.places.end < places.end);
        let repetition = self.repetitions.get(index).filter(|it| it.places.start <= places.start)?;
        Some([index as u64, places.start.rem_euclid(repetition.period) as u64, square.low.across(self.step) as u64])
    }

    /// Its cells in the square of a tile.
    pub fn tile(&self, square: NodeSquare) -> Tile {
        debug_assert_eq!(square.height, 0);
        let mut tile = Tile::empty(self.planes);
        let start = self.places_of(square).start;
        if self.strip.is_none() {
            self.lines.iter().for_each(|line| self.draw_diagonal(line, square, &mut tile));
            return tile;
        }
        // Each leg is written as a row from the left, and then the tile is turned the right way.
        let is_vertical = self.step.x == 0;
        for line in &self.lines {
            let row = if is_vertical { line.leg.first.x } else { line.leg.first.y } as usize % SIDE;
            line.read(start, tile.row_mut(row).as_chunks_mut().0);
        }
        if self.step.x + self.step.y < 0 {
            tile.mirror();
        }
        if is_vertical {
            tile.transpose();
        }
        tile
    }

    fn draw_diagonal(&self, line: &BandLine, square: NodeSquare, tile: &mut Tile) {
        let Some(part) = line.leg.clip(square.low, square.high()) else { return };
        let start = self.places_of(square).start;
        let mut planes = [[0; ROW_WORDS]; 8];
        line.read(start, &mut planes[..self.planes]);
        let cells = (part.place() - start) as usize..(part.places().end - start) as usize;
        for (plane, words) in planes[..self.planes].iter().enumerate() {
            for bit in bits::ones(words, cells.clone()) {
                tile.set(plane, part.first + part.step * (bit - cells.start) as i64);
            }
        }
    }
}
