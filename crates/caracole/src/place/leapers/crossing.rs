//! Decides how much of a fold a sweep may skip. Having played the block once, it skips the copies that must go the same
//! way:
//!
//! - the cells that are open repeat, as far ahead as can matter, which the fold's guards ensure;
//! - the pieces that reach into the next copy are those that reached into this one;
//! - each two armies in contact make equally many moves, or else one is wholly before the other in every copy.
//!
//! Where that fails, the fold is opened, and those columns are played one by one.

use super::army::ROUND;
use super::cluster::Cluster;
use super::field::Field;
use super::layout::Fold;
use crate::bits::{self, members as each};
use std::ops::Range;

/// How many copies of a fold go as its block has just gone, counting that one. `block` is where that lies in the rows.
#[inline(always)]
pub fn copies_alike(
    cluster: &mut Cluster,
    field: &Field,
    armies: u32,
    range: usize,
    fold: &Fold,
    block: Range<usize>,
) -> u64 {
    let reached = if range == 0 { 0 } else { bits::low_mask(range) };
    let mut gains = [0; ROUND as usize];
    for army in each(armies) {
        let member = &mut cluster.members[army];
        if (member.row[block.start] ^ member.row[block.end]) & reached != 0 {
            return 0;
        }
        member.seek(64 * block.start);
        gains[army] = ROUND * bits::count_words(&member.row[block.clone()]);
    }
    // The most time that an army spends on the cells after a copy that can matter to it.
    let overrun = ROUND * 64 * field.geometry.guard as u64;
    let mut copies = fold.copies;
    for fast in each(armies) {
        let member = &cluster.members[fast];
        for slow in each(member.neighbours & armies).filter(|&slow| gains[slow] < gains[fast]) {
            let (own, other) = (member.clock, cluster.members[slow].clock);
            if other + gains[slow] + overrun <= own {
                continue;
            }
            // The faster stays wholly before the other for this many copies.
            let lead = other.checked_sub(own + gains[fast] + overrun);
            let apart = lead.map_or(0, |lead| lead / (gains[fast] - gains[slow]) + 1);
            if apart < copies && are_in_contact(cluster, field, fold, fast, slow) {
                copies = apart;
            }
        }
    }
    copies
}

/// Whether either of two armies has an open cell in a fold from which it would close one of the other's.
fn are_in_contact(cluster: &Cluster, field: &Field, fold: &Fold, a: usize, b: usize) -> bool {
    let open = |army: usize, slot: usize| match field.armies[army].start.place > 64 * fold.columns.start {
        true => 0,
        false => field.line_of(army).open(army, slot),
    };
    let meet = |low: usize, high: usize, shift: u32| {
        let shifted = |slot| ((u128::from(open(high, slot + 1)) << 64 | u128::from(open(high, slot))) >> shift) as u64;
        fold.block().any(|slot| open(low, slot) & shifted(slot) != 0)
    };
    let mut links = cluster.links_between(1 << a, 1 << b).chain(cluster.links_between(1 << b, 1 << a));
    cluster.members[a].rivals >> b & 1 == 1 && meet(a, b, 0)
        || links.any(|link| match link.shift {
            0.. => meet(link.from, link.to, link.shift as u32),
            _ => meet(link.to, link.from, link.shift.unsigned_abs()),
        })
}

/// Opens a fold after its good copies, and returns the columns. `last` are those that this sweep last opened.
#[cold]
pub fn open_fold(field: &mut Field, armies: u32, fold: &Fold, good_copies: u64, last: Range<i64>) -> Range<i64> {
    let margin = 2 * field.geometry.guard as i64 + 2;
    let failure = fold.columns.start + good_copies as i64 * fold.period as i64;
    let is_repeated = !last.is_empty() && (last.end..last.end + margin + 2 * fold.period as i64).contains(&failure);
    let columns = match is_repeated {
        true => last.start..failure + (last.end - last.start).max(2 * fold.period as i64),
        false => failure - margin..failure + margin + 2 * fold.period as i64,
    };
    let played = last.start.max(field.armies[armies.trailing_zeros() as usize].start.place >> 6)
        ..fold.columns.start - field.geometry.guard as i64;
    let period = is_repeated.then(|| period_of_plans(field, armies, played, fold.period)).flatten();
    let leg = field.armies[armies.trailing_zeros() as usize].leg;
    field.unfold(leg, columns.start.max(fold.columns.start)..columns.end.min(fold.columns.end), period.unwrap_or(1));
    columns
}

/// A guess at the period that plans have settled into by the end of some columns, among the multiples of `unit`.
fn period_of_plans(field: &Field, armies: u32, columns: Range<i64>, unit: usize) -> Option<usize> {
    let len = (columns.end - columns.start).max(0) as usize;
    let repeats = |&period: &usize| {
        each(armies).all(|army| {
            let line = field.line_of(army);
            let word = |column: i64| line.pieces[army][line.layout.slot(column)];
            let compared = (len / 3).max(1) as i64;
            (columns.end - compared..columns.end).all(|column| word(column) == word(column - period as i64))
        })
    };
    (unit..=len / 2).step_by(unit).find(repeats)
}
