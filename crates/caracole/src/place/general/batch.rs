//! Plays many rounds at once where their order does not matter, as when armies are far apart or want different cells.
//!
//! Each army plans to take the next open cells of its stretch, as a *row* of bits, and all rows are cut to the same number of
//! pieces. If no planned piece would close another's cell, or ride a new line, those are the very moves that single turns would make.
//! Each leap then closes its cells for the whole row in one pass.

use super::army::Army;
use super::line_sets::OnLines;
use super::mask::{self, Mask};
use super::player::Player;
use super::quick::WORK_PER_QUICK_TURN;
use crate::bits::{self, ArmySet};
use crate::board::Board;

const FEWEST_HOPED_FOR: u64 = 32;
const MOST_HOPED_FOR: u64 = 4096;
/// The most single turns between two tries.
const LONGEST_WAIT: u64 = 4096;
const WORK_PER_ROW: u64 = 30;
const WORK_PER_WORD: u64 = 12;

/// An army's planned pieces.
#[derive(Clone, Debug, Default)]
struct Row {
    /// That of its first bit, which is the army's cursor.
    index: usize,
    /// The bits up to its last piece.
    len: usize,
    /// They end with a word of zeros.
    words: Vec<u64>,
}

impl Row {
    /// Keeps its first pieces.
    #[inline(always)]
    fn cut(&mut self, pieces: u64) {
        let last = bits::select_repeated(&self.words, 0..64 * self.words.len(), pieces - 1);
        self.len = last.expect("it has so many") + 1;
        self.words.resize(self.len / 64 + 2, 0);
        bits::clear_from(&mut self.words, self.len);
    }

    /// Whether it shares an index with another row, if it starts at `index` instead.
    #[inline(always)]
    fn meets(&self, index: usize, other: &Row) -> bool {
        let (earlier, later) = if index <= other.index { (self, other) } else { (other, self) };
        let distance = index.abs_diff(other.index);
        let shared = earlier.len.saturating_sub(distance).min(later.len);
        (0..shared.div_ceil(64))
            .any(|word| later.words[word] & bits::word_at(&earlier.words, distance + 64 * word) != 0)
    }
}

#[derive(Clone, Debug)]
pub struct Batcher<M> {
    /// In the order of play.
    rows: Vec<Row>,
    /// For each byte, a full mask for each of its ones.
    spread_bytes: Vec<[M; 8]>,
    /// Scratch for a row that is spread so.
    spread: Vec<[M; 8]>,
    /// The rounds that it next plans for.
    hope: u64,
    /// The single turns before the next try, and after the next that does not pay.
    wait: u64,
    longer_wait: u64,
}

impl<M: Mask> Default for Batcher<M> {
    fn default() -> Batcher<M> {
        let spread = |byte: u32| std::array::from_fn(|bit| if byte >> bit & 1 == 1 { M::ALL } else { M::NONE });
        let spread_bytes = (0..256).map(spread).collect();
        Batcher { rows: Vec::new(), spread_bytes, spread: Vec::new(), hope: FEWEST_HOPED_FOR, wait: 0, longer_wait: 1 }
    }
}

impl<M: Mask> Batcher<M> {
    /// Whether each army moves once in a round, with one kind of piece, along a leg.
    pub fn suits(player: &Player<M>, order: &[(u64, usize)]) -> bool {
        let mut armies = ArmySet::EMPTY;
        order.iter().for_each(|&(_, army)| armies.insert(army));
        let board = player.rules.board;
        let is_plain = |army: usize| player.armies[army].kinds.len() == 1 && player.armies[army].strip_margin.is_none();
        armies.len() == order.len() && armies.iter().all(is_plain) && board.has_long_legs()
    }

    /// How many rounds of so many turns to play singly before another try.
    #[inline(always)]
    pub fn rounds_to_wait(&self, can_batch: bool, turns: u64) -> u64 {
        (if can_batch { self.wait } else { LONGEST_WAIT / 16 }) / turns + 1
    }
}

impl<M: Mask> Player<M> {
    /// Plays up to so many whole rounds, and returns how many.
    #[inline(always)]
    pub(super) fn play_batch(&mut self, order: &[(u64, usize)], most_rounds: u64) -> u64 {
        let has_room =
            |army: &Army| army.cursor < army.stretch.end && !army.stretch.is_backwards && !army.stretch.is_corner;
        if most_rounds == 0 || !order.iter().all(|&(_, army)| has_room(&self.armies[army])) {
            self.batcher.wait = 0;
            return 0;
        }
        let work_before = self.work;
        let rounds = self.plan_rows(order, most_rounds.min(self.batcher.hope));
        let rounds = if rounds > 0 && !self.rows_conflict(order) { rounds } else { 0 };
        if rounds > 0 {
            for (position, &(_, army)) in order.iter().enumerate() {
                self.take_row(position, army);
            }
        }
        let batcher = &mut self.batcher;
        batcher.hope = (2 * rounds).max(batcher.hope / 2).clamp(FEWEST_HOPED_FOR, MOST_HOPED_FOR);
        if WORK_PER_QUICK_TURN * rounds * order.len() as u64 > self.work - work_before {
            batcher.longer_wait = 1;
        } else {
            batcher.longer_wait = (2 * batcher.longer_wait + order.len() as u64).min(LONGEST_WAIT);
        }
        batcher.wait = batcher.longer_wait - 1;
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

    #[inline(always)]
    fn take_row(&mut self, position: usize, mover: usize) {
        let Batcher { rows, spread_bytes, spread, .. } = &mut self.batcher;
        let row = &rows[position];
        let army = &mut self.armies[mover];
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
        for &offset in &kind.offsets {
            close_row(&mut closed[row.index.wrapping_add(offset)..], spread, M::of(army.victims));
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
        let mut on_new_lines = 0;
        for lines in &mut army.kinds[0].ridden {
            if let OnLines::Some(ridden) = lines.along(army.leg.cell(place), army.leg.step) {
                on_new_lines |= open & !ridden;
            }
        }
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
