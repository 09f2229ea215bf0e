//! Plays the armies that are linked, on scratch copies of their stretches that line up bit for bit.
//!
//! Moves need not be made in clock order. A move is *safe* if, for every linked army, it comes before that army's
//! clock or lies out of reach behind its position. So the rearmost army that is due plays as far as is safe, by
//! whole words if it is alone, and in lockstep with the armies near it if not.

use super::army::{Army, Clock, ROUND, moves_before};
use super::member::{Member, Pair, Pairs};
use super::stretch::Contacts;
use super::{lockstep, sweep};
use crate::bits::{self, LabelBits, members as each, select};
use crate::cpu::Cpu;
use crate::rules::MAX_ARMIES;

/// Bits before the first position and after the last, so that no shift or window needs a bounds test of its own.
const MARGIN: usize = 192;
/// Armies this close to the rearmost join its group. Further apart they would not share a 64-bit window for long.
const NEAR: usize = 32;
/// Rounds that a group plays before the scheduler looks again; by then it may have drifted apart.
const GROUP_ROUNDS: u64 = 2048;
/// The same for a group that crawls, and so has more to gain from another look.
const CRAWL_ROUNDS: u64 = 8;

/// A group this large fits too few rounds in a window, and is better swept.
const CROWD: u32 = 7;

#[derive(Clone, Debug)]
pub struct Cluster {
    cpu: Cpu,
    members: Vec<Member>,
    pairs: Box<Pairs>,
}

impl Cluster {
    pub fn new(cpu: Cpu) -> Cluster {
        let members = std::iter::repeat_with(Member::default).take(MAX_ARMIES).collect();
        Cluster { cpu, members, pairs: Box::default() }
    }

    /// Plays every linked army up to `end` at least, and returns an earlier end if one of them leaves its stretch.
    #[inline(always)]
    pub fn play(&mut self, armies: &[Army], contacts: &Contacts, mut end: Clock) -> Clock {
        self.cpu.run(
            #[inline(always)]
            || {
                let mut waiting = self.connect(armies.len(), contacts);
                while waiting != 0 {
                    let together = self.component(waiting.trailing_zeros() as usize);
                    waiting &= !together;
                    self.load(together, armies, contacts);
                    end = self.schedule(together, end);
                }
                end
            },
        )
    }

    /// Copies an army's first `moves` pieces to the labels from `cursor`, and returns how many cells they span.
    #[inline(always)]
    pub fn keep(&self, army: usize, moves: u64, pieces: &mut LabelBits, cursor: u64) -> u64 {
        let member = &self.members[army];
        let stop = bits::pass::<true>(&member.taken, member.start..member.end, moves).1;
        let at = pieces.index(cursor);
        bits::or_run(&mut pieces.words, at, &member.taken, member.start..stop);
        (stop - member.start) as u64
    }

    /// Files the links by army and by pair, and returns the set of linked armies.
    fn connect(&mut self, armies: usize, contacts: &Contacts) -> u32 {
        let linked = u32::MAX >> (32 - armies) & !contacts.loners;
        for army in each(linked) {
            self.members[army].marks.clear();
            self.members[army].neighbours = 0;
            self.pairs[army][..armies].fill(Pair::default());
        }
        for link in &contacts.links {
            self.members[link.from].marks.push((link.to, link.shift as isize));
            self.pairs[link.from][link.to].pattern |= 1 << (link.shift & 63);
            for (a, b) in [(link.from, link.to), (link.to, link.from)] {
                self.pairs[a][b].reach = self.pairs[a][b].reach.max(link.shift.unsigned_abs() as usize);
                self.members[a].neighbours |= u32::from(a != b) << b;
            }
        }
        linked
    }

    fn component(&self, army: usize) -> u32 {
        let (mut found, mut fresh) = (0, 1 << army);
        while fresh != 0 {
            found |= fresh;
            fresh = each(fresh).fold(0, |set, army| set | self.members[army].neighbours) & !found;
        }
        found
    }

    #[inline(always)]
    fn load(&mut self, together: u32, armies: &[Army], contacts: &Contacts) {
        let along = |army: usize| contacts.stretches[army].first.along(contacts.stretches[army].step);
        let origin = each(together).map(along).min().unwrap_or(0) - MARGIN as i64;
        let width = each(together).map(|army| (along(army) - origin) as u64 + contacts.stretches[army].len).max();
        for index in each(together) {
            let (member, army, stretch) = (&mut self.members[index], &armies[index], contacts.stretches[index]);
            member.start = (along(index) - origin) as usize;
            (member.position, member.end, member.clock) =
                (member.start, member.start + stretch.len as usize, army.clock);
            bits::reset(&mut member.taken, width.unwrap_or(0) as usize + MARGIN);
            bits::reset(&mut member.closed, width.unwrap_or(0) as usize + MARGIN);
            bits::or_run(&mut member.closed, member.start, &army.closed.words, army.closed.indices(stretch.labels()));
        }
    }

    #[inline(always)]
    fn schedule(&mut self, together: u32, mut end: Clock) -> Clock {
        loop {
            let mut now = end;
            for army in each(together) {
                let member = &mut self.members[army];
                member.position = bits::next::<false>(&member.closed, member.position);
                if member.position >= member.end {
                    end = end.min(member.clock);
                }
                now = now.min(member.clock);
            }
            if now >= end {
                return end;
            }
            let soon = end.min(now + ROUND);
            let due = select(together, |army| self.members[army].clock < soon);
            let key = |army: usize| self.members[army].position * MAX_ARMIES + army;
            let rear = each(due).map(key).min().unwrap_or(0) % MAX_ARMIES;
            let near = self.members[rear].position + NEAR;
            let group =
                1 << rear | select(due & self.members[rear].neighbours, |army| self.members[army].position < near);
            let moved = if group == 1 << rear && self.pairs[rear][rear].pattern == 0 {
                self.play_alone(rear, end)
            } else if group.count_ones() >= CROWD && self.play_crowd(rear, end) {
                true
            } else {
                self.play_group(group, rear, now, end)
            };
            if !moved {
                end = self.crawl(together, now, end);
            }
        }
    }

    /// Takes open cells by whole words, as far as is safe.
    #[inline(always)]
    fn play_alone(&mut self, army: usize, end: Clock) -> bool {
        let member = &self.members[army];
        let (from, mut moves, mut limit) = (member.position, moves_before(member.clock, end), member.end);
        for other in each(member.neighbours) {
            let by_time = moves_before(member.clock, self.members[other].clock);
            let by_place = self.members[other].position - self.pairs[army][other].reach;
            if by_time > 0 && from as u64 + by_time >= by_place as u64 {
                moves = moves.min(by_time);
            } else {
                limit = limit.min(by_place);
            }
        }
        if limit <= from {
            return false;
        }
        let member = &mut self.members[army];
        let (made, stop) = bits::pass::<false>(&member.closed, from..limit, moves);
        bits::or_complement(&mut member.taken, &member.closed, from..stop);
        (member.position, member.clock) = (stop, member.clock + ROUND * made);
        self.mark(army, from, !0);
        true
    }

    /// Sweeps the armies that share `rear`'s leg, if they attack nothing along it.
    #[inline(always)]
    fn play_crowd(&mut self, rear: usize, end: Clock) -> bool {
        let Member { position: from, clock, neighbours, .. } = self.members[rear];
        let only_compete =
            |a: usize, b: usize| self.pairs[a][b].reach == 0 && self.pairs[a][b].pattern == u64::from(a != b);
        let crowd =
            select(neighbours | 1 << rear, |army| only_compete(rear, army) && self.members[army].position >= from);
        if crowd.count_ones() < CROWD
            || crowd >> rear & 1 == 0
            || !each(crowd).all(|a| each(crowd).all(|b| only_compete(a, b)))
        {
            return false;
        }
        let (mut until, mut limit) = (end, each(crowd).map(|army| self.members[army].end).min().unwrap_or(0));
        let outsiders = each(crowd).fold(0, |set, army| set | self.members[army].neighbours) & !crowd;
        for other in each(outsiders) {
            let reach = each(crowd).map(|army| self.pairs[army][other].reach).max().unwrap_or(0);
            let by_time = moves_before(clock, self.members[other].clock);
            let by_place = self.members[other].position - reach;
            if by_time > 0 && from as u64 + by_time * u64::from(CROWD) >= by_place as u64 {
                until = until.min(self.members[other].clock);
            } else {
                limit = limit.min(by_place);
            }
        }
        if limit <= from {
            return false;
        }
        sweep::play(&mut self.members, crowd, from..limit, until);
        each(crowd).for_each(|army| self.mark(army, from, outsiders));
        true
    }

    #[inline(always)]
    fn play_group(&mut self, group: u32, rear: usize, now: Clock, end: Clock) -> bool {
        let size = group.count_ones() as usize;
        if size > lockstep::MOST_ARMIES {
            return false;
        }
        let mut order = [0; lockstep::MOST_ARMIES];
        let (mut limit, mut front, mut outsiders) = (usize::MAX, 0, 0);
        for (slot, army) in order.iter_mut().zip(in_turn(group, now)) {
            let member = &self.members[army];
            (*slot, limit, front) = (army, limit.min(member.end), front.max(member.position));
            outsiders |= member.neighbours & !group;
        }
        let last_clock = self.members[order[size - 1]].clock;
        let mut rounds = moves_before(last_clock, end).min(GROUP_ROUNDS);
        for other in each(outsiders) {
            let reach = each(group).map(|army| self.pairs[army][other].reach).max().unwrap_or(0);
            let by_time = moves_before(last_clock, self.members[other].clock);
            let by_place = self.members[other].position - reach;
            if by_time > 0 && front as u64 + by_time * size as u64 >= by_place as u64 {
                rounds = rounds.min(by_time);
            } else {
                limit = limit.min(by_place);
            }
        }
        let from = self.members[rear].position;
        let limits = lockstep::Limits { from, to: limit, rounds };
        let moved = lockstep::play(self.cpu, &mut self.members, &self.pairs, &order[..size], limits);
        if moved {
            for army in each(group) {
                self.mark(army, from, outsiders);
            }
        }
        moved
    }

    /// Applies an army's links to `victims`, for its pieces from `from` on.
    #[inline(always)]
    fn mark(&mut self, army: usize, from: usize, victims: u32) {
        if victims == 0 {
            return;
        }
        let taken = std::mem::take(&mut self.members[army].taken);
        let to = self.members[army].position;
        for index in 0..self.members[army].marks.len() {
            let (victim, shift) = self.members[army].marks[index];
            if victims >> victim & 1 == 1 {
                let victim = &mut self.members[victim];
                let from = from.max(victim.position.wrapping_add_signed(-shift));
                bits::or_run(&mut victim.closed, from.wrapping_add_signed(shift), &taken, from..to);
            }
        }
        self.members[army].taken = taken;
    }

    /// Single moves in clock order, which are always safe. Returns the epoch's end.
    #[inline(always)]
    fn crawl(&mut self, together: u32, now: Clock, end: Clock) -> Clock {
        for round in 0..CRAWL_ROUNDS {
            let soon = now + (round + 1) * ROUND;
            for army in in_turn(together, now) {
                let member = &mut self.members[army];
                if member.clock >= soon {
                    continue;
                }
                let position = bits::next::<false>(&member.closed, member.position);
                if position >= member.end || member.clock >= end {
                    return end.min(member.clock);
                }
                bits::set(&mut member.taken, position);
                (member.position, member.clock) = (position + 1, member.clock + ROUND);
                for index in 0..member.marks.len() {
                    let (victim, shift) = self.members[army].marks[index];
                    bits::set(&mut self.members[victim].closed, position.wrapping_add_signed(shift));
                }
            }
        }
        end
    }
}

/// The armies of a set in the order in which they move from `now` on.
#[inline(always)]
fn in_turn(set: u32, now: Clock) -> impl Iterator<Item = usize> {
    let first = (now % ROUND) as usize;
    each(set.rotate_right(first as u32)).map(move |offset| (first + offset) % MAX_ARMIES)
}
