//! Leapers on a board with no straight legs, played a move at a time. It holds only the labels still in play.

use super::engine::{Engine, Halt, Limits};
use crate::bits::{self, LabelBits};
use crate::rules::Rotation;
use crate::stream::{OneCell, Sink};

/// The work of numbering one cell of the Hilbert curve.
const WORK_PER_LABEL: u64 = 32;

#[derive(Clone, Debug, Default)]
struct Mover {
    /// Every lower label is closed to it.
    cursor: u64,
    closed: LabelBits,
    pieces: LabelBits,
    handed_out: u64,
}

#[derive(Clone, Debug)]
pub struct Stepwise {
    rules: Rotation,
    armies: Vec<Mover>,
    finished: u64,
    work: u64,
    carrier: OneCell,
}

impl Stepwise {
    pub fn new(rules: &Rotation) -> Stepwise {
        let armies = vec![Mover::default(); rules.seats.len()];
        Stepwise { rules: rules.clone(), carrier: OneCell::new(armies.len()), armies, finished: 0, work: 0 }
    }

    fn play_move(&mut self, mover: usize) {
        let (board, rules) = (self.rules.board, &self.rules.seats[mover]);
        let army = &mut self.armies[mover];
        let label = army.closed.next_clear(army.cursor);
        army.cursor = label + 1;
        army.pieces.set(label);
        let mut close = |army: usize, label: u64| {
            let army: &mut Mover = &mut self.armies[army];
            if label >= army.cursor {
                army.closed.set(label);
            }
        };
        (0..self.rules.seats.len()).for_each(|army| close(army, label));
        let cell = board.cell(label);
        for target in rules.moves.leaps.iter().filter_map(|&leap| board.label(cell + leap)) {
            bits::members(rules.victims).for_each(|victim| close(victim, target));
        }
        self.work += WORK_PER_LABEL * (1 + rules.moves.leaps.len() as u64);
    }

    fn hand_out(&mut self, end: u64, sink: &mut Sink) {
        for label in self.finished..end {
            let owner = self.armies.iter().position(|army| army.pieces.test(label));
            owner.inspect(|&army| self.armies[army].handed_out += 1);
            if let Some(sink) = sink {
                sink(&self.carrier.span(self.rules.board.leg(label), owner));
            }
        }
        self.finished = self.finished.max(end);
        for army in &mut self.armies {
            army.closed.release(army.cursor);
            army.pieces.release(self.finished);
        }
    }
}

impl Engine for Stepwise {
    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn play(&mut self, limits: Limits, mut sink: Sink) -> Result<(), Halt> {
        loop {
            self.hand_out(self.armies.iter().map(|army| army.cursor).fold(limits.cells, u64::min), &mut sink);
            if self.finished >= limits.cells || self.work >= limits.work {
                return Ok(());
            } else if self.memory() > limits.memory {
                return Err(Halt::OutOfMemory);
            }
            for mover in 0..self.armies.len() {
                self.play_move(mover);
            }
        }
    }

    fn finished(&self) -> u64 {
        self.finished
    }

    fn counts(&self) -> Vec<u64> {
        self.armies.iter().map(|army| army.handed_out).collect()
    }

    fn memory(&self) -> u64 {
        self.armies.iter().map(|army| army.closed.bytes() + army.pieces.bytes()).sum()
    }

    fn work(&self) -> u64 {
        self.work
    }
}
