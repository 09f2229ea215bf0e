//! Finds out who can touch whom during an epoch.
//!
//! Between stretches that run the same way a leap is a shift, and the armies are *linked*. Between others a leap
//! joins a single pair of cells, or pairs that the two armies approach from opposite ends. Those stretches are cut
//! short of the contact, so that corners need no rule of their own.

use super::army::Army;
use crate::bits;
use crate::board::{Cell, Leg};
use crate::rules::Rules;

/// It keeps an epoch's words in the first-level cache on a board of any size.
const LONGEST_STRETCH: u64 = 1 << 16;
/// The shortest stretch bounds the epoch, so the others need be no longer than this many times it...
const LENGTH_RATIO: u64 = 8;
/// ...or than this, which costs little more than no cells at all.
const CHEAP_STRETCH: u64 = 1024;

/// A piece of `from` closes the cell of `to`'s stretch that lies `shift` cells further along.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub shift: i64,
}

#[derive(Clone, Debug)]
pub struct Contacts {
    /// The cells on which each army may play, starting at its cursor. The army to move has at least one.
    pub stretches: Vec<Leg>,
    pub links: Vec<Link>,
    /// The armies without links.
    pub loners: u32,
    reach: i64,
}

impl Contacts {
    pub fn new(rules: &Rules) -> Contacts {
        Contacts { stretches: Vec::new(), links: Vec::new(), loners: 0, reach: rules.reach() as i64 }
    }

    /// Every cursor must be on an open cell.
    #[inline(always)]
    pub fn survey(&mut self, armies: &mut [Army]) {
        self.stretches.clear();
        let mut longest = LONGEST_STRETCH;
        for Army { cursor, leg, closed, .. } in armies.iter_mut() {
            let end = leg.end().min(*cursor + longest);
            closed.cover(end);
            let stretch = leg.part(*cursor..closed.label(bits::after_last_zero(&closed.words, closed.index(end))));
            longest = longest.min(LENGTH_RATIO * stretch.len + CHEAP_STRETCH);
            self.stretches.push(stretch);
        }
        self.stretches.iter_mut().for_each(|stretch| stretch.len = stretch.len.min(longest));
        self.find_contacts(armies);
    }

    fn find_contacts(&mut self, armies: &[Army]) {
        self.links.clear();
        for a in 0..armies.len() {
            if armies[a].victims >> a & 1 == 1 {
                self.link(armies, a, a);
            }
            let (low, high) = self.surroundings(a);
            for b in 0..a {
                if self.stretches[b].clip(low, high).is_none() {
                    continue;
                } else if self.stretches[a].step == self.stretches[b].step {
                    self.link(armies, a, b);
                    self.link(armies, b, a);
                } else {
                    let (early, late) = if armies[a].clock < armies[b].clock { (a, b) } else { (b, a) };
                    leaps_between(armies, early, late).iter().for_each(|&leap| self.separate(early, late, leap));
                    leaps_between(armies, late, early).iter().for_each(|&leap| self.separate(early, late, -leap));
                }
            }
        }
        let everyone = u32::MAX >> (32 - armies.len());
        self.loners = self.links.iter().fold(everyone, |loners, link| loners & !(1 << link.from | 1 << link.to));
    }

    /// A rectangle that holds every cell within a leap of an army's stretch.
    fn surroundings(&self, army: usize) -> (Cell, Cell) {
        let (stretch, margin) = (self.stretches[army], Cell::new(self.reach, self.reach));
        let (a, b) = (stretch.first, stretch.cell(stretch.end()));
        (a.lowest(b) - margin, a.highest(b) + margin)
    }

    fn link(&mut self, armies: &[Army], from: usize, to: usize) {
        let step = self.stretches[from].step;
        let gap = (self.stretches[to].first - self.stretches[from].first).across(step);
        if gap == 0 && from != to {
            self.links.push(Link { from, to, shift: 0 });
        }
        for leap in leaps_between(armies, from, to) {
            // An army never returns to the cells behind it.
            if leap.across(step) == gap && (from != to || leap.along(step) > 0) {
                self.links.push(Link { from, to, shift: leap.along(step) });
            }
        }
    }

    /// Cuts two stretches until no cell of `late`'s lies `leap` away from one of `early`'s.
    fn separate(&mut self, early: usize, late: usize, leap: Cell) {
        let (a, b) = (self.stretches[early], self.stretches[late]);
        // The contacts are the solutions of i * a.step - j * b.step = gap.
        let (gap, turn) = (b.first - a.first - leap, a.step.across(b.step));
        if turn == 0 {
            let sum = gap.along(a.step);
            if gap.across(a.step) == 0 && sum >= 0 && sum as u64 + 2 <= a.len + b.len {
                let len = a.len.min(sum as u64 / 2 + 1);
                self.stretches[early].len = len;
                self.stretches[late].len = b.len.min(sum as u64 + 1 - len);
            }
            return;
        }
        let (i, j) = (gap.across(b.step), gap.across(a.step));
        let (i, j) = if turn.abs() == 1 { (i * turn, j * turn) } else { (i / turn, j / turn) };
        if (0..a.len as i64).contains(&i) && (0..b.len as i64).contains(&j) {
            let (cut, len) = if i > j { (early, i) } else { (late, j) };
            self.stretches[cut].len = len as u64;
        }
    }
}

fn leaps_between(armies: &[Army], attacker: usize, victim: usize) -> &[Cell] {
    if armies[attacker].victims >> victim & 1 == 1 { &armies[attacker].leaps } else { &[] }
}
