//! Leaps round a corner. They are few, so each planned piece near one is a [`CornerMove`], which closes its cells one
//! by one at the time of its move.

use super::active_board::ActiveBoard;
use super::army::{Clock, CornerMove, ROUND};
use super::column::Place;
use super::geometry::{CornerHit, CornerPiece, NearEnd};
use crate::bits;
use std::ops::Range;

const WORK_PER_MOVE: u64 = 40;

/// Lists the corner moves of a new plan that are still to come.
#[inline(always)]
pub fn list_moves(board: &mut ActiveBoard, army: usize) {
    let state = &mut board.armies[army];
    state.corner_moves.clear();
    if state.planned_moves() == 0 {
        return;
    }
    let line = &board.lines[state.leg];
    let pieces = &line.pieces[army];
    let corner = board.geometry.corner_cells as Place;
    let head_end = line.places.start + corner;
    let tail_start = (line.places.end - corner).max(head_end);

    // No fold lies between these places and their end of the leg, so their bits are counted from that end.
    let head = state.plan_start.place..head_end.min(state.plan_end.place);
    if !head.is_empty() {
        let bit = |place: Place| line.bits.start + (place - line.places.start) as usize;
        let cells = bit(head.start)..bit(head.end);
        add_moves(&mut state.corner_moves, pieces, cells, head.start, state.plan_start.clock);
    }
    let tail = tail_start.max(state.plan_start.place)..state.plan_end.place;
    if !tail.is_empty() {
        let bit = |place: Place| line.bits.end - (line.places.end - place) as usize;
        let cells = bit(tail.start)..bit(tail.end);
        let time = state.plan_end.clock - ROUND * bits::count(pieces, cells.clone());
        add_moves(&mut state.corner_moves, pieces, cells, tail.start, time);
    }
    state.corner_moves.reverse();
    while state.corner_moves.pop_if(|next| next.time < board.now).is_some() {}
}

/// Adds the pieces on some bits, which start at `first_place`. The first piece is placed at `time`.
#[inline(always)]
fn add_moves(moves: &mut Vec<CornerMove>, pieces: &[u64], cells: Range<usize>, first_place: Place, mut time: Clock) {
    for bit in bits::ones(pieces, cells.clone()) {
        moves.push(CornerMove { time, place: first_place + (bit - cells.start) as Place });
        time += ROUND;
    }
}

/// Closes what an army's next corner move attacks. A victim that had planned on such a cell must plan again.
#[inline(always)]
pub fn make_move(board: &mut ActiveBoard, army: usize, scratch: &mut Vec<CornerHit>) {
    let ActiveBoard { geometry, armies, lines, now, work, .. } = board;
    let CornerMove { time, place } = armies[army].corner_moves.pop().expect("a corner move is due");
    *now = time + 1;
    *work += WORK_PER_MOVE;
    let number = armies[army].leg;
    let line = &lines[number];
    debug_assert!(line.places.contains(&place));
    let leg = line.leg;
    let piece = CornerPiece { army, leg: &leg, kind: line.kind, offset: (place - line.places.start) as u64 };
    *work += geometry.work_of_corner_hits(piece);
    let victims = armies[army].victims;
    for hit in geometry.corner_hits(piece, scratch) {
        let target = number.wrapping_add_signed(hit.leg_offset.into());
        if target < lines.legs().start {
            continue;
        }
        let line = &mut lines[target];
        let (place, bit) = match hit.cell {
            NearEnd::AfterFirst(cells) => (line.places.start + i64::from(cells), line.bits.start + cells as usize),
            NearEnd::BeforeLast(cells) => (line.places.end - 1 - i64::from(cells), line.bits.end - 1 - cells as usize),
        };
        for victim in victims {
            let state = &mut armies[victim];
            if state.leg == target && !line.pieces[victim].is_empty() {
                let is_planned = bits::test(&line.pieces[victim], bit);
                if is_planned && state.corner_moves.iter().all(|later| later.place != place) {
                    // That piece came first, and must find its cell open if it is played again.
                    continue;
                }
                // A plan that stops short also rests on the cells just ahead of it.
                let is_just_ahead = (0..64 * geometry.guard as Place).contains(&(place - state.plan_end.place));
                if is_planned || is_just_ahead {
                    state.plan_again_by(*now);
                }
            }
            bits::set(&mut line.closed[victim], bit);
        }
    }
}
