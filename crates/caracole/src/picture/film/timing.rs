//! The course of a film: how long each frame lasts, and how far the moves have got in it.
//!
//! ```text
//! |  1  |  2  |  3  ||||||||||||||||||||||||||||||||      last      |
//!   Slow: a move      Fast: a tick to each frame,     Pause
//!   to each frame     and ever more moves
//! ```

use crate::picture::layout::magnitude::{log2, log2_of_growth, scaled};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::ops::RangeInclusive;

const SLOW_MOVE_SECONDS: f64 = 0.9;
const PAUSE_SECONDS: f64 = 3.0;
/// The fast phase makes at least this many moves a second, if it has them, so that it never seems to stall.
const LEAST_MOVES_A_SECOND: f64 = 20.0;
/// Later moves come too fast for their marks to be followed.
const MARKED_MOVES: u32 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The moves shown one by one.
    pub slow_moves: u64,
    /// How long the fast phase takes.
    pub seconds: u16,
    /// Frames a second.
    pub rate: f64,
}

/// One frame of a film.
#[derive(Clone, Debug)]
pub struct FrameTiming {
    pub phase: Phase,
    pub moves: BigInt,
    /// Whether its move is among the first few of the film.
    pub is_marked: bool,
    /// From 0 at the start of the fast phase to 1 at its end.
    pub time: f64,
    /// Its length, in frames at the film's rate.
    pub ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Slow,
    Fast,
    /// On the last move.
    Pause,
}

impl Timing {
    fn ticks(self, seconds: f64) -> u32 {
        ((seconds * self.rate).round() as u32).max(1)
    }

    /// The first moves one by one, then the rest faster and faster, and a pause on the last if that is wanted.
    pub fn frames(self, moves: &RangeInclusive<BigInt>, has_pause: bool) -> Vec<FrameTiming> {
        let (first, last) = (moves.start(), moves.end());
        let frame = |phase, moves: BigInt, time, ticks| {
            let is_marked = &moves - first < MARKED_MOVES.into();
            FrameTiming { phase, moves, is_marked, time, ticks }
        };
        let slow_moves = (last - first + 1u32).to_u64().map_or(self.slow_moves, |count| count.min(self.slow_moves));
        let mut frames: Vec<FrameTiming> = (0..slow_moves)
            .map(|index| frame(Phase::Slow, first + index, 0.0, self.ticks(SLOW_MOVE_SECONDS)))
            .collect();

        // The fast phase goes on from the last slow move, and up to that of the pause.
        let from = first + slow_moves.saturating_sub(1);
        let fast_frames =
            if slow_moves > 0 && from == *last && has_pause { 0 } else { self.ticks(self.seconds.into()) };
        let skipped = u32::from(slow_moves > 0);
        let steps = (fast_frames + skipped + u32::from(has_pause)).saturating_sub(1).max(1);
        for step in skipped..skipped + fast_frames {
            let moves = &from + self.moves_made(&from, last, step, steps);
            frames.push(frame(Phase::Fast, moves, f64::from(step) / f64::from(steps), 1));
        }
        if has_pause {
            frames.push(frame(Phase::Pause, last.clone(), 1.0, self.ticks(PAUSE_SECONDS)));
        }
        frames
    }

    /// The moves grow by a steady factor, with a gentle start and end.
    fn moves_made(self, from: &BigInt, last: &BigInt, step: u32, steps: u32) -> BigInt {
        let all = last - from;
        let time = f64::from(step) / f64::from(steps);
        let eased = time * time * (3.0 - 2.0 * time);
        let grown = scaled(&all, log2_of_growth(log2(&(last + 1)) - log2(&(from + 1)), eased));
        let slowest = |count: u32| {
            (&all * count / steps).min(BigInt::from((f64::from(count) * LEAST_MOVES_A_SECOND / self.rate) as u64))
        };
        let least = slowest(step);
        grown.min(&all - slowest(steps - step)).max(least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moves_never_stall_or_go_back() {
        let timing = Timing { slow_moves: 10, seconds: 6, rate: 20.0 };
        for last in [BigInt::from(140), 1_000_000.into(), BigInt::from(10).pow(400)] {
            let frames = timing.frames(&(BigInt::from(1)..=last.clone()), true);
            assert!(frames.windows(2).all(|pair| pair[0].moves < pair[1].moves), "to {last}");
            assert_eq!((frames.len(), &frames[9].moves, &frames[130].moves), (131, &10.into(), &last));
        }
    }

    #[test]
    fn without_slow_moves_or_a_pause_it_runs_from_the_first_move_to_the_last() {
        let frames = Timing { slow_moves: 0, seconds: 2, rate: 29.97 }.frames(&(5000.into()..=9000.into()), false);
        assert_eq!(
            (frames.len(), &frames[0].moves, &frames[59].moves, frames[59].time),
            (60, &5000.into(), &9000.into(), 1.0)
        );
    }
}
