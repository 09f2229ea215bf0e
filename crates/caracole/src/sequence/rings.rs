//! Counts the cells of one kind in each ring, and within it.

use super::batches::Emit;
use super::reshaping::Shortcut;
use super::selection::Selection;
use super::stopped::Stopped;
use super::view::View;
use crate::error::Result;
use crate::source::Source;
use crate::stage::Holder;
use num_bigint::BigInt;

/// Emits a term for each of `count` rings, from `first`.
pub fn each_count(source: &mut Source, holder: Holder, first: &BigInt, count: u64, emit: Emit) -> Result<()> {
    let board = source.game().board();
    let mut ring = first.clone();
    source.each_ring(first, count, &mut |pieces| {
        let start = board.big_ring_start(&ring)?;
        ring += 1;
        let cells = board.big_ring_start(&ring)? - start;
        emit(&[holder.among(&cells, &pieces).into()])
    })
}

/// A way past the sums that a selection skips. A sum of rings is one count, so they need not be read.
pub fn shortcut(
    source: &mut Source,
    holder: Holder,
    wanted: &Selection,
    stopped: Option<&Stopped>,
) -> Result<Shortcut> {
    if !wanted.keeps_sum_indices() || wanted.along.is_some() || wanted.skip <= BigInt::ZERO || wanted.count == 0 {
        return Ok(Shortcut::default());
    }
    let countable_rings = match stopped {
        Some(stopped) => Some(stopped.lasting_terms(source, View::EmptyInRing)?),
        None => source.whole_game()?.map(|cells| source.game().board().ring(cells - 1).into()),
    };
    let start = countable_rings.map_or(wanted.skip.clone(), |rings| rings.min(wanted.skip.clone()));
    let cells = source.game().board().big_ring_start(&start)?;
    let sum = holder.among(&cells, &source.ranks(&cells)?);
    Ok(Shortcut { passed: start.clone(), start, sum: Some(sum.into()) })
}
