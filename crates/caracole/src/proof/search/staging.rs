//! Works inwards from a game's final pattern, and describes the stages before it for as long as that is quicker to
//! check than a replay.

use super::gathering::first_mismatch;
use crate::error::Result;
use crate::proof::certificates::Size;
use crate::rules::Game;
use crate::source::Replay;
use crate::stage::{Description, legs};
use std::ops::Range;

/// A replay of this many rings is over at once, so stages would only make the file longer.
pub const SHORT_REPLAY: i64 = 1000;
const MOST_CHOICES: usize = 4;
/// Rings that are compared with a stage at once, at first and at most.
const WINDOWS: Range<i64> = 48..32_768;

/// Those of some consecutive stages that a certificate may start with, the cheapest to check first. The last is the endless
/// one. There are only a few, since the first nearly always does.
pub fn choices(stages: &[Description], game: &Game) -> Vec<usize> {
    let replay = |stage: &Description| legs::start(stage.start_ring, 0) as i64;
    let reach = game.rules().reach() as i64;
    let mut size = Size::default();
    let mut algebra = 0;
    // Each makes a certificate that is cheaper than all shorter ones.
    let mut starts = Vec::new();
    let mut least_cost = i64::MAX;
    for (index, stage) in stages.iter().enumerate().rev() {
        let own = Size::of(stage);
        size += own;
        // Near each end of a steady stage, rings are checked one by one.
        let rings = stage.period + if stage.is_steady() { 2 * reach } else { 0 };
        algebra += own.work_to_check(reach) * rings / stage.period;
        if !starts.is_empty() && !size.fits(game.armies().len() as i64) {
            break;
        } else if stage.is_steady() && algebra + replay(stage) < least_cost {
            least_cost = algebra + replay(stage);
            starts.push(index);
        }
        if stage.is_steady() && stage.start_ring <= SHORT_REPLAY {
            break;
        }
    }
    if starts.len() > MOST_CHOICES {
        starts = (0..MOST_CHOICES).map(|choice| starts[choice * (starts.len() - 1) / (MOST_CHOICES - 1)]).collect();
    }
    starts.reverse();
    starts
}

/// Goes back from a pattern's start, in longer and longer steps, to just after a ring that it does not match.
pub fn first_ring_of(replay: &mut Replay, pattern: &Description) -> Result<i64> {
    let mut first = pattern.start_ring;
    let mut step = WINDOWS.start;
    while first > 0 {
        let start = (first - step).max(0);
        let mut matched_from = start;
        let mut ring = start;
        while ring < first {
            let stage = replay.stage_at(ring)?;
            let end = stage.end_ring().map_or(first, |end| end.min(first));
            while let Some(mismatch) = first_mismatch(&stage, pattern, ring.max(matched_from)..end) {
                matched_from = mismatch + 1;
            }
            ring = end;
        }
        if matched_from > start {
            return Ok(matched_from);
        }
        first = start;
        step = (2 * step).min(WINDOWS.end);
    }
    Ok(0)
}
