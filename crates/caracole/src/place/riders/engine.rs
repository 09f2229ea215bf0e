//! Plays the moves. Only the hindmost army holds up the finished cells, so the others move only when their moves can
//! matter to it. A rider that nobody has to avoid would otherwise race ahead for nothing.

use super::lines::{AttackedLines, ClosedCells, peak_capacity};
use crate::bits::{self, ArmySet};
use crate::board::Cell;
use crate::place::engine::{Engine, Halt, Limits};
use crate::rules::Rotation;
use crate::stream::{OneCell, Sink};
use std::collections::{BTreeSet, VecDeque};

/// Moves between looks at the memory in use.
const MOVES_PER_CHECK: u64 = 1024;
/// Armies that keep pace look at each cell once at most. With more looks than this for each finished cell...
const LOOKS_PER_CELL: u64 = 256;
/// ...and a few seconds' worth besides, one has run away, and the time grows with the square of the cells.
const FREE_LOOKS: u64 = 1 << 26;
/// Labels come in order, which leaves a B-tree's nodes half full.
const BYTES_PER_CLOSED_LABEL: u64 = 24;
const WORK_PER_LOOK: u64 = 32;
const WORK_PER_MOVE: u64 = 256;

#[derive(Clone, Debug, Default)]
struct RiderArmy {
    /// Every lower label is closed to it.
    cursor: u64,
    /// The lines that riders keep it off, by direction.
    lines: Vec<AttackedLines>,
    /// Labels from the cursor on that are occupied, or attacked by a leap.
    closed: BTreeSet<u64>,
    /// Pieces not yet handed out.
    waiting: VecDeque<u64>,
    handed_out: u64,
}

#[derive(Clone, Debug)]
pub struct Riders {
    rules: Rotation,
    armies: Vec<RiderArmy>,
    moves: u64,
    /// The steps of all searches for an open cell.
    looks: u64,
    finished: u64,
    carrier: OneCell,
}

impl Riders {
    pub fn new(rules: &Rotation) -> Riders {
        let armies = rules.seats.iter().map(|_| RiderArmy::default()).collect();
        Riders {
            rules: rules.clone(),
            armies,
            moves: 0,
            looks: 0,
            finished: 0,
            carrier: OneCell::new(rules.seats.len()),
        }
    }

    fn hand_out(&mut self, end: u64, sink: &mut Sink) {
        while let Some((label, index)) = self.lowest_waiting()
            && label < end
        {
            if let Some(sink) = sink {
                sink(&self.carrier.span(self.rules.board.leg(label).part(label..label + 1), Some(index)));
            }
            let army = &mut self.armies[index];
            army.waiting.pop_front();
            army.handed_out += 1;
        }
        self.finished = self.finished.max(end);
    }

    /// The lowest label that has yet to be handed out, and its army.
    fn lowest_waiting(&self) -> Option<(u64, usize)> {
        self.armies.iter().enumerate().filter_map(|(index, army)| Some((*army.waiting.front()?, index))).min()
    }

    /// Makes the hindmost army's next move, or an earlier one that has to come before it.
    fn play_move(&mut self) {
        let armies = 0..self.armies.len();
        let hindmost = armies.min_by_key(|&army| (self.armies[army].cursor, self.next_move(army)));
        let mut mover = hindmost.expect("a game has an army");
        loop {
            if let Some(attacker) = self.earliest_before(mover, |other| self.rules.seats[other].keeps_out(mover)) {
                mover = attacker;
                continue;
            }
            let label = self.lowest_open(mover);
            self.armies[mover].cursor = label;
            match self.earliest_before(mover, |other| self.could_touch(mover, label, other)) {
                Some(other) => mover = other,
                None => return self.place(mover, label),
            }
        }
    }

    /// The number of an army's next move, among all the moves of the game.
    fn next_move(&self, army: usize) -> u64 {
        let RiderArmy { handed_out, waiting, .. } = &self.armies[army];
        (handed_out + waiting.len() as u64) * self.armies.len() as u64 + army as u64
    }

    /// Among the armies that are due before `mover` and that `matter`, the one that is due first.
    fn earliest_before(&self, mover: usize, matter: impl Fn(usize) -> bool) -> Option<usize> {
        let due = self.next_move(mover);
        let earlier = (0..self.armies.len()).filter(|&other| self.next_move(other) < due && matter(other));
        earlier.min_by_key(|&other| self.next_move(other))
    }

    /// Whether a piece of `mover` on `label` could close a cell that `other` has yet to pass.
    fn could_touch(&self, mover: usize, label: u64, other: usize) -> bool {
        let board = self.rules.board;
        let rules = &self.rules.seats[mover];
        let cursor = self.armies[other].cursor;
        let lands_ahead = |&leap: &Cell| board.label(board.cell(label) + leap).is_some_and(|target| target >= cursor);
        label >= cursor
            || rules.keeps_out(other) && (rules.moves.is_rider() || rules.moves.leaps.iter().any(lands_ahead))
    }

    fn place(&mut self, mover: usize, label: u64) {
        debug_assert_eq!(self.armies[mover].cursor, label);
        self.moves += 1;
        self.armies[mover].cursor = label + 1;
        self.armies[mover].waiting.push_back(label);

        let board = self.rules.board;
        let rules = &self.rules.seats[mover];
        let cell = board.cell(label);
        for army in self.armies.iter_mut().filter(|army| army.cursor <= label) {
            army.closed.insert(label);
        }
        for victim in ArmySet::from_bits(rules.victims) {
            let RiderArmy { cursor, lines, closed, .. } = &mut self.armies[victim];
            let attacked = rules.moves.leaps.iter().filter_map(|&leap| board.label(cell + leap));
            closed.extend(attacked.filter(|label| label >= cursor));
            // A ride and its opposite share a line.
            for &ride in rules.moves.rides.iter().filter(|&&ride| ride > Cell::default()) {
                let index = lines.iter().position(|lines| lines.direction() == ride).unwrap_or(lines.len());
                if index == lines.len() {
                    lines.push(AttackedLines::new(ride));
                }
                lines[index].close_through(cell);
            }
        }
    }

    /// Looks at 64 cells of a leg at a time, and jumps over longer runs that one direction closes.
    fn lowest_open(&mut self, mover: usize) -> u64 {
        let army = &mut self.armies[mover];
        let mut label = army.cursor;
        let mut leg = self.rules.board.leg(label);
        loop {
            self.looks += 1;
            if label >= leg.end() {
                label = leg.end();
                leg = self.rules.board.leg(label);
            }
            let mut closed = 0;
            let mut skip = 0;
            for lines in &mut army.lines {
                match lines.closed_from(leg.cell(label), leg.step) {
                    ClosedCells::Some(bits) => closed |= bits,
                    ClosedCells::Run(cells) => skip = skip.max(cells),
                }
            }
            let off_lines = if skip > 0 { 0 } else { !closed };
            let labels = bits::ones_of(off_lines).map(|offset| label + offset as u64);
            let mut on_leg = labels.take_while(|&label| label < leg.end());
            if let Some(found) = on_leg.find(|label| !army.closed.contains(label)) {
                while army.closed.first().is_some_and(|&label| label < found) {
                    army.closed.pop_first();
                }
                return found;
            }
            label = label.saturating_add(skip.max(64));
        }
    }
}

impl Engine for Riders {
    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn play(&mut self, limits: Limits, mut sink: Sink) -> Result<(), Halt> {
        loop {
            let passed_by_all = self.armies.iter().map(|army| army.cursor).fold(limits.cells, u64::min);
            self.hand_out(passed_by_all, &mut sink);
            if self.finished >= limits.cells || self.work() >= limits.work {
                return Ok(());
            } else if self.moves.is_multiple_of(MOVES_PER_CHECK) && self.memory() > limits.memory {
                return Err(Halt::OutOfMemory);
            } else if self.looks > FREE_LOOKS.saturating_add(LOOKS_PER_CELL * self.finished) {
                return Err(Halt::RunawayArmy);
            }
            self.play_move();
        }
    }

    fn finished(&self) -> u64 {
        self.finished
    }

    fn counts(&self) -> Vec<u64> {
        self.armies.iter().map(|army| army.handed_out).collect()
    }

    fn memory(&self) -> u64 {
        let moves = MOVES_PER_CHECK as usize;
        let bytes = |army: &RiderArmy| {
            let lines: u64 = army.lines.iter().map(|lines| lines.bytes(moves)).sum();
            let waiting = 8 * peak_capacity(army.waiting.len() + moves, army.waiting.capacity());
            lines + waiting + BYTES_PER_CLOSED_LABEL * army.closed.len() as u64
        };
        self.armies.iter().map(bytes).sum()
    }

    fn work(&self) -> u64 {
        WORK_PER_LOOK * self.looks + WORK_PER_MOVE * self.moves
    }
}
