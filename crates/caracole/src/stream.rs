//! The stream of finished cells.

use crate::bits::{self, LabelBits};
use crate::board::Leg;
use std::ops::Range;

/// Consecutive cells whose owners are final. Spans arrive in label order, and cells between them are empty.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub(crate) leg: Leg,
    /// Each army's pieces.
    pub(crate) pieces: &'a [LabelBits],
}

impl<'a> Span<'a> {
    /// The labels of these cells, counting from 0.
    pub fn labels(&self) -> Range<u64> {
        self.leg.labels()
    }

    /// The labels that an army holds here, in increasing order. Armies count from 0.
    ///
    /// # Panics
    /// If the game has no such army.
    pub fn pieces(&self, army: usize) -> impl Iterator<Item = u64> + use<'a> {
        let window = &self.pieces[army];
        bits::ones(&window.words, window.indices(self.labels())).map(move |index| window.label(index))
    }

    /// The army that holds a label. `None` if the cell is empty, or outside this span.
    pub fn owner(&self, label: u64) -> Option<usize> {
        let holds = |window: &LabelBits| bits::test(&window.words, window.index(label));
        self.labels().contains(&label).then(|| self.pieces.iter().position(holds)).flatten()
    }

    /// The labels that are occupied, or those that are not.
    pub(crate) fn cells(&self, occupied: bool) -> impl Iterator<Item = u64> + use<'a> {
        let (pieces, end) = (self.pieces, self.leg.end());
        self.labels().step_by(64).flat_map(move |from| {
            let any = pieces.iter().fold(0, |any, window| any | bits::word_at(&window.words, window.index(from)));
            let wanted = if occupied { any } else { !any } & bits::low_mask((end - from).min(64) as usize);
            bits::ones_of(wanted).map(move |bit| from + bit as u64)
        })
    }

    /// How many pieces an army has here.
    #[inline(always)]
    pub(crate) fn count(&self, army: usize) -> u64 {
        let (words, run) = self.bits(army);
        bits::count(words, run)
    }

    /// An army's pieces as words, and the range of bits that is this span.
    #[inline(always)]
    pub(crate) fn bits(&self, army: usize) -> (&'a [u64], Range<usize>) {
        (&self.pieces[army].words, self.pieces[army].indices(self.labels()))
    }
}
