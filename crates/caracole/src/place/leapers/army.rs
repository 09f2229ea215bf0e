//! An army in play: its clock, and its plan.

use crate::rules::MAX_ARMIES;

/// The time of a move: `ROUND * pieces placed so far + army`. It orders moves as a rotation does, and its fixed round
/// makes the arithmetic shifts.
pub type Clock = u64;
pub const ROUND: Clock = MAX_ARMIES as Clock;
/// Later than any move, with room to add to it.
pub const NEVER: Clock = Clock::MAX / 4;

/// How many moves an army whose clock is `clock` makes before `time`.
#[inline(always)]
pub fn moves_before(clock: Clock, time: Clock) -> u64 {
    time.saturating_sub(clock).div_ceil(ROUND)
}

/// A point on an army's way along its leg.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub place: i64,
    /// The time of its first move from there on.
    pub clock: Clock,
}

/// A planned piece that is near an end of its leg, and so may attack round the corner.
#[derive(Clone, Copy, Debug)]
pub struct Fuse {
    pub time: Clock,
    pub place: i64,
}

/// What an army does when its plan runs out. At the same time, leaving comes before moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Leave,
    Plan,
}

#[derive(Clone, Debug)]
pub struct Army {
    pub victims: u32,
    /// The number of the leg that it is on.
    pub leg: u64,
    /// Its pieces before here are *committed*: they are final, and have closed the cells that they attack.
    pub start: Mark,
    /// Its pieces from `start` to here are planned.
    pub front: Mark,
    /// Those that have yet to fire, latest first.
    pub fuses: Vec<Fuse>,
    pub deed: Deed,
    pub deed_time: Clock,
    /// When it was last expected to move on the next leg. It is only a guess.
    pub expected_end: Clock,
}

impl Army {
    /// When it next needs attention. Of two armies, the one with the lower number here goes first.
    #[inline(always)]
    pub fn urgency(&self) -> u64 {
        match self.fuses.last() {
            Some(fuse) if fuse.time < self.deed_time => 2 * fuse.time + 1,
            _ => 2 * self.deed_time + u64::from(self.deed == Deed::Plan),
        }
    }

    /// Has it plan again at `time`, if not before.
    pub fn plan_again_by(&mut self, time: Clock) {
        if time <= self.deed_time {
            (self.deed, self.deed_time) = (Deed::Plan, time);
        }
    }

    pub fn planned_moves(&self) -> u64 {
        (self.front.clock - self.start.clock) / ROUND
    }
}
