//! Commits planned pieces that are in the past: they take their cells, and close those that they attack on their side.
//!
//! A closed cell has no time, yet a plan may be made again from before these pieces. So a cell stays open to a victim
//! that has planned a piece on it. That plan allowed for these pieces, so its own came first, and is in the past too.

use super::active_board::ActiveBoard;
use super::army::{PlanPoint, ROUND};
use super::column::{Column, Place};
use super::folding;
use super::layout::Fold;
use crate::bits::{self, LANES};
use crate::cpu::Cpu;

/// A plan with fewer slots than this is cheaper to make again from its start than to commit in two parts. Tests cut
/// the plans of small boards too.
const SLOTS_WORTH_CUTTING: usize = if cfg!(test) { 24 } else { 96 };

#[derive(Clone, Debug)]
pub struct Committer {
    cpu: Cpu,
    /// Scratch for the first words of a plan that are not yet to be committed.
    set_aside: Vec<u64>,
    /// Scratch for the cells that are attacked on one line.
    attacked: Vec<u64>,
}

impl Committer {
    pub fn new(cpu: Cpu) -> Committer {
        Committer { cpu, set_aside: Vec::new(), attacked: Vec::new() }
    }

    /// Commits a whole plan.
    #[inline(always)]
    pub fn commit(&mut self, board: &mut ActiveBoard, army: usize) {
        if board.armies[army].planned_moves() > 0 {
            make_shiftable(board, army);
            self.commit_to(board, army, board.armies[army].plan_end);
        }
    }

    /// Commits as much of a plan's past as is worth while, and cuts no fold to do so.
    #[inline(always)]
    pub fn commit_some_past(&mut self, board: &mut ActiveBoard, army: usize) {
        let mut moves = board.armies[army].planned_moves_before(board.now);
        if board.line_of(army).layout.slots < SLOTS_WORTH_CUTTING || moves < SLOTS_WORTH_CUTTING as u64 {
            return;
        }
        make_shiftable(board, army);
        // The cells after its last piece may have been passed over for the sake of pieces that are still to come.
        let mut place = place_after(board, army, moves);
        if let Some(fold) = fold_near(board, army, place) {
            let before_fold = fold.columns_with_guards(board.geometry.guard).start.first_place();
            moves -= board.line_of(army).count(army, before_fold..place);
            place = before_fold;
        }
        let clock = board.armies[army].plan_start.clock + ROUND * moves;
        self.commit_to(board, army, PlanPoint { place, clock });
    }

    /// The plan must be [shiftable](make_shiftable), and `end` clear of every fold and its guards.
    fn commit_to(&mut self, board: &mut ActiveBoard, army: usize, end: PlanPoint) {
        debug_assert!(end.clock <= board.armies[army].plan_end.clock);
        let start = std::mem::replace(&mut board.armies[army].plan_start, end);
        if end.clock > start.clock {
            self.cpu.run(
                #[inline(always)]
                || self.take_and_close(board, army, start, end),
            );
        }
    }

    /// Has the pieces between two points take their cells, and close those that they attack. There is at least one.
    #[inline(always)]
    fn take_and_close(&mut self, board: &mut ActiveBoard, army: usize, start: PlanPoint, end: PlanPoint) {
        let ActiveBoard { geometry, armies, lines, work, .. } = board;
        let state = &armies[army];
        let line = &mut lines[state.leg];
        line.counts[army] += (end.clock - start.clock) / ROUND;
        // The plane is lent out, so that any line can be written to.
        let mut pieces = std::mem::take(&mut line.pieces[army]);
        let first_piece = bits::next::<true>(&pieces, line.bit(start.place));
        let end_piece = bits::after_last_one(&pieces, line.bit(end.place));
        debug_assert!(first_piece < end_piece);

        // A shift reaches one slot further on each side, and reads one further still.
        let first_slot = first_piece / 64 - 1;
        let len = (end_piece.div_ceil(64) + 1 - first_slot).next_multiple_of(LANES);
        let slots = first_slot..first_slot + len;
        // Committing earlier pieces again does no harm, but later ones are set aside.
        let later_slots = end_piece / 64..slots.end + 1;
        let has_later_pieces = end.clock < state.plan_end.clock;
        if has_later_pieces {
            self.set_aside.clear();
            self.set_aside.extend_from_slice(&pieces[later_slots.clone()]);
            bits::clear_from(&mut pieces[..later_slots.end], end_piece);
        }
        let source = &pieces[slots.start - 1..slots.end + 1];
        bits::combine(&mut line.vacant[slots.clone()], &source[1..], |vacant, pieces| vacant & !pieces);

        let kind = geometry.kind(line.kind);
        let layout_id = line.layout_id;
        let attacked = bits::scratch(&mut self.attacked, len);
        for leaps in &kind.parallel_leaps[army] {
            let Some(target @ 1..) = state.leg.checked_add_signed(leaps.leg_offset) else { continue };
            // An army never returns to a leg that it has left.
            let victims = state.victims.filter(|victim| armies[victim].leg <= target);
            if victims.is_empty() {
                continue;
            }
            bits::shift_union(attacked, source, &leaps.shifts);
            let line = &mut lines[target];
            debug_assert_eq!(line.layout_id, layout_id);
            let mut slots_hit = slots.clone();
            if geometry.kind(line.kind).is_clockwise != kind.is_clockwise {
                bits::reverse(attacked);
                slots_hit = line.layout.slots - slots.end..line.layout.slots - slots.start;
            }
            for victim in victims {
                let closed = &mut line.closed[victim][slots_hit.clone()];
                match line.pieces[victim].get(slots_hit.clone()) {
                    Some(planned) => bits::or_except(closed, attacked, planned),
                    None => bits::combine(closed, attacked, |closed, attacked| closed | attacked),
                }
            }
            *work += (victims.len() + leaps.shifts.len()) as u64 * (8 + len as u64 / 4);
        }
        if has_later_pieces {
            pieces[later_slots].copy_from_slice(&self.set_aside);
        }
        lines[state.leg].pieces[army] = pieces;
    }
}

/// Cuts a plan just after its last piece that is in the past.
pub fn drop_future(board: &mut ActiveBoard, army: usize) {
    let state = &board.armies[army];
    if state.planned_moves() == 0 {
        return;
    }
    let leg = state.leg;
    let moves = state.planned_moves_before(board.now);
    let clock = state.plan_start.clock + ROUND * moves;
    let place = place_after(board, army, moves);
    if fold_near(board, army, place).is_some() {
        folding::unfold_around(board, leg, Column::of(place));
    }
    board.armies[army].plan_end = PlanPoint { place, clock };
    board.lines[leg].clear_pieces_from(army, place);
}

/// The place just after the first `moves` pieces of an army's plan.
#[inline(always)]
fn place_after(board: &ActiveBoard, army: usize, moves: u64) -> Place {
    let state = &board.armies[army];
    debug_assert!(moves <= state.planned_moves());
    if moves == 0 {
        return state.plan_start.place;
    }
    board.line_of(army).place_of(army, state.plan_start.place..state.plan_end.place, moves - 1) + 1
}

/// The fold of an army's line that has a place in its copies or its guards.
#[inline(always)]
fn fold_near(board: &ActiveBoard, army: usize, place: Place) -> Option<&Fold> {
    let folds = &board.line_of(army).layout.folds;
    folds.iter().find(|fold| fold.columns_with_guards(board.geometry.guard).contains(&Column::of(place)))
}

/// Sees to it that a plan can be shifted slot by slot onto every line that it attacks: they all have its layout, and
/// its pieces repeat for a slot on each side of every fold.
#[inline(always)]
fn make_shiftable(board: &mut ActiveBoard, army: usize) {
    let leg = board.armies[army].leg;
    let layout_id = board.lines[leg].layout_id;
    let held = board.lines.legs();
    let shares_layout = |leg_offset: i64| {
        let target = leg.wrapping_add_signed(leg_offset);
        target == 0 || !held.contains(&target) || board.lines[target].layout_id == layout_id
    };
    if !board.kind(leg).parallel_leaps[army].iter().all(|leaps| shares_layout(leaps.leg_offset)) {
        folding::refold_group(board, leg);
    }
    loop {
        let line = &board.lines[leg];
        let pieces = &line.pieces[army];
        match line.layout.folds.iter().find_map(|fold| fold.unguarded_end(1, |slot| pieces[slot])) {
            Some(column) => folding::unfold_around(board, leg, column),
            None => return,
        }
    }
}
