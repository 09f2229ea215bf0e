//! Finds a view's later nonzero terms by counting pieces, without reading the terms before them.

use super::reshaping::Shortcut;
use super::selection::Selection;
use super::stopped::Stopped;
use super::view::View;
use crate::error::Result;
use crate::rules::FirstLabel;
use crate::source::Source;
use crate::stage::Holder;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

/// A way past the terms that a selection skips, or past as many of them as can be counted.
pub fn shortcut(source: &mut Source, view: View, selection: &Selection, stopped: Option<&Stopped>) -> Result<Shortcut> {
    let Selection { skip, count, along, .. } = selection;
    if !selection.keeps_nonzero_indices() || along.is_some() || !skip.is_positive() || *count == 0 {
        return Ok(Shortcut::default());
    }
    // Each cell of this kind has a term that is not 0, but for a label 0.
    let holder = match view {
        View::Lead => return Ok(Shortcut::default()),
        View::Turns | View::Labels if source.is_recorded() => return Ok(Shortcut::default()),
        _ => view.holder().unwrap_or(Holder::AnyArmy),
    };
    let available = match stopped {
        Some(stopped) if matches!(view, View::Turns | View::Labels) => Some(stopped.moment.moves().clone()),
        Some(stopped) => {
            let lasting_cells = stopped.lasting_terms(source, View::Owner)?;
            Some(source.count_up_to(holder, skip, &lasting_cells)?)
        }
        None => source.whole_game()?.map(|all| source.count_up_to(holder, skip, &all.into())).transpose()?,
    };
    let cells = available.map_or(skip.clone(), |available| available.min(skip.clone()));
    if cells.is_zero() {
        return Ok(Shortcut::default());
    }
    let has_label_0 = zero_index(source, view, holder)?.is_some_and(|index| index < cells);
    let start = match view.holder() {
        Some(_) => cells.clone(),
        None => source.nth(holder, &(&cells - 1))? + 1,
    };
    Ok(Shortcut { start, passed: cells - u8::from(has_label_0), ..Shortcut::default() })
}

/// If a view has a 0 for the label of a cell of some kind, how many cells of that kind come before it in the view.
fn zero_index(source: &mut Source, view: View, holder: Holder) -> Result<Option<BigInt>> {
    let shows_labels = view == View::Signed || view.holder().is_some();
    if !shows_labels || source.game().first_label() != FirstLabel::Zero {
        return Ok(None);
    }
    let one = BigInt::from(1);
    if holder.among(&one, &source.ranks(&one)?).is_zero() {
        return Ok(None);
    }
    Ok(Some(match (view, source.owner_of(&BigInt::ZERO)?) {
        (View::Turns | View::Labels, Some(army)) => source.game().rules().turns.move_of(army, BigInt::ZERO) - 1,
        _ => BigInt::ZERO,
    }))
}
