//! Plays many rounds at once where their order does not matter, as when armies are far apart or want different cells.
//!
//! Each army plans to take the next open cells of its stretch, as a *row* of bits, and all rows are cut to the same number of
//! pieces. If no planned piece would close another's cell, or ride a new line, those are the very moves that single turns would make.
//! Each leap then closes its cells for the whole row in one pass.

use super::army::Army;
use super::batcher::{Batcher, Row};
use super::cells::page_of;
use super::mask::{self, Mask};
use super::player::Player;
use super::quick::WORK_PER_QUICK_TURN;
use crate::bits::{self, ArmySet};
use crate::board::{Board, BoardKind};

/// Single turns before it looks again whether every army is in the middle of a leg.
const TURNS_IN_A_CORNER: u64 = 16;
const WORK_PER_ROW: u64 = 30;
const WORK_PER_WORD: u64 = 12;

impl<M: Mask> Player<M> {
    /// Whether each army moves once in a round, with one kind of piece, on a board that has rows.
    pub(super) fn suits_batches(&self, order: &[(u64, usize)]) -> bool {
        let mut armies = ArmySet::EMPTY;
        order.iter().for_each(|&(_, army)| armies.insert(army));
        let board = self.rules.board;
        let is_plain = |army: usize| self.armies[army].kinds.len() == 1 && self.armies[army].strip_margin.is_none();
        armies.len() == order.len() && armies.iter().all(is_plain) && !board.has_doubling_rings()
    }

    /// Plays up to so many whole rounds, and returns how many.
    #[inline(always)]
    pub(super) fn play_batch(&mut self, order: &[(u64, usize)], most_rounds: u64) -> u64 {
        let is_round = self.rules.board.kind() == BoardKind::Round;
        let has_room = |army: &Army| {
            army.cursor < army.stretch.end && !army.stretch.is_backwards && (is_round || !army.stretch.is_corner)
        };
        if most_rounds == 0 || !order.iter().all(|&(_, army)| has_room(&self.armies[army])) {
            self.batcher.wait = TURNS_IN_A_CORNER;
            return 0;
        }
        let work_before = self.work;
        let rounds = self.plan_rows(order, most_rounds.min(self.batcher.hope));
        let is_sound = rounds > 0 && !self.rows_conflict(order) && (!is_round || self.close_by_groups(order));
        let rounds = if is_sound { rounds } else { 0 };
        if rounds > 0 {
            for (position, &(_, army)) in order.iter().enumerate() {
                self.take_row(position, army);
            }
        }
        let turns = order.len() as u64;
        let work_per_turn = if is_round { 3 * WORK_PER_QUICK_TURN } else { WORK_PER_QUICK_TURN };
        self.batcher.note(rounds, turns, work_per_turn * rounds * turns > self.work - work_before);
        rounds
    }

    /// Gives each row the same number of pieces, and returns it.
    #[inline(always)]
    fn plan_rows(&mut self, order: &[(u64, usize)], mut rounds: u64) -> u64 {
        let rows = &mut self.batcher.rows;
        rows.resize_with(rows.len().max(order.len()), Row::default);
        for (row, &(_, army)) in rows.iter_mut().zip(order) {
            let own_bit = M::of(1 << army);
            rounds =
                rounds.min(plan(row, &mut self.armies[army], self.rules.board, &self.cells.closed, own_bit, rounds));
            self.work += WORK_PER_ROW + WORK_PER_WORD * row.words.len() as u64;
            if rounds == 0 {
                return 0;
            }
        }
        for row in &mut rows[..order.len()] {
            row.cut(rounds);
        }
        rounds
    }

    #[inline(always)]
    fn rows_conflict(&mut self, order: &[(u64, usize)]) -> bool {
        let rows = || self.batcher.rows.iter().zip(order.iter().map(|&(_, army)| army));
        for (row, attacker) in rows() {
            let army = &self.armies[attacker];
            let kind = &army.kinds[0];
            self.work += (order.len() * (1 + kind.offsets.len())) as u64;
            for (other, victim) in rows() {
                if victim < attacker && row.meets(row.index, other) {
                    return true;
                } else if army.victims >> victim & 1 == 0 {
                    continue;
                }
                let meets = |&offset: &usize| row.meets(row.index.wrapping_add(offset), other);
                // Rows that run towards each other soon pass, so it is enough to know that they overlap.
                let overlaps = |&sum: &usize| {
                    let last = sum - row.index;
                    (other.index..other.index + other.len + row.len - 1).contains(&last)
                };
                if kind.offsets.iter().any(meets) || kind.sums.iter().any(overlaps) {
                    return true;
                }
            }
        }
        false
    }

    /// On `round` the rows attack cells all over their rings. So it closes those, and then sees whether every planned cell is
    /// still open. If one is not, it opens them again, and returns false.
    #[inline(always)]
    fn close_by_groups(&mut self, order: &[(u64, usize)]) -> bool {
        self.batcher.tried.clear();
        for (position, &(_, army)) in order.iter().enumerate() {
            let wanted_from = self.wanted_from(army);
            let Player { armies, cells, hits, batcher: Batcher { rows, spread_bytes, tried, .. }, .. } = self;
            let Army { kinds, cursor, victims, .. } = &armies[army];
            let Some(reflections) = &kinds[0].reflections else { continue };
            reflections.list_row(&rows[position], *cursor, wanted_from, hits);
            let victims = [M::of(*victims); 8];
            let mut close = |index: usize, hit: u8, closed: &mut [M]| {
                let group = closed[index..].first_chunk_mut().expect("they are on one page");
                tried.push((index, *group));
                mask::close_eight(group, &spread_bytes[usize::from(hit)], &victims);
            };
            for &(label, hit) in hits.take() {
                if label + 8 <= page_of(label).end {
                    close(cells.index(label), hit, &mut cells.closed);
                    continue;
                }
                for label in bits::ones_of(hit.into()).map(|bit| label + bit as u64).filter(|&it| it >= wanted_from) {
                    close(cells.index(label - label % 8), 1 << (label % 8), &mut cells.closed);
                }
            }
        }
        let Player { cells, batcher: Batcher { rows, tried, .. }, .. } = self;
        self.work += 4 * tried.len() as u64;
        let is_open = |(row, &(_, army)): (&Row, &(u64, usize))| {
            let open_at = |word: usize| mask::open_at(&cells.closed, row.index + 64 * word, M::of(1 << army));
            (0..row.len.div_ceil(64)).all(|word| row.words[word] & !open_at(word) == 0)
        };
        if rows.iter().zip(order).all(is_open) {
            return true;
        }
        for (index, before) in tried.iter().rev() {
            cells.closed[*index..][..8].copy_from_slice(before);
        }
        false
    }

    #[inline(always)]
    fn take_row(&mut self, position: usize, mover: usize) {
        let Batcher { rows, spread_bytes, spread, of_one_arm, .. } = &mut self.batcher;
        let row = &rows[position];
        let army = &mut self.armies[mover];
        let first_arm = (army.cursor - army.stretch.row_start) as usize;
        army.cursor += row.len as u64;
        let words = &row.words[..row.len.div_ceil(64)];
        spread.clear();
        for (word, &pieces) in words.iter().enumerate() {
            self.cells.add_pieces(row.index + 64 * word, mover, pieces);
            spread.extend(pieces.to_le_bytes().map(|byte| spread_bytes[usize::from(byte)]));
        }
        let spread = &mut spread.as_flattened_mut()[..row.len];
        let closed = &mut self.cells.closed;
        close_row(&mut closed[row.index..], spread, M::ALL);

        let kind = &army.kinds[0];
        let arms = self.rules.board.arms() as usize;
        for skipped in 0..arms.min(row.len) {
            let mut pieces = &spread[skipped..];
            if arms > 1 {
                of_one_arm.clear();
                of_one_arm.extend(
                    pieces.iter().zip(0..).map(|(&piece, at)| if at & (arms - 1) == 0 { piece } else { M::NONE }),
                );
                pieces = of_one_arm;
            }
            let count = kind.offsets.len() / arms;
            for &offset in &kind.offsets[(first_arm + skipped) % arms * count..][..count] {
                close_row(&mut closed[(row.index + skipped).wrapping_add(offset)..], pieces, M::of(army.victims));
            }
        }
        if !kind.sums.is_empty() {
            spread.reverse();
        }
        for &sum in &kind.sums {
            close_row(&mut closed[sum - (row.index + row.len - 1)..], spread, M::of(army.victims));
        }
        self.work += ((2 + kind.offsets.len() + kind.sums.len()) * (4 + size_of::<M>() * words.len())) as u64;
    }
}

#[inline(always)]
fn close_row<M: Mask>(closed: &mut [M], pieces: &[M], victims: M) {
    for (closed, &piece) in closed[..pieces.len()].iter_mut().zip(pieces) {
        *closed |= piece & victims;
    }
}

/// Fills a row with an army's next open cells, until it has about as many as are `wanted`, and returns how many it has. The
/// cursor goes past whole words that have none.
#[inline(always)]
fn plan<M: Mask>(row: &mut Row, army: &mut Army, board: Board, closed: &[M], own_bit: M, wanted: u64) -> u64 {
    let stretch = army.stretch;
    let mut place = army.cursor;
    let mut pieces = 0;
    row.words.clear();
    while place < stretch.end && pieces < wanted {
        let mut open = bits::low_mask((stretch.end - place).min(64) as usize);
        if !army.attacked.is_empty() {
            open &= army.off_lines_at(board, place);
        }
        if open != 0 {
            open &= mask::open_at(closed, stretch.index(place), own_bit);
        }
        if open == 0 && pieces > 0 {
            break;
        } else if open == 0 {
            place = army.first_off_lines(board, place + 64..stretch.end).min(stretch.end);
            army.cursor = place;
            continue;
        }
        let on_new_lines = open & army.on_new_lines_at(board, place);
        // The bits below the lowest of those.
        open &= on_new_lines.wrapping_sub(1) & !on_new_lines;
        row.words.push(open);
        pieces += u64::from(open.count_ones());
        place += 64;
        if on_new_lines != 0 {
            break;
        }
    }
    row.index = stretch.index(army.cursor);
    pieces
}
