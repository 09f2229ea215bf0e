//! Chooses who moves next.
//!
//! Only the hindmost army holds up the finished cells. An army that is well ahead of it cannot matter to it yet, unless a rider
//! joins them, and is *parked*: it makes its moves later, when others come near. So nobody races ahead for nothing, and the
//! cells in play stay few.
//!
//! ```text
//! labels -->   hindmost  ...  foremost mover            fence | a leap | parked army
//! ```
//!
//! A parked army is behind in time, so it plays first once it is a mover again, until its turn is level with the others'.

use super::army::Army;
use crate::bits::ArmySet;
use crate::board::Board;

/// An army is parked only if the fence is then this many labels away, so that spells are not short.
const SLACK: u64 = if cfg!(test) { 8 } else { 4096 };

/// A run of turns for some of the armies.
pub struct Spell {
    /// A round of them: the number of each turn among all the game's, and its army.
    pub order: Vec<(u64, usize)>,
    /// How many turns the whole game has in a round.
    period: u64,
    /// The most that may be taken before another army has to join in.
    pub turns: u64,
    /// No piece may go on this place or beyond.
    pub fence: u64,
}

impl Spell {
    /// For some armies, given the armies of a whole round.
    pub fn next(round: &[usize], armies: &[Army], movers: ArmySet, fence: u64) -> Spell {
        let period = round.len() as u64;
        let due = |army: usize| armies[army].due;
        let first_turn = movers.iter().map(due).min().expect("the game is not over");

        // Those that have no turn in hand are ahead in time, and the spell ends when the others have caught up.
        let mut order = Vec::new();
        let mut last_turn = u64::MAX;
        for turn in first_turn..first_turn + period {
            let army = round[(turn % period) as usize];
            if !movers.contains(army) {
                continue;
            } else if due(army) <= turn {
                order.push((turn, army));
            } else {
                last_turn = last_turn.min(due(army));
            }
        }
        let times_taken = |&(turn, _): &(u64, usize)| last_turn.saturating_sub(turn).div_ceil(period);
        let turns = order.iter().map(times_taken).fold(0, u64::saturating_add);
        Spell { order, period, turns, fence }
    }

    /// Notes when each of its armies is next due, once so many turns have been taken.
    pub fn end_after(&self, turns: u64, armies: &mut [Army]) {
        let len = self.order.len() as u64;
        for turn in (turns..turns + len).rev() {
            let (in_first_round, army) = self.order[(turn % len) as usize];
            armies[army].due = in_first_round + turn / len * self.period;
        }
    }
}

/// The armies that are not parked, and the fence. `depth` is [that of their leaps](Board::depth_of).
pub fn movers(board: Board, depth: u64, armies: &[Army], passing: ArmySet) -> (ArmySet, u64) {
    // An army that has passed will never move again.
    let playing = ArmySet::below(armies.len()) - passing;
    let fence_of = |army: usize| board.ring_start(board.rings_clear_of(board.ring(armies[army].cursor), depth));
    let rides_at = |rider: usize, victim: usize| {
        armies[rider].victims >> victim & 1 == 1 && armies[rider].kinds.iter().any(|kind| !kind.ridden.is_empty())
    };
    let hindmost = playing.iter().min_by_key(|&army| armies[army].cursor).expect("the game is not over");
    let mut movers = ArmySet::only(hindmost);
    loop {
        let foremost = movers.iter().map(|army| armies[army].cursor).fold(0, u64::max);
        let is_joined = |army: usize| movers.iter().any(|mover| rides_at(mover, army) || rides_at(army, mover));
        let joining = (playing - movers).filter(|army| fence_of(army) <= foremost + SLACK || is_joined(army));
        if joining.is_empty() {
            return (movers, (playing - movers).iter().map(fence_of).fold(u64::MAX, u64::min));
        }
        movers |= joining;
    }
}
