//! An army in play, and its clock.

use crate::bits::LabelBits;
use crate::board::{Cell, Leg};
use crate::rules::MAX_ARMIES;

/// The time of a move: `ROUND * pieces placed so far + army`. It orders moves as [`Turns::Rotation`] does,
/// and its fixed round makes the arithmetic shifts.
///
/// [`Turns::Rotation`]: crate::rules::Turns::Rotation
pub type Clock = u64;
pub const ROUND: Clock = MAX_ARMIES as Clock;
/// Later than any move, with room to add to it.
pub const NEVER: Clock = Clock::MAX / 2;

/// How many moves an army whose clock is `clock` makes before `time`.
#[inline(always)]
pub fn moves_before(clock: Clock, time: Clock) -> u64 {
    time.saturating_sub(clock).div_ceil(ROUND)
}

#[derive(Clone, Debug)]
pub struct Army {
    pub leaps: Vec<Cell>,
    pub victims: u32,
    /// The time of its next move.
    pub clock: Clock,
    /// Every lower label is closed to it.
    pub cursor: u64,
    /// The leg that the cursor is on.
    pub leg: Leg,
    pub closed: LabelBits,
}
