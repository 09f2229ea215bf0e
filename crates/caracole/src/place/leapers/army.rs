//! An army in play: its clock, and its plan.
//!
//! ```text
//!                 plan_start                   plan_end
//!                     |                           |
//! its leg   ==========+---------------------------+ . . . . . . . . . >
//!           committed            planned            not yet looked at
//! ```
//!
//! *Committed* pieces are final, and have closed the cells that they attack. *Planned* pieces are those that the army
//! will place unless another interferes. They have closed nothing on its side yet, so a plan can simply be made again.

use super::column::Place;
use crate::bits::ArmySet;
use crate::rules::MAX_ARMIES;

/// The time of a move: `ROUND * the army's pieces so far + army`. It orders moves as a rotation does, so an army's
/// clock follows from a count of its own pieces.
pub type Clock = u64;
/// The time between an army's moves. It is the same in every game, so that dividing by it is a shift.
pub const ROUND: Clock = MAX_ARMIES as Clock;
/// Later than any move, with room to add to it.
pub const NEVER: Clock = Clock::MAX / 4;

/// How many moves an army whose clock is `clock` makes before `time`.
#[inline(always)]
pub fn moves_before(clock: Clock, time: Clock) -> u64 {
    time.saturating_sub(clock).div_ceil(ROUND)
}

/// A point on an army's way along its leg.
#[derive(Clone, Copy, Debug)]
pub struct PlanPoint {
    pub place: Place,
    /// The time of its first move from there on.
    pub clock: Clock,
}

/// A planned piece that is near an end of its leg, and so may attack round the corner.
#[derive(Clone, Copy, Debug)]
pub struct CornerMove {
    pub time: Clock,
    pub place: Place,
}

/// What an army does when its plan runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Leave,
    Plan,
}

#[derive(Clone, Debug)]
pub struct ArmyState {
    /// The armies that it keeps out of the cells that it attacks.
    pub victims: ArmySet,
    /// The number of the leg that it is on.
    pub leg: u64,
    pub plan_start: PlanPoint,
    pub plan_end: PlanPoint,
    /// Those of its plan that are still to come, latest first.
    pub corner_moves: Vec<CornerMove>,
    pub action: Action,
    pub action_time: Clock,
    /// When it was last expected to move on the next leg. It is only a guess.
    pub expected_end: Clock,
}

impl ArmyState {
    pub fn new(victims: ArmySet, leg: u64, start: PlanPoint) -> ArmyState {
        ArmyState {
            victims,
            leg,
            plan_start: start,
            plan_end: start,
            corner_moves: Vec::new(),
            action: Action::Plan,
            action_time: start.clock,
            expected_end: NEVER,
        }
    }

    /// Moves it to the first place of a leg, where it has yet to plan.
    #[inline(always)]
    pub fn arrive(&mut self, leg: u64, place: Place) {
        debug_assert!(leg > self.leg);
        self.leg = leg;
        self.plan_start = PlanPoint { place, clock: self.plan_end.clock };
        self.plan_end = self.plan_start;
        self.expected_end = NEVER;
        self.schedule(Action::Plan, self.plan_start.clock);
    }

    #[inline(always)]
    pub fn schedule(&mut self, action: Action, time: Clock) {
        self.action = action;
        self.action_time = time;
    }

    /// Has it plan again at `time`, if not before.
    pub fn plan_again_by(&mut self, time: Clock) {
        if time <= self.action_time {
            self.schedule(Action::Plan, time);
        }
    }

    /// Its next corner move, if that comes before its action.
    #[inline(always)]
    pub fn corner_move_due(&self) -> Option<&CornerMove> {
        self.corner_moves.last().filter(|next| next.time < self.action_time)
    }

    /// The army for which this is least goes next. It follows the time, and at the same time leaving comes first.
    #[inline(always)]
    pub fn event_order(&self) -> u64 {
        match self.corner_move_due() {
            Some(next) => 2 * next.time + 1,
            None => 2 * self.action_time + u64::from(self.action == Action::Plan),
        }
    }

    #[inline(always)]
    pub fn planned_moves(&self) -> u64 {
        debug_assert_eq!(self.plan_start.clock % ROUND, self.plan_end.clock % ROUND);
        (self.plan_end.clock - self.plan_start.clock) / ROUND
    }

    /// How many of those come before `time`.
    #[inline(always)]
    pub fn planned_moves_before(&self, time: Clock) -> u64 {
        moves_before(self.plan_start.clock, time).min(self.planned_moves())
    }
}
