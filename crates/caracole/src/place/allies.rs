//! Plays turn orders and sequences of pieces on the leapers' engine. That sees only [seats](Rotation), and this adds up each
//! army's.

use crate::rules::Rotation;
use crate::spelling::{Repeat, root};
use crate::stage::Description;
use crate::stream::Span;

#[derive(Clone, Debug)]
pub struct Allies {
    /// The army of each seat.
    armies: Vec<usize>,
    /// Scratch for a span.
    planes: Vec<Vec<u64>>,
}

impl Allies {
    /// `None` if each army has its own seat, so that there is nothing to add up.
    pub fn of(rotation: &Rotation) -> Option<Allies> {
        let armies: Vec<usize> = rotation.seats.iter().map(|seat| seat.army).collect();
        let planes = vec![Vec::new(); armies.iter().max().expect("a game has an army") + 1];
        (!armies.iter().copied().eq(0..armies.len())).then_some(Allies { armies, planes })
    }

    pub fn span(&mut self, span: &Span) -> Span<'_> {
        for plane in &mut self.planes {
            plane.clear();
            plane.resize(span.period, 0);
        }
        for (seat, &army) in self.armies.iter().enumerate() {
            self.planes[army].iter_mut().zip(span.words(seat)).for_each(|(word, pieces)| *word |= pieces);
        }
        Span { leg: span.leg, planes: &self.planes, first_word: 0, origin: span.origin, period: span.period }
    }

    pub fn counts(&self, of_seats: &[u128]) -> Vec<u128> {
        let mut counts = vec![0; self.planes.len()];
        for (count, &army) in of_seats.iter().zip(&self.armies) {
            counts[army] += count;
        }
        counts
    }

    fn word(&self, of_seats: &[u8]) -> Vec<u8> {
        let letter = |&letter: &u8| letter.checked_sub(1).map_or(0, |seat| self.armies[usize::from(seat)] as u8 + 1);
        of_seats.iter().map(letter).collect()
    }

    pub fn respell(&self, repeats: &mut [Repeat]) {
        for repeat in repeats {
            let word = self.word(&repeat.word);
            repeat.word = if repeat.repeats() { root(&word).to_vec() } else { word }.into();
        }
    }

    pub fn redescribe(&self, stage: &mut Description) {
        for run in stage.legs.iter_mut().flatten() {
            run.word = self.word(&run.word)[..].into();
        }
    }
}
