//! Computes the terms of an entry.

use super::entry::{Entry, Recipe};
use super::table::{Family, Measure, Measured};
use crate::budget::{Budget, Unit};
use crate::error::{Error, Result};
use crate::rules::WalkRules;
use crate::sequence::selection::{Emit, Ending, Selection};
use crate::sequence::terms::TERM_BYTES;
use crate::source::Source;
use crate::text::grouped;
use num_bigint::BigInt;
use std::ops::ControlFlow;

/// How much walking an entry may take. The default has no limits, and one thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// A walk that is not trapped within this many moves is [`Error::OutOfReach`], and never a term.
    pub moves_per_walk: u64,
    /// A table ends, with [`Ending::MovesSpent`], once its walks together pass this many moves.
    pub moves_per_table: u64,
    /// The walks of a table that run at once.
    pub threads: usize,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { moves_per_walk: u64::MAX, moves_per_table: u64::MAX, threads: 1 }
    }
}

impl Entry {
    /// Its first `count` terms, or all of them if it has fewer.
    pub fn terms(&self, count: u64, budget: &Budget) -> Result<Vec<BigInt>> {
        let _memory = budget.reserve("a list of that many terms", count.saturating_mul(TERM_BYTES))?;
        let mut terms = Vec::new();
        self.each_term(count, Effort::default(), budget, |term| {
            terms.push(term);
            Ok(())
        })?;
        Ok(terms)
    }

    /// Hands `emit` its first `count` terms, as they are found.
    pub fn each_term(
        &self,
        count: u64,
        effort: Effort,
        budget: &Budget,
        mut emit: impl FnMut(BigInt) -> Result<()>,
    ) -> Result<Ending> {
        let selection = Selection { first_label: Some(self.first), ..Selection::first(count) };
        match &self.recipe {
            Recipe::Place(game, view) => {
                Source::live(game, budget).each_term(*view, &selection, emit).map(|()| Ending::Complete)
            }
            Recipe::Walk(rules, view) => {
                rules.each_term(*view, &Selection { effort: effort.moves_per_walk, ..selection }, budget, emit)
            }
            Recipe::Table(family, measure) => self.tabulate((*family, *measure), count, effort, budget, &mut emit),
        }
    }

    fn tabulate(
        &self,
        (family, measure): (Family, Measure),
        count: u64,
        effort: Effort,
        budget: &Budget,
        emit: Emit,
    ) -> Result<Ending> {
        let most_moves = effort.moves_per_walk.min(effort.moves_per_table);
        let walk = |index, budget: &Budget| measure.of(&family.rules(index)?, self.first, most_moves, budget);
        let (mut spent, mut ending) = (0, Ending::Complete);
        let take = |index: u64, measured: Result<Measured>| {
            let Measured { term, moves } = measured?;
            spent += moves;
            if spent >= effort.moves_per_table {
                ending = Ending::MovesSpent;
                return Ok(ControlFlow::Break(()));
            }
            let Some(term) = term else { return Err(not_trapped(&family.rules(index)?, moves)) };
            emit(term.into())?;
            budget.report(Unit::Terms, index + 1, count).map(ControlFlow::Continue)
        };
        budget.in_parallel(effort.threads, count, walk, take)?;
        Ok(ending)
    }
}

fn not_trapped(rules: &WalkRules, moves: u64) -> Error {
    Error::OutOfReach(format!("{rules} is not trapped within {} moves", grouped(moves)))
}
