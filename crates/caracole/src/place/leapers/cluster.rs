//! Armies that can close cells to each other, with a row of bits each that line up.
//!
//! A row starts as the cells that are open to its army, and playing only ever clears a cell that the army will not
//! take. So whatever is left is its pieces, and there is no harm in clearing a cell early.

use super::army::{Clock, ROUND};
use super::field::Field;
use crate::bits::{self, members as each};

/// A piece of `from` closes to `to` the cell that lies `shift` further along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub shift: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Member {
    pub row: Vec<u64>,
    /// A bit of the row, below which it is final.
    pub position: usize,
    /// The time of its first move from `position` on.
    pub clock: Clock,
    /// The armies on its leg, which all want the same cells. It is one of them.
    pub rivals: u32,
    /// Its rivals, and the armies that it has a link with in either direction.
    pub neighbours: u32,
}

impl Member {
    /// Moves its position either way, over bits that are final.
    #[inline(always)]
    pub fn seek(&mut self, position: usize) {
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
    /// All but those between rivals for the same cell.
    pub links: Vec<Link>,
    /// The longest of their shifts.
    longest: usize,
}

impl Cluster {
    pub fn new(armies: usize) -> Cluster {
        Cluster { members: vec![Member::default(); armies], links: Vec::new(), longest: 0 }
    }

    /// Works out how the armies on an army's side touch, and returns those that it is linked to, directly or not.
    /// Between armies that run opposite ways, a link's shift says only how far it reaches.
    #[inline(always)]
    pub fn gather(&mut self, field: &Field, army: usize) -> u32 {
        let kind_of = |army: usize| field.geometry.kind(field.line_of(army).kind);
        let mut on_side = 0;
        for other in 0..field.armies.len() {
            on_side |= u32::from(kind_of(other).side == kind_of(army).side) << other;
            self.members[other].neighbours = 0;
        }
        self.links.clear();
        let mut waiting = on_side;
        while let Some(first) = each(waiting).next() {
            let leg = field.armies[first].leg;
            let rivals = bits::select(waiting, |other| field.armies[other].leg == leg);
            waiting &= !rivals;
            for army in each(rivals) {
                self.members[army].rivals = rivals;
                self.members[army].neighbours |= rivals;
            }
            for from in each(on_side) {
                let (victims, legs_on) =
                    (field.armies[from].victims & rivals, leg as i64 - field.armies[from].leg as i64);
                let Some(volley) = kind_of(from).volleys[from].iter().find(|it| it.legs_on == legs_on) else {
                    continue;
                };
                self.members[from].neighbours |= victims;
                for to in each(victims) {
                    // An army never returns to the cells behind it.
                    let shifts = volley.shifts.iter().filter(|&&shift| from != to || shift > 0);
                    self.links.extend(shifts.map(|&shift| Link { from, to, shift }));
                    self.members[to].neighbours |= 1 << from;
                }
            }
        }
        let together = self.component(army, on_side);
        self.links.retain(|link| together >> link.from & 1 == 1);
        self.longest = self.links.iter().fold(0, |longest, link| longest.max(link.shift.unsigned_abs() as usize));
        together
    }

    /// The armies of a set that one of them is linked to within it, directly or not.
    #[inline(always)]
    pub fn component(&self, army: usize, set: u32) -> u32 {
        let (mut found, mut fresh) = (0, 1 << army);
        while fresh != 0 {
            found |= fresh;
            fresh = each(fresh).fold(0, |all, army| all | self.members[army].neighbours) & set & !found;
        }
        found
    }

    #[inline(always)]
    pub fn links_between(&self, attackers: u32, victims: u32) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| attackers >> link.from & victims >> link.to & 1 == 1)
    }

    /// The longest shift within a set.
    #[inline(always)]
    pub fn range(&self, set: u32) -> usize {
        let mut range = 0;
        for link in self.links_between(set, set) {
            range = range.max(link.shift.unsigned_abs() as usize);
            if range == self.longest {
                break;
            }
        }
        range
    }
}
