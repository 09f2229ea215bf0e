//! Finds the offset d and the lead l, by watching a game swing.
//!
//! The game has two kinds of stage. In one the leads between armies bend one way, and in the other they bend back, so some mix of
//! the two bends neither way. That mix gives the slopes of the borders, and d counts how far the game is from it. l is the
//! guard that ends a stage.

use super::chart::{Form, Forms, Point, values};
use super::obstacle::Found;
use crate::budget::Budget;
use crate::place::{Learner, Position, Rule};
use num_integer::Integer;
use std::sync::Arc;

/// Enough for a few swings.
pub const WATCHED_RINGS: usize = 40_000;
const LONGEST_ROUND: usize = 200;
/// A game that needs more rims than this to be watched is not going round a few cycles.
const MOST_RIMS: usize = 10_000;

/// A round of a stage.
#[derive(Clone, Debug, PartialEq)]
struct Round {
    rings: i64,
    /// How much more each army gains on the first than in the round before.
    bend: Vec<i64>,
}

/// Each ring from a position on, with the rule that plays it.
pub fn watch(learner: &mut Learner, mut position: Position, budget: &Budget) -> Found<Vec<(Position, Arc<Rule>)>> {
    let mut trace = Vec::new();
    while trace.len() < WATCHED_RINGS {
        budget.check()?;
        let (rule, next) = learner.step(&position).ok_or("a border jumps or a sector changes, all in one ring")?;
        if next.state.number > MOST_RIMS {
            return Err("its borders take too many shapes".into());
        }
        trace.push((position, rule));
        position = next;
    }
    Ok(trace)
}

/// The round that the game has been repeating when it comes to a ring of its trace.
fn round_before(trace: &[(Position, Arc<Rule>)], end: usize) -> Option<Round> {
    let rim = |index: usize| trace[index].0.state.number;
    let rings = (1..=LONGEST_ROUND)
        .find(|rings| (0..2 * LONGEST_ROUND).all(|back| rim(end - back) == rim(end - back - rings)))?;
    let [last, middle, first] = [0, 1, 2].map(|rounds| &trace[end - rounds * rings].0.counters.ranks);
    let bend = |army: usize| last[army] - 2 * middle[army] + first[army];
    Some(Round { rings: rings as i64, bend: (0..last.len()).map(|army| (bend(army) - bend(0)) as i64).collect() })
}

/// The denominator of all forms, the forms of the counters at some ring of a trace, and that ring.
pub fn find(trace: &[(Position, Arc<Rule>)]) -> Found<(i64, Forms, Point)> {
    let watched = 3 * LONGEST_ROUND..trace.len() - 1;
    let mut rounds: Vec<Round> = Vec::new();
    for round in watched.clone().step_by(LONGEST_ROUND).filter_map(|end| round_before(trace, end)) {
        if !rounds.contains(&round) {
            rounds.push(round);
        }
    }
    let rim = |index: usize| trace[index].0.state.number;
    let two_kinds = "it does not go between two kinds of stage";
    // The longer round has the positive lead, so that the coordinates do not depend on where the watch began.
    rounds.sort_by_key(|round| round.rings);
    let [other, own] = &rounds[..] else { return Err(two_kinds.into()) };
    let ends_own = |&end: &usize| {
        round_before(trace, end).as_ref() == Some(own) && rim(end + 1) != rim(end + 1 - own.rings as usize)
    };
    let end = watched.clone().find(ends_own).ok_or(two_kinds)?;

    // The leads bend along one direction, at rates that are in the ratio of the changes in d.
    let own_bend = own.bend.iter().fold(0, |divisor, bend| bend.gcd(&divisor));
    let other_bend = other.bend.iter().fold(0, |divisor, bend| bend.gcd(&divisor));
    let are_opposed = own.bend.iter().zip(&other.bend).all(|(own, other)| own * other_bend == -other * own_bend);
    if !are_opposed || own_bend * other_bend == 0 {
        return Err("its two kinds of stage do not undo each other".into());
    }
    let common = (own_bend * other.rings).gcd(&(other_bend * own.rings));
    let shift = -own_bend * other.rings / common;
    let other_shift = other_bend * own.rings / common;
    let denominator = own.rings * other_shift - other.rings * shift;

    // The rule of a round ago no longer holds, and l is a guard of it that has just failed.
    let [now, before, earlier] = [0, 1, 2].map(|rounds| &trace[end - rounds * own.rings as usize]);
    let rule = &before.1;
    let guard_values = |position: &Position| {
        let mut marks = Vec::new();
        rule.zones.mark(&position.counters, &mut marks);
        rule.guards.iter().map(|guard| guard.gap(&marks) + guard.slack).collect::<Vec<_>>()
    };
    let [guards, guards_before, guards_earlier] = [now, before, earlier].map(|(position, _)| guard_values(position));
    let is_switch = |&guard: &usize| {
        guards[guard] < 0 && guards[guard] - 2 * guards_before[guard] + guards_earlier[guard] == -own_bend
    };
    let switch = (0..guards.len()).find(is_switch).ok_or("a stage ends when a field runs out, and not a lead")?;
    let lead = guards[switch];
    let lift = lead - guards_before[switch];
    // So that l stands still where d is about 0.
    let offset = lift * -shift / own_bend;

    // A counter is known exactly over a round, and over all the rings so far to within a constant.
    let ring = now.0.ring;
    let folds = now.0.counters.hidden.len();
    let mut forms: Vec<Form> = Vec::new();
    for (index, (value, value_before)) in
        values(&now.0.counters).into_iter().zip(values(&before.0.counters)).enumerate()
    {
        let per_lead = index.checked_sub(folds).map_or(0, |army| -own.bend[army] / own_bend) * denominator;
        let rest = value * denominator - per_lead * lead;
        let change = (value - value_before) * denominator - per_lead * lift;
        let per_ring =
            ((rest * shift - change * offset) as f64 / (ring * shift - own.rings * offset) as f64).round() as i64;
        let per_offset = (change - per_ring * own.rings) / shift;
        forms.push([rest - per_ring * ring - per_offset * offset, per_ring, per_offset, per_lead]);
    }
    let ranks = forms.split_off(folds);
    Ok((denominator, Forms { state: now.0.state.clone(), hidden: forms, ranks }, Point { ring, offset, lead }))
}
