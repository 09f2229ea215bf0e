//! Takes a game up from its last few rings. On those, each seat finds only its own pieces open, which is all that the
//! pieces further in could do to it.

use super::column::Column;
use super::engine::Leapers;
use super::geometry::Geometry;
use super::layout::PeriodicRun;
use super::{folding, growth};
use crate::bits;
use crate::board::{Board, Cell, Leg};
use crate::cpu::Cpu;
use crate::rules::{Rotation, Seat};
use crate::spelling::{Repeat, part_of};
use crate::stream::Span;
use num_integer::Integer;
use std::sync::Arc;

impl Leapers {
    /// Starts at the first cell of a ring, inside which the seats have `ranks` pieces. Unless that is ring 0, it must
    /// [learn](Self::learn) every cell that those pieces attack before it plays.
    pub fn at_ring(rules: &Rotation, cpu: Cpu, ring: u64, ranks: &[u64]) -> Leapers {
        let geometry = Arc::new(Geometry::new(rules));
        let first_leg = geometry.locate(rules.board.ring_start(ring));
        Leapers::at_leg(rules, cpu, geometry, first_leg, ranks)
    }

    /// Takes in the finished cells of its next leg, which `read` hands over as its armies' spans.
    pub fn learn<E>(
        &mut self,
        seats: &[Seat],
        read: impl FnOnce(&mut dyn FnMut(&Span)) -> Result<(), E>,
    ) -> Result<(), E> {
        let leg = self.add_closed_line(Vec::new());
        let line = &mut self.board.lines[leg];
        read(&mut |span| {
            let first_slot = line.layout.slot(Column::of(span.origin));
            let cells = span.bits();
            for (&Seat { army, .. }, closed) in seats.iter().zip(&mut line.closed) {
                for word in cells.start / 64..cells.end.div_ceil(64) {
                    let pieces = span.words(army)[word % span.period] & bits::mask_within(word, cells.clone());
                    closed[first_slot + word] &= !pieces;
                }
            }
        })?;
        folding::refold(&mut self.board, &[leg]);
        Ok(())
    }

    /// Another engine for the same game on the square spiral, which starts on a ring however far out. It is given the
    /// seats' letters from there on, for as many rings as a leap crosses, and never unfolds them.
    ///
    /// Its labels count on from `first_label`. Only the differences between `ranks` matter to the game.
    pub fn moved_to(&self, rules: &Rotation, ring: u64, first_label: u64, ranks: &[u64], cells: &[Repeat]) -> Leapers {
        debug_assert!(rules.board == Board::Square && ring > 0);
        let first = Cell::new(ring as i64, 1 - ring as i64);
        let first_leg = Leg { start: first_label, len: 2 * ring, first, step: Cell::new(0, 1) };
        let geometry = self.board.geometry.clone();
        let mut engine = Leapers::at_leg(rules, self.cpu, geometry, (4 * ring - 3, first_leg), ranks);
        for _ in 0..4 * rules.reach() {
            let leg = engine.board.next_leg;
            let start = (leg.start - first_label) as i64;
            engine.learn_folded(&part_of(cells, start..start + leg.len as i64));
        }
        engine
    }

    /// Takes in the seats' letters on its next leg.
    fn learn_folded(&mut self, cells: &[Repeat]) {
        let places = self.board.next_leg.places();
        debug_assert_eq!(cells.last().map(|last| last.cells.end), Some(places.end - places.start));
        let whole_columns = |repeat: &Repeat| PeriodicRun {
            columns: Column::of(places.start + repeat.cells.start) + 1..Column::of(places.start + repeat.cells.end - 1),
            period: repeat.word.len() / repeat.word.len().gcd(&64),
        };
        let leg = self.add_closed_line(cells.iter().map(whole_columns).collect());
        let line = &mut self.board.lines[leg];
        for part in line.layout.parts() {
            let origin = part.columns.start.first_place() - places.start;
            let stored = origin.max(0)..origin + 64 * part.slots.len() as i64;
            for repeat in part_of(cells, stored.clone()) {
                let first_bit = 64 * part.slots.start + (stored.start - origin + repeat.cells.start) as usize;
                let letters = repeat.letters_from(repeat.cells.start).take(repeat.len() as usize);
                for (bit, letter) in (first_bit..).zip(letters).filter(|&(_, letter)| letter > 0) {
                    line.closed[usize::from(letter) - 1][bit / 64] &= !(1 << (bit % 64));
                }
            }
        }
        self.board.work += 200 * line.layout.slots as u64;
        folding::refold(&mut self.board, &[leg]);
    }

    /// Adds a line on which every cell is closed to every seat, and returns its leg's number.
    fn add_closed_line(&mut self, runs: Vec<PeriodicRun>) -> u64 {
        let leg = growth::add_line_with(&mut self.board, runs);
        let line = &mut self.board.lines[leg];
        line.closed.iter_mut().for_each(|closed| closed.clone_from(&line.vacant));
        leg
    }
}
