//! One leg of the board in play, as planes of bits.

use super::layout::Layout;
use crate::bits;
use crate::board::Leg;
use crate::stream::Span;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Line {
    pub leg: Leg,
    /// Its [kind](super::geometry::Geometry::kind).
    pub kind: usize,
    pub places: Range<i64>,
    /// The stored bits from its first cell to its last.
    pub bits: Range<usize>,
    pub layout: Arc<Layout>,
    /// Lines of one edition have the same layout, mirrored if they run opposite ways.
    pub edition: u64,
    /// The leg's cells that hold no committed piece.
    pub vacant: Vec<u64>,
    /// For each army, the cells that committed pieces keep it out of.
    pub closed: Vec<Vec<u64>>,
    /// Each army's pieces, committed or planned. A plane is empty until its army plans here.
    pub pieces: Vec<Vec<u64>>,
    /// Each army's committed pieces.
    pub counts: Vec<u64>,
}

impl Line {
    /// One that is ready to be [`reset`](Self::reset).
    pub fn blank(armies: usize, layout: Arc<Layout>, edition: u64) -> Line {
        Line {
            leg: Leg::default(),
            kind: 0,
            places: 0..0,
            bits: 0..0,
            layout,
            edition,
            vacant: Vec::new(),
            closed: vec![Vec::new(); armies],
            pieces: vec![Vec::new(); armies],
            counts: vec![0; armies],
        }
    }

    /// Makes it an untouched leg, whose ends must lie in its layout and outside the folds.
    #[inline(always)]
    pub fn reset(&mut self, leg: Leg, kind: usize) {
        (self.leg, self.kind, self.places) = (leg, kind, leg.places());
        self.locate_ends();
        for plane in self.closed.iter_mut().chain([&mut self.vacant]) {
            plane.clear();
            plane.resize(self.layout.slots, 0);
        }
        bits::set_all(&mut self.vacant, self.bits.clone());
        self.pieces.iter_mut().for_each(Vec::clear);
        self.counts.fill(0);
    }

    pub fn locate_ends(&mut self) {
        self.bits = self.layout.bit(self.places.start)..self.layout.bit(self.places.end);
    }

    /// The stored bit for a place outside the folds.
    #[inline(always)]
    pub fn bit(&self, place: i64) -> usize {
        match place {
            _ if place == self.places.start => self.bits.start,
            _ if place == self.places.end => self.bits.end,
            _ => self.layout.bit(place),
        }
    }

    /// The cells of a slot that no committed piece has closed to an army.
    #[inline(always)]
    pub fn open(&self, army: usize, slot: usize) -> u64 {
        self.vacant[slot] & !self.closed[army][slot]
    }

    #[inline(always)]
    pub fn is_open_to(&self, army: usize) -> bool {
        let slots = self.bits.start / 64..self.bits.end.div_ceil(64);
        self.vacant[slots.clone()].iter().zip(&self.closed[army][slots]).any(|(vacant, closed)| vacant & !closed != 0)
    }

    /// An army's pieces, with room made for them.
    #[inline(always)]
    pub fn pieces_mut(&mut self, army: usize) -> &mut Vec<u64> {
        self.pieces[army].resize(self.layout.slots, 0);
        &mut self.pieces[army]
    }

    pub fn planes(&self) -> impl Iterator<Item = &[u64]> {
        self.closed.iter().chain(&self.pieces).chain([&self.vacant]).map(Vec::as_slice).filter(|it| !it.is_empty())
    }

    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut Vec<u64>> {
        self.closed.iter_mut().chain(&mut self.pieces).chain([&mut self.vacant]).filter(|it| !it.is_empty())
    }

    /// Its pieces on some places. An army can be asked about only if it has a plane.
    #[inline(always)]
    pub fn spans(&self, places: Range<i64>) -> impl Iterator<Item = Span<'_>> {
        let label = |place: i64| self.leg.start + (place - self.places.start) as u64;
        self.layout.segments().filter_map(move |segment| {
            let origin = 64 * segment.columns.start;
            let (start, end) = (places.start.max(origin), places.end.min(64 * segment.columns.end));
            (start < end).then(|| Span {
                leg: self.leg.part(label(start)..label(end)),
                planes: &self.pieces,
                first_word: segment.slots.start,
                origin,
                period: segment.slots.len(),
            })
        })
    }

    /// An army's pieces on some places.
    #[inline(always)]
    pub fn count(&self, army: usize, places: Range<i64>) -> u64 {
        let mut count = 0;
        for span in self.spans(places) {
            count += span.count(army);
        }
        count
    }

    /// The place of the piece that has `rank` of its army's before it within `places`, or their end if there is none.
    #[inline(always)]
    pub fn place_of(&self, army: usize, places: Range<i64>, mut rank: u64) -> i64 {
        for span in self.spans(places.clone()) {
            match bits::select_repeated(span.words(army), span.bits(), rank) {
                Ok(bit) => return span.origin + bit as i64,
                Err(count) => rank -= count,
            }
        }
        places.end
    }

    /// About how much memory it takes once every army has played on it.
    pub fn bytes(&self) -> u64 {
        Line::bytes_for(self.counts.len(), self.layout.slots)
    }

    pub fn bytes_for(armies: usize, slots: usize) -> u64 {
        let planes = 2 * armies + 1;
        (size_of::<Line>() + planes * (48 + 9 * slots)) as u64
    }
}
