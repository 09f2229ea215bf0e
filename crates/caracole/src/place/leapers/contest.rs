//! Settles who takes the cells that several armies want, by the quickest way that their clocks allow. Cells here are
//! bits of the [rows](super::cluster).
//!
//! ```text
//! split the armies into linked groups, and for each, until its cells are final:
//!     if some armies are here much earlier:   settle those alone, close what they attack, then settle the rest
//!     else if two or three are making noise:  run an automaton                                (noise)
//!     else if they fit in registers:          play whole rounds                               (lockstep)
//!     else:                                   make one move at a time                         (single_moves)
//! ```
//!
//! Each way plays as if the rows ended a little beyond the cells asked for. That can put one army wrong within reach of
//! the false end, which can put another wrong within reach of that, and so on. An army moves from left to right, so
//! its first wrong move is also its leftmost, and is caused by an army that went wrong before it did. So such a chain
//! holds no army twice, and it is enough to look ahead by one reach for each army.
//!
//! ```text
//!            cells asked for            lookahead, for three armies
//! |------------------------------------|  reach  |  reach  |  reach  | the false end
//!                 exact                  third     second    first     army that may be wrong
//! ```

use super::army::{Clock, ROUND, moves_before};
use super::automaton;
use super::cluster::Cluster;
use super::lockstep;
use super::memo::Memo;
use super::noise::NoisePlayer;
use super::single_moves::SingleMoves;
use crate::bits::{self, ArmySet};
use crate::cpu::Cpu;
use std::ops::Range;

/// Armies with fewer rounds than this between them are played together.
const NARROWEST_GAP: u64 = 20;
/// Cells that armies play together before their clocks are looked at again.
const CELLS_TOGETHER: usize = 1024;
/// So much novelty is noise, and has taken about as long as an automaton takes to learn its steps. Tests do not wait.
const NOISE: i64 = if cfg!(test) { 50 } else { 20_000 };

/// Armies that all come to these cells long before the others.
struct Leaders {
    armies: ArmySet,
    /// They make all their moves before this cell before any other army moves.
    unopposed_until: usize,
}

#[derive(Clone, Debug)]
pub struct ContestSolver {
    cpu: Cpu,
    memo: Memo,
    pub noise: NoisePlayer,
    single_moves: SingleMoves,
    /// It grows when a few armies meet cells that they have not met before, and falls when they do not.
    novelty: i64,
    work: u64,
}

impl ContestSolver {
    pub fn new(cpu: Cpu) -> ContestSolver {
        ContestSolver {
            cpu,
            memo: Memo::default(),
            noise: NoisePlayer::default(),
            single_moves: SingleMoves::default(),
            novelty: 0,
            work: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.memo.bytes() + self.noise.bytes()
    }

    #[cfg(test)]
    pub fn has_automata(&self) -> bool {
        self.noise.bytes() > 0
    }

    /// The work done since it was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Makes some cells of some armies' rows final, as if no other army were there. The rows must be final before them,
    /// and clear of whatever the pieces there close in time.
    pub fn settle(&mut self, cluster: &mut Cluster, armies: ArmySet, cells: Range<usize>) {
        debug_assert!(!cells.is_empty());
        self.cpu.run(
            #[inline(always)]
            || {
                let seen = cells.start..cells.end + armies.len() * cluster.reach(armies);
                let mut waiting = armies.filter(|army| bits::any(&cluster.members[army].row, seen.clone()));
                while !waiting.is_empty() {
                    let linked = cluster.component(waiting.first(), waiting);
                    waiting -= linked;
                    self.settle_linked(cluster, linked, cells.clone());
                }
            },
        )
    }

    /// The same, with no call for a lone army that cannot close its own cells.
    #[inline(always)]
    fn settle_if_contested(&mut self, cluster: &mut Cluster, armies: ArmySet, cells: Range<usize>) {
        if armies.len() > 1 || cluster.reach(armies) > 0 {
            self.settle(cluster, armies, cells);
        }
    }

    #[inline(always)]
    fn settle_linked(&mut self, cluster: &mut Cluster, armies: ArmySet, cells: Range<usize>) {
        let reach = cluster.reach(armies);
        if armies.len() == 1 && reach == 0 {
            return;
        }
        let lookahead = armies.len() * reach;
        let mut from = cells.start;
        loop {
            for army in armies {
                cluster.members[army].move_clock_to(from);
            }
            let end = if let Some(leaders) = find_leaders(cluster, armies, from..cells.end + lookahead, lookahead) {
                let end = leaders.unopposed_until - lookahead;
                self.play_leaders_first(cluster, leaders.armies, armies - leaders.armies, reach, from..end);
                end
            } else if let Some(end) = self.play_noise(cluster, armies, reach, from..cells.end) {
                end
            } else {
                let end = cells.end.min(from + CELLS_TOGETHER + lookahead);
                self.play_together(cluster, armies, reach, from..end);
                end
            };
            if end >= cells.end {
                return;
            }
            // The last pieces are played again, so that they close their cells beyond `end`.
            debug_assert!(end - reach > from);
            from = end - reach;
        }
    }

    #[inline(always)]
    fn play_leaders_first(
        &mut self,
        cluster: &mut Cluster,
        leaders: ArmySet,
        followers: ArmySet,
        reach: usize,
        cells: Range<usize>,
    ) {
        let seen_by_followers = cells.end + followers.len() * reach;
        self.settle_if_contested(cluster, leaders, cells.start..seen_by_followers);
        cluster.close_cells(leaders, followers, cells.start..seen_by_followers - reach);
        self.settle_if_contested(cluster, followers, cells.clone());
        self.work += 64 + cells.len() as u64 / 16;
    }

    /// Makes some of the first cells final if an automaton suits them, and returns where those end.
    #[inline(always)]
    fn play_noise(
        &mut self,
        cluster: &mut Cluster,
        armies: ArmySet,
        reach: usize,
        cells: Range<usize>,
    ) -> Option<usize> {
        if self.novelty < NOISE || !NoisePlayer::suits(cluster, armies, reach, cells.len()) {
            return None;
        }
        let played = self.noise.play(self.cpu, cluster, armies, cells.clone());
        // It is worth going on with while it reads each word less than twice.
        let words_played = played.end.map_or(0, |end| end - cells.start) / 64;
        self.novelty = (self.novelty + 2 * words_played as i64 - played.words_read as i64).min(2 * NOISE);
        self.work += 48 * played.words_read as u64;
        played.end
    }

    #[inline(always)]
    fn play_together(&mut self, cluster: &mut Cluster, armies: ArmySet, reach: usize, cells: Range<usize>) {
        let size = armies.len() as u64;
        let words = cells.len() as u64 / 64 + 1;
        let fitted_registers = lockstep::play(self.cpu, cluster, &mut self.memo, armies, reach, cells.clone());
        if !fitted_registers {
            self.single_moves.play(self.cpu, cluster, armies, reach, cells.clone());
            self.work += 256 + (5 + size / 4) * cells.len() as u64;
        }
        let misses = self.memo.take_misses();
        if armies.len() <= automaton::ARMIES {
            self.novelty = (self.novelty + 2 * misses as i64 - words as i64).clamp(0, 2 * NOISE);
        }
        self.work += 64 + 8 * size * words + (128 + 8 * size) * misses;
    }
}

/// The armies before the widest gap in time, if they are unopposed for all of `cells`, or well beyond `lookahead`.
#[inline(always)]
fn find_leaders(cluster: &Cluster, armies: ArmySet, cells: Range<usize>, lookahead: usize) -> Option<Leaders> {
    let clock = |army: usize| cluster.members[army].clock;
    let mut widest_gap = 0;
    let mut followers_start = 0;
    for army in armies {
        let previous = armies.iter().map(clock).filter(|&other| other < clock(army)).max();
        let gap = previous.map_or(0, |previous| clock(army) - previous);
        if gap > widest_gap {
            widest_gap = gap;
            followers_start = clock(army);
        }
    }
    if widest_gap < NARROWEST_GAP * ROUND {
        return None;
    }
    let leaders = armies.filter(|army| clock(army) < followers_start);
    let mut end = cells.end;
    for army in leaders {
        end = surely_reached(&cluster.members[army].row, clock(army), followers_start, cells.start..end);
    }
    let is_worth_while = end == cells.end || end >= cells.start + 2 * lookahead + 64;
    is_worth_while.then_some(Leaders { armies: leaders, unopposed_until: end })
}

/// How far into `cells` an army gets before `time`, even if it takes every one that is open.
#[inline(always)]
fn surely_reached(row: &[u64], clock: Clock, time: Clock, cells: Range<usize>) -> usize {
    let moves = moves_before(clock, time);
    if moves >= cells.len() as u64 {
        cells.end
    } else {
        bits::select_repeated(row, cells.clone(), moves).unwrap_or(cells.end)
    }
}
