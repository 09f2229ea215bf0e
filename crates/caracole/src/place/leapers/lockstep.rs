//! A few armies side by side play whole rounds, each in one 64-bit register: take the lowest open bit, and clear
//! its pattern in every register.

use super::army::ROUND;
use super::member::{Member, Pairs};
use crate::bits;
use crate::cpu::Cpu;
use std::array::from_fn;

/// More would not stay in registers.
pub const MOST_ARMIES: usize = 8;
/// A window keeps this margin on each side, so a longer shift would leave little of it to play in.
const LONGEST_SHIFT: usize = 16;
/// A window that can slide less than this has a straggler, who is better played alone.
const SHORTEST_SLIDE: usize = 8;

pub struct Limits {
    /// The rearmost position.
    pub from: usize,
    /// No piece goes here or beyond.
    pub to: usize,
    pub rounds: u64,
}

/// Plays the armies of `order`, which are all due and listed in turn. Returns whether they moved.
#[inline(always)]
pub fn play(cpu: Cpu, members: &mut [Member], pairs: &Pairs, order: &[usize], limits: Limits) -> bool {
    let reach = order.iter().flat_map(|&a| order.iter().map(move |&b| pairs[a][b].reach)).max().unwrap_or(0);
    if reach > LONGEST_SHIFT || limits.rounds == 0 || limits.to <= limits.from {
        return false;
    }
    let share_a_leg = reach == 0 && order.iter().all(|&a| order.iter().all(|&b| a == b || pairs[a][b].pattern == 1));
    macro_rules! for_sizes {
        ($($size:literal)*) => {
            match (order.len(), share_a_leg) {
                $(($size, true) => cpu.run(#[inline(always)] || rounds::<$size, true>(members, pairs, order, 0, limits)),
                ($size, false) => cpu.run(#[inline(always)] || rounds::<$size, false>(members, pairs, order, reach, limits)),)*
                _ => false,
            }
        };
    }
    for_sizes!(1 2 3 4 5 6 7 8)
}

/// With `ONLY_OCCUPY`, a piece closes its own cell to all and nothing else.
#[inline(always)]
fn rounds<const SIZE: usize, const ONLY_OCCUPY: bool>(
    members: &mut [Member],
    pairs: &Pairs,
    order: &[usize],
    margin: usize,
    limits: Limits,
) -> bool {
    let order: [usize; SIZE] = from_fn(|slot| order[slot]);
    let keeps: [[u64; SIZE]; SIZE] = from_fn(|a| from_fn(|b| !(pairs[order[a]][order[b]].pattern | u64::from(a == b))));
    let occupiers = bits::select((1 << SIZE) - 1, |mover| keeps[mover] == [!1; SIZE]);
    let mut base = limits.from - margin;
    let mut open: [u64; SIZE] = from_fn(|slot| {
        let member = &members[order[slot]];
        !bits::word_at(&member.closed, base) & !0 << (member.position - base)
    });
    let mut left = limits.rounds;
    loop {
        let playable = bits::low_mask((64 - margin).min(limits.to - base));
        let mut taken = [0; SIZE];
        'window: while left > 0 {
            let (mut after, mut picks) = (open, [0; SIZE]);
            for mover in 0..SIZE {
                let pick = after[mover] & after[mover].wrapping_neg();
                if pick & playable == 0 {
                    break 'window;
                }
                picks[mover] = pick;
                if ONLY_OCCUPY || occupiers >> mover & 1 == 1 {
                    after = after.map(|open| open & !pick);
                } else {
                    let at = after[mover].trailing_zeros();
                    after = from_fn(|other| after[other] & keeps[mover][other].rotate_left(at));
                }
            }
            (open, taken, left) = (after, from_fn(|slot| taken[slot] | picks[slot]), left - 1);
        }
        for slot in 0..SIZE {
            bits::or_word_at(&mut members[order[slot]].taken, base, taken[slot]);
        }
        let slide = (open.iter().fold(1 << 63, |all, open| all | open)).trailing_zeros() as usize - margin;
        if left == 0 || slide < SHORTEST_SLIDE || base + 64 >= limits.to {
            break;
        }
        for slot in 0..SIZE {
            open[slot] = open[slot] >> slide | !bits::word_at(&members[order[slot]].closed, base + 64) << (64 - slide);
        }
        base += slide;
    }
    for slot in 0..SIZE {
        let member = &mut members[order[slot]];
        bits::or_word_at(&mut member.closed, base, !open[slot]);
        member.position = base + open[slot].trailing_zeros() as usize;
        member.clock += ROUND * (limits.rounds - left);
    }
    left < limits.rounds
}
