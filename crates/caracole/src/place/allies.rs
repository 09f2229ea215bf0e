//! Plays turn orders and sequences of pieces on a fast engine. That sees only [seats](Rotation), and this adds up each
//! army's.

use super::engine::{Engine, Halt, Limits};
use crate::rules::Rotation;
use crate::stream::{Sink, Span};

#[derive(Debug)]
pub struct Allies {
    seats: Box<dyn Engine>,
    /// The army of each seat.
    armies: Vec<usize>,
    /// Scratch for a span.
    planes: Vec<Vec<u64>>,
}

impl Allies {
    /// An engine of seats as one of armies. If each army has its own seat, that is the same engine.
    pub fn around(rotation: &Rotation, seats: Box<dyn Engine>) -> Box<dyn Engine> {
        let armies: Vec<usize> = rotation.seats.iter().map(|seat| seat.army).collect();
        if armies.iter().copied().eq(0..armies.len()) {
            return seats;
        }
        let planes = vec![Vec::new(); armies.iter().max().expect("a game has an army") + 1];
        Box::new(Allies { seats, armies, planes })
    }
}

impl Engine for Allies {
    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(Allies { seats: self.seats.duplicate(), armies: self.armies.clone(), planes: self.planes.clone() })
    }

    fn play(&mut self, limits: Limits, sink: Sink) -> Result<(), Halt> {
        let Allies { seats, armies, planes } = self;
        let Some(sink) = sink else { return seats.play(limits, None) };
        let mut merge = |span: &Span| {
            for plane in planes.iter_mut() {
                plane.clear();
                plane.resize(span.period, 0);
            }
            for (seat, &army) in armies.iter().enumerate() {
                planes[army].iter_mut().zip(span.words(seat)).for_each(|(word, pieces)| *word |= pieces);
            }
            sink(&Span { leg: span.leg, planes, first_word: 0, origin: span.origin, period: span.period });
        };
        seats.play(limits, Some(&mut merge))
    }

    fn finished(&self) -> u64 {
        self.seats.finished()
    }

    fn counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.planes.len()];
        self.seats.counts().into_iter().zip(&self.armies).for_each(|(count, &army)| counts[army] += count);
        counts
    }

    fn memory(&self) -> u64 {
        self.seats.memory()
    }

    fn work(&self) -> u64 {
        self.seats.work()
    }
}
