//! Labels that are no part of the board, in either game.

use super::first_label::FirstLabel;
use super::options::{RuleOption, items, list};
use super::primes::primes_in;
use crate::board::Board;
use crate::error::{Error, Result, refuse};
use crate::number;
use crate::text::{grouped, listed, quoted};
use std::ops::Range;
use std::str::FromStr;

const MOST_LABELS: usize = 10_000;
/// More labels than this are counted, and not named.
const MOST_NAMED: usize = 12;

/// The labels to leave out of a board, as people see them. It can be parsed from text such as `10,2084` or `prime`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Without {
    /// In any order.
    pub labels: Vec<u64>,
    /// Whether every prime is left out too.
    pub primes: bool,
}

impl FromStr for Without {
    type Err = Error;

    fn from_str(text: &str) -> Result<Without> {
        if could_be_thousands(text.trim()) {
            let (one, several) = (text.trim().replace(',', ""), text.trim());
            refuse!(
                "{} may be one label or several; write {one}, or '{several},' with a comma at the end",
                quoted(text)
            );
        }
        let mut without = Without::default();
        for item in items(text).filter(|item| !item.eq_ignore_ascii_case("none")) {
            if ["prime", "primes"].contains(&&*item.to_lowercase()) {
                without.primes = true;
            } else if item.starts_with(char::is_alphabetic) || item.contains('-') || item.contains("..") {
                refuse!("it takes labels, such as 10,2084, or the word prime, and not {}", quoted(item));
            } else if item.len() == 3 && item.starts_with('0') {
                refuse!("a comma parts two labels here, so write thousands without one, as in 2084");
            } else {
                without.labels.push(number::count(item)?);
            }
        }
        Ok(without)
    }
}

/// Whether a list is just how a number is printed, as 2,720 is.
fn could_be_thousands(text: &str) -> bool {
    text.contains(',') && text.replace(',', "").parse::<u64>().is_ok_and(|number| grouped(number) == text)
}

/// The cells that are left out, in one form. Its labels count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LeftOut {
    /// In increasing order.
    labels: Vec<u64>,
    /// If the primes are left out, what makes a label the one that people see.
    primes_from: Option<u64>,
}

impl LeftOut {
    /// What such a cell shows in place of a label.
    pub const MARK: &str = "×";

    /// After a change of the rule, of the first label or of the board. Listed cells stay left out until the rule changes.
    pub(super) fn changed(&self, rule: Option<Without>, first: FirstLabel, board: Board) -> Result<LeftOut> {
        let Without { labels, primes } = rule.unwrap_or_else(|| self.shown(first));
        if labels.len() > MOST_LABELS {
            refuse!("at most {} cells may be left out one by one", grouped(MOST_LABELS));
        }
        let cells = board.cells().unwrap_or(board.last_label() + 1);
        let mut left_out = LeftOut { labels: Vec::new(), primes_from: primes.then_some(first as u64) };
        for shown in labels {
            match shown.checked_sub(first as u64) {
                None => refuse!("labels start at {first}, so there is no cell {shown} to leave out"),
                Some(label) if label >= cells => refuse!("the board has no cell {} to leave out", grouped(shown)),
                Some(label) => left_out.labels.push(label),
            }
        }
        left_out.labels.sort_unstable();
        left_out.labels.dedup();
        Ok(left_out)
    }

    fn shown(&self, first: FirstLabel) -> Without {
        Without { labels: self.labels.iter().map(|&label| label + first).collect(), primes: self.primes_from.is_some() }
    }

    /// Whether the board has all its cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.primes_from.is_none()
    }

    pub(crate) fn has_primes(&self) -> bool {
        self.primes_from.is_some()
    }

    /// Whether a label is left out.
    #[inline]
    pub fn holds(&self, label: u64) -> bool {
        let is_prime = self.primes_from.is_some_and(|first| machine_prime::is_prime(label.saturating_add(first)));
        is_prime || self.labels.binary_search(&label).is_ok()
    }

    /// Those of some labels that it holds, in no order. They must be of a size that a recorded game has.
    pub(crate) fn among(&self, labels: Range<u64>) -> impl Iterator<Item = u64> {
        let Range { start, end } = labels;
        let from = self.labels.partition_point(|&label| label < start);
        let listed = self.labels[from..].iter().copied().take_while(move |&label| label < end);
        let primes = move |first: u64| primes_in(start + first..end + first).map(move |prime| prime - first);
        listed.chain(self.primes_from.into_iter().flat_map(primes))
    }

    pub(super) fn option(&self, first: FirstLabel) -> Option<RuleOption> {
        let Without { labels, primes } = self.shown(first);
        let items = primes.then(|| "prime".to_string()).into_iter().chain(labels.iter().map(u64::to_string));
        let text = list(items);
        (!self.is_empty()).then(|| ("without", if could_be_thousands(&text) { text + "," } else { text }))
    }

    /// Says which they are, and then what follows.
    pub(super) fn sentence(&self, first: FirstLabel, outcome: &str) -> Option<String> {
        let Without { labels, primes } = self.shown(first);
        let named = match labels.len() {
            0 => None,
            1 => Some(format!("cell {}", labels[0])),
            2..=MOST_NAMED => Some(format!("cells {}", listed(labels.iter().map(u64::to_string)))),
            count => Some(format!("{} listed cells", grouped(count))),
        };
        let all: Vec<String> = primes.then(|| "every prime".into()).into_iter().chain(named).collect();
        (!self.is_empty()).then(|| format!("The board leaves out {}{outcome}.", all.join(", and ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_has_the_labels_that_are_left_out_one_by_one() {
        for first in [FirstLabel::Zero, FirstLabel::One] {
            let left_out = LeftOut::default().changed("1,9,600,prime".parse().ok(), first, Board::Square).unwrap();
            for labels in [0..512, 512..1024, (1 << 32) - 512..1 << 32] {
                let mut found: Vec<u64> = left_out.among(labels.clone()).collect();
                found.sort_unstable();
                assert_eq!(found, labels.filter(|&label| left_out.holds(label)).collect::<Vec<_>>());
            }
        }
    }
}
