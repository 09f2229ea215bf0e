//! Commits planned pieces that are in the past: they take their cells, and close those that they attack on their side.
//!
//! A closed cell has no time, yet a plan may be made again from before these pieces. So a cell stays open to a victim
//! that has planned a piece on it. That plan allowed for these pieces, so its own came first, and is in the past too.

use super::army::{Mark, ROUND, moves_before};
use super::field::Field;
use crate::bits::{self, LANES};
use crate::cpu::Cpu;

/// A plan with fewer slots than this is cheaper to make again from its start than to commit in two parts. Tests cut
/// the plans of small boards too.
const SLOTS_WORTH_CUTTING: usize = if cfg!(test) { 24 } else { 96 };

#[derive(Clone, Debug)]
pub struct Spreader {
    cpu: Cpu,
    /// The first words of a plan that are not yet to be spread.
    hidden: Vec<u64>,
    attacked: Vec<u64>,
}

impl Spreader {
    pub fn new(cpu: Cpu) -> Spreader {
        Spreader { cpu, hidden: Vec::new(), attacked: Vec::new() }
    }

    /// Commits a whole plan.
    #[inline(always)]
    pub fn commit(&mut self, field: &mut Field, army: usize) {
        if field.armies[army].planned_moves() > 0 {
            prepare(field, army);
            self.commit_to(field, army, field.armies[army].front);
        }
    }

    /// Commits as much of a plan's past as is worth while, and leaves the folds as they are.
    #[inline(always)]
    pub fn commit_some_past(&mut self, field: &mut Field, army: usize) {
        let (line, state) = (field.line_of(army), &field.armies[army]);
        let moves = moves_before(state.start.clock, field.now).min(state.planned_moves());
        if line.layout.slots < SLOTS_WORTH_CUTTING || moves < SLOTS_WORTH_CUTTING as u64 {
            return;
        }
        prepare(field, army);
        let (line, state) = (field.line_of(army), &field.armies[army]);
        // The cells after its last piece may have been passed over for the sake of pieces that are still to come.
        let present = line.place_of(army, state.start.place..state.front.place, moves - 1) + 1;
        let guard = 64 * field.geometry.guard as i64;
        let zones = line.layout.folds.iter().map(|fold| 64 * fold.columns.start - guard..64 * fold.columns.end + guard);
        let end = match zones.into_iter().find(|zone| zone.contains(&present)) {
            Some(zone) => Mark { place: zone.start, clock: ROUND * (moves - line.count(army, zone.start..present)) },
            None => Mark { place: present, clock: ROUND * moves },
        };
        self.commit_to(field, army, Mark { clock: state.start.clock + end.clock, ..end });
    }

    /// Cuts a plan just after its last piece that is in the past.
    pub fn drop_future(&mut self, field: &mut Field, army: usize) {
        let (line, state) = (field.line_of(army), &field.armies[army]);
        let moves = moves_before(state.start.clock, field.now).min(state.planned_moves());
        if state.planned_moves() == 0 {
            return;
        }
        let (leg, start) = (state.leg, state.start);
        let place =
            if moves == 0 { start.place } else { line.place_of(army, start.place..state.front.place, moves - 1) + 1 };
        let guard = field.geometry.guard as i64;
        if line
            .layout
            .folds
            .iter()
            .any(|fold| (fold.columns.start - guard..fold.columns.end + guard).contains(&(place >> 6)))
        {
            field.unfold_around(leg, place >> 6);
        }
        field.armies[army].front = Mark { place, clock: start.clock + ROUND * moves };
        let line = &mut field.lines[leg];
        let bit = line.bit(place);
        bits::clear_from(&mut line.pieces[army], bit);
    }

    /// The plan must be [prepared](prepare), and `end` clear of every fold and its guards.
    fn commit_to(&mut self, field: &mut Field, army: usize, end: Mark) {
        let start = std::mem::replace(&mut field.armies[army].start, end);
        if end.clock > start.clock {
            self.cpu.run(
                #[inline(always)]
                || self.spread(field, army, start, end),
            );
        }
    }

    #[inline(always)]
    fn spread(&mut self, field: &mut Field, army: usize, start: Mark, end: Mark) {
        let Field { geometry, armies, lines, work, .. } = field;
        let (leg, victims) = (armies[army].leg, armies[army].victims);
        let line = &mut lines[leg];
        line.counts[army] += (end.clock - start.clock) / ROUND;
        let bits = line.bit(start.place)..line.bit(end.place);
        // The plane is lent out, so that any line can be written to.
        let mut pieces = std::mem::take(&mut line.pieces[army]);
        let first_piece = bits::next::<true>(&pieces, bits.start);
        let end_piece = bits::after_last_one(&pieces, bits.end);

        // A shift reaches one slot further on each side, and reads one further still. Spreading earlier pieces again
        // does no harm, but later ones are hidden.
        let first = first_piece / 64 - 1;
        let len = (end_piece.div_ceil(64) + 1 - first).next_multiple_of(LANES);
        let later = end_piece / 64..first + len + 1;
        let has_later = end.clock < armies[army].front.clock;
        if has_later {
            self.hidden.clear();
            self.hidden.extend_from_slice(&pieces[later.clone()]);
            bits::clear_from(&mut pieces[..later.end], end_piece);
        }
        let source = &pieces[first - 1..first + len + 1];
        bits::combine(&mut line.vacant[first..first + len], &source[1..], |vacant, pieces| vacant & !pieces);

        let (kind, slots) = (geometry.kind(line.kind), line.layout.slots);
        let attacked = bits::scratch(&mut self.attacked, len);
        for volley in &kind.volleys[army] {
            let Some(target) = leg.checked_add_signed(volley.legs_on).filter(|&target| target > 0) else { continue };
            let victims = bits::select(victims, |victim| armies[victim].leg <= target);
            if victims == 0 {
                continue;
            }
            bits::shift_union(attacked, source, &volley.shifts);
            let line = &mut lines[target];
            let mut slots_hit = first..first + len;
            if geometry.kind(line.kind).is_reversed != kind.is_reversed {
                bits::reverse(attacked);
                slots_hit = slots - slots_hit.end..slots - slots_hit.start;
            }
            for victim in bits::members(victims) {
                let closed = &mut line.closed[victim][slots_hit.clone()];
                match line.pieces[victim].get(slots_hit.clone()) {
                    Some(planned) => bits::or_except(closed, attacked, planned),
                    None => bits::combine(closed, attacked, |closed, attacked| closed | attacked),
                }
            }
            *work += (u64::from(victims.count_ones()) + volley.shifts.len() as u64) * (8 + len as u64 / 4);
        }
        if has_later {
            pieces[later].copy_from_slice(&self.hidden);
        }
        lines[leg].pieces[army] = pieces;
    }
}

/// Sees to it that a plan can be shifted slot by slot onto every line that it attacks.
#[inline(always)]
fn prepare(field: &mut Field, army: usize) {
    let (leg, line) = (field.armies[army].leg, field.line_of(army));
    let held = field.lines.legs();
    let shares_layout = |legs_on: i64| {
        let target = leg.wrapping_add_signed(legs_on);
        target == 0 || !held.contains(&target) || field.lines[target].edition == line.edition
    };
    if !field.geometry.kind(line.kind).volleys[army].iter().all(|volley| shares_layout(volley.legs_on)) {
        field.refold(leg);
    }
    loop {
        let line = &field.lines[leg];
        let pieces = &line.pieces[army];
        match line.layout.folds.iter().find_map(|fold| fold.unguarded_end(1, |slot| pieces[slot])) {
            Some(column) => field.unfold_around(leg, column),
            None => return,
        }
    }
}
