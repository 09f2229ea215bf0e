//! A game as a rim and its counters. It goes on by the rules that it knows, leaps round their cycles, and derives more.

use super::allowance::Allowance;
use super::leap::Leap;
use super::played::LastRings;
use super::rule::{Counters, Rule, State};
use super::rulebook::Rulebook;
use super::trail::{SHORT_LEAP, Trail};
use crate::spelling::Speller;
use crate::stage::Description;
use std::sync::Arc;

/// Even known rules are given up at this credit, since they must be dearer than the engine's rings.
const MOST_DEBT: i64 = -20_000_000;
/// An army that is ahead by fewer rings than this adds nothing to the cost of a hand-back.
const NEGLIGIBLE_RINGS: i64 = 16;
/// That of a rule whose guards are known to hold.
const WORK_TO_FOLLOW: u64 = 80;

/// Why a machine cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    /// It knows no rule that holds, and was not allowed to derive one.
    Unaffordable,
    /// The next ring does not keep to its folds.
    Unsteady,
}

#[derive(Debug)]
pub struct Machine {
    /// The next ring to play. The rim is the rings before it.
    pub ring: i64,
    pub state: Arc<State>,
    pub counters: Counters,
    /// One that covers `ring`, if it is in one.
    leap: Option<Arc<Leap>>,
    /// Or else the rule for that ring, once it has been found, which has been followed into `after`.
    next_rule: Option<Arc<Rule>>,
    after: Counters,
    trail: Trail,
}

impl Clone for Machine {
    /// The trail is left behind, so that a copy is small. That costs a period of single rings at most.
    fn clone(&self) -> Machine {
        Machine { leap: self.leap.clone(), ..Machine::new(self.ring, self.state.clone(), self.counters.clone()) }
    }
}

impl Machine {
    pub fn new(ring: i64, state: Arc<State>, counters: Counters) -> Machine {
        Machine {
            ring,
            state,
            counters,
            leap: None,
            next_rule: None,
            after: Counters::default(),
            trail: Trail::default(),
        }
    }

    /// Finds out how the next ring goes: by a rule, or as part of a leap. The rulebook is kept within `memory`.
    pub fn look_ahead(&mut self, book: &mut Rulebook, allowance: &mut Allowance, memory: u64) -> Result<(), Stall> {
        if self.leap.is_some() || self.next_rule.is_some() {
            return Ok(());
        } else if !self.counters.clocks_fit() {
            return Err(Stall::Unsteady);
        }
        let mut work = 0;
        let rule = match book.find(&self.state, &self.counters, &mut self.after, &mut work) {
            Some(_) if allowance.credit(self.ring) < MOST_DEBT && self.work_to_hand_back(allowance) == 0 => {
                Err(Stall::Unaffordable)
            }
            Some(rule) => Ok(rule),
            None if allowance.credit(self.ring) + self.work_to_hand_back(allowance) < 0 => Err(Stall::Unaffordable),
            None => {
                if book.bytes() > memory {
                    book.clear();
                    // It would keep the forgotten rules in memory.
                    self.trail = Trail::default();
                }
                book.derive(&self.state, &self.counters, &mut self.after, &mut work).ok_or(Stall::Unsteady)
            }
        };
        let outcome = rule.map(|rule| self.plan(rule, book, &mut work));
        allowance.machine_worked(work);
        outcome
    }

    /// The engine would have to play its way out to the foremost army. A ring is at most 8 turns for each of its radius.
    fn work_to_hand_back(&self, allowance: &Allowance) -> i64 {
        let ranks = &self.counters.ranks;
        let lead = ranks.iter().map(|rank| (rank - ranks[0]).abs()).fold(0, i128::max) as i64;
        (lead / (8 * self.ring) / NEGLIGIBLE_RINGS * NEGLIGIBLE_RINGS).saturating_mul(allowance.ring_work as i64) / 2
    }

    fn plan(&mut self, rule: Arc<Rule>, book: &mut Rulebook, work: &mut u64) {
        let leap = if let Some(cycle) = self.trail.cycle_from(&rule) {
            let leap = Leap::solve(cycle.iter(), self.ring, &self.counters, work);
            // If a longer cycle failed part way round, the trail would be cleared, and never show a better one.
            if 2 * leap.period() <= SHORT_LEAP && leap.covers(self.ring + 2 * leap.period()) {
                book.note_cycle(cycle);
            }
            leap
        } else if let Some(cycle) = book.cycle_from(&rule) {
            Leap::solve(cycle, self.ring, &self.counters, work)
        } else {
            self.next_rule = Some(rule);
            return;
        };
        self.trail.add_leap(&leap.cycle, leap.end_ring.map_or(i64::MAX, |end| end - self.ring));
        self.leap = Some(Arc::new(leap));
    }

    /// Goes as far towards the start of a ring as it has [looked](Self::look_ahead).
    pub fn move_towards(&mut self, goal: i64, allowance: &mut Allowance) {
        debug_assert!(self.ring < goal);
        let start = self.ring;
        if let Some(leap) = self.leap.take() {
            self.ring = leap.end_ring.map_or(goal, |end| end.min(goal));
            let followed = leap.move_on(&mut self.counters, start, self.ring);
            allowance.machine_worked((1 + followed) * WORK_TO_FOLLOW);
            self.state = leap.rules_from(self.ring - 1).next().expect("a cycle goes on").next.clone();
            self.leap = Some(leap).filter(|leap| leap.covers(self.ring));
        } else {
            let rule = self.next_rule.take().expect("it has looked ahead");
            std::mem::swap(&mut self.counters, &mut self.after);
            self.state = rule.next.clone();
            self.ring += 1;
            self.trail.add(rule);
        }
        allowance.machine_reached(self.ring, self.ring - start);
    }

    /// Whether it is in a leap that covers a ring.
    pub fn is_steady_at(&self, ring: i64) -> bool {
        self.leap.as_ref().is_some_and(|leap| leap.covers(ring))
    }

    /// The stage that it is in, if that has no end, and each army's pieces before it.
    pub fn endless_stage(&self) -> Option<(Description, Vec<u128>)> {
        let leap = self.leap.as_ref().filter(|leap| leap.end_ring.is_none())?;
        Some((leap.describe(leap.start_ring, &leap.start)?, leap.start.unsigned_ranks()))
    }

    /// What is left of the leap that it is in, if that is a period or more.
    pub fn stage_ahead(&self) -> Option<Description> {
        self.leap.as_ref()?.describe(self.ring, &self.counters)
    }

    /// One of the rings of its rim. The newest has age 0.
    pub fn past_ring(&self, age: usize) -> Description {
        let hidden = &self.counters.hidden;
        let legs = if age == 0 {
            self.state.newest_ring.legs(hidden, None)
        } else {
            self.state.rim.ring(age).legs(hidden, None)
        };
        Description { start_ring: self.ring - 1 - age as i64, period: 1, periods: Some(1), extra_rings: 0, legs }
    }

    /// So many of those.
    pub fn last_rings(&self, count: usize) -> LastRings {
        let mut speller = Speller::default();
        for age in (0..count).rev() {
            self.past_ring(age).spell(0..i64::MAX, &mut speller);
        }
        LastRings {
            rings: self.ring - count as i64..self.ring,
            cells: speller.finish(),
            ranks: self.counters.unsigned_ranks(),
        }
    }

    pub fn bytes(&self) -> u64 {
        let counters = size_of_val(&self.counters.hidden[..]) + size_of_val(&self.counters.ranks[..]);
        let leap = self.leap.as_ref().map_or(0, |leap| 3 * counters + size_of_val(&leap.cycle[..]));
        (size_of::<Machine>() + 2 * counters + leap) as u64
    }

    /// What it keeps alive besides, which it shares with the rulebook until that is cleared.
    pub fn borrowed_bytes(&self) -> u64 {
        let rules = self.leap.iter().flat_map(|leap| &leap.cycle);
        self.state.bytes() + rules.map(|rule| rule.bytes() + rule.next.bytes()).sum::<u64>()
    }
}
