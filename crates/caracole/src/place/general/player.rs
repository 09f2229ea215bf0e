//! Makes the moves of any game, one at a time.
//!
//! A *full turn* follows every rule, and can go anywhere. If more moves are likely to come near it, it gives the army a [`Stretch`],
//! which needs no search for pages, and in which a leap is mostly one sum. The army takes *quick turns* until it comes to the end of that.

use super::army::{Army, Stretch};
use super::batcher::Batcher;
use super::cells::Cells;
use super::lines::{Lines, Shadow};
use super::mask::Mask;
use super::reflections::Hits;
use super::schedule::{self, Spell};
use crate::bits::ArmySet;
use crate::board::{Cell, LabelledCell, MAX_LABEL};
use crate::cpu::Cpu;
use crate::place::engine::Halt;
use crate::rules::{Rotation, Rules};
use std::cmp::Reverse;

/// Labels are recorded in 32 bits.
const END_OF_RECORDED_LABELS: u64 = u32::MAX as u64;
const WORK_PER_FULL_TURN: u64 = 25;
const WORK_PER_NEW_LINE: u64 = 30;
const WORK_PER_LOOK: u64 = 4;

#[derive(Clone, Debug)]
pub struct Player<M> {
    pub(super) rules: Rules,
    pub(super) cpu: Cpu,
    pub(super) armies: Vec<Army>,
    pub(super) cells: Cells<M>,
    pub(super) batcher: Batcher<M>,
    /// Scratch for what is attacked on `round`.
    pub(super) hits: Hits,
    /// The pieces on each line, if they block.
    blockers: Lines,
    line_bytes: usize,
    /// The most rings that a leap crosses, or rows and columns if the board has no long legs.
    pub(super) depth: u64,
    /// No army looks at this place or beyond.
    end: u64,
    /// No piece may go on a lower label.
    pub(super) shared_cursor: u64,
    /// The armies that have no open cell.
    pub(super) passing: ArmySet,
    /// The moves of full turns, which are all the moves in the opening, and of blocked riders.
    full_moves: u64,
    /// The army and the label of each move, if somebody wants them in order.
    pub(super) record: Option<Vec<(u8, u32)>>,
    /// Whether a quick turn has no more to do than take a cell and close those of its stretch.
    pub(super) is_simple: bool,
    /// How many dense pages there may be, and a few more, before it next looks for idle ones.
    pub(super) crowded_at: usize,
    pub(super) work: u64,
}

impl<M: Mask> Player<M> {
    pub fn new(rules: &Rules, cpu: Cpu, is_recorded: bool) -> Player<M> {
        let Rules { board, left_out, armies, turns: _, opening: _, blocking: _, last_move: _, shared_cursor } = rules;
        // A board that numbers fewer cells than most has room beyond them for an army to lead.
        let last_label = MAX_LABEL.min(board.last_label() * 2);
        let endless_end = if Rotation::of(rules).is_some() { last_label } else { END_OF_RECORDED_LABELS };
        let has_riders = armies.iter().any(|army| army.victims != 0 && army.has_riders());
        let has_extras = has_riders || rules.has_sequences() || rules.has_own_spirals();
        Player {
            rules: rules.clone(),
            cpu,
            armies: (0..armies.len()).map(|army| Army::new(rules, army)).collect(),
            cells: Cells::new(armies.len(), left_out.clone()),
            batcher: Batcher::default(),
            hits: Hits::default(),
            blockers: Lines::new(rules),
            line_bytes: 0,
            depth: board.depth_of(rules.kinds().flat_map(|moves| &moves.leaps)),
            end: board.cells().unwrap_or(endless_end),
            shared_cursor: 0,
            passing: ArmySet::EMPTY,
            full_moves: 0,
            record: is_recorded.then(Vec::new),
            is_simple: !(has_extras || rules.blocking || *shared_cursor || is_recorded),
            crowded_at: 0,
            work: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.passing.len() == self.armies.len() || Some(self.full_moves) == self.rules.last_move
    }

    /// A recorded game has a last label, which stops a runaway.
    pub(super) fn can_run_away(&self) -> bool {
        self.rules.board.cells().is_none() && self.end != END_OF_RECORDED_LABELS
    }

    fn is_in_opening(&self) -> bool {
        self.full_moves < self.rules.opening.len() as u64
    }

    /// Whether all that matters of the order of two moves is whether one could close the other's cell.
    pub(super) fn can_reorder(&self) -> bool {
        !(self.rules.blocking || self.rules.shared_cursor || self.record.is_some() || self.is_in_opening())
    }

    /// How many cells, from the first, will stay as they are.
    pub fn final_cells(&self) -> u64 {
        let board = self.rules.board;
        let passed = |army: &Army| match army.cursor.max(self.shared_cursor) {
            place if army.spiral.is_ordinary() => place,
            place => board.ring_start(board.ring(place)),
        };
        if self.is_over() {
            u64::MAX
        } else if self.rules.blocking {
            self.shared_cursor
        } else {
            self.armies.iter().map(passed).min().expect("a game has an army")
        }
    }

    /// Plays for about so much [work](crate::place::Engine::work), or less.
    pub fn play(&mut self, work: u64) -> Result<(), Halt> {
        let (movers, fence) = match self.can_reorder() {
            true => schedule::movers(self.rules.board, self.depth, &self.armies, self.passing),
            false => (ArmySet::below(self.armies.len()), u64::MAX),
        };
        let spell = Spell::next(self.rules.turns.round(), &self.armies, movers, fence);
        self.pack_idle_pages();
        // Pages may have moved, and so may the fence.
        for &(_, army) in &spell.order {
            self.armies[army].stretch = Stretch::default();
        }
        let goal = self.work + work;
        let turns = self.cpu.run(
            #[inline(always)]
            || self.play_spell(&spell, goal),
        );
        spell.end_after(turns, &mut self.armies);
        self.cells.held_from = self.final_cells();
        match !self.passing.is_empty() && self.rules.board.cells().is_none() {
            true if self.can_run_away() => Err(Halt::RunawayArmy),
            true => Err(Halt::OutOfLabels),
            false => Ok(()),
        }
    }

    /// Returns the number of turns that were taken.
    #[inline(always)]
    fn play_spell(&mut self, spell: &Spell, goal: u64) -> u64 {
        let round = spell.order.len() as u64;
        let can_batch = self.can_reorder() && self.suits_batches(&spell.order);
        let mut turns = 0;
        while turns < spell.turns && self.work < goal {
            let most_rounds = (spell.turns - turns) / round;
            if can_batch {
                turns += round * self.play_batch(&spell.order, most_rounds);
            }
            let rounds = self.batcher.rounds_to_wait(can_batch, round);
            let end = spell.turns.min(turns + rounds * round);
            let mut position = 0;
            while turns < end {
                let (_, army) = spell.order[position];
                if self.armies[army].cursor < self.armies[army].stretch.end {
                    turns += self.take_quick_turns(&spell.order, &mut position, end - turns);
                    if turns == end {
                        break;
                    }
                }
                if self.work >= goal || !self.take_full_turn(spell.order[position].1, spell.fence) {
                    return turns;
                }
                turns += 1;
                position = if position + 1 == spell.order.len() { 0 } else { position + 1 };
            }
        }
        turns
    }

    /// Returns false, with no turn taken, if the game is over or the army has come to the fence.
    #[inline(always)]
    fn take_full_turn(&mut self, army: usize, fence: u64) -> bool {
        if self.is_over() {
            return false;
        }
        self.work += WORK_PER_FULL_TURN;
        let is_in_opening = self.is_in_opening();
        let limit = fence.min(self.end);
        let spot = if is_in_opening {
            let label = self.rules.opening[self.full_moves as usize];
            Some(LabelledCell { label, cell: self.rules.board.cell(label) })
        } else if let Some(spot) = self.lowest_reopened(army) {
            Some(spot)
        } else {
            self.lowest_ahead(army, limit)
        };
        let Some(spot) = spot else {
            if limit == self.end {
                self.passing.insert(army);
            }
            return limit == self.end;
        };
        self.place(army, spot);
        // The last move of the opening counts too.
        if self.rules.shared_cursor && !self.is_in_opening() {
            self.shared_cursor = spot.label + 1;
        }
        if !is_in_opening && !self.rules.blocking {
            self.aim(army, spot.label, limit);
        }
        true
    }

    /// For an army that only blocked riders and leaps keep out.
    fn is_open(&mut self, army: usize, LabelledCell { label, cell }: LabelledCell) -> bool {
        !self.blockers.keep_out(cell, 1 << army) && self.cells.first_open(label..label + 1, M::of(1 << army)) == label
    }

    #[inline(always)]
    fn lowest_reopened(&mut self, army: usize) -> Option<LabelledCell> {
        let board = self.rules.board;
        while let Some(Reverse(place)) = self.armies[army].reopened.pop() {
            let cell = self.armies[army].spiral.lay(board.cell(place));
            let spot = LabelledCell { label: board.label(cell).expect("a turned spiral has the same cells"), cell };
            self.work += WORK_PER_FULL_TURN;
            if place >= self.shared_cursor && self.is_open(army, spot) {
                return Some(spot);
            }
        }
        None
    }

    /// The first open cell from an army's cursor to a limit. The cursor moves past it, or to the limit.
    #[inline(always)]
    fn lowest_ahead(&mut self, mover: usize, limit: u64) -> Option<LabelledCell> {
        let board = self.rules.board;
        let own_bit = M::of(1 << mover);
        let mut place = self.armies[mover].cursor.max(self.shared_cursor);
        while place < limit {
            let army = &mut self.armies[mover];
            let start = place;
            if !army.attacked.is_empty() {
                let looks = army.looks;
                place = army.first_off_lines(board, place..limit).min(limit);
                self.work += WORK_PER_LOOK * army.attacked.len() as u64 * (army.looks - looks);
            } else if self.rules.blocking {
                while place < limit && self.blockers.keep_out(army.cell(board, place), 1 << mover) {
                    place += 1;
                }
                self.work += WORK_PER_LOOK * (place - start);
            }
            let off_lines = place;
            if army.spiral.is_ordinary() {
                place = self.cells.first_open(place..limit, own_bit);
            } else if place < limit {
                let label = army.spot(board, place).label;
                place += self.cells.first_open(label..label + 1, own_bit) - label;
            }
            self.work += 1 + (place - off_lines) / 16;
            let is_sure = place == off_lines || self.armies[mover].spiral.is_ordinary() && !self.has_lines(mover);
            if is_sure && place < limit {
                self.armies[mover].cursor = place + 1;
                return Some(self.armies[mover].spot(board, place));
            }
        }
        let cursor = &mut self.armies[mover].cursor;
        *cursor = limit.max(*cursor);
        None
    }

    /// Whether any rider can keep an army out.
    #[inline(always)]
    fn has_lines(&self, army: usize) -> bool {
        self.rules.blocking || !self.armies[army].attacked.is_empty()
    }

    #[inline(always)]
    fn place(&mut self, mover: usize, spot: LabelledCell) {
        if self.cells.shortcut(spot.label).is_none() {
            // Marks on sparse pages are dear, and those behind every army are not needed.
            self.cells.held_from = self.final_cells();
        }
        let Player { rules, armies, cells, .. } = self;
        let army = &armies[mover];
        let leaps = &army.kinds[army.kind].leaps;
        let victims = M::of(army.victims);
        cells.take(spot.label, mover);
        cells.close_leaps(&rules.board, spot.cell, leaps, victims);
        self.work += 2 * leaps.len() as u64;
        self.full_moves += 1;
        if self.rules.blocking {
            self.block(mover, spot.cell);
        }
        if !self.is_simple {
            self.ride_new_lines(mover, spot.cell);
            self.armies[mover].turn_to_next_kind();
            if let Some(record) = &mut self.record {
                record.push((mover as u8, spot.label as u32));
            }
        }
    }

    fn ride_new_lines(&mut self, rider: usize, cell: Cell) {
        let kind = self.armies[rider].kind;
        for index in 0..self.armies[rider].kinds[kind].ridden.len() {
            let lines = &mut self.armies[rider].kinds[kind].ridden[index];
            if lines.holds(cell) {
                continue;
            }
            let ride = lines.ride;
            self.line_bytes += lines.insert(cell);
            for victim in ArmySet::from_bits(self.armies[rider].victims) {
                self.line_bytes += self.armies[victim].close_line(ride, cell);
                self.work += WORK_PER_NEW_LINE;
            }
        }
    }

    /// Puts a piece on its lines, where it may shield cells from riders.
    #[inline(never)]
    fn block(&mut self, mover: usize, cell: Cell) {
        let rules = &self.rules.armies[mover];
        let mut shadows = Vec::new();
        self.blockers.add(cell, &rules.kinds[self.armies[mover].kind], rules.victims, |shadow| shadows.push(shadow));
        for shadow in shadows {
            self.reopen(cell, shadow);
        }
        self.passing = ArmySet::EMPTY;
    }

    /// Queues the cells in a piece's shadow that have opened behind an army's cursor.
    fn reopen(&mut self, piece: Cell, Shadow { step, victims }: Shadow) {
        let board = self.rules.board;
        for army in victims {
            let Army { spiral, cursor, .. } = self.armies[army];
            let last_ring = board.ring(cursor);
            let mut cell = piece + step;
            // The shadow may reach past the next piece. Those cells are no more open than they were.
            while let Some(label) = board.label(cell) {
                let place = if spiral.is_ordinary() { Some(label) } else { board.label(spiral.lift(cell)) };
                if let Some(place) = place
                    && place < cursor
                    && self.is_open(army, LabelledCell { label, cell })
                {
                    self.armies[army].reopened.push(Reverse(place));
                } else if label >= cursor && board.ring_at(cell) > board.ring_at(cell - step).max(Some(last_ring)) {
                    // Once a line heads outward, it never turns in again.
                    break;
                }
                cell = cell + step;
                self.work += 2 * WORK_PER_LOOK;
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        let kinds = self.armies.iter().flat_map(|army| &army.kinds);
        let groups: usize = kinds.flat_map(|kind| &kind.reflections).map(|it| it.bytes()).sum();
        let queues: usize = self.armies.iter().map(|army| 8 * army.reopened.capacity()).sum();
        self.cells.bytes()
            + self.blockers.bytes()
            + self.rules.board.table_bytes()
            + (self.line_bytes + groups + queues) as u64
    }
}
