//! Computes the terms of an entry.

use super::entry::{Entry, Recipe};
use crate::budget::Budget;
use crate::error::Result;
use crate::sequence::batches::{Emit, collected, one_by_one};
use crate::sequence::selection::{Ending, Selection};
use crate::source::Source;
use num_bigint::BigInt;

/// How much walking an entry may take. The default has no limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// A walk that is not trapped within this many moves is [`OutOfReach`](crate::error::ErrorKind::OutOfReach), and never a term.
    pub moves_per_walk: u64,
    /// A table ends, with [`Ending::MovesSpent`], once its walks together pass this many moves.
    pub moves_per_table: u64,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { moves_per_walk: u64::MAX, moves_per_table: u64::MAX }
    }
}

impl Entry {
    /// Its first `count` terms, or all of them if it has fewer.
    pub fn terms(&self, count: u64, budget: &Budget) -> Result<Vec<BigInt>> {
        collected(count, budget, |emit| self.each_batch(&BigInt::ZERO, count, Effort::default(), budget, emit))
    }

    /// Hands `emit` its first `count` terms, as they are found.
    pub fn each_term(
        &self,
        count: u64,
        effort: Effort,
        budget: &Budget,
        emit: impl FnMut(BigInt) -> Result<()>,
    ) -> Result<Ending> {
        self.each_batch(&BigInt::ZERO, count, effort, budget, &mut one_by_one(emit))
    }

    pub(crate) fn each_batch(
        &self,
        skip: &BigInt,
        count: u64,
        effort: Effort,
        budget: &Budget,
        emit: Emit,
    ) -> Result<Ending> {
        let left = self.length().map_or(count, |length| u64::try_from(length - skip).unwrap_or(0));
        let selection = Selection { skip: skip.clone(), count: count.min(left), ..self.selection.clone() };
        let of_walks = Selection { effort: effort.moves_per_walk, ..selection.clone() };
        let ending = match &self.recipe {
            Recipe::Place(game, view) => view.each_batch(&mut Source::live(game, budget), &selection, emit),
            Recipe::Walk(rules, view) => rules.each_batch(*view, &of_walks, budget, emit),
            Recipe::Colouring(colouring, view) => colouring.each_batch(*view, &selection, budget, emit),
            Recipe::Table(sweep, view) => {
                let mut sweep = sweep.clone();
                sweep.most_moves = effort.moves_per_table;
                sweep.each_batch(*view, &of_walks, budget, emit)
            }
        }?;
        Ok(if ending == Ending::Complete && count > selection.count { Ending::Over } else { ending })
    }
}
