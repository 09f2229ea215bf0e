//! Takes the armies' events in order of time, and hands out the legs that all of them have left.

use super::active_board::ActiveBoard;
use super::army::{Action, ArmyState, Clock, NEVER, PlanPoint, ROUND};
use super::column::Place;
use super::commit::{self, Committer};
use super::geometry::{CornerHit, Geometry};
use super::sweep::Sweeper;
use super::{corners, growth, opposing};
use crate::bits::ArmySet;
use crate::board::Leg;
use crate::cpu::Cpu;
use crate::place::engine::{Engine, Halt, Limits};
use crate::rules::Rotation;
use crate::stream::Sink;
use std::sync::Arc;

const WORK_PER_EVENT: u64 = 64;
const WORK_PER_MEETING: u64 = 128;

#[derive(Clone, Debug)]
pub struct Leapers {
    pub(super) cpu: Cpu,
    pub(super) board: ActiveBoard,
    pub(super) sweeper: Sweeper,
    committer: Committer,
    /// Scratch for a corner move.
    corner_hits: Vec<CornerHit>,
    /// How many cells have been handed out, and each army's pieces among them.
    finished: u64,
    counts: Vec<u64>,
}

impl Leapers {
    pub fn new(rules: &Rotation, cpu: Cpu) -> Leapers {
        Leapers::at_ring(rules, cpu, 0, &vec![0; rules.seats.len()])
    }

    /// Starts on a leg, given its number, and the pieces that the seats have before it.
    pub(super) fn at_leg(
        rules: &Rotation,
        cpu: Cpu,
        geometry: Arc<Geometry>,
        leg: (u64, Leg),
        ranks: &[u64],
    ) -> Leapers {
        debug_assert_eq!(ranks.len(), rules.seats.len());
        let (number, leg) = leg;
        let mut armies = Vec::new();
        for (army, seat) in rules.seats.iter().enumerate() {
            let start = PlanPoint { place: leg.place(), clock: ROUND * ranks[army] + army as Clock };
            armies.push(ArmyState::new(ArmySet::from_bits(seat.victims), number, start));
        }
        Leapers {
            cpu,
            board: ActiveBoard::new(geometry, armies, number, leg),
            sweeper: Sweeper::new(cpu, ranks.len()),
            committer: Committer::new(cpu),
            corner_hits: Vec::new(),
            finished: leg.start,
            counts: ranks.to_vec(),
        }
    }

    /// About how many cells of a ring it stores, which leaves out what is folded away.
    pub fn stored_cells(&self) -> u64 {
        let legs = self.board.lines.legs().take(self.board.geometry.legs_per_ring as usize);
        legs.map(|leg| self.board.lines[leg].bits.len() as u64).sum()
    }

    #[inline(always)]
    fn play_events(&mut self, limits: Limits, sink: &mut Sink) -> Result<(), Halt> {
        let memory = limits.memory.saturating_sub(self.sweeper.bytes());
        for army in 0..self.counts.len() {
            let leg = self.board.armies[army].leg;
            growth::add_lines_around(&mut self.board, leg, memory)?;
        }
        self.hand_out(limits.cells, sink);
        while self.finished < limits.cells && self.board.work < limits.work {
            let army = self.next_army();
            let state = &self.board.armies[army];
            if state.corner_move_due().is_some() {
                corners::make_move(&mut self.board, army, &mut self.corner_hits);
                continue;
            } else if self.board.bytes > memory {
                return Err(Halt::OutOfMemory);
            }
            self.board.now = self.board.now.max(state.action_time);
            self.board.work += WORK_PER_EVENT;
            match state.action {
                Action::Plan => self.plan(army),
                Action::Leave => {
                    self.leave(army, memory)?;
                    self.hand_out(limits.cells, sink);
                }
            }
        }
        Ok(())
    }

    /// The army whose event comes first.
    #[inline(always)]
    fn next_army(&self) -> usize {
        let mut first = 0;
        let mut least = u64::MAX;
        for (army, state) in self.board.armies.iter().enumerate() {
            let order = state.event_order();
            if order < least {
                first = army;
                least = order;
            }
        }
        first
    }

    /// Commits an army's plan, and moves it to the next leg that has a cell for it. If memory runs out, it stays.
    #[inline(always)]
    fn leave(&mut self, army: usize, memory: u64) -> Result<(), Halt> {
        if self.board.geometry.has_clockwise_legs {
            let linked = self.sweeper.cluster.find_links(&self.board, army);
            if self.run_both_ways(linked) {
                self.commit_past_exactly(linked);
            }
        }
        self.committer.commit(&mut self.board, army);
        let mut leg = self.board.armies[army].leg;
        loop {
            leg += 1;
            growth::add_lines_around(&mut self.board, leg, memory)?;
            if self.board.lines[leg].is_open_to(army) {
                break;
            }
        }
        self.board.armies[army].arrive(leg, self.board.lines[leg].places.start);
        Ok(())
    }

    /// Makes new plans for an army and all that it is linked to.
    #[inline(always)]
    fn plan(&mut self, army: usize) {
        let linked = self.sweeper.cluster.find_links(&self.board, army);
        if self.board.geometry.has_clockwise_legs && self.run_both_ways(linked) {
            return self.plan_opposed(linked);
        }
        for army in linked {
            self.committer.commit_some_past(&mut self.board, army);
        }
        self.plan_one_way(linked, self.next_arrival(linked));
    }

    /// Plans for armies that run the same way, and sets what each does next.
    #[inline(always)]
    fn plan_one_way(&mut self, armies: ArmySet, horizon: Clock) {
        let horizon = horizon.max(self.board.now);
        let complete = self.sweeper.plan(&mut self.board, armies, horizon);
        // An army passes over cells that the others will take first, so it cannot leave before they have.
        let mut all_done = 0;
        for army in armies {
            let state = &self.board.armies[army];
            if state.planned_moves() > 0 {
                let last_move = state.plan_end.clock - ROUND;
                all_done = all_done.max(last_move + 1);
            }
        }
        for army in armies {
            corners::list_moves(&mut self.board, army);
            let state = &mut self.board.armies[army];
            if complete.contains(army) {
                state.expected_end = state.plan_end.clock;
                state.schedule(Action::Leave, state.plan_end.clock.min(all_done));
            } else {
                state.schedule(Action::Plan, state.plan_end.clock);
            }
        }
    }

    /// The first time at which another army is expected near some armies. Planning beyond it would be wasted.
    #[inline(always)]
    fn next_arrival(&self, armies: ArmySet) -> Clock {
        let board = &self.board;
        let leg = board.armies[armies.first()].leg;
        let mut first = NEVER;
        for other in &board.armies {
            let next_leg = other.leg + 1;
            let is_near = next_leg.abs_diff(leg) <= board.geometry.farthest_leg_offset();
            if other.expected_end >= board.now && is_near && board.kind(next_leg).side == board.kind(leg).side {
                first = first.min(other.expected_end);
            }
        }
        first
    }

    fn clockwise(&self, armies: ArmySet) -> ArmySet {
        armies.filter(|army| self.board.kind(self.board.armies[army].leg).is_clockwise)
    }

    fn run_both_ways(&self, armies: ArmySet) -> bool {
        let clockwise = self.clockwise(armies);
        !clockwise.is_empty() && clockwise != armies
    }

    /// Leaves some armies with no plans, and all their moves so far committed.
    #[cold]
    fn commit_past_exactly(&mut self, armies: ArmySet) {
        for army in armies {
            commit::drop_future(&mut self.board, army);
        }
        for army in armies {
            self.committer.commit(&mut self.board, army);
            let state = &mut self.board.armies[army];
            // It may have passed over its last cells for the sake of pieces that are now dropped.
            state.plan_end = state.plan_start;
            state.corner_moves.clear();
            state.schedule(Action::Plan, self.board.now);
        }
    }

    /// Plans for linked armies that run both ways. See [`opposing`].
    #[cold]
    fn plan_opposed(&mut self, armies: ArmySet) {
        self.commit_past_exactly(armies);
        let clockwise = self.clockwise(armies);
        let counterclockwise = armies - clockwise;
        let reach = self.sweeper.cluster.reach(armies) as Place;
        let pairs = || counterclockwise.iter().flat_map(|one| clockwise.iter().map(move |other| (one, other)));

        // Armies that are about to meet will have to plan again at once.
        let close = -reach..reach + 64;
        let are_meeting = pairs().any(|(one, other)| close.contains(&opposing::gap(&self.board, one, other)));
        let horizon = if are_meeting { self.board.now } else { self.next_arrival(armies) };
        self.plan_one_way(counterclockwise, horizon);
        self.plan_one_way(clockwise, horizon);

        let mut first_meeting = NEVER;
        for (one, other) in pairs() {
            first_meeting = first_meeting.min(opposing::meeting_time(&self.board, one, other, reach));
        }
        self.board.work += WORK_PER_MEETING * (clockwise.len() * counterclockwise.len()) as u64;
        for army in armies {
            self.board.armies[army].plan_again_by(first_meeting);
        }
    }

    /// Hands out the legs that every army has left, as far as `cells`.
    #[inline(always)]
    fn hand_out(&mut self, cells: u64, sink: &mut Sink) {
        let hindmost = self.board.armies.iter().map(|army| army.leg).fold(u64::MAX, u64::min);
        while self.board.lines.legs().start < hindmost && self.finished < cells {
            let number = self.board.lines.legs().start;
            let line = &mut self.board.lines[number];
            let leg = line.leg;
            let part = leg.part(self.finished..cells);
            if part != leg || sink.is_some() {
                // A span needs a plane for every army.
                for army in 0..self.counts.len() {
                    line.pieces_mut(army);
                }
            }
            for (army, count) in self.counts.iter_mut().enumerate() {
                *count += if part == leg { line.counts[army] } else { line.count(army, part.places()) };
            }
            if let Some(sink) = sink {
                line.spans(part.places()).for_each(|span| sink(&span));
            }
            self.finished = part.end();
            if part.end() == leg.end() {
                growth::drop_line(&mut self.board);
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

    fn allow_threads(&mut self, threads: usize) {
        self.sweeper.solver.noise.threads = threads;
    }

    fn finished(&self) -> u64 {
        self.finished
    }

    fn counts(&self) -> Vec<u64> {
        self.counts.clone()
    }

    fn memory(&self) -> u64 {
        self.board.bytes + self.sweeper.bytes()
    }

    fn work(&self) -> u64 {
        self.board.work
    }
}
