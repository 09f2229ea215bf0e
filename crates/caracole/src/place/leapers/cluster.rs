//! Armies that can close cells to each other, with a row of bits each that line up.
//!
//! Armies on one leg are *rivals*, since they want the same cells. A [`AttackLink`] is a leap that lands on a victim's leg:
//!
//! ```text
//! black's leg   . . x . . . x . .      A red knight on R closes each x. That is two links from
//! red's leg     . . . . R . . . .      red to black, with the shifts -2 and 2. Their *reach* is 2.
//! ```
//!
//! A row starts as the cells that are open to its army, and playing only ever clears a cell that the army will not
//! take. So whatever is left is its pieces, and there is no harm in clearing a cell early.

use super::active_board::ActiveBoard;
use super::army::{Clock, ROUND};
use crate::bits::{self, ArmySet, LANES};
use std::ops::Range;

/// A row starts with this many words of zeros, so that a shift can read from before its first cell.
pub const ROW_PADDING: usize = 1;

/// A piece of `from` closes to `to` the cell that lies `shift` further along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackLink {
    pub from: usize,
    pub to: usize,
    pub shift: i32,
}

impl AttackLink {
    /// The army that has the earlier of its two cells, and the one that has the later.
    #[inline(always)]
    pub fn armies_by_place(&self) -> (usize, usize) {
        if self.shift >= 0 { (self.from, self.to) } else { (self.to, self.from) }
    }

    #[inline(always)]
    fn is_between(&self, attackers: ArmySet, victims: ArmySet) -> bool {
        attackers.contains(self.from) & victims.contains(self.to)
    }
}

/// One army's part in a cluster.
#[derive(Clone, Debug, Default)]
pub struct Member {
    pub row: Vec<u64>,
    /// A bit of the row, below which it is final.
    position: usize,
    /// The time of its first move from `position` on.
    pub clock: Clock,
    /// The armies on its leg. It is one of them.
    pub rivals: ArmySet,
    /// Its rivals, and the armies that it has a link with in either direction.
    pub neighbours: ArmySet,
}

impl Member {
    /// Makes room for a row of so many words, whose first move is at `clock`, and returns them to be filled in.
    #[inline(always)]
    pub fn start_row(&mut self, words: usize, clock: Clock) -> &mut [u64] {
        self.position = 64 * ROW_PADDING;
        self.clock = clock;
        // Shifts and whole vectors may read beyond the end too.
        let padded = bits::scratch(&mut self.row, ROW_PADDING + words + 2 * LANES);
        &mut padded[ROW_PADDING..ROW_PADDING + words]
    }

    /// Sets its clock to the time of its first move from a bit of the row on. The bits on the way must be final.
    #[inline(always)]
    pub fn move_clock_to(&mut self, position: usize) {
        if position >= self.position {
            self.clock += ROUND * bits::count(&self.row, self.position..position);
        } else {
            self.clock -= ROUND * bits::count(&self.row, position..self.position);
        }
        self.position = position;
    }
}

#[derive(Clone, Debug)]
pub struct Cluster {
    /// By army.
    pub members: Vec<Member>,
    /// That rivals close to each other the cell that they take is not listed.
    pub links: Vec<AttackLink>,
    /// The longest of their shifts.
    longest_shift: usize,
}

impl Cluster {
    pub fn new(armies: usize) -> Cluster {
        Cluster { members: vec![Member::default(); armies], links: Vec::new(), longest_shift: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.members.iter().map(|member| 8 * member.row.capacity() as u64).sum()
    }

    /// Works out how the armies on an army's side touch, and returns those that it is linked to, directly or not.
    /// Between armies that run opposite ways, a link's shift says only how far it reaches.
    #[inline(always)]
    pub fn find_links(&mut self, board: &ActiveBoard, army: usize) -> ArmySet {
        let side_of = |army: usize| board.kind(board.armies[army].leg).side;
        let side = side_of(army);
        let on_side = ArmySet::below(board.armies.len()).filter(|other| side_of(other) == side);
        for other in on_side {
            self.members[other].neighbours = ArmySet::EMPTY;
        }
        self.links.clear();
        let mut waiting = on_side;
        while !waiting.is_empty() {
            let leg = board.armies[waiting.first()].leg;
            let rivals = waiting.filter(|other| board.armies[other].leg == leg);
            waiting -= rivals;
            for rival in rivals {
                self.members[rival].rivals = rivals;
                self.members[rival].neighbours |= rivals;
            }
            for attacker in on_side {
                self.add_links(board, attacker, leg, rivals);
            }
        }
        let linked = self.component(army, on_side);
        self.links.retain(|link| linked.contains(link.from));
        self.longest_shift = self.links.iter().map(|link| link.shift.unsigned_abs() as usize).fold(0, usize::max);
        linked
    }

    /// Adds the links from an army to its victims among the armies on a leg.
    #[inline(always)]
    fn add_links(&mut self, board: &ActiveBoard, from: usize, leg: u64, on_leg: ArmySet) {
        let attacker = &board.armies[from];
        let leg_offset = leg as i64 - attacker.leg as i64;
        let all_leaps = &board.kind(attacker.leg).parallel_leaps[from];
        let Some(leaps) = all_leaps.iter().find(|leaps| leaps.leg_offset == leg_offset) else { return };
        let victims = attacker.victims & on_leg;
        self.members[from].neighbours |= victims;
        for to in victims {
            self.members[to].neighbours.insert(from);
            for &shift in &leaps.shifts {
                // An army never returns to the cells behind it.
                if from != to || shift > 0 {
                    self.links.push(AttackLink { from, to, shift });
                }
            }
        }
    }

    /// The armies of a set that one of them is linked to within it, directly or not.
    #[inline(always)]
    pub fn component(&self, army: usize, set: ArmySet) -> ArmySet {
        debug_assert!(set.contains(army));
        let mut found = ArmySet::EMPTY;
        let mut newest = ArmySet::only(army);
        while !newest.is_empty() {
            found |= newest;
            let mut neighbours = ArmySet::EMPTY;
            for army in newest {
                neighbours |= self.members[army].neighbours;
            }
            newest = (neighbours & set) - found;
        }
        found
    }

    /// Whether some armies are all on one leg.
    #[inline(always)]
    pub fn are_rivals(&self, armies: ArmySet) -> bool {
        (armies - self.members[armies.first()].rivals).is_empty()
    }

    #[inline(always)]
    pub fn links_between(&self, attackers: ArmySet, victims: ArmySet) -> impl Iterator<Item = &AttackLink> {
        self.links.iter().filter(move |link| link.is_between(attackers, victims))
    }

    #[inline(always)]
    pub fn has_links_within(&self, armies: ArmySet) -> bool {
        self.links_between(armies, armies).next().is_some()
    }

    /// Visits every way in which some armies close cells to each other: their links, and a shift of 0 to each rival.
    #[inline(always)]
    pub fn for_each_closing(&self, armies: ArmySet, mut visit: impl FnMut(AttackLink)) {
        for &link in self.links_between(armies, armies) {
            visit(link);
        }
        for from in armies {
            for to in self.members[from].rivals & armies {
                visit(AttackLink { from, to, shift: 0 });
            }
        }
    }

    /// The longest shift among some armies.
    #[inline(always)]
    pub fn reach(&self, armies: ArmySet) -> usize {
        let mut reach = 0;
        for link in self.links_between(armies, armies) {
            reach = reach.max(link.shift.unsigned_abs() as usize);
            if reach == self.longest_shift {
                break;
            }
        }
        reach
    }

    /// Clears from some bits of the victims' rows whatever the attackers' pieces close. No army is both.
    #[inline(always)]
    pub fn close_cells(&mut self, attackers: ArmySet, victims: ArmySet, cells: Range<usize>) {
        debug_assert!(!attackers.overlaps(victims));
        for &link in &self.links {
            if link.is_between(attackers, victims) {
                close_by(link, &mut self.members, cells.clone());
            }
        }
        for from in attackers {
            for to in self.members[from].rivals & victims {
                close_by(AttackLink { from, to, shift: 0 }, &mut self.members, cells.clone());
            }
        }
    }
}

#[inline(always)]
fn close_by(link: AttackLink, members: &mut [Member], cells: Range<usize>) {
    let [attacker, victim] = members.get_disjoint_mut([link.from, link.to]).expect("they are two armies");
    bits::clear_shifted(&mut victim.row, &attacker.row, link.shift, cells);
}
