//! The rules that have been derived for a game, by rim. Copies of a game share one, since a rule is true wherever it holds.

use super::guessing::Until;
use super::refolding::MOST_COLUMNS;
use super::rim::Rim;
use super::rule::{Counters, Rule, State, address};
use super::window::{Attacks, Window};
use super::{deriving, guessing};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The most neighbours that a window may list, at four bytes each.
const MOST_NEIGHBOURS: usize = 1 << 22;

type Cycle = Arc<[Arc<Rule>]>;

#[derive(Debug)]
pub struct Rulebook {
    attacks: Attacks,
    index: Index,
    /// The new rings that windows have needed so far.
    window_rings: usize,
    /// Scratch.
    marks: Vec<i64>,
}

#[derive(Debug, Default)]
struct Index {
    /// It goes up each time that everything is forgotten.
    edition: u64,
    states: FxHashMap<Arc<Rim>, Arc<State>>,
    /// By the number of their state. The last to be used is first.
    rules: Vec<Vec<Arc<Rule>>>,
    /// The last cycle that a rule was leapt round, and its place in that, by the rule's address.
    cycles: FxHashMap<usize, (Cycle, usize)>,
    bytes: u64,
}

impl Index {
    fn state_of(&mut self, rim: Arc<Rim>) -> Arc<State> {
        let state = self.states.entry(rim).or_insert_with_key(|rim| {
            let number = self.rules.len();
            let state = State { rim: rim.clone(), newest_ring: rim.ring(0), edition: self.edition, number };
            self.rules.push(Vec::new());
            self.bytes += state.bytes();
            Arc::new(state)
        });
        state.clone()
    }

    fn rules_of(&mut self, state: &State) -> &mut Vec<Arc<Rule>> {
        let number = if state.edition == self.edition { state.number } else { self.state_of(state.rim.clone()).number };
        &mut self.rules[number]
    }
}

impl Rulebook {
    pub fn new(attacks: Attacks) -> Rulebook {
        Rulebook { window_rings: attacks.safe_rings().min(2), attacks, index: Index::default(), marks: Vec::new() }
    }

    pub fn bytes(&self) -> u64 {
        self.index.bytes
    }

    /// Forgets every rule.
    pub fn clear(&mut self) {
        self.index = Index { edition: self.index.edition + 1, ..Index::default() };
    }

    pub fn has_forgotten(&self) -> bool {
        self.index.edition > 0
    }

    pub fn state_of(&mut self, rim: Rim) -> Arc<State> {
        self.index.state_of(Arc::new(rim))
    }

    /// A known rule that holds, which it follows into `after`.
    pub fn find(
        &mut self,
        state: &State,
        counters: &Counters,
        after: &mut Counters,
        work: &mut u64,
    ) -> Option<Arc<Rule>> {
        let rules = self.index.rules_of(state);
        let found = rules.iter().position(|rule| {
            *work += rule.work();
            rule.try_to_follow(counters, after, &mut self.marks)
        })?;
        rules[..=found].rotate_right(1);
        Some(rules[0].clone())
    }

    pub fn note_cycle(&mut self, cycle: &[Arc<Rule>]) {
        let cycle: Cycle = cycle.into();
        for (index, rule) in cycle.iter().enumerate() {
            self.index.cycles.insert(address(rule), (cycle.clone(), index));
        }
    }

    /// The last cycle that was noted with a rule, starting with that rule.
    pub fn cycle_from(&self, rule: &Arc<Rule>) -> Option<impl Iterator<Item = &Arc<Rule>> + Clone + use<'_>> {
        let (cycle, index) = self.index.cycles.get(&address(rule))?;
        Some(cycle[*index..].iter().chain(&cycle[..*index]))
    }

    /// About the [work](crate::place::Engine::work) of deriving a rule for a rim with so many columns.
    pub fn work_to_derive(&self, columns: usize) -> u64 {
        let per_cell = 20 + (self.attacks.armies + 1) * (12 + 2 * self.attacks.neighbours());
        10_000 + (columns * self.window_rings) as u64 * per_cell as u64
    }

    /// Derives a rule that holds, files it, and follows it into `after`. `None` if the next ring does not keep to the
    /// rim's folds.
    pub fn derive(
        &mut self,
        state: &State,
        counters: &Counters,
        after: &mut Counters,
        work: &mut u64,
    ) -> Option<Arc<Rule>> {
        let (rule, _) = self.work_out(state, counters, Until::NextFold, work)?;
        assert!(rule.try_to_follow(counters, after, &mut self.marks), "a rule holds where it was derived");
        self.index.bytes += rule.bytes();
        let rule = Arc::new(rule);
        self.index.rules_of(state).insert(0, rule.clone());
        Some(rule)
    }

    /// Derives a rule, and gives the legs of its window's new rings too.
    pub fn work_out(
        &mut self,
        state: &State,
        counters: &Counters,
        until: Until,
        work: &mut u64,
    ) -> Option<(Rule, Vec<Vec<u8>>)> {
        let rim = &state.rim;
        loop {
            let rings = self.window_rings;
            let cells = (rim.columns() + 4 * rings) * rings;
            if rim.columns() > MOST_COLUMNS || cells.saturating_mul(self.attacks.neighbours()) > MOST_NEIGHBOURS {
                return None;
            }
            *work += self.work_to_derive(rim.columns());
            let mut window = Window::new(&self.attacks, rim, counters, rings);
            if let Some(stops) = guessing::play(&mut window, counters, until) {
                let rule = deriving::derive(&window, &stops, rim, counters, |rim| self.index.state_of(rim.into()))?;
                return Some((rule, window.new_legs()));
            }
            self.window_rings = (rings * 3 / 2).min(self.attacks.safe_rings());
        }
    }
}
