//! The rules of a game, one ring at a time, for a search that wants to know what each does and where it holds.

use super::guessing::Until;
use super::played::LastRings;
use super::refolding::fold_legs;
use super::rim::Margins;
use super::rule::{Counters, Rule, State};
use super::rulebook::Rulebook;
use super::window::Attacks;
use crate::rules::Rotation;
use std::sync::Arc;

/// A game before a ring.
#[derive(Clone, Debug)]
pub struct Position {
    pub ring: i64,
    pub state: Arc<State>,
    pub counters: Counters,
}

/// It never forgets a rim, so a state's number tells it from all others.
#[derive(Debug)]
pub struct Learner {
    book: Rulebook,
    pub margins: Margins,
}

impl Learner {
    pub fn new(rules: &Rotation) -> Learner {
        // With spare rings, a passing difference would keep two nodes apart for longer.
        let margins = Margins { reach: rules.reach() as usize, spare_rings: 0, caution: 0 };
        Learner { book: Rulebook::new(Attacks::new(rules)), margins }
    }

    pub fn bytes(&self) -> u64 {
        self.book.bytes()
    }

    /// After as many rings as its margins keep. `None` if too little of them repeats.
    pub fn fold(&mut self, last: &LastRings) -> Option<Position> {
        let (rim, hidden) = fold_legs(&last.legs(), self.margins)?;
        let ranks = last.ranks.iter().map(|&rank| rank as i128).collect();
        Some(Position { ring: last.rings.end, state: self.book.state_of(rim), counters: Counters { hidden, ranks } })
    }

    /// The rule for the next ring, and where it leads. `None` if that ring does not keep to the folds.
    pub fn step(&mut self, Position { ring, state, counters }: &Position) -> Option<(Arc<Rule>, Position)> {
        let mut after = Counters::default();
        let known = self.book.find(state, counters, &mut after, &mut 0);
        let rule = known.or_else(|| self.book.derive(state, counters, &mut after, &mut 0))?;
        let next = Position { ring: ring + 1, state: rule.next.clone(), counters: after };
        Some((rule, next))
    }

    /// A rule that rests on whole rings, and their legs.
    pub fn whole_rule(&mut self, state: &State, counters: &Counters) -> Option<(Rule, Vec<Vec<u8>>)> {
        self.book.work_out(state, counters, Until::WindowEnd, &mut 0)
    }
}
