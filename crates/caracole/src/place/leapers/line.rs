//! One leg of the board in play. Its *line* is several *planes*, each with a bit for every cell, in one
//! [layout](super::layout).

use super::column::{Place, intersection};
use super::layout::FoldLayout;
use crate::bits;
use crate::board::Leg;
use crate::stream::Span;
use std::ops::Range;
use std::sync::Arc;

/// Lines with the same one have the same layout, mirrored if they run opposite ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutId(pub u64);

#[derive(Clone, Debug)]
pub struct BitLine {
    pub leg: Leg,
    /// The index of its [kind](super::geometry::Geometry::kind).
    pub kind: usize,
    pub places: Range<Place>,
    /// The stored bits from its first cell to its last.
    pub bits: Range<usize>,
    pub layout: Arc<FoldLayout>,
    pub layout_id: LayoutId,
    /// The leg's cells that hold no committed piece.
    pub vacant: Vec<u64>,
    /// For each army, the cells that committed pieces keep it out of.
    pub closed: Vec<Vec<u64>>,
    /// Each army's pieces, committed or planned. A plane is empty until its army plans here.
    pub pieces: Vec<Vec<u64>>,
    /// How many committed pieces each army has.
    pub counts: Vec<u64>,
}

impl BitLine {
    /// One that is ready to be [`reset`](Self::reset).
    pub fn blank(armies: usize, layout: Arc<FoldLayout>, layout_id: LayoutId) -> BitLine {
        BitLine {
            leg: Leg::default(),
            kind: 0,
            places: 0..0,
            bits: 0..0,
            layout,
            layout_id,
            vacant: Vec::new(),
            closed: vec![Vec::new(); armies],
            pieces: vec![Vec::new(); armies],
            counts: vec![0; armies],
        }
    }

    /// Makes it an untouched leg, whose ends must lie in its layout and outside the folds.
    #[inline(always)]
    pub fn reset(&mut self, leg: Leg, kind: usize) {
        self.leg = leg;
        self.kind = kind;
        self.places = leg.places();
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
        debug_assert!(self.layout.folds.first().is_none_or(|it| self.places.start < it.columns.start.first_place()));
        debug_assert!(self.layout.folds.last().is_none_or(|it| it.columns.end.first_place() < self.places.end));
        self.bits = self.layout.bit(self.places.start)..self.layout.bit(self.places.end);
    }

    /// The stored bit for a place outside the folds.
    #[inline(always)]
    pub fn bit(&self, place: Place) -> usize {
        if place == self.places.start {
            self.bits.start
        } else if place == self.places.end {
            self.bits.end
        } else {
            self.layout.bit(place)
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

    /// Removes an army's pieces from a place on, which lies outside the folds.
    #[inline(always)]
    pub fn clear_pieces_from(&mut self, army: usize, place: Place) {
        let bit = self.bit(place);
        bits::clear_from(self.pieces_mut(army), bit);
    }

    pub fn planes(&self) -> impl Iterator<Item = &[u64]> {
        self.closed.iter().chain(&self.pieces).chain([&self.vacant]).map(Vec::as_slice).filter(|it| !it.is_empty())
    }

    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut Vec<u64>> {
        self.closed.iter_mut().chain(&mut self.pieces).chain([&mut self.vacant]).filter(|it| !it.is_empty())
    }

    /// Its pieces on some places. An army can be asked about only if it has a plane.
    #[inline(always)]
    pub fn spans(&self, places: Range<Place>) -> impl Iterator<Item = Span<'_>> {
        let label = |place: Place| self.leg.start + (place - self.places.start) as u64;
        self.layout.parts().filter_map(move |part| {
            let origin = part.columns.start.first_place();
            let shown = intersection(&places, &(origin..part.columns.end.first_place()));
            (!shown.is_empty()).then(|| Span {
                leg: self.leg.part(label(shown.start)..label(shown.end)),
                planes: &self.pieces,
                first_word: part.slots.start,
                origin,
                period: part.slots.len(),
            })
        })
    }

    /// How many pieces an army has on some places.
    #[inline(always)]
    pub fn count(&self, army: usize, places: Range<Place>) -> u64 {
        let mut count = 0;
        for span in self.spans(places) {
            count += span.count(army);
        }
        count
    }

    /// The place of the piece that has `rank` of its army's before it within `places`, or their end if there is none.
    #[inline(always)]
    pub fn place_of(&self, army: usize, places: Range<Place>, mut rank: u64) -> Place {
        for span in self.spans(places.clone()) {
            match bits::select_repeated(span.words(army), span.bits(), rank) {
                Ok(bit) => return span.origin + bit as Place,
                Err(count) => rank -= count,
            }
        }
        places.end
    }

    /// About how much memory it takes once every army has played on it.
    pub fn bytes(&self) -> u64 {
        BitLine::bytes_for(self.counts.len(), self.layout.slots)
    }

    pub fn bytes_for(armies: usize, slots: usize) -> u64 {
        let planes = 2 * armies + 1;
        (size_of::<BitLine>() + planes * (48 + 9 * slots)) as u64
    }
}
