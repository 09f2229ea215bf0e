//! Gives an army a [`Stretch`], in which its turns are quick.

use super::army::{Army, Stretch};
use super::cells::page_of;
use super::mask::Mask;
use super::player::Player;
use crate::bits::ArmySet;
use crate::board::{BoardKind, Cell, Numbering, with_numbering};

/// On fewer cells, a stretch would not repay working out its leaps.
const SHORTEST_STRETCH: u64 = 12;
const WORK_PER_STRETCH: u64 = 80;

/// The labels that a leap comes to from the first place of a stretch and from the last.
#[derive(Clone, Copy)]
struct Landings {
    first: u64,
    last: u64,
}

impl Landings {
    #[inline(always)]
    fn is_backwards(self) -> bool {
        self.last < self.first
    }

    /// How many of them are on the first one's page, at most.
    #[inline(always)]
    fn room_in_page(self) -> u64 {
        let page = page_of(self.first);
        if self.is_backwards() { self.first + 1 - page.start } else { page.end - self.first }
    }
}

impl<M: Mask> Player<M> {
    /// Gives an army a stretch from its cursor to at most a limit, if that is worth while. It has just moved on a label.
    #[inline(always)]
    pub(super) fn aim(&mut self, mover: usize, label: u64, limit: u64) {
        let Army { cursor, leg, ring, ring_end, corner, stretch, spiral, strip_margin, .. } = self.armies[mover];
        // A stretch makes its pages dense, which would not pay for the odd piece.
        let is_busy = self.cells.shortcut(label).is_some() || cursor < stretch.end + SHORTEST_STRETCH;
        if cursor >= limit || !is_busy {
            return;
        }
        let page = page_of(cursor);
        let board = self.rules.board;
        let arms = board.arms();
        let run = if arms == 1 { leg.labels() } else { with_numbering!(board, it => it.straight_run(ring, label)) };
        let corner = corner * arms;
        let middle = run.start + corner..run.end.saturating_sub(corner);
        let mut end = limit.min(page.end);
        if let Some(margin) = strip_margin {
            // Away from the ends of a page, every leap stays on it.
            if (page.start + margin..page.end - margin).contains(&cursor) {
                return self.aim_down_strip(mover, end.min(page.end - margin));
            } else if cursor < page.start + margin {
                end = end.min(page.start + margin);
            }
        } else if middle.start <= cursor && cursor + SHORTEST_STRETCH <= middle.end.min(limit) {
            return match arms {
                1 => self.aim_along_leg(mover, middle.end.min(limit)),
                _ => self.aim_along_arms(mover, middle.end.min(end)),
            };
        } else if cursor < middle.start && middle.start + SHORTEST_STRETCH <= middle.end {
            end = end.min(middle.start);
        } else if board.has_long_legs() || arms > 1 {
            end = end.min(run.end + corner.max(1));
        } else if board.kind() == BoardKind::Round {
            end = end.min(ring_end);
        }
        if spiral.is_ordinary() && cursor < end {
            let mut stretch = Stretch::new(cursor..end, self.cells.index(cursor), false);
            stretch.is_corner = true;
            self.armies[mover].stretch = stretch;
            self.armies[mover].kinds.iter_mut().flat_map(|kind| &mut kind.reflections).for_each(|it| it.aim(ring));
        }
    }

    /// Where the arms all run straight, a leap from each adds the same to every label of that arm.
    #[inline(never)]
    fn aim_along_arms(&mut self, mover: usize, end: u64) {
        let board = self.rules.board;
        let Player { armies, cells, .. } = self;
        let army = &mut armies[mover];
        let cursor = army.cursor;
        let own_index = cells.index(cursor);
        let mut len = end - cursor;
        for kind in &mut army.kinds {
            kind.offsets.clear();
            for arm in 0..board.arms() {
                let from = board.cell(cursor + arm);
                for &leap in &kind.leaps {
                    let target = with_numbering!(board, it => it.label(from + leap)).expect("the spiral goes on");
                    let page_end = page_of(target).end;
                    len = len.min(arm + page_end - target);
                    // Closing the piece's own cell changes nothing.
                    let is_wanted = page_end > cells.held_from;
                    let offset = if is_wanted { cells.index(target).wrapping_sub(own_index + arm as usize) } else { 0 };
                    kind.offsets.push(offset);
                }
            }
        }
        army.stretch = Stretch::new(cursor..cursor + len, own_index, false);
        army.stretch.row_start = cursor;
        self.work += WORK_PER_STRETCH * board.arms() + len / 16;
    }

    /// No victim of an army will look at a lower label.
    pub(super) fn wanted_from(&self, attacker: usize) -> u64 {
        let mut wanted_from = u64::MAX;
        for victim in ArmySet::from_bits(self.armies[attacker].victims) {
            let victim = &self.armies[victim];
            wanted_from = wanted_from.min(if victim.spiral.is_ordinary() { victim.cursor } else { 0 });
        }
        wanted_from.max(self.cells.held_from)
    }

    fn aim_down_strip(&mut self, mover: usize, end: u64) {
        let army = &mut self.armies[mover];
        army.stretch = Stretch::new(army.cursor..end, self.cells.index(army.cursor), false);
        army.stretch.row_start = army.cursor - army.cursor % (2 * self.rules.board.width());
    }

    /// From the middle of a leg, each leap lands on one parallel leg or else always off the board.
    #[inline(never)]
    fn aim_along_leg(&mut self, mover: usize, end: u64) {
        let board = self.rules.board;
        let Army { cursor, leg, .. } = self.armies[mover];
        let wanted_from = self.wanted_from(mover);
        let from = leg.cell(cursor);
        let to = leg.cell(end - 1);
        let landings = |leap: Cell| {
            let (first, last) = with_numbering!(board, it => (it.label(from + leap)?, it.label(to + leap)?));
            debug_assert_eq!(first.abs_diff(last), end - 1 - cursor);
            Some(Landings { first, last })
        };

        let own = landings(Cell::default()).expect("the army is on the board");
        let own_index = self.cells.index(own.first);
        let mut len = (end - cursor).min(own.room_in_page());
        let army = &mut self.armies[mover];
        for kind in &mut army.kinds {
            kind.offsets.clear();
            kind.sums.clear();
            for target in kind.leaps.iter().filter_map(|&leap| landings(leap)) {
                if target.first.max(target.last) < wanted_from {
                    continue;
                }
                len = len.min(target.room_in_page());
                if page_of(target.first).end <= wanted_from {
                    continue;
                }
                let index = self.cells.index(target.first);
                if target.is_backwards() == own.is_backwards() {
                    kind.offsets.push(index.wrapping_sub(own_index));
                } else {
                    kind.sums.push(index + own_index);
                }
            }
        }
        army.stretch = Stretch::new(cursor..cursor + len, own_index, own.is_backwards());
        self.work += WORK_PER_STRETCH + len / 16;
    }
}
