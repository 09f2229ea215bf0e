//! The stream of finished cells.

use crate::bits;
use crate::board::Leg;
use crate::error::Result;
use std::ops::Range;

/// Consecutive cells whose owners are final. Spans arrive in label order, and cells between them are empty.
///
/// Where a pattern repeats, one span may stand for millions of cells, and costs no more to pass over than a short one.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub(crate) leg: Leg,
    /// Each army's pieces: a bit for each [place](Leg::place) along the leg, in words of 64.
    pub(crate) planes: &'a [Vec<u64>],
    /// The words from this one on...
    pub(crate) first_word: usize,
    /// ...are the cells from this place on, which is a multiple of 64...
    pub(crate) origin: i64,
    /// ...and after this many words they repeat, if the leg goes so far.
    pub(crate) period: usize,
}

/// Where spans go. If it fails, the work stops.
pub type SpanSink<'a, 'b> = &'a mut (dyn FnMut(&Span) -> Result<()> + 'b);

/// Where an engine's spans go, if anybody wants them. It cannot fail, which spares the engines' inner loops a test.
pub type Sink<'a, 'b> = Option<&'a mut (dyn FnMut(&Span) + 'b)>;

impl<'a> Span<'a> {
    /// Cells that are spelled out in full, from the first word of each plane.
    pub(crate) fn literal(leg: Leg, planes: &'a [Vec<u64>]) -> Span<'a> {
        let lead = leg.place() & 63;
        Span {
            leg,
            planes,
            first_word: 0,
            origin: leg.place() - lead,
            period: (lead as u64 + leg.len).div_ceil(64) as usize,
        }
    }

    /// The labels of these cells, counting from 0.
    pub fn labels(&self) -> Range<u64> {
        self.leg.labels()
    }

    /// The labels that an army holds here, in increasing order. Armies count from 0.
    ///
    /// # Panics
    /// If the game has no such army.
    pub fn pieces(&self, army: usize) -> impl Iterator<Item = u64> + use<'a> {
        let words = self.words(army);
        self.ones(move |index| words[index])
    }

    /// The army that holds a label. `None` if the cell is empty, or outside this span.
    pub fn owner(&self, label: u64) -> Option<usize> {
        let bit = self.labels().contains(&label).then(|| self.bits().start + (label - self.leg.start) as usize)?;
        (0..self.planes.len()).find(|&army| bits::test(self.words(army), bit % (64 * self.period)))
    }

    /// The labels that are occupied, or those that are not.
    pub(crate) fn cells(&self, occupied: bool) -> impl Iterator<Item = u64> + use<'a> {
        let Span { planes, first_word, .. } = *self;
        self.ones(move |index| {
            let any = planes.iter().fold(0, |any, plane| any | plane[first_word + index]);
            if occupied { any } else { !any }
        })
    }

    /// The labels whose bits are set, given the words of one period.
    fn ones<F: Fn(usize) -> u64>(&self, word: F) -> impl Iterator<Item = u64> + use<F> {
        let (range, period, first_label) = (self.bits(), self.period, self.leg.start);
        let is_blank = self.repeats() && (0..period).all(|index| word(index) == 0);
        let indices = if is_blank { 0..0 } else { range.start / 64..range.end.div_ceil(64) };
        indices.flat_map(move |index| {
            let ones = word(index % period) & bits::mask_within(index, range.clone());
            bits::ones_of(ones).map(move |bit| first_label + (64 * index + bit - range.start) as u64)
        })
    }

    /// The cells of a leg that lies within this one's.
    pub(crate) fn part(&self, leg: Leg) -> Span<'a> {
        Span { leg, ..*self }
    }

    /// Whether its words stand for more than one period.
    #[inline(always)]
    pub(crate) fn repeats(&self) -> bool {
        self.bits().end > 64 * self.period
    }

    /// One period of an army's pieces.
    #[inline(always)]
    pub(crate) fn words(&self, army: usize) -> &'a [u64] {
        &self.planes[army][self.first_word..][..self.period]
    }

    /// Its cells, as bits of the repeated words.
    #[inline(always)]
    pub(crate) fn bits(&self) -> Range<usize> {
        let start = (self.leg.place() - self.origin) as usize;
        start..start + self.leg.len as usize
    }

    /// How many pieces an army has here.
    #[inline(always)]
    pub(crate) fn count(&self, army: usize) -> u64 {
        bits::count_repeated(self.words(army), self.bits())
    }
}
