//! Any number of armies that share a leg and attack nothing along it only compete for the same cells. So each word
//! can be settled on its own, in clock order, before the next.

use super::army::{Clock, NEVER, ROUND};
use super::member::Member;
use crate::bits::{self, members as each, select};
use crate::rules::MAX_ARMIES;
use std::ops::Range;

/// Plays the moves of `crowd` that lie in `cells` and come before `until`. None of its armies is behind `cells`.
#[inline(always)]
pub fn play(members: &mut [Member], crowd: u32, cells: Range<usize>, until: Clock) {
    let (mut open, mut clocks) = ([0; MAX_ARMIES], [NEVER; MAX_ARMIES]);
    each(crowd).for_each(|army| clocks[army] = members[army].clock);
    for word in cells.start / 64..cells.end.div_ceil(64) {
        let playing = select(crowd, |army| clocks[army] < until);
        if playing == 0 {
            break;
        }
        let mut wanted = 0;
        for army in each(playing) {
            let member = &members[army];
            let ahead = (!0u64).checked_shl(member.position.saturating_sub(64 * word).min(64) as u32).unwrap_or(0);
            open[army] = !member.closed[word] & ahead;
            wanted |= open[army];
        }
        let stop = cells.end.min(64 * word + 64);
        wanted &= bits::mask_to(stop);

        let (mut free, mut taken) = (wanted, [0; MAX_ARMIES]);
        let mut waiting = select(playing, |army| open[army] & free != 0);
        while waiting != 0 {
            // The earliest armies play whole rounds among themselves until another is due.
            let mut round = each(waiting).map(|army| clocks[army]).min().unwrap_or(NEVER) / ROUND * ROUND;
            let due = select(waiting, |army| clocks[army] < round + ROUND);
            let pause = each(waiting & !due).map(|army| clocks[army] / ROUND * ROUND).fold(until, Clock::min);
            while round < pause && free != 0 {
                let before = free;
                for army in each(due) {
                    let choices = if clocks[army] < until { open[army] & free } else { 0 };
                    let pick = choices & choices.wrapping_neg();
                    (free, taken[army]) = (free ^ pick, taken[army] | pick);
                    clocks[army] += if pick == 0 { 0 } else { ROUND };
                }
                round = if free == before { pause } else { round + ROUND };
            }
            waiting = select(waiting, |army| open[army] & free != 0 && clocks[army] < until);
        }

        for army in each(crowd) {
            let member = &mut members[army];
            member.taken[word] |= taken[army];
            member.closed[word] |= wanted & !free;
            let passed =
                if clocks[army] < until { stop } else { 64 * word + 64 - taken[army].leading_zeros() as usize };
            if playing >> army & 1 == 1 {
                (member.position, member.clock) = (member.position.max(passed), clocks[army]);
            }
        }
    }
}
