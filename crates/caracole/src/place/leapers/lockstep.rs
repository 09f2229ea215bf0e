//! Armies whose clocks are close play whole rounds, each in one 64-bit register: take the lowest open bit, and clear
//! what it closes in every register.
//!
//! ```text
//! bit 0                                                                       64
//! |  reach  |                stride                |  reach  |  reach  | ... |
//!  zeros, so  the next registers start after these   one for each army, of which
//!  that no                                           the first is final too
//!  shift falls off
//! ```

use super::army::ROUND;
use super::cluster::Cluster;
use super::memo::Memo;
use crate::bits::{self, ArmySet};
use crate::cpu::Cpu;
use std::array::from_fn;
use std::ops::Range;

/// A register that settles fewer cells than this is not worth loading.
const SHORTEST_STRIDE: usize = 32;

/// Makes some cells final, unless there are too many armies or their leaps are too long. Returns whether it did.
#[inline(always)]
pub fn play(
    cpu: Cpu,
    cluster: &mut Cluster,
    memo: &mut Memo,
    armies: ArmySet,
    reach: usize,
    cells: Range<usize>,
) -> bool {
    let size = armies.len();
    if (size + 1) * reach + SHORTEST_STRIDE > 64 {
        return false;
    }
    let only_compete = reach == 0 && cluster.are_rivals(armies);
    macro_rules! by_size {
        ($only_compete:literal: $($size:literal)*) => {
            match size {
                $(..=$size => cpu.run(
                    #[inline(always)]
                    || play_registers::<$size, $only_compete>(cluster, memo, armies, reach, cells),
                ),)*
                _ => return false,
            }
        };
    }
    #[allow(clippy::match_overlapping_arm, reason = "the smallest size that fits is wanted")]
    if only_compete {
        by_size!(true: 2 3 4 6 8 16 32);
    } else {
        by_size!(false: 1 2 3 4);
    }
    true
}

/// Registers beyond the armies stay empty. With `ONLY_COMPETE`, a piece closes its own cell to all and nothing else.
#[inline(always)]
fn play_registers<const SIZE: usize, const ONLY_COMPETE: bool>(
    cluster: &mut Cluster,
    memo: &mut Memo,
    armies: ArmySet,
    reach: usize,
    cells: Range<usize>,
) {
    debug_assert!(armies.len() <= SIZE);
    // The round of each army's next move.
    let mut rounds = [0; SIZE];
    for (register, army) in armies.iter().enumerate() {
        rounds[register] = cluster.members[army].clock / ROUND;
    }
    // Bit `reach + shift` is set for each shift from one register to another.
    let mut patterns = [[0u64; SIZE]; SIZE];
    let mut attacks_id = Some(Memo::NO_ATTACKS);
    if !ONLY_COMPETE {
        cluster.for_each_closing(
            armies,
            #[inline(always)]
            |link| patterns[armies.rank(link.from)][armies.rank(link.to)] |= 1 << (reach as i32 + link.shift),
        );
        attacks_id = memo.id_of_attacks(patterns.as_flattened(), reach);
    }

    let stride = 64 - (armies.len() + 1) * reach;
    let mut from = cells.start;
    loop {
        let mut open = [0; SIZE];
        for (open, army) in open.iter_mut().zip(armies) {
            *open = bits::word_at(&cluster.members[army].row, from) << reach;
        }
        let taken = memo.recall(
            attacks_id,
            open,
            rounds,
            #[inline(always)]
            || if ONLY_COMPETE { compete(open, rounds) } else { attack(open, rounds, &patterns, reach) },
        );
        let settled = (stride + reach).min(cells.end - from);
        for (register, army) in armies.iter().enumerate() {
            let lost = (open[register] & !taken[register]) >> reach & bits::low_mask(settled);
            bits::clear_word_at(&mut cluster.members[army].row, from, lost);
            let passed = taken[register] >> reach & bits::low_mask(stride);
            rounds[register] += u64::from(passed.count_ones());
        }
        if from + settled >= cells.end {
            return;
        }
        from += stride;
    }
}

/// The first round in which an army that has an open cell moves. `None` if all are done.
#[inline(always)]
fn next_round<const SIZE: usize>(open: [u64; SIZE], rounds: [u64; SIZE]) -> Option<u64> {
    let round_of = |army: usize| if open[army] == 0 { u64::MAX } else { rounds[army] };
    let first = (0..SIZE).map(round_of).fold(u64::MAX, u64::min);
    (first < u64::MAX).then_some(first)
}

/// The lowest open bit, or 0 if the army's first round has not come. It takes no branch.
#[inline(always)]
fn next_piece(open: u64, first_round: u64, round: u64) -> u64 {
    let lowest = open & open.wrapping_neg();
    let all_if_started = u64::from(round < first_round).wrapping_sub(1);
    lowest & all_if_started
}

/// Returns each army's pieces, given the round in which it starts, where a piece closes only its own cell.
#[inline(always)]
fn compete<const SIZE: usize>(open: [u64; SIZE], rounds: [u64; SIZE]) -> [u64; SIZE] {
    let mut taken = [0; SIZE];
    let mut free = open.iter().fold(0, |any, open| any | open);
    // The outer loop jumps over rounds in which nobody moves.
    while let Some(mut round) = next_round(open.map(|open| open & free), rounds) {
        loop {
            let free_before = free;
            for army in 0..SIZE {
                let piece = next_piece(open[army] & free, rounds[army], round);
                taken[army] |= piece;
                free ^= piece;
            }
            if free == 0 {
                return taken;
            } else if free == free_before {
                break;
            }
            round += 1;
        }
    }
    taken
}

/// The same where a piece closes the cells of its `patterns`.
#[inline(always)]
fn attack<const SIZE: usize>(
    mut open: [u64; SIZE],
    rounds: [u64; SIZE],
    patterns: &[[u64; SIZE]; SIZE],
    reach: usize,
) -> [u64; SIZE] {
    let mut taken = [0; SIZE];
    while let Some(mut round) = next_round(open, rounds) {
        loop {
            let mut placed = 0;
            for army in 0..SIZE {
                let piece = next_piece(open[army], rounds[army], round);
                taken[army] |= piece;
                placed |= piece;
                // Multiplying by one bit shifts a pattern there, and by none gives nothing.
                open = from_fn(|other| open[other] & !(piece >> reach).wrapping_mul(patterns[army][other]));
            }
            if placed == 0 {
                break;
            }
            round += 1;
        }
    }
    taken
}
