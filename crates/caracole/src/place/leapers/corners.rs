//! Leaps round a corner. They are few, so each planned piece near one is a [`Fuse`] that fires at the time of its move.

use super::army::{Fuse, ROUND};
use super::field::Field;
use super::geometry::{CornerHit, CornerPiece, NearEnd};
use crate::bits;

const WORK_PER_FUSE: u64 = 40;

/// Lists the fuses of a new plan that are still to come.
#[inline(always)]
pub fn light(field: &mut Field, army: usize) {
    let state = &mut field.armies[army];
    state.fuses.clear();
    if state.planned_moves() == 0 {
        return;
    }
    let (line, corner) = (&field.lines[state.leg], field.geometry.corner_cells as i64);
    let head_end = line.places.start + corner;
    let tail_start = (line.places.end - corner).max(head_end);
    let pieces = &line.pieces[army];

    // No fold lies between these places and their end of the leg.
    let head = state.start.place..head_end.min(state.front.place);
    let tail = tail_start.max(state.start.place)..state.front.place;
    let ends = [
        (head, line.bits.start as i64 - line.places.start, false),
        (tail, line.bits.end as i64 - line.places.end, true),
    ];
    for (places, offset, is_tail) in ends.into_iter().filter(|(places, ..)| !places.is_empty()) {
        let cells = (places.start + offset) as usize..(places.end + offset) as usize;
        let mut time =
            if is_tail { state.front.clock - ROUND * bits::count(pieces, cells.clone()) } else { state.start.clock };
        for bit in bits::ones(pieces, cells) {
            state.fuses.push(Fuse { time, place: bit as i64 - offset });
            time += ROUND;
        }
    }
    state.fuses.reverse();
    while state.fuses.pop_if(|fuse| fuse.time < field.now).is_some() {}
}

/// Closes what an army's next fuse attacks round the corner. A victim that had planned on such a cell must plan again.
#[inline(always)]
pub fn fire(field: &mut Field, army: usize, scratch: &mut Vec<CornerHit>) {
    let Field { geometry, armies, lines, now, work, .. } = field;
    let fuse = armies[army].fuses.pop().expect("a fuse is due");
    (*now, *work) = (fuse.time + 1, *work + WORK_PER_FUSE);
    let (leg, victims) = (armies[army].leg, armies[army].victims);
    let line = &lines[leg];
    let (own_leg, offset) = (line.leg, (fuse.place - line.places.start) as u64);
    for hit in geometry.corner_hits(CornerPiece { army, leg: &own_leg, kind: line.kind, offset }, scratch) {
        let target = leg.wrapping_add_signed(hit.legs_on.into());
        if target < lines.legs().start {
            continue;
        }
        let line = &mut lines[target];
        let (place, bit) = match hit.cell {
            NearEnd::AfterFirst(cells) => (line.places.start + i64::from(cells), line.bits.start + cells as usize),
            NearEnd::BeforeLast(cells) => (line.places.end - 1 - i64::from(cells), line.bits.end - 1 - cells as usize),
        };
        for victim in bits::members(victims) {
            let state = &mut armies[victim];
            if state.leg == target && !line.pieces[victim].is_empty() {
                let is_planned = bits::test(&line.pieces[victim], bit);
                if is_planned && state.fuses.iter().all(|fuse| fuse.place != place) {
                    // That piece came first, and must find its cell open if it is played again.
                    continue;
                }
                // A plan that stops short also rests on the cells just ahead of it.
                let was_in_sight = (0..64 * geometry.guard as i64).contains(&(place - state.front.place));
                if is_planned || was_in_sight {
                    state.plan_again_by(*now);
                }
            }
            bits::set(&mut line.closed[victim], bit);
        }
    }
}
