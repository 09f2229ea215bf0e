//! Works out the values of cells, in the order of their labels.

use super::lines::Lines;
use super::value_set::ValueSet;
use crate::board::{Board, Cell};
use crate::budget::{Budget, Reservation, Unit};
use crate::error::Result;
use crate::rules::Moves;
use std::ops::Range;

/// The moves that are looked at between two looks at the budget.
const MOVES_PER_BATCH: u64 = 1 << 15;

pub struct Colourer<'a> {
    board: Board,
    moves: &'a Moves,
    /// That of each cell so far, by label. They count from 0.
    values: Vec<u32>,
    lines: Lines,
    /// The values that single cells rule out for the cell in hand.
    seen: ValueSet,
    budget: &'a Budget,
    memory: Reservation,
}

impl<'a> Colourer<'a> {
    pub fn new(board: Board, moves: &'a Moves, budget: &'a Budget) -> Colourer<'a> {
        let lines = Lines::new(moves);
        let memory = Reservation::default();
        Colourer { board, moves, values: Vec::new(), lines, seen: ValueSet::default(), budget, memory }
    }

    /// The values of some cells of the board. Progress is told as a share of `goal` cells.
    pub fn values(&mut self, labels: Range<u64>, goal: u64) -> Result<&[u32]> {
        assert!(self.board.cells().is_none_or(|cells| labels.end <= cells), "the cells are on the board");
        let moves = self.moves.leaps().len() + self.moves.rides().len();
        let batch = MOVES_PER_BATCH.div_ceil(moves as u64 + 1);
        for start in (self.values.len() as u64..labels.end).step_by(batch as usize) {
            self.make_room(labels.end)?;
            let end = labels.end.min(start + batch);
            for leg in self.board.legs(start..end) {
                leg.labels().for_each(|label| self.colour(leg.cell(label)));
            }
            debug_assert_eq!(self.values.len() as u64, end);
            self.budget.report(Unit::Cells, end, goal.max(labels.end))?;
        }
        Ok(&self.values[labels.start as usize..labels.end as usize])
    }

    /// Sets memory aside for the values of this many cells, and for the lines as they are now.
    fn make_room(&mut self, cells: u64) -> Result<()> {
        let held = self.values.capacity() as u64;
        // Doubling could leave half of the budget unused.
        let capacity = if cells <= held { held } else { cells + cells / 8 };
        let bytes = capacity * size_of::<u32>() as u64 + self.lines.bytes();
        if !self.budget.resize(&mut self.memory, bytes) {
            return Err(self.budget.exceeded("the colouring", "to go on"));
        }
        self.values.reserve_exact(capacity as usize - self.values.len());
        Ok(())
    }

    /// Gives the next cell its value.
    #[inline]
    fn colour(&mut self, cell: Cell) {
        self.seen.clear();
        for &leap in self.moves.leaps() {
            let attacker = self.board.label(cell - leap);
            if let Some(earlier) = attacker.filter(|&label| label < self.values.len() as u64) {
                self.seen.insert(self.values[earlier as usize]);
            }
        }
        self.lines.enter(cell, &mut self.seen);
        let value = self.seen.least_excluded(self.lines.attacking());
        self.lines.record(value);
        self.values.push(value);
    }
}
