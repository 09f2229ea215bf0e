//! Integer sequences read off a walk.

use super::batches::{Batcher, Emit, emit_all, one_by_one};
use super::reshaping::{Shortcut, reshaped};
use super::selection::{Ending, Selection};
use super::term::Term;
use super::view::WalkView;
use crate::budget::{Budget, Unit};
use crate::error::{Result, refuse, setting};
use crate::rules::WalkRules;
use crate::text::grouped;
use crate::walk::{Gauge, Walk};
use num_bigint::BigInt;

/// Moves between handing out terms.
const BATCH: u64 = 1 << 14;

impl WalkRules {
    /// Hands `emit` terms of the walk. If the selection's effort comes first, it fails with [`OutOfReach`](crate::error::ErrorKind::OutOfReach).
    ///
    /// ```
    /// use caracole::Budget;
    /// use caracole::sequence::{Selection, WalkView};
    /// use caracole::rules::WalkRules;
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
        emit: impl FnMut(BigInt) -> Result<()>,
    ) -> Result<Ending> {
        self.each_batch(view, selection, budget, &mut one_by_one(emit))
    }

    pub(crate) fn each_batch(
        &self,
        view: WalkView,
        selection: &Selection,
        budget: &Budget,
        emit: Emit,
    ) -> Result<Ending> {
        selection.check_not_along()?;
        let mut list = |part: &Selection, emit: Emit| match view {
            WalkView::Retreats if !self.step_back => refuse!("only a walk with {} has retreats", setting("step-back")),
            WalkView::Unvisited => unvisited(self, part, budget, emit),
            _ => along_path(self, view, part, budget, emit),
        };
        reshaped(selection, Shortcut::default(), &mut list, emit)
    }
}

fn along_path(rules: &WalkRules, view: WalkView, selection: &Selection, budget: &Budget, emit: Emit) -> Result<Ending> {
    let mut skip = u64::try_from(&selection.skip).unwrap_or(u64::MAX);
    let mut left = selection.count;
    let goal = skip.saturating_add(left).min(selection.effort);
    let mut walk = Walk::new(rules)?;
    let mut gauge = Gauge::new(rules.first_key().quantity, rules);
    let shown = |label: u64| rules.shown(label);
    let cell = |shown: u64| rules.board().cell(shown - rules.first_label() as u64);
    let mut previous = rules.start;
    let mut found = match view {
        WalkView::Path | WalkView::X | WalkView::Y => vec![shown(previous)],
        WalkView::Key => vec![walk.measure(&mut gauge, previous)?],
        _ => Vec::new(),
    };
    loop {
        let skipped = skip.min(found.len() as u64);
        skip -= skipped;
        let later = &found[skipped as usize..];
        let wanted = &later[..left.min(later.len() as u64) as usize];
        match view {
            WalkView::X => emit_all(wanted.iter().map(|&label| cell(label).x.into()), emit),
            WalkView::Y => emit_all(wanted.iter().map(|&label| cell(label).y.into()), emit),
            _ => emit_all(wanted.iter().map(|&term| term.into()), emit),
        }?;
        left -= wanted.len() as u64;
        found.clear();
        if left == 0 {
            return Ok(Ending::Complete);
        } else if walk.is_trapped() {
            return Ok(Ending::Trapped);
        } else if walk.moves() >= selection.effort {
            return Err(selection.out_of_moves(format!("stopped at the limit of {} moves", grouped(selection.effort))));
        }
        budget.report(Unit::Moves, walk.moves(), goal.max(walk.moves()))?;
        let needed = if view == WalkView::Retreats { BATCH } else { skip.saturating_add(left).min(BATCH) };
        let steps = needed.min(selection.effort - walk.moves());
        if view != WalkView::Key {
            walk.advance(steps, budget, |step| {
                if view != WalkView::Retreats {
                    found.push(shown(step.label));
                } else if step.back {
                    found.push(shown(previous));
                }
                previous = step.label;
                Ok(())
            })?;
            continue;
        }
        // A key may depend on what has been visited, so it is read after each move.
        while (found.len() as u64) < steps && !walk.is_trapped() {
            previous = walk.label();
            walk.skip(1, budget)?;
            found.push(walk.measure(&mut gauge, previous)?);
        }
    }
}

/// Each has to be looked at.
const MOST_SKIPPED: u64 = 1_000_000_000;

fn unvisited(rules: &WalkRules, selection: &Selection, budget: &Budget, emit: Emit) -> Result<Ending> {
    if rules.is_never_trapped() {
        refuse!("{rules} is never trapped, and unvisited cells are listed only for a walk that ends");
    }
    let mut walk = Walk::remembering(rules)?;
    walk.skip(selection.effort, budget)?;
    if !walk.is_trapped() {
        let moves = grouped(walk.moves());
        let message = format!("it is not trapped within {moves} moves, so it is not known which cells it never visits");
        return Err(selection.out_of_moves(message));
    }
    let mut skip = u64::try_from(&selection.skip).unwrap_or(u64::MAX);
    let mut left = selection.count;
    let mut skipped = 0u64;
    let mut batcher = Batcher::new(emit);
    // Every label beyond the highest is a term, but for those that are left out.
    let last = if rules.left_out().is_empty() { walk.highest() } else { rules.board().cells().unwrap_or(u64::MAX - 1) };
    if last > walk.highest() && skip > MOST_SKIPPED {
        refuse!("where cells are left out, {} may pass over at most {} terms", setting("from"), grouped(MOST_SKIPPED));
    }
    for label in (1..=last).filter(|&label| !walk.has_visited(label) && !rules.left_out().holds(label - 1)) {
        if left == 0 {
            break;
        } else if skip == 0 {
            batcher.push(rules.shown(label).into())?;
            left -= 1;
        } else {
            skip -= 1;
            skipped += 1;
            if skipped.is_multiple_of(1 << 22) {
                budget.report(Unit::Cells, label, last.min(label + skip))?;
            }
        }
    }
    batcher.flush()?;
    let next = &selection.skip - skipped + last;
    let on_board = match rules.board().cells() {
        Some(cells) => u64::try_from(cells - &next).unwrap_or(0).min(left),
        None => left,
    };
    let next = Term::from(next + rules.first_label());
    emit_all((0..on_board).map(|index| &next + &index.into()), emit)?;
    Ok(if on_board < left { Ending::Over } else { Ending::Complete })
}
