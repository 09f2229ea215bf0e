//! Step 3: play the game plainly, and compare it with the certificate up to a ring.
//!
//! This cannot be skipped. A claim can obey the rule far out and still not be where the game goes.

use crate::certificate::{Certificate, Stage};
use crate::refusal::Refusal;
use crate::spiral;
use std::collections::VecDeque;

/// Cells that may lie between the cursors and the farthest attacked cell, over all armies. Each takes a byte.
const MAX_PENDING: usize = 1 << 28;

/// Cells, times the closings that one piece may make: about an hour's work.
const MAX_WORK: u64 = 1 << 39;

/// How far ahead of its cursor an army may hold cells, and what to say beyond that.
struct Lookahead {
    cells: usize,
    refusal: Refusal,
}

impl Lookahead {
    fn new(armies: usize, memory: u64) -> Lookahead {
        // A queue may take twice the bytes that it holds.
        match usize::try_from(memory / 2) {
            Ok(cells) if cells < MAX_PENDING => Lookahead { cells: cells / armies, refusal: Refusal::Memory },
            _ => Lookahead {
                cells: MAX_PENDING / armies,
                refusal: Refusal::TooLarge("one army runs too far ahead of another to replay"),
            },
        }
    }
}

struct Army<Claims> {
    /// The lowest label that it has not passed or taken, and that label's cell.
    cursor: i64,
    cell: (i64, i64),
    /// Whether each label from the cursor on is closed to it. Those beyond the end are open.
    closed: VecDeque<bool>,
    pieces: u64,
    /// The certificate's letters, from the cursor or the start ring on.
    claims: Claims,
}

impl<Claims> Army<Claims> {
    #[inline(always)]
    fn close(&mut self, label: i64, lookahead: &Lookahead) -> Result<(), Refusal> {
        if label >= self.cursor {
            let index = usize::try_from(label - self.cursor).ok().filter(|&index| index < lookahead.cells);
            let index = index.ok_or_else(|| lookahead.refusal.clone())?;
            if index >= self.closed.len() {
                self.closed.resize((index + 4096).min(lookahead.cells), false);
            }
            self.closed[index] = true;
        }
        Ok(())
    }
}

/// Every letter from the start ring on.
fn letters(certificate: &Certificate) -> impl Iterator<Item = usize> {
    certificate.stages.iter().flat_map(|Stage { periods, legs, .. }| {
        (0..periods.map_or(i128::MAX, i128::from)).flat_map(move |k| {
            legs.iter().flatten().flat_map(move |segment| (0..segment.repeats(k)).flat_map(move |_| segment.letters()))
        })
    })
}

/// Compares the ranks, and every cell from the start ring up to ring `rings`, which must be later.
pub fn compare(
    certificate: &Certificate,
    rings: i64,
    memory: u64,
    go_on: &mut dyn FnMut(u64, u64) -> bool,
) -> Result<(), Refusal> {
    let compared = spiral::ring_start(certificate.start_ring.into())..spiral::ring_start(rings);
    let count = certificate.ranks.len();
    let fresh = |_| Army { cursor: 0, cell: (0, 0), closed: VecDeque::new(), pieces: 0, claims: letters(certificate) };
    let mut armies: Vec<_> = (0..count).map(fresh).collect();
    let victims = |row: &Vec<u8>| (0..count).filter(|&victim| row[victim] == 1).collect();
    let victims: Vec<Vec<usize>> = certificate.keeps_out.iter().map(victims).collect();
    let lookahead = Lookahead::new(count, memory);
    let closings = |army: usize| count + certificate.offsets[army].len() * victims[army].len().max(1);
    let work = (0..count).map(closings).max().unwrap_or(1) as u64;
    if work * compared.end as u64 > MAX_WORK {
        return Err(Refusal::TooLarge("its replay needs more than 2^39 steps"));
    }
    let rounds_per_question = (1u64 << 16).div_ceil(work).next_power_of_two();

    for round in 0u64.. {
        let slowest = armies.iter().map(|army| army.cursor).min().unwrap_or(0);
        if slowest >= compared.end {
            break;
        } else if round & (rounds_per_question - 1) == 0 && !go_on(slowest as u64, compared.end as u64) {
            return Err(Refusal::Stopped);
        }
        for turn in 0..count {
            let army = &mut armies[turn];
            let (label, (x, y)) = loop {
                let label = army.cursor;
                let cell = army.cell;
                let takes = army.closed.pop_front() != Some(true);
                if label == compared.start && army.pieces != certificate.ranks[turn] {
                    return Err(Refusal::Unproved(format!("army {} has a different rank in play", turn + 1)));
                } else if compared.contains(&label) && takes != (army.claims.next() == Some(turn + 1)) {
                    return Err(Refusal::Unproved(format!("cell {label} is different in play")));
                }
                army.cursor = label + 1;
                army.cell = spiral::next(cell);
                if takes {
                    break (label, cell);
                }
            };
            army.pieces += 1;
            armies.iter_mut().try_for_each(|army| army.close(label, &lookahead))?;
            for &(dx, dy) in &certificate.offsets[turn] {
                let attacked = spiral::label(x + i64::from(dx), y + i64::from(dy));
                victims[turn].iter().try_for_each(|&victim| armies[victim].close(attacked, &lookahead))?;
            }
        }
    }
    Ok(())
}
