//! Quick turns: the inner loop, for armies that have a [stretch](super::army::Stretch).

use super::mask::{self, Mask};
use super::player::Player;

pub const WORK_PER_QUICK_TURN: u64 = 6;
const WORK_PER_CORNER_LEAP: u64 = 2;
/// On a narrow strip so few armies search a cell at a time. They soon fall into a pattern that the processor foresees, and a look
/// at many cells together would have to wait for all of the last move's writes.
const FEW_ARMIES: usize = 3;

impl<M: Mask> Player<M> {
    /// Goes round an order from a position in it, until it has taken `turns` or an army needs a full one. It moves the position on,
    /// and returns how many it took.
    #[inline(never)]
    pub(super) fn take_quick_turns(&mut self, order: &[(u64, usize)], position: &mut usize, turns: u64) -> u64 {
        let taken = match self.is_simple {
            true => self.cpu.run(
                #[inline(always)]
                || self.quick_turns::<true>(order, position, turns),
            ),
            false => self.cpu.run(
                #[inline(always)]
                || self.quick_turns::<false>(order, position, turns),
            ),
        };
        self.work += taken * (WORK_PER_QUICK_TURN + order.len() as u64 / 4);
        taken
    }

    #[inline(always)]
    fn quick_turns<const SIMPLE: bool>(&mut self, order: &[(u64, usize)], position: &mut usize, turns: u64) -> u64 {
        let Player { rules, armies, cells, shared_cursor, record, work, hits, .. } = self;
        // With everything in locals, the compiler need not fear that closing a cell changes it.
        let armies = &mut armies[..];
        let mut closed = &mut cells.closed[..];
        let mut pieces = &mut cells.pieces[..];
        let army_count = armies.len();
        let board = &rules.board;
        let mut next = *position;
        let mut left = turns;
        while left > 0 {
            let (_, mover) = order[next];
            let army = &mut armies[mover];
            let stretch = army.stretch;
            let mut place = if SIMPLE { army.cursor } else { army.cursor.max(*shared_cursor) };
            if place >= stretch.end {
                break;
            }

            let own_bit = M::of(1 << mover);
            let mut index;
            if SIMPLE || army.attacked.is_empty() && !stretch.is_backwards {
                let from = stretch.forward_index(place);
                let end = stretch.forward_index(stretch.end);
                index = from;
                if order.len() > FEW_ARMIES || army.strip_margin.is_none() {
                    index = mask::first_open(closed, from..end, own_bit);
                } else {
                    while index < end && closed[index] & own_bit != M::NONE {
                        index += 1;
                    }
                }
                place += (index - from) as u64;
            } else {
                loop {
                    if !army.attacked.is_empty() {
                        place = army.first_off_lines(*board, place..stretch.end).min(stretch.end);
                    }
                    index = stretch.index(place);
                    if place == stretch.end || closed[index] & own_bit == M::NONE {
                        break;
                    }
                    place += 1;
                }
            }
            if place == stretch.end || !SIMPLE && army.would_ride_new_line(*board, place) {
                army.cursor = place;
                break;
            }

            army.cursor = place + 1;
            closed[index] = M::ALL;
            pieces[index / 64 * army_count + mover] |= 1 << (index % 64);
            let victims = M::of(army.victims);
            let kind = if SIMPLE { 0 } else { army.kind };
            if stretch.is_corner {
                if let Some(reflections) = &army.kinds[kind].reflections {
                    reflections.list(place, 1, cells.held_from, hits);
                    for &(label, cell) in hits.take() {
                        cells.close(label + u64::from(cell.trailing_zeros()), victims);
                    }
                } else {
                    let cell = army.cell(*board, place);
                    cells.close_leaps(board, cell, &army.kinds[kind].leaps, victims);
                }
                *work += WORK_PER_CORNER_LEAP * army.kinds[kind].leaps.len() as u64;
                // That may have added a page to the arena.
                closed = &mut cells.closed[..];
                pieces = &mut cells.pieces[..];
            } else {
                let kind = &army.kinds[kind];
                let sums = &kind.sums[..];
                for &offset in kind.offsets_from(stretch, place) {
                    closed[index.wrapping_add(offset)] |= victims;
                }
                for &sum in sums {
                    closed[sum.wrapping_sub(index)] |= victims;
                }
            }

            if !SIMPLE {
                army.turn_to_next_kind();
                if rules.shared_cursor {
                    *shared_cursor = place + 1;
                }
                if let Some(record) = record {
                    record.push((mover as u8, army.spot(*board, place).label as u32));
                }
            }
            left -= 1;
            next = if next + 1 == order.len() { 0 } else { next + 1 };
        }
        *position = next;
        turns - left
    }
}
