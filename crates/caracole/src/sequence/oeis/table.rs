//! Sequences that take one number from each of a family of walks.

use crate::budget::Budget;
use crate::error::Result;
use crate::rules::WalkRules;
use crate::walk::Walk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The (1,n)-leapers, from n = 1.
    OneByN,
    /// The (m,n)-leapers with 0 < n < m, by rows.
    Triangle,
    /// The knight that may visit each cell n times.
    Visits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Squares,
    Moves,
    Last,
    Highest,
}

/// The ferz spirals outward for ever (A316884). No run can show that, so it is the one fact that we take on trust.
const NEVER_TRAPPED: &str = "ferz";

impl Family {
    pub fn named(name: &str) -> Option<Family> {
        match name {
            "one-by-n" => Some(Family::OneByN),
            "triangle" => Some(Family::Triangle),
            "visits" => Some(Family::Visits),
            _ => None,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Family::OneByN => "each (1,n)-leaper",
            Family::Triangle => "each (m,n)-leaper, 0 < n < m",
            Family::Visits => "the knight with n visits to a cell",
        }
    }

    /// The walk for a term, counting from 0.
    pub fn rules(self, index: u64) -> Result<WalkRules> {
        let row = ((8 * index + 1).isqrt() - 1) / 2;
        let (m, n, visits) = match self {
            Family::OneByN => (1, index + 1, 1),
            Family::Triangle => (row + 2, index - row * (row + 1) / 2 + 1, 1),
            Family::Visits => (1, 2, index + 1),
        };
        Ok(WalkRules { visits: visits.min(256) as u32, ..WalkRules::new(format!("{m},{n}").parse()?) })
    }
}

/// What one walk gives.
pub struct Measured {
    /// It is -1 if the walk is known never to end, and `None` if it has not ended within its limit.
    pub term: Option<i128>,
    pub moves: u64,
}

impl Measure {
    pub fn named(name: &str) -> Option<Measure> {
        match name {
            "squares" => Some(Measure::Squares),
            "moves" => Some(Measure::Moves),
            "last" => Some(Measure::Last),
            "highest" => Some(Measure::Highest),
            _ => None,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Measure::Squares => "squares visited by",
            Measure::Moves => "moves made by",
            Measure::Last => "last square of",
            Measure::Highest => "highest square of",
        }
    }

    /// `first` is the label shown for the first cell.
    pub fn of(self, rules: &WalkRules, first: u8, most_moves: u64, budget: &Budget) -> Result<Measured> {
        if *rules == WalkRules::new(NEVER_TRAPPED.parse()?) {
            return Ok(Measured { term: Some(-1), moves: 0 });
        }
        let mut walk = Walk::new(rules)?;
        walk.skip_within(most_moves, budget)?;
        let term = match self {
            Measure::Squares => walk.moves() + 1,
            Measure::Moves => walk.moves(),
            Measure::Last => walk.label() - 1 + u64::from(first),
            Measure::Highest => walk.highest() - 1 + u64::from(first),
        };
        Ok(Measured { term: walk.is_trapped().then_some(term.into()), moves: walk.moves() })
    }
}
