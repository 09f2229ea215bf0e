//! Makes the moves of any game, one at a time.
//!
//! Each army has a cursor that only goes forward through its own order of the cells. When blocked riders reopen a cell
//! behind it, the cell goes in a queue, and is looked at again first.

use super::lines::{Lines, Shadow};
use super::pages::{PAGE, Pages};
use crate::bits::ArmySet;
use crate::board::{Board, Cell, LabelledCell, Leg, Numbering, Spiral, with_numbering};
use crate::place::engine::Halt;
use crate::rules::{ArmyRules, Rules};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Labels are recorded in 32 bits.
const END_OF_LABELS: u64 = u32::MAX as u64;
const WORK_PER_MOVE: u64 = 24;
const WORK_PER_LOOK: u64 = 4;

/// An army's search. Its *places* are the labels of its own spiral.
#[derive(Clone, Debug, Default)]
struct CellSearch {
    spiral: Spiral,
    /// Every lower place is closed to it, unless that is in `reopened`.
    cursor: u64,
    /// The leg of the place that it last looked at.
    leg: Leg,
    reopened: BinaryHeap<Reverse<u64>>,
    /// The kind of piece that it places next.
    kind: usize,
}

#[derive(Clone, Debug)]
pub struct Player {
    rules: Rules,
    searches: Vec<CellSearch>,
    /// For each label, the armies that a leap keeps out of it, or all of them if it is taken.
    closed: Pages<ArmySet>,
    /// The first label that is still held.
    held_from: u64,
    lines: Lines,
    /// The place in the round of the next turn.
    turn: usize,
    /// No piece may go on a lower label.
    shared_cursor: u64,
    passes_in_a_row: usize,
    moves: u64,
    work: u64,
}

impl Player {
    pub fn new(rules: &Rules) -> Player {
        let search = |ArmyRules { kinds: _, victims: _, spiral }: &ArmyRules| CellSearch {
            spiral: *spiral,
            ..CellSearch::default()
        };
        Player {
            rules: rules.clone(),
            searches: rules.armies.iter().map(search).collect(),
            closed: Pages::default(),
            held_from: 0,
            lines: Lines::new(rules),
            turn: 0,
            shared_cursor: 0,
            passes_in_a_row: 0,
            moves: 0,
            work: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.passes_in_a_row == self.rules.turns.round().len() || Some(self.moves) == self.rules.last_move
    }

    /// How many cells, from the first, will stay as they are.
    pub fn final_cells(&self) -> u64 {
        let board = self.rules.board;
        let passed = |search: &CellSearch| match search.cursor.max(self.shared_cursor) {
            place if search.spiral.is_ordinary() => place,
            place => board.ring_start(board.ring(place)),
        };
        if self.is_over() {
            u64::MAX
        } else if self.rules.blocking {
            self.shared_cursor
        } else {
            self.searches.iter().map(passed).min().expect("a game has an army")
        }
    }

    /// Plays for about so much [work](crate::place::Engine::work), and tells `record` the army and label of each move.
    pub fn play(&mut self, work: u64, mut record: impl FnMut(usize, u64)) -> Result<(), Halt> {
        let goal = self.work + work;
        with_numbering!(self.rules.board, numbering => {
            while self.work < goal && !self.is_over() {
                self.take_turn(numbering, &mut record)?;
            }
        });
        self.held_from = self.final_cells();
        self.closed.release(self.held_from);
        Ok(())
    }

    #[inline(always)]
    fn take_turn(&mut self, numbering: impl Numbering, record: &mut impl FnMut(usize, u64)) -> Result<(), Halt> {
        let Rules { board, armies: _, turns, opening, blocking: _, last_move: _, shared_cursor } = &self.rules;
        let army = turns.round()[self.turn];
        let board = *board;
        let shares_cursor = *shared_cursor;
        let next_turn = if self.turn + 1 == turns.round().len() { 0 } else { self.turn + 1 };
        let opening_moves = opening.len() as u64;
        let spot = if self.moves < opening_moves {
            let label = opening[self.moves as usize];
            Some(LabelledCell { label, cell: board.cell(label) })
        } else {
            self.lowest_reopened(numbering, army).or_else(|| self.lowest_ahead(numbering, army))
        };
        match spot {
            Some(spot) => {
                self.place(numbering, army, spot);
                record(army, spot.label);
                if shares_cursor && self.moves >= opening_moves {
                    self.shared_cursor = spot.label + 1;
                }
            }
            None if board.cells().is_some() => self.passes_in_a_row += 1,
            None => return Err(Halt::OutOfLabels),
        }
        self.turn = next_turn;
        self.work += WORK_PER_MOVE;
        Ok(())
    }

    #[inline(always)]
    fn is_open(&self, army: usize, LabelledCell { label, cell }: LabelledCell) -> bool {
        if self.closed.get(label).contains(army) {
            return false;
        }
        // Most games have no riders, and are spared the call.
        self.lines.is_empty() || !self.lines.keep_out(cell, 1 << army)
    }

    /// The spot at an army's place, which lies on `leg`.
    #[inline(always)]
    fn spot(&self, numbering: impl Numbering, army: usize, leg: Leg, place: u64) -> LabelledCell {
        let spiral = self.searches[army].spiral;
        if spiral.is_ordinary() {
            return LabelledCell { label: place, cell: leg.cell(place) };
        }
        let cell = spiral.lay(leg.cell(place));
        LabelledCell { label: numbering.label(cell).expect("a turned spiral has the same cells"), cell }
    }

    #[inline(always)]
    fn lowest_reopened(&mut self, numbering: impl Numbering, army: usize) -> Option<LabelledCell> {
        while let Some(Reverse(place)) = self.searches[army].reopened.pop() {
            let spot = self.spot(numbering, army, self.rules.board.leg(place), place);
            self.work += WORK_PER_MOVE;
            if place >= self.shared_cursor && self.is_open(army, spot) {
                return Some(spot);
            }
        }
        None
    }

    /// The first open cell from an army's cursor on. The cursor moves past it.
    #[inline(always)]
    fn lowest_ahead(&mut self, numbering: impl Numbering, army: usize) -> Option<LabelledCell> {
        let end = self.rules.board.cells().unwrap_or(END_OF_LABELS);
        let CellSearch { spiral, cursor, mut leg, .. } = self.searches[army];
        let start = cursor.max(self.shared_cursor);
        let mut place = start;
        let mut found = None;
        while place < end && found.is_none() {
            if spiral.is_ordinary() {
                place = self.next_not_closed(army, place);
            }
            if place >= end {
                break;
            } else if place >= leg.end() {
                leg = numbering.leg(numbering.ring(place), place);
            }
            let spot = self.spot(numbering, army, leg, place);
            found = self.is_open(army, spot).then_some(spot);
            place += 1;
        }
        let work_per_place = if self.lines.is_empty() { 1 } else { WORK_PER_LOOK };
        self.work += work_per_place * (place - start);
        let search = &mut self.searches[army];
        search.cursor = place.min(end);
        search.leg = leg;
        found
    }

    /// The first label from `label` on that is neither taken nor closed to an army by a leap.
    #[inline(always)]
    fn next_not_closed(&self, army: usize, mut label: u64) -> u64 {
        while let Some(page) = self.closed.page_of(label) {
            match page[(label % PAGE) as usize..].iter().position(|closed| !closed.contains(army)) {
                Some(offset) => return label + offset as u64,
                None => label = (label / PAGE + 1) * PAGE,
            }
        }
        label
    }

    #[inline(always)]
    fn place(&mut self, numbering: impl Numbering, army: usize, LabelledCell { label, cell }: LabelledCell) {
        let rules = &self.rules.armies[army];
        let search = &mut self.searches[army];
        let moves = &rules.kinds[search.kind];
        search.kind = if search.kind + 1 == rules.kinds.len() { 0 } else { search.kind + 1 };
        self.moves += 1;
        self.passes_in_a_row = 0;
        *self.closed.get_mut(label) = ArmySet::ALL;
        let wanted = self.held_from..self.rules.board.cells().unwrap_or(END_OF_LABELS);
        let victims = ArmySet::from_bits(rules.victims);
        for &leap in &moves.leaps {
            if let Some(target) = numbering.label(cell + leap).filter(|target| wanted.contains(target)) {
                *self.closed.get_mut(target) |= victims;
            }
        }
        self.work += moves.leaps.len() as u64;
        if !self.lines.is_empty() {
            let mut shadows = Vec::new();
            self.lines.add(cell, moves, rules.victims, |shadow| shadows.push(shadow));
            for shadow in shadows {
                self.reopen(cell, shadow);
            }
        }
    }

    /// Queues the cells in a piece's shadow that have opened behind an army's cursor.
    #[inline(never)]
    fn reopen(&mut self, piece: Cell, Shadow { step, victims }: Shadow) {
        let board: Board = self.rules.board;
        for army in victims {
            let CellSearch { spiral, cursor, .. } = self.searches[army];
            let last_ring = board.ring(cursor);
            let mut cell = piece + step;
            // The shadow may reach past the next piece. Those cells are no more open than they were.
            while let Some(label) = board.label(cell) {
                let place = if spiral.is_ordinary() { Some(label) } else { board.label(spiral.lift(cell)) };
                if let Some(place) = place
                    && place < cursor
                    && self.is_open(army, LabelledCell { label, cell })
                {
                    self.searches[army].reopened.push(Reverse(place));
                } else if label >= cursor && board.ring_at(cell) > board.ring_at(cell - step).max(Some(last_ring)) {
                    // Once a line heads outward, it never turns in again.
                    break;
                }
                cell = cell + step;
                self.work += 2 * WORK_PER_LOOK;
            }
        }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn bytes(&self) -> u64 {
        let queues: usize = self.searches.iter().map(|search| 8 * search.reopened.capacity()).sum();
        self.closed.bytes() + self.lines.bytes() + queues as u64
    }
}
