//! Works inwards from a game's final pattern, and describes the stages before it for as long as that is quicker to
//! check than a replay.

use super::guess;
use super::rewinder::Rewinder;
use crate::analysis::exact_period;
use crate::error::Result;
use crate::proof::description::{Description, Run, push_wall};
use crate::proof::legs;
use crate::spelling::{Repeat, tidied};
use num_integer::Integer;
use std::ops::Range;

/// A replay of this many rings is over at once, so stages would only make the file longer.
const SHORT_REPLAY: i64 = 1000;
/// The most rings in which a period is looked for. It can be a third of them.
pub const WIDEST_WINDOW: i64 = 33_334;
/// What [`Description::bytes`] may come to, in a whole file.
pub const MOST_BYTES: i64 = caracole_check::MAX_BYTES as i64 * 9 / 10;
/// A steady stage is looked for at these distances before the next. The rings between are written out.
const GAPS: [i64; 10] = [0, 4, 8, 16, 32, 64, 128, 256, 512, 1024];
const MOST_CHOICES: usize = 4;
const NARROWEST_WINDOW: i64 = 48;
/// The cells that the checker replays in the time that it takes to check one by algebra.
const COST_OF_A_CELL: i64 = 50;

/// Lists of stages, the cheapest to check first. Each ends with `endless`, and the last is that alone. There are only a
/// few, since the first nearly always does.
pub fn choices(rewinder: &mut Rewinder, endless: Description) -> Result<Vec<Vec<Description>>> {
    debug_assert!(endless.periods.is_none());
    let replay = |ring: i64| legs::start(ring, 0) as i64;
    let reach = rewinder.game.rules().reach() as i64;
    let armies = rewinder.game.armies().len() as i64;
    let mut start = endless.start_ring;
    let mut bytes = endless.bytes();
    let mut algebra = 0;
    // Outermost first, and how many of them make each certificate that is cheaper than all shorter ones.
    let mut stages = vec![endless];
    let mut cuts = vec![1];
    let mut least_cost = replay(start);
    while start > SHORT_REPLAY && algebra < least_cost {
        rewinder.forget_from(start);
        let Some(earlier) = stages_before(rewinder, start)? else { break };
        start = earlier[0].start_ring;
        for stage in earlier.into_iter().rev() {
            bytes += stage.bytes();
            algebra += cost(&stage, reach);
            stages.push(stage);
        }
        // The checker counts each letter once for each army.
        if bytes * armies > MOST_BYTES {
            break;
        } else if algebra + replay(start) < least_cost {
            least_cost = algebra + replay(start);
            cuts.push(stages.len());
        }
    }
    if cuts.len() > MOST_CHOICES {
        cuts = (0..MOST_CHOICES).map(|choice| cuts[choice * (cuts.len() - 1) / (MOST_CHOICES - 1)]).collect();
    }
    Ok(cuts.into_iter().rev().map(|count| stages[..count].iter().rev().cloned().collect()).collect())
}

/// The last steady stage before a ring, and then any rings between the two.
pub fn stages_before(rewinder: &mut Rewinder, ring: i64) -> Result<Option<Vec<Description>>> {
    let Some(steady) = steady_before(rewinder, ring)? else { return Ok(None) };
    let gap = steady.end_ring().expect("it was given an end")..ring;
    let written = if gap.is_empty() { None } else { Some(written_out(rewinder, gap)?) };
    Ok(Some([steady].into_iter().chain(written).collect()))
}

/// What a stage takes to check, in replayed cells. Near each end of a steady one, rings are checked one by one.
fn cost(stage: &Description, reach: i64) -> i64 {
    let cells: i64 = stage.runs().map(|run| 2 * run.len() + 2 * reach).sum();
    let rings = stage.period + if stage.is_steady() { 2 * reach } else { 0 };
    COST_OF_A_CELL * cells * rings / stage.period
}

/// Goes back from a description's start, in longer and longer steps, to just after a ring that it does not match.
pub fn first_ring_of(rewinder: &mut Rewinder, description: &Description) -> Result<i64> {
    let mut first = description.start_ring;
    let mut step = NARROWEST_WINDOW;
    while first > 0 {
        let rings = (first - step).max(0)..first;
        if let Some(&last) = mismatches(rewinder, description, rings.clone())?.last() {
            return Ok(last + 1);
        }
        first = rings.start;
        step = (2 * step).min(WIDEST_WINDOW);
    }
    Ok(0)
}

fn mismatches(rewinder: &mut Rewinder, description: &Description, rings: Range<i64>) -> Result<Vec<i64>> {
    let mut placement = rewinder.at(rings.start)?;
    let mut found = Vec::new();
    for ring in rings.clone() {
        for side in 0..4 {
            if !description.matches(ring, side, &legs::play(&mut placement, ring, side, &rewinder.budget)?) {
                found.push(ring);
                break;
            }
        }
        placement.report(legs::start(rings.end, 0), &rewinder.budget)?;
    }
    Ok(found)
}

/// A stage of several periods that ends at `end`, or shortly before.
fn steady_before(rewinder: &mut Rewinder, end: i64) -> Result<Option<Description>> {
    let first = end - (end / 2).min(WIDEST_WINDOW);
    let counts = legs::count(&mut rewinder.at(first)?, first..end, end, &rewinder.budget)?;
    for last in GAPS.map(|gap| end - gap) {
        let widths = std::iter::successors(Some(NARROWEST_WINDOW), |width| Some(width * 2));
        for from in widths.map(|width| last - width).take_while(|&from| from >= first) {
            let Some(period) = exact_period(&counts[(from - first) as usize..(last - first) as usize]) else {
                continue;
            };
            let Some(guessed) = guess::guess(&rewinder.at(from)?, from..last, period as i64, &rewinder.budget)? else {
                continue;
            };
            if let Some(stage) = whole_stage(rewinder, &guessed, last..end)? {
                return Ok(Some(stage));
            }
        }
    }
    Ok(None)
}

/// All the whole periods for which a description holds, if it ends within `ends`, or goes on past them.
fn whole_stage(rewinder: &mut Rewinder, guessed: &Description, ends: Range<i64>) -> Result<Option<Description>> {
    let end = mismatches(rewinder, guessed, guessed.start_ring..ends.end)?.first().copied().unwrap_or(ends.end);
    if end < ends.start {
        return Ok(None);
    }
    let Some(multiple) = multiple_in_phase(guessed, rewinder.game.rules().reach() as i64) else { return Ok(None) };
    let periods = (end - first_ring_of(rewinder, guessed)?) / (guessed.period * multiple);
    if periods < 2 || guessed.bytes() * multiple > MOST_BYTES {
        return Ok(None);
    }
    let restated = guessed.restated(end - periods * guessed.period * multiple, multiple);
    Ok(Some(Description { periods: Some(periods), ..restated }))
}

/// How many periods it takes for every border to move by whole words along the fields of the rings around it. With a
/// shorter period the checker would have to take the rings one by one. `None` if it is absurdly many.
fn multiple_in_phase(description: &Description, reach: i64) -> Option<i64> {
    // Each run's word, and how fast its two ends move.
    let speeds = |ring: i64, side: usize| {
        description.legs[description.place(ring, side).0].iter().scan(0, |speed, run| {
            let start = std::mem::replace(speed, *speed + run.b * run.len());
            Some((run.len(), start.min(*speed)..start.max(*speed)))
        })
    };
    let mut multiple = 1;
    for (ring, side) in legs::of(0..description.period) {
        let nearby = (ring - 2 * reach..=ring + 2 * reach).flat_map(|ring| speeds(ring, side));
        let borders: std::collections::BTreeSet<i64> = nearby.map(|(_, ends)| ends.start).collect();
        for (word, ends) in speeds(ring, side) {
            let mut needed = borders.range(ends.clone()).map(|border| word / word.gcd(&(border - ends.start)));
            multiple =
                needed.try_fold(multiple, |all: i64, it| Some(all.lcm(&it)).filter(|&all| all < WIDEST_WINDOW))?;
        }
    }
    Some(multiple)
}

/// A stage of one period, which needs no pattern.
pub fn written_out(rewinder: &mut Rewinder, rings: Range<i64>) -> Result<Description> {
    let mut placement = rewinder.at(rings.start)?;
    let mut written = Vec::new();
    for (ring, side) in legs::of(rings.clone()) {
        written.push(walls(&tidied(&legs::play(&mut placement, ring, side, &rewinder.budget)?)));
    }
    Ok(Description { start_ring: rings.start, period: rings.end - rings.start, periods: Some(1), legs: written })
}

/// A run has whole words only, so the end of each repeat joins the irregular cells after it.
fn walls(leg: &[Repeat]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut loose = Vec::new();
    for repeat in leg {
        let (words, rest) =
            if repeat.repeats() { repeat.len().div_rem(&(repeat.word.len() as i64)) } else { (0, repeat.len()) };
        if words > 0 {
            push_wall(&mut runs, &std::mem::take(&mut loose), 1);
            push_wall(&mut runs, &repeat.word, words);
        }
        loose.extend(&repeat.word[..rest as usize]);
    }
    push_wall(&mut runs, &loose, 1);
    runs
}
