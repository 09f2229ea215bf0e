//! Goes round a cycle of rules for as long as every one of them holds.
//!
//! A round changes the counters by an affine map. If two rounds running add the same to the folds, every round does. Then
//! the folds are linear in the number of rounds, and the ranks and the guards are quadratic.

use super::rule::{Counters, Rule};
use crate::stage::Description;
use std::sync::Arc;

/// No leap that ends goes beyond this ring, so that nothing here overflows. It is well past the last that is played.
const LAST_RING: i64 = 1 << 44;

#[derive(Debug)]
pub struct Leap {
    pub cycle: Vec<Arc<Rule>>,
    pub start_ring: i64,
    /// The first ring for which the cycle's next rule does not hold. `None` if they all hold for ever.
    pub end_ring: Option<i64>,
    pub start: Counters,
    /// What the first round adds to the counters.
    step: Counters,
    /// How much more each round adds to each rank than the one before.
    curves: Vec<i128>,
}

/// `first + step * k + curve * k(k-1)/2` in round k.
#[derive(Clone, Copy)]
struct Quadratic {
    first: i64,
    step: i64,
    curve: i64,
}

impl Quadratic {
    fn at(self, round: i64) -> i128 {
        let round = i128::from(round);
        i128::from(self.first) + i128::from(self.step) * round + i128::from(self.curve) * (round * (round - 1) / 2)
    }

    /// The first round before `rounds` in which it is negative. It is not in round 0.
    fn first_negative(self, rounds: i64) -> Option<i64> {
        // From round k to the next it changes by step + curve * k.
        let last = rounds - 1;
        let lowest = if self.curve > 0 { last.min((self.curve - 1 - self.step) / self.curve) } else { last };
        if lowest <= 0 || self.at(lowest) >= 0 {
            return None;
        }
        let mut holds = 0;
        let mut fails = lowest;
        while fails - holds > 1 {
            let middle = (holds + fails) / 2;
            if self.at(middle) >= 0 { holds = middle } else { fails = middle }
        }
        Some(fails)
    }
}

/// The first ring, counting from a cycle's start, on which something that it needs is false.
struct Failure {
    period: i64,
    /// It is none before this one...
    ring: i64,
    /// ...which is this many whole rounds on, and this many rings more.
    rounds_and_rings: (i64, i64),
    is_found: bool,
}

impl Failure {
    fn none_before(ring: i64, period: i64) -> Failure {
        Failure { period, ring, rounds_and_rings: (ring / period, ring % period), is_found: false }
    }

    /// Notes that a number may not be negative at one rule of the cycle.
    #[inline(always)]
    fn require(&mut self, rule: i64, number: Quadratic) {
        debug_assert!(number.first >= 0);
        if number.step >= 0 && number.curve >= 0 {
            return;
        }
        let (rounds, rings) = self.rounds_and_rings;
        if let Some(round) = number.first_negative(rounds + i64::from(rule < rings)) {
            *self = Failure::none_before(round * self.period + rule, self.period);
            self.is_found = true;
        } else if !self.is_found {
            // It may yet fail, further out than any ring that is played.
            self.is_found = number.curve <= 0 || -number.step / number.curve >= rounds - 1;
        }
    }
}

fn difference(later: &Counters, earlier: &Counters) -> Counters {
    Counters {
        hidden: later.hidden.iter().zip(&earlier.hidden).map(|(later, earlier)| later - earlier).collect(),
        ranks: later.ranks.iter().zip(&earlier.ranks).map(|(later, earlier)| later - earlier).collect(),
    }
}

/// Follows some rules, whether or not they hold.
fn follow<'a>(rules: impl IntoIterator<Item = &'a Arc<Rule>>, counters: &mut Counters) {
    let mut after = Counters::default();
    for rule in rules {
        rule.follow(counters, &mut after);
        std::mem::swap(counters, &mut after);
    }
}

impl Leap {
    /// Finds how long a cycle lasts from the start of a ring. Its first rule holds there.
    pub fn solve<'a>(
        cycle: impl Iterator<Item = &'a Arc<Rule>>,
        start_ring: i64,
        start: &Counters,
        work: &mut u64,
    ) -> Leap {
        let mut leap = Leap {
            cycle: Vec::new(),
            start_ring,
            end_ring: None,
            start: start.clone(),
            step: Counters::default(),
            curves: Vec::new(),
        };
        let mut second = start.clone();
        let mut after = Counters::default();
        let mut marks = Vec::new();
        let mut comes_round = true;
        for rule in cycle {
            *work += rule.work();
            if !second.clocks_fit() || !rule.try_to_follow(&second, &mut after, &mut marks) {
                comes_round = false;
                break;
            }
            std::mem::swap(&mut second, &mut after);
            leap.cycle.push(rule.clone());
        }
        debug_assert!(!leap.cycle.is_empty());
        leap.end_ring = Some(start_ring + leap.period());
        if !comes_round {
            return leap;
        }
        let mut third = second.clone();
        follow(&leap.cycle, &mut third);
        leap.step = difference(&second, start);
        let change = difference(&difference(&third, &second), &leap.step);
        if change.hidden.iter().all(|&blocks| blocks == 0) {
            leap.curves = change.ranks;
            leap.end_ring = leap.first_failure(second).map(|rings| start_ring + rings);
            *work += 3 * leap.cycle.iter().map(|rule| rule.work()).sum::<u64>();
        }
        leap
    }

    /// After how many rings a rule fails, given the counters at the start of the second round. The first round holds.
    fn first_failure(&self, mut second: Counters) -> Option<i64> {
        let mut first = self.start.clone();
        let mut failure = Failure::none_before(LAST_RING - self.start_ring, self.period());
        let mut after = Counters::default();
        let mut marks = [Vec::new(), Vec::new()];
        let mut curves = Vec::new();
        let linear = |first: i64, second: i64| Quadratic { first, step: second - first, curve: 0 };
        for (index, rule) in (0..).zip(&self.cycle) {
            for &(fold, blocks) in &rule.pins {
                failure.require(index, linear(0, -(second.hidden[fold] - blocks).abs()));
            }
            rule.zones.mark(&first, &mut marks[0]);
            rule.zones.mark(&second, &mut marks[1]);
            while curves.len() < marks[0].len() {
                curves.extend(self.curves.iter().map(|&curve| curve as i64));
            }
            for guard in &rule.guards {
                let gap = guard.gap(&marks[0]);
                let step = guard.gap(&marks[1]) - gap;
                failure.require(index, Quadratic { first: gap + guard.slack, step, curve: guard.gap(&curves) });
            }
            for counters in [&mut first, &mut second] {
                rule.follow(counters, &mut after);
                std::mem::swap(counters, &mut after);
            }
            for (&first, &second) in first.hidden.iter().zip(&second.hidden) {
                failure.require(index, linear(first, second));
            }
        }
        failure.is_found.then_some(failure.ring)
    }

    pub fn period(&self) -> i64 {
        self.cycle.len() as i64
    }

    pub fn covers(&self, ring: i64) -> bool {
        self.end_ring.is_none_or(|end| ring < end)
    }

    /// The rules for the rings from one on.
    pub fn rules_from(&self, ring: i64) -> impl Iterator<Item = &Arc<Rule>> {
        let index = (ring - self.start_ring) % self.period();
        self.cycle[index as usize..].iter().chain(self.cycle.iter().cycle())
    }

    /// Moves the counters on from the start of one ring to that of another, and returns how many rules it followed.
    pub fn move_on(&self, counters: &mut Counters, from: i64, to: i64) -> u64 {
        debug_assert!(from < to && self.covers(to - 1));
        let rounds = (to - self.start_ring) / self.period();
        let round_start = self.start_ring + rounds * self.period();
        let mut ring = from;
        if round_start > from && !self.curves.is_empty() {
            ring = round_start;
            counters.hidden.clear();
            counters
                .hidden
                .extend(self.start.hidden.iter().zip(&self.step.hidden).map(|(start, step)| start + step * rounds));
            let rounds = i128::from(rounds);
            for (army, rank) in counters.ranks.iter_mut().enumerate() {
                *rank = self.start.ranks[army]
                    + self.step.ranks[army] * rounds
                    + self.curves[army] * (rounds * (rounds - 1) / 2);
            }
        }
        follow(self.rules_from(ring).take((to - ring) as usize), counters);
        (to - ring) as u64
    }

    /// The rest of it from a ring on, where it has these counters. `None` if that is not a whole round, or its rounds are not alike.
    pub fn describe(&self, ring: i64, counters: &Counters) -> Option<Description> {
        let period = self.period();
        let periods = self.end_ring.map(|end| (end - ring) / period);
        if periods == Some(0) || self.curves.is_empty() {
            return None;
        }
        let extra_rings = self.end_ring.map_or(0, |end| (end - ring) % period);
        let mut first = counters.clone();
        let mut second = counters.clone();
        self.move_on(&mut second, ring, ring + period);
        let mut legs = Vec::with_capacity(4 * self.cycle.len());
        let mut after = Counters::default();
        let mut growth = Vec::new();
        for rule in self.rules_from(ring).take(self.cycle.len()) {
            for counters in [&mut first, &mut second] {
                rule.follow(counters, &mut after);
                std::mem::swap(counters, &mut after);
            }
            growth.clear();
            growth.extend(second.hidden.iter().zip(&first.hidden).map(|(second, first)| second - first));
            legs.extend(rule.next.newest_ring.legs(&first.hidden, Some(&growth)));
        }
        Some(Description { start_ring: ring, period, periods, extra_rings, legs })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_failure_is_the_one_that_trying_every_ring_finds() {
        for (curve, step) in (-2..=3).flat_map(|curve| (-15..=15).map(move |step| (curve, step))) {
            for (first, rule, last) in (0..130).flat_map(|first| [(first, 0, 30), (first, 2, 31), (first, 1, 900)]) {
                let number = Quadratic { first, step, curve };
                let mut failure = Failure::none_before(last, 3);
                failure.require(rule, number);
                let expected = (0..1000).find(|&round| number.at(round) < 0).map(|round| 3 * round + rule);
                assert_eq!(failure.ring, expected.unwrap_or(last).min(last));
                // It may doubt a number that is still falling at the last ring, and no other.
                assert!(failure.is_found == expected.is_some() || failure.is_found && last < 900);
            }
        }
    }
}
