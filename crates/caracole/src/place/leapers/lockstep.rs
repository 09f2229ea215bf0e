//! Armies whose clocks are close play whole rounds, each in one 64-bit register: take the lowest open bit, and clear
//! what it closes in every register.

use super::army::ROUND;
use super::cluster::Cluster;
use super::memo::Memo;
use crate::bits::{self, members as each};
use crate::cpu::Cpu;
use std::array::from_fn;
use std::ops::Range;

/// A register that settles fewer cells than this is not worth loading.
const SHORTEST_STRIDE: usize = 32;

/// Makes some cells final, unless there are too many armies or their leaps are too long. Returns whether it did.
#[inline(always)]
pub fn play(cpu: Cpu, cluster: &mut Cluster, memo: &mut Memo, armies: u32, range: usize, cells: Range<usize>) -> bool {
    let size = armies.count_ones() as usize;
    if (size + 1) * range + SHORTEST_STRIDE > 64 {
        return false;
    }
    let only_compete = range == 0 && cluster.members[armies.trailing_zeros() as usize].rivals & armies == armies;
    macro_rules! by_size {
        ($only_compete:literal: $($size:literal)*) => {
            match size {
                $(..=$size => cpu.run(#[inline(always)] || play_registers::<$size, $only_compete>(cluster, memo, armies, range, cells)),)*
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
    armies: u32,
    range: usize,
    cells: Range<usize>,
) {
    let register_of = |army: usize| bits::rank(armies, army);
    // Bit `range + shift` is set for each shift from one register to another.
    let mut patterns = [[0u64; SIZE]; SIZE];
    let mut rounds = [0; SIZE];
    for (register, army) in each(armies).enumerate() {
        rounds[register] = cluster.members[army].clock / ROUND;
        for rival in each(cluster.members[army].rivals & armies).filter(|_| !ONLY_COMPETE) {
            patterns[register][register_of(rival)] = 1 << range;
        }
    }
    for link in cluster.links_between(armies, armies).filter(|_| !ONLY_COMPETE) {
        patterns[register_of(link.from)][register_of(link.to)] |= 1 << (range as i32 + link.shift);
    }

    let setup = if ONLY_COMPETE { Some(0) } else { memo.setup(patterns.as_flattened(), range) };

    // A register starts with `range` closed cells, so that no shift falls off its low end.
    let stride = 64 - (armies.count_ones() as usize + 1) * range;
    let mut from = cells.start;
    loop {
        let mut open = [0; SIZE];
        for (open, army) in open.iter_mut().zip(each(armies)) {
            *open = bits::word_at(&cluster.members[army].row, from) << range;
        }
        let taken = memo.recall(
            setup,
            open,
            rounds,
            #[inline(always)]
            || if ONLY_COMPETE { compete(open, rounds) } else { attack(open, rounds, &patterns, range) },
        );
        let settled = (stride + range).min(cells.end - from);
        for (register, army) in each(armies).enumerate() {
            let lost = (open[register] & !taken[register]) >> range & bits::low_mask(settled);
            bits::clear_word_at(&mut cluster.members[army].row, from, lost);
            rounds[register] += u64::from((taken[register] >> range & bits::low_mask(stride)).count_ones());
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
    let first =
        (0..SIZE).fold(u64::MAX, |first, army| first.min(if open[army] == 0 { u64::MAX } else { rounds[army] }));
    (first < u64::MAX).then_some(first)
}

/// The lowest bit, if the army's first round has come.
#[inline(always)]
fn pick(open: u64, first_round: u64, round: u64) -> u64 {
    open & open.wrapping_neg() & u64::from(round < first_round).wrapping_sub(1)
}

/// Returns each army's pieces, given the round in which it starts.
#[inline(always)]
fn compete<const SIZE: usize>(open: [u64; SIZE], rounds: [u64; SIZE]) -> [u64; SIZE] {
    let (mut taken, mut free) = ([0; SIZE], open.iter().fold(0, |any, open| any | open));
    while let Some(mut round) = next_round(open.map(|open| open & free), rounds) {
        loop {
            let before = free;
            for army in 0..SIZE {
                let piece = pick(open[army] & free, rounds[army], round);
                (taken[army], free) = (taken[army] | piece, free ^ piece);
            }
            if free == 0 {
                return taken;
            } else if free == before {
                break;
            }
            round += 1;
        }
    }
    taken
}

#[inline(always)]
fn attack<const SIZE: usize>(
    mut open: [u64; SIZE],
    rounds: [u64; SIZE],
    patterns: &[[u64; SIZE]; SIZE],
    range: usize,
) -> [u64; SIZE] {
    let mut taken = [0; SIZE];
    while let Some(mut round) = next_round(open, rounds) {
        loop {
            let mut any = 0;
            for army in 0..SIZE {
                let piece = pick(open[army], rounds[army], round);
                (taken[army], any) = (taken[army] | piece, any | piece);
                open = from_fn(|other| open[other] & !(piece >> range).wrapping_mul(patterns[army][other]));
            }
            if any == 0 {
                break;
            }
            round += 1;
        }
    }
    taken
}
