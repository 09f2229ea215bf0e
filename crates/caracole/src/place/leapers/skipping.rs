//! Decides how much of a fold a sweep may skip. Having played the block once, it skips the copies that must go the same
//! way:
//!
//! - the cells that are open repeat, as far ahead as can matter, which the fold's guards ensure;
//! - the first cells of the next copy, which are all that this one can close, are left just as this one's were;
//! - each two armies in contact make equally many moves, or else one is wholly before the other in every copy.
//!
//! Where that fails, some columns are unfolded, and are played one by one.

use super::active_board::ActiveBoard;
use super::army::{Clock, ROUND};
use super::cluster::Cluster;
use super::column::{Column, intersection};
use super::folding;
use super::layout::Fold;
use crate::bits::{self, ArmySet};
use crate::rules::MAX_ARMIES;
use std::ops::Range;

/// A fold of which only the first `good_copies` are sure to go as its block did.
pub struct Divergence {
    pub fold: Fold,
    pub good_copies: u64,
}

/// Whether the copy after a block starts as the block does, in the cells that the one before it can touch.
#[inline(always)]
pub fn starts_alike(cluster: &Cluster, armies: ArmySet, reach: usize, block: &Range<usize>) -> bool {
    let first_cells = if reach == 0 { 0 } else { bits::low_mask(reach) };
    let mut differing = 0;
    for army in armies {
        let row = &cluster.members[army].row;
        differing |= row[block.start] ^ row[block.end];
    }
    differing & first_cells == 0
}

/// How many copies of a fold are sure to go as its block has just gone. It is 0 if the next would start differently, or
/// if two armies' order may change at once. `block` is its words in the rows.
#[inline(always)]
pub fn copies_alike(
    cluster: &mut Cluster,
    board: &ActiveBoard,
    armies: ArmySet,
    reach: usize,
    fold: &Fold,
    block: Range<usize>,
) -> u64 {
    debug_assert_eq!(block.len(), fold.period);
    if !starts_alike(cluster, armies, reach, &block) {
        return 0;
    }
    let mut time_per_copy: [Clock; MAX_ARMIES] = [0; MAX_ARMIES];
    for army in armies {
        let member = &mut cluster.members[army];
        member.move_clock_to(64 * block.start);
        time_per_copy[army] = ROUND * bits::count_words(&member.row[block.clone()]);
    }

    // The most time that an army spends on the cells after a copy that can matter to it.
    let overrun = ROUND * 64 * board.geometry.guard as u64;
    let mut copies = fold.copies;
    // An army with more pieces in a copy takes longer over it, so it falls further behind the other with each copy.
    for slow in armies {
        for quick in cluster.members[slow].neighbours & armies {
            if time_per_copy[quick] >= time_per_copy[slow] {
                continue;
            }
            let slow_starts = cluster.members[slow].clock;
            let quick_starts = cluster.members[quick].clock;
            let quick_is_done = quick_starts + time_per_copy[quick] + overrun;
            if quick_is_done <= slow_starts {
                continue;
            }
            // The slow army may be wholly before the quick one, but only until its lead is used up.
            let slow_is_done = slow_starts + time_per_copy[slow] + overrun;
            let copies_apart = match quick_starts.checked_sub(slow_is_done) {
                Some(lead) => lead / (time_per_copy[slow] - time_per_copy[quick]) + 1,
                None => 0,
            };
            if copies_apart < copies && are_in_contact(cluster, board, fold, slow, quick) {
                copies = copies_apart;
            }
        }
    }
    copies
}

/// Whether either of two armies has an open cell in a fold from which it would close one of the other's.
fn are_in_contact(cluster: &Cluster, board: &ActiveBoard, fold: &Fold, a: usize, b: usize) -> bool {
    let has_passed = |army: usize| board.armies[army].plan_start.place > fold.columns.start.first_place();
    if has_passed(a) || has_passed(b) {
        return false;
    }
    let open = |army: usize, slot: usize| board.line_of(army).open(army, slot);
    // Whether one army has an open cell `distance` before one of another's.
    let have_pair = |behind: usize, ahead: usize, distance: u32| {
        fold.block().any(|slot| {
            let two_slots = u128::from(open(ahead, slot + 1)) << 64 | u128::from(open(ahead, slot));
            open(behind, slot) & (two_slots >> distance) as u64 != 0
        })
    };
    if cluster.members[a].rivals.contains(b) && have_pair(a, b, 0) {
        return true;
    }
    let both = ArmySet::only(a) | ArmySet::only(b);
    cluster.links_between(both, both).filter(|link| link.from != link.to).any(|link| {
        let (behind, ahead) = link.armies_by_place();
        have_pair(behind, ahead, link.shift.unsigned_abs())
    })
}

/// Unfolds the columns at which the folds of one sweep diverge.
#[derive(Default)]
pub struct Unfolder {
    last_unfolded: Option<Range<Column>>,
}

impl Unfolder {
    /// At first it unfolds a little. If the rest of the fold then diverges at once, its period is likely too short for
    /// the moves. So it unfolds twice as much, and gives the rest the period that the plans have, if they show one.
    #[cold]
    pub fn unfold_at(&mut self, board: &mut ActiveBoard, armies: ArmySet, divergence: &Divergence) {
        let Divergence { fold, good_copies } = divergence;
        debug_assert!(*good_copies < fold.copies);
        let state = &board.armies[armies.first()];
        let guard = board.geometry.guard;
        let margin = 2 * guard + 2;
        let two_copies = 2 * fold.period;
        let first_bad = fold.columns.start + *good_copies as usize * fold.period;

        let mut columns = first_bad - margin..first_bad + margin + two_copies;
        let mut period = 1;
        if let Some(last) = &self.last_unfolded
            && (last.end..last.end + margin + two_copies).contains(&first_bad)
        {
            columns = last.start..first_bad + Column::count(last).max(two_copies);
            let planned = last.start.max(Column::of(state.plan_start.place))..fold.columns.start - guard;
            period = period_of_plans(board, armies, planned, fold.period).unwrap_or(1);
        }
        folding::unfold(board, state.leg, intersection(&columns, &fold.columns), period);
        self.last_unfolded = Some(columns);
    }
}

/// A guess at the period that plans have settled into by the end of some columns, among the multiples of `unit`.
fn period_of_plans(board: &ActiveBoard, armies: ArmySet, columns: Range<Column>, unit: usize) -> Option<usize> {
    let len = Column::count(&columns);
    let compared = (len / 3).max(1);
    let repeats = |army: usize, period: usize| {
        let line = board.line_of(army);
        let word = |column: Column| line.pieces[army][line.layout.slot(column)];
        (1..=compared).rev().map(|back| columns.end - back).all(|column| word(column) == word(column - period))
    };
    (unit..=len / 2).step_by(unit).find(|&period| armies.iter().all(|army| repeats(army, period)))
}
