//! The rules that have just been followed, in which cycles are looked for. A cycle is only a suggestion: a
//! [`Leap`](super::leap::Leap) finds how long it lasts.

use super::rule::{Rule, address};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// It starts afresh at this many rings, so no period is found that is more than a quarter of them.
const MOST_RINGS: usize = 1 << 17;
/// A leap over more rings than this is taken to be no part of a longer cycle...
pub const SHORT_LEAP: i64 = 256;
/// ...unless the same leap comes this often running.
const RECURRENCES: u32 = 3;
const FIRST_SEARCH: usize = 64;

#[derive(Debug, Default)]
pub struct Trail {
    rules: Vec<Arc<Rule>>,
    /// Where each rule last came, by its address.
    last_seen: FxHashMap<usize, usize>,
    /// Its length when it was last searched for a period.
    searched: usize,
    /// How often each long leap has been made since the last that was new, by its first rule and its rings.
    long_leaps: FxHashMap<(usize, i64), u32>,
}

impl Trail {
    pub fn add(&mut self, rule: Arc<Rule>) {
        if self.rules.len() == MOST_RINGS {
            self.clear();
        }
        self.last_seen.insert(address(&rule), self.rules.len());
        self.rules.push(rule);
    }

    /// Adds so many rings of a cycle.
    pub fn add_leap(&mut self, cycle: &[Arc<Rule>], rings: i64) {
        if rings > SHORT_LEAP && (rings > MOST_RINGS as i64 / 8 || !self.recurs(&cycle[0], rings)) {
            return self.clear();
        }
        for rule in cycle.iter().cycle().take(rings as usize) {
            self.add(rule.clone());
        }
    }

    fn recurs(&mut self, first: &Arc<Rule>, rings: i64) -> bool {
        if self.long_leaps.len() > 256 {
            self.long_leaps.clear();
        }
        let times = self.long_leaps.entry((address(first), rings)).or_default();
        *times += 1;
        *times >= RECURRENCES
    }

    fn clear(&mut self) {
        self.rules.clear();
        self.last_seen.clear();
        self.searched = 0;
    }

    /// The rules that may come next, round and round, given the first of them.
    pub fn cycle_from(&mut self, next: &Arc<Rule>) -> Option<&[Arc<Rule>]> {
        // A cycle may have the same rule more than once, and shorter cycles within it. Now and then it looks for those.
        if self.rules.len() >= FIRST_SEARCH.max(self.searched * 3 / 2) {
            self.searched = self.rules.len();
            let recent = &self.rules[self.rules.len() / 2..];
            let period = least_period(recent);
            let start = self.rules.len() - period;
            if 2 * period <= recent.len() && Arc::ptr_eq(&self.rules[start], next) {
                return Some(&self.rules[start..]);
            }
        }
        self.last_seen.get(&address(next)).map(|&start| &self.rules[start..])
    }
}

/// By the prefix function of Knuth, Morris and Pratt.
fn least_period(rules: &[Arc<Rule>]) -> usize {
    let mut borders = vec![0; rules.len()];
    for end in 1..rules.len() {
        let mut border = borders[end - 1];
        while border > 0 && !Arc::ptr_eq(&rules[border], &rules[end]) {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(Arc::ptr_eq(&rules[border], &rules[end]));
    }
    rules.len() - borders[rules.len() - 1]
}
