//! Settles who takes the cells that several armies want, by the quickest way that their clocks allow.
//!
//! Each way plays as if the rows ended a little beyond the cells asked for. That can put one army wrong within range of
//! the false end, which can put another wrong within range of that, and so on. But no army goes wrong twice, so the
//! cells that lie a range for each army before the end are exact.

use super::army::{Clock, ROUND, moves_before};
use super::chains::Chains;
use super::cluster::Cluster;
use super::crawl::Crawler;
use super::lockstep;
use super::memo::Memo;
use crate::bits::{self, members as each};
use crate::cpu::Cpu;
use std::ops::Range;

/// Armies with fewer rounds than this between them are played together.
const NARROWEST_GAP: u64 = 20;
/// Cells that armies play together before their clocks are looked at again.
const CELLS_TOGETHER: usize = 1024;
/// So much novelty is noise, and has taken about as long as an automaton takes to learn its steps. Tests do not wait.
const NOISE: i64 = if cfg!(test) { 50 } else { 20_000 };

#[derive(Clone, Debug)]
pub struct Referee {
    cpu: Cpu,
    memo: Memo,
    chains: Chains,
    crawler: Crawler,
    /// It grows when a few armies meet cells that they have not met before, and falls when they do not.
    novelty: i64,
    work: u64,
}

impl Referee {
    pub fn new(cpu: Cpu) -> Referee {
        Referee {
            cpu,
            memo: Memo::default(),
            chains: Chains::default(),
            crawler: Crawler::default(),
            novelty: 0,
            work: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.memo.bytes() + self.chains.bytes()
    }

    #[cfg(test)]
    pub fn has_automata(&self) -> bool {
        self.chains.bytes() > 0
    }

    /// The work done since it was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Makes some cells of some armies' rows final, as if no other army were there. The rows must be final before them,
    /// and clear of whatever the pieces there close in time.
    pub fn settle(&mut self, cluster: &mut Cluster, armies: u32, cells: Range<usize>) {
        self.cpu.run(
            #[inline(always)]
            || {
                let sight = cells.start..cells.end + armies.count_ones() as usize * cluster.range(armies);
                let mut waiting = bits::select(armies, |army| bits::any(&cluster.members[army].row, sight.clone()));
                while let Some(first) = each(waiting).next() {
                    let together = cluster.component(first, waiting);
                    waiting &= !together;
                    self.settle_linked(cluster, together, cells.clone());
                }
            },
        )
    }

    #[inline(always)]
    fn settle_linked(&mut self, cluster: &mut Cluster, armies: u32, cells: Range<usize>) {
        let range = cluster.range(armies);
        if armies.is_power_of_two() && range == 0 {
            return;
        }
        let sight = armies.count_ones() as usize * range;
        let mut from = cells.start;
        loop {
            for army in each(armies) {
                cluster.members[army].seek(from);
            }
            let end = if let Some((leaders, clear)) = find_leaders(cluster, armies, from..cells.end + sight, sight) {
                let (followers, end) = (armies & !leaders, clear - sight);
                let seen_by_followers = end + followers.count_ones() as usize * range;
                self.settle_part(cluster, leaders, from..seen_by_followers);
                close_to_followers(cluster, leaders, followers, from..seen_by_followers - range);
                self.settle_part(cluster, followers, from..end);
                self.work += 64 + (end - from) as u64 / 16;
                end
            } else if let Some(end) = self.play_noise(cluster, armies, range, from..cells.end) {
                end
            } else {
                let end = cells.end.min(from + CELLS_TOGETHER + sight);
                self.play_together(cluster, armies, range, from..end);
                end
            };
            if end >= cells.end {
                return;
            }
            from = end - range;
        }
    }

    #[inline(always)]
    fn play_noise(&mut self, cluster: &mut Cluster, armies: u32, range: usize, cells: Range<usize>) -> Option<usize> {
        if self.novelty < NOISE || !Chains::suit(cluster, armies, range, cells.len()) {
            return None;
        }
        let (end, words_read) = self.chains.play(self.cpu, cluster, armies, cells.clone());
        // It is worth going on with while it reads each word less than twice.
        let words_played = end.map_or(0, |end| end - cells.start) / 64;
        self.novelty = (self.novelty + 2 * words_played as i64 - words_read as i64).min(2 * NOISE);
        self.work += 48 * words_read as u64;
        end
    }

    #[inline(always)]
    fn play_together(&mut self, cluster: &mut Cluster, armies: u32, range: usize, cells: Range<usize>) {
        let (size, words) = (u64::from(armies.count_ones()), cells.len() as u64 / 64 + 1);
        if !lockstep::play(self.cpu, cluster, &mut self.memo, armies, range, cells.clone()) {
            self.crawler.play(self.cpu, cluster, armies, range, cells.clone());
            self.work += 256 + (5 + size / 4) * cells.len() as u64;
        }
        let misses = self.memo.take_misses();
        if size <= 3 {
            self.novelty = (self.novelty + 2 * misses as i64 - words as i64).clamp(0, 2 * NOISE);
        }
        self.work += 64 + 8 * size * words + (128 + 8 * size) * misses;
    }

    #[inline(always)]
    fn settle_part(&mut self, cluster: &mut Cluster, armies: u32, cells: Range<usize>) {
        if !armies.is_power_of_two() || cluster.range(armies) > 0 {
            self.settle(cluster, armies, cells);
        }
    }
}

/// The armies before the widest gap in time, and how far they get before any of the rest moves. That must be all of
/// `cells`, or well beyond `sight`.
#[inline(always)]
fn find_leaders(cluster: &Cluster, armies: u32, cells: Range<usize>, sight: usize) -> Option<(u32, usize)> {
    let clock = |army: usize| cluster.members[army].clock;
    let (mut widest, mut next_move) = (0, 0);
    for army in each(armies) {
        let before = each(armies).map(clock).filter(|&other| other < clock(army)).max();
        let gap = before.map_or(0, |before| clock(army) - before);
        if gap > widest {
            (widest, next_move) = (gap, clock(army));
        }
    }
    if widest < NARROWEST_GAP * ROUND {
        return None;
    }
    let leaders = bits::select(armies, |army| clock(army) < next_move);
    let mut clear = cells.end;
    for army in each(leaders) {
        clear = farthest_before(&cluster.members[army].row, clock(army), next_move, cells.start..clear);
    }
    (clear == cells.end || clear >= cells.start + 2 * sight + 64).then_some((leaders, clear))
}

/// How far into `cells` an army can get before `time`, even if it takes every one that is open.
#[inline(always)]
fn farthest_before(row: &[u64], clock: Clock, time: Clock, cells: Range<usize>) -> usize {
    let moves = moves_before(clock, time);
    if moves >= cells.len() as u64 {
        cells.end
    } else {
        bits::select_repeated(row, cells.clone(), moves).unwrap_or(cells.end)
    }
}

/// Clears from some cells of the followers' rows whatever the leaders' pieces close.
#[inline(always)]
fn close_to_followers(cluster: &mut Cluster, leaders: u32, followers: u32, cells: Range<usize>) {
    let Cluster { members, links, .. } = cluster;
    let mut close = |from: usize, to: usize, shift: i32| {
        let [leader, follower] = members.get_disjoint_mut([from, to]).expect("nobody both leads and follows");
        bits::clear_shifted(&mut follower.row, &leader.row, shift, cells.clone());
    };
    for link in links.iter().filter(|link| leaders >> link.from & followers >> link.to & 1 == 1) {
        close(link.from, link.to, link.shift);
    }
    for from in each(leaders) {
        for to in each(members[from].rivals & followers) {
            let [leader, follower] = members.get_disjoint_mut([from, to]).expect("nobody both leads and follows");
            bits::clear_shifted(&mut follower.row, &leader.row, 0, cells.clone());
        }
    }
}
