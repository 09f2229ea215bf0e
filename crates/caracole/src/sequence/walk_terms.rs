//! Integer sequences read off a walk.

use super::selection::{Emit, Ending, Selection};
use super::view::WalkView;
use crate::budget::{Budget, Unit};
use crate::error::{Error, Result, refuse};
use crate::rules::WalkRules;
use crate::text::grouped;
use crate::walk::Walk;
use num_bigint::BigInt;

/// Moves between handing out terms.
const BATCH: u64 = 1 << 14;

impl WalkRules {
    /// Hands `emit` terms of the walk. If the selection's effort comes first, it fails with [`Error::OutOfReach`].
    ///
    /// ```
    /// use caracole::{Budget, Selection, WalkRules, WalkView};
    ///
    /// let (knight, mut path) = (WalkRules::new("knight".parse()?), Vec::new());
    /// knight.each_term(WalkView::Path, &Selection::first(3), &Budget::default(), |term| Ok(path.push(term)))?;
    /// assert_eq!(path, [1, 10, 3].map(Into::into));
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn each_term(
        &self,
        view: WalkView,
        selection: &Selection,
        budget: &Budget,
        mut emit: impl FnMut(BigInt) -> Result<()>,
    ) -> Result<Ending> {
        list(self, view, selection, budget, &mut emit)
    }
}

fn list(rules: &WalkRules, view: WalkView, selection: &Selection, budget: &Budget, emit: Emit) -> Result<Ending> {
    if view == WalkView::Retreats && !rules.step_back {
        refuse!("only a walk with --step-back has retreats");
    }
    let first = u64::from(selection.first_label.unwrap_or(1));
    let mut skip = u64::try_from(&selection.skip).unwrap_or(u64::MAX);
    let mut left = selection.count;
    let goal = skip.saturating_add(left).min(selection.effort);
    let mut walk = Walk::new(rules)?;
    let mut previous = rules.start;
    let mut found = if view == WalkView::Path { vec![rules.start] } else { Vec::new() };
    loop {
        let skipped = skip.min(found.len() as u64);
        skip -= skipped;
        for label in found.drain(..).skip(skipped as usize).take(left.min(BATCH) as usize) {
            emit((label - 1 + first).into())?;
            left -= 1;
        }
        if left == 0 {
            return Ok(Ending::Complete);
        } else if walk.is_trapped() {
            return Ok(Ending::Trapped);
        } else if walk.moves() >= selection.effort {
            return Err(Error::OutOfReach(format!("stopped at the limit of {} moves", grouped(selection.effort))));
        }
        budget.report(Unit::Moves, walk.moves(), goal.max(walk.moves()))?;
        walk.advance_within((selection.effort - walk.moves()).min(BATCH), budget, |step| {
            found.extend(if view == WalkView::Path { Some(step.label) } else { step.back.then_some(previous) });
            previous = step.label;
        })?;
    }
}
