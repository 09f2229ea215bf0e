//! The course of a film: how long each frame lasts, and how far the moves have got in it.
//!
//! ```text
//! |  1  |  2  |  3  ||||||||||||||||||||||||||||||||   last   ||||||||||||||
//!   Slow: a move      Fast: a tick to each frame,    Pause      Dissolve: into the
//!   to each frame     and ever more moves                       first, in a loop
//! ```
//!
//! A zoom has no pause. If no move is made in it, it loops by going there and back.

use super::lengths::{Lengths, Timing};
use crate::picture::layout::magnitude::{log2, log2_of_growth, scaled};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::ops::RangeInclusive;

/// The fast phase makes at least this many moves a second, if it has them, so that it never seems to stall.
const LEAST_MOVES_A_SECOND: f64 = 20.0;
/// Later moves come too fast for their marks to be followed.
const MARKED_MOVES: u32 = 256;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Slow,
    Fast,
    /// On the last move.
    Pause,
    /// From the end into the first frame.
    Dissolve,
}

/// How many moves a range has, or `u64::MAX` if it has more.
pub fn count(moves: &RangeInclusive<BigInt>) -> u64 {
    (moves.end() - moves.start() + 1u32).to_u64().unwrap_or(u64::MAX)
}

impl Timing {
    /// The first moves one by one, then the rest faster and faster, and then the ending.
    pub fn frames(self, moves: &RangeInclusive<BigInt>, starts_in_view: bool) -> Vec<FrameTiming> {
        let (first, last) = (moves.start(), moves.end());
        let Lengths { slow_moves, slow, fast, pause, dissolve } = self.lengths(count(moves), starts_in_view);
        // In a loop that rushes from its first frame, marks would only flicker.
        let only_rushes = self.loops && slow_moves == 0 && count(moves) > fast.into();
        let frame = |phase, moves: BigInt, time, ticks| {
            let is_marked = !only_rushes && &moves - first < MARKED_MOVES.into();
            FrameTiming { phase, moves, is_marked, time, ticks }
        };
        if self.loops && self.is_frozen(count(moves)) {
            return (0..fast).map(|tick| frame(Phase::Fast, last.clone(), there_and_back(tick, fast), 1)).collect();
        }
        let mut frames = Vec::new();
        for index in 0..slow_moves {
            let ticks = slow * (index + 1) / slow_moves - slow * index / slow_moves;
            frames.push(frame(Phase::Slow, first + index, 0.0, ticks));
        }

        // The fast phase goes on from the last slow move, and up to that of the pause.
        let from = first + slow_moves.saturating_sub(1);
        let skipped = u32::from(slow_moves > 0);
        let steps = (fast + skipped + u32::from(pause > 0)).saturating_sub(1).max(1);
        for step in skipped..skipped + fast {
            let moves = &from + self.moves_made(&from, last, step, steps);
            frames.push(frame(Phase::Fast, moves, f64::from(step) / f64::from(steps), 1));
        }
        if pause > 0 {
            frames.push(frame(Phase::Pause, last.clone(), 1.0, pause));
        }
        frames.extend((0..dissolve).map(|_| frame(Phase::Dissolve, last.clone(), 1.0, 1)));
        frames
    }

    /// The moves grow by a steady factor, with a gentle start and end.
    fn moves_made(self, from: &BigInt, last: &BigInt, step: u32, steps: u32) -> BigInt {
        let all = last - from;
        let time = f64::from(step) / f64::from(steps);
        let eased = time * time * (3.0 - 2.0 * time);
        let grown = scaled(&all, log2_of_growth(log2(&(last + 1)) - log2(&(from + 1)), eased));
        // No frame is doubled where a loop starts again.
        let least_a_tick = if self.loops { 1.0 } else { LEAST_MOVES_A_SECOND / self.rate };
        let slowest = |count: u32| (&all * count / steps).min(BigInt::from((f64::from(count) * least_a_tick) as u64));
        let least = slowest(step);
        grown.min(&all - slowest(steps - step)).max(least)
    }
}

/// From 0 up to 1, and down to just short of 0. No two neighbours are the same, whether the ticks are odd or even.
fn there_and_back(tick: u32, ticks: u32) -> f64 {
    let turn = ticks.div_ceil(2);
    if tick < turn { f64::from(tick) / f64::from(turn) } else { f64::from(ticks - tick) / f64::from(ticks - turn) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: Timing = Timing { seconds: None, slow_moves: None, rate: 20.0, zooms: false, loops: false };

    fn ticks(frames: &[FrameTiming], phase: Phase) -> Vec<u32> {
        frames.iter().filter(|frame| frame.phase == phase).map(|frame| frame.ticks).collect()
    }

    #[test]
    fn the_moves_never_stall_or_go_back() {
        for last in [BigInt::from(140), 1_000_000.into(), BigInt::from(10).pow(400)] {
            let frames = USUAL.frames(&(BigInt::from(1)..=last.clone()), true);
            assert!(frames.windows(2).all(|pair| pair[0].moves < pair[1].moves), "to {last}");
            assert_eq!((frames.len(), &frames[9].moves, &frames[130].moves), (131, &10.into(), &last));
        }
    }

    fn check_course(timing: Timing, last: u64) {
        let frames = timing.frames(&(1.into()..=last.into()), true);
        let case = format!("{timing:?} to {last}");
        let all: u32 = frames.iter().map(|frame| frame.ticks).sum();
        assert_eq!(f64::from(all), (timing.seconds.unwrap() * timing.rate).round(), "{case}");
        assert!(frames.iter().all(|frame| frame.ticks > 0), "{case}");
        assert!(frames.is_sorted_by_key(|frame| &frame.moves), "{case}");
        if all > 2 {
            assert_eq!((&frames[0].moves, &frames[frames.len() - 1].moves), (&1.into(), &last.into()), "{case}");
        }
        if let Some(asked) = timing.slow_moves.filter(|_| !timing.is_frozen(last)) {
            assert_eq!(ticks(&frames, Phase::Slow).len() as u64, asked.min(last), "{case}");
        }
    }

    #[test]
    fn every_film_lasts_its_seconds_and_has_the_slow_moves_asked_for() {
        for seconds in [1.0, 1.3, 1.8, 2.0, 4.0, 8.0, 20.5, 80.0].map(Some) {
            for rate in [1.0, 1.4, 3.0, 12.5, 29.97] {
                for slow_moves in [None, Some(0), Some(1), Some(2), Some(10), Some(200)] {
                    for (zooms, loops) in [(false, false), (false, true), (true, false), (true, true)] {
                        let timing = Timing { seconds, slow_moves, rate, zooms, loops };
                        let fitting = [1, 2, 7, 20, 1_000_000].into_iter().filter(|&last| timing.check(last).is_ok());
                        fitting.for_each(|last| check_course(timing, last));
                    }
                }
            }
        }
    }

    #[test]
    fn the_parts_share_the_time() {
        let parts = |seconds: f64, last: u32| {
            let frames = Timing { seconds: Some(seconds), ..USUAL }.frames(&(1.into()..=last.into()), true);
            (ticks(&frames, Phase::Slow), ticks(&frames, Phase::Fast).len(), ticks(&frames, Phase::Pause))
        };
        assert_eq!(parts(20.0, 9999), (vec![18; 10], 160, vec![60]));
        assert_eq!(parts(6.0, 9999), (vec![18; 3], 46, vec![20]));
        assert_eq!(parts(20.0, 17), (vec![20; 17], 0, vec![60]));
    }
}
