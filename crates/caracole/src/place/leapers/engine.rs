//! Takes the armies' events in order of time, and hands out the legs that all of them have left.

use super::army::{Army, Clock, Deed, Mark, NEVER, ROUND};
use super::field::Field;
use super::geometry::{CornerHit, Geometry};
use super::spread::Spreader;
use super::sweep::Sweeper;
use super::{corners, opposing};
use crate::bits::{self, members as each};
use crate::cpu::Cpu;
use crate::place::engine::{Engine, Halt, Limits};
use crate::rules::{Rotation, Seat};
use crate::stream::{Sink, Span};

const WORK_PER_EVENT: u64 = 64;

#[derive(Clone, Debug)]
pub struct Leapers {
    cpu: Cpu,
    pub(super) field: Field,
    pub(super) sweeper: Sweeper,
    spreader: Spreader,
    corner_hits: Vec<CornerHit>,
    finished: u64,
    counts: Vec<u64>,
}

impl Leapers {
    pub fn new(rules: &Rotation, cpu: Cpu) -> Leapers {
        Leapers::at_ring(rules, cpu, 0, &vec![0; rules.seats.len()])
    }

    /// Starts at the first cell of a ring, inside which the armies have `ranks` pieces. Unless that is ring 0, it must
    /// [learn](Self::learn) every cell that those pieces attack before it plays.
    pub fn at_ring(rules: &Rotation, cpu: Cpu, ring: u64, ranks: &[u64]) -> Leapers {
        let (geometry, label) = (Geometry::new(rules), rules.board.shell_start(ring));
        let (leg, first_cells) = geometry.locate(label);
        let army = |(index, (army, rank)): (usize, (&Seat, &u64))| {
            let start = Mark { place: first_cells.place(), clock: ROUND * rank + index as Clock };
            let (deed, deed_time) = (Deed::Plan, start.clock);
            Army {
                victims: army.victims,
                leg,
                start,
                front: start,
                fuses: Vec::new(),
                deed,
                deed_time,
                expected_end: NEVER,
            }
        };
        let armies = rules.seats.iter().zip(ranks).enumerate().map(army).collect();
        Leapers {
            cpu,
            field: Field::new(geometry, armies, label),
            sweeper: Sweeper::new(cpu, ranks.len()),
            spreader: Spreader::new(cpu),
            corner_hits: Vec::new(),
            finished: label,
            counts: ranks.to_vec(),
        }
    }

    /// Takes in the finished cells of its next leg, which `read` hands over. Each seat then finds only the pieces of
    /// its army open there, which is all that the pieces further in could do to it.
    pub fn learn<E>(
        &mut self,
        seats: &[Seat],
        read: impl FnOnce(&mut dyn FnMut(&Span)) -> Result<(), E>,
    ) -> Result<(), E> {
        let leg = self.field.lay_line(true);
        let line = &mut self.field.lines[leg];
        line.closed.iter_mut().for_each(|closed| closed.clone_from(&line.vacant));
        read(&mut |span| {
            let (first_slot, cells) = (line.layout.slot(span.origin >> 6), span.bits());
            for (&Seat { army, .. }, closed) in seats.iter().zip(&mut line.closed) {
                for word in cells.start / 64..cells.end.div_ceil(64) {
                    let pieces = span.words(army)[word % span.period] & bits::mask_within(word, cells.clone());
                    closed[first_slot + word] &= !pieces;
                }
            }
        })?;
        self.field.refold_lines(&[leg]);
        Ok(())
    }

    #[inline(always)]
    fn play_events(&mut self, limits: Limits, sink: &mut Sink) -> Result<(), Halt> {
        let memory = limits.memory.saturating_sub(self.sweeper.bytes());
        for army in 0..self.counts.len() {
            self.field.lay_lines_around(self.field.armies[army].leg, memory)?;
        }
        self.hand_out(limits.cells, sink);
        while self.finished < limits.cells && self.field.work < limits.work {
            let (mut army, mut least) = (0, u64::MAX);
            for (index, state) in self.field.armies.iter().enumerate() {
                if state.urgency() < least {
                    (army, least) = (index, state.urgency());
                }
            }
            let state = &self.field.armies[army];
            if least / 2 < state.deed_time {
                corners::fire(&mut self.field, army, &mut self.corner_hits);
                continue;
            } else if self.field.bytes > memory {
                return Err(Halt::OutOfMemory);
            }
            self.field.now = self.field.now.max(state.deed_time);
            self.field.work += WORK_PER_EVENT;
            match state.deed {
                Deed::Plan => self.plan(army),
                Deed::Leave => {
                    self.leave(army, memory)?;
                    self.hand_out(limits.cells, sink);
                }
            }
        }
        Ok(())
    }

    /// Commits an army's plan, and moves it to the next leg that has a cell for it. If memory runs out, it stays.
    #[inline(always)]
    fn leave(&mut self, army: usize, memory: u64) -> Result<(), Halt> {
        if self.field.geometry.has_reversed_legs {
            let linked = self.sweeper.cluster.gather(&self.field, army);
            if self.clockwise(linked) != 0 && self.clockwise(linked) != linked {
                self.commit_past_exactly(linked);
            }
        }
        self.spreader.commit(&mut self.field, army);
        let mut leg = self.field.armies[army].leg;
        loop {
            leg += 1;
            self.field.lay_lines_around(leg, memory)?;
            if self.field.lines[leg].is_open_to(army) {
                break;
            }
        }
        let state = &mut self.field.armies[army];
        state.expected_end = NEVER;
        state.start = Mark { place: self.field.lines[leg].places.start, clock: state.front.clock };
        (state.leg, state.front, state.deed, state.deed_time) = (leg, state.start, Deed::Plan, state.start.clock);
        Ok(())
    }

    /// Makes new plans for an army and all that it is linked to.
    #[inline(always)]
    fn plan(&mut self, army: usize) {
        let linked = self.sweeper.cluster.gather(&self.field, army);
        let clockwise = if self.field.geometry.has_reversed_legs { self.clockwise(linked) } else { 0 };
        if clockwise != 0 && clockwise != linked {
            return self.plan_opposed(linked & !clockwise, clockwise);
        }
        for army in each(linked) {
            self.spreader.commit_some_past(&mut self.field, army);
        }
        self.plan_one_way(linked, self.next_arrival(linked));
    }

    #[inline(always)]
    fn plan_one_way(&mut self, armies: u32, horizon: Clock) {
        let horizon = horizon.max(self.field.now);
        let complete = self.sweeper.plan(&mut self.field, armies, horizon);
        // An army passes over cells that the others will take first, so it cannot leave before they have.
        let after_last_move = |army: &Army| if army.planned_moves() == 0 { 0 } else { army.front.clock - ROUND + 1 };
        let all_done = each(armies).map(|army| after_last_move(&self.field.armies[army])).fold(0, Clock::max);
        for army in each(armies) {
            corners::light(&mut self.field, army);
            let state = &mut self.field.armies[army];
            if complete >> army & 1 == 1 {
                state.expected_end = state.front.clock;
            }
            (state.deed, state.deed_time) = match complete >> army & 1 == 1 {
                true => (Deed::Leave, state.front.clock.min(all_done)),
                false => (Deed::Plan, state.front.clock),
            };
        }
    }

    /// The first time at which another army is expected near some armies. Planning beyond it would be wasted.
    #[inline(always)]
    fn next_arrival(&self, armies: u32) -> Clock {
        let Field { geometry, lines, .. } = &self.field;
        let leg = self.field.armies[armies.trailing_zeros() as usize].leg;
        let side_of = |leg: u64| geometry.kind(lines[leg].kind).side;
        let mut first = NEVER;
        for other in &self.field.armies {
            let is_near = (other.leg + 1).abs_diff(leg) <= (geometry.depth + 1) * geometry.legs_per_ring;
            if other.expected_end >= self.field.now && is_near && side_of(other.leg + 1) == side_of(leg) {
                first = first.min(other.expected_end);
            }
        }
        first
    }

    fn clockwise(&self, armies: u32) -> u32 {
        bits::select(armies, |army| self.field.geometry.kind(self.field.line_of(army).kind).is_reversed)
    }

    /// Leaves some armies with no plans, and all their moves so far committed.
    #[cold]
    fn commit_past_exactly(&mut self, armies: u32) {
        each(armies).for_each(|army| self.spreader.drop_future(&mut self.field, army));
        for army in each(armies) {
            self.spreader.commit(&mut self.field, army);
            let state = &mut self.field.armies[army];
            // It may have passed over its last cells for the sake of pieces that are now dropped.
            state.front = state.start;
            state.fuses.clear();
            (state.deed, state.deed_time) = (Deed::Plan, self.field.now);
        }
    }

    #[cold]
    fn plan_opposed(&mut self, one_way: u32, other_way: u32) {
        self.commit_past_exactly(one_way | other_way);
        let range = self.sweeper.cluster.range(one_way | other_way) as i64;
        let pairs = || each(one_way).flat_map(|one| each(other_way).map(move |other| (one, other)));
        let gap = |(one, other): (usize, usize)| {
            -1 - self.field.armies[other].start.place - self.field.armies[one].start.place
        };
        let are_meeting = pairs().map(gap).any(|gap| (-range..range + 64).contains(&gap));
        let horizon = if are_meeting { self.field.now } else { self.next_arrival(one_way | other_way) };
        self.plan_one_way(one_way, horizon);
        self.plan_one_way(other_way, horizon);
        let meeting =
            pairs().map(|(one, other)| opposing::meeting(&self.field, one, other, range)).fold(NEVER, Clock::min);
        each(one_way | other_way).for_each(|army| self.field.armies[army].plan_again_by(meeting));
    }

    /// Hands out the legs that every army has left, as far as `cells`.
    #[inline(always)]
    fn hand_out(&mut self, cells: u64, sink: &mut Sink) {
        let hindmost = self.field.armies.iter().map(|army| army.leg).fold(u64::MAX, u64::min);
        while self.field.lines.legs().start < hindmost && self.finished < cells {
            let number = self.field.lines.legs().start;
            let line = &mut self.field.lines[number];
            let (leg, part) = (line.leg, line.leg.part(self.finished..cells));
            if part != leg || sink.is_some() {
                (0..self.counts.len()).for_each(|army| _ = line.pieces_mut(army));
            }
            for (army, count) in self.counts.iter_mut().enumerate() {
                *count += if part == leg { line.counts[army] } else { line.count(army, part.places()) };
            }
            if let Some(sink) = sink {
                line.spans(part.places()).for_each(|span| sink(&span));
            }
            self.finished = part.end();
            if part.end() == leg.end() {
                self.field.drop_line();
            }
        }
    }
}

impl Engine for Leapers {
    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn play(&mut self, limits: Limits, mut sink: Sink) -> Result<(), Halt> {
        self.cpu.run(
            #[inline(always)]
            || self.play_events(limits, &mut sink),
        )
    }

    fn finished(&self) -> u64 {
        self.finished
    }

    fn counts(&self) -> Vec<u64> {
        self.counts.clone()
    }

    fn memory(&self) -> u64 {
        self.field.bytes + self.sweeper.bytes()
    }

    fn work(&self) -> u64 {
        self.field.work
    }
}
