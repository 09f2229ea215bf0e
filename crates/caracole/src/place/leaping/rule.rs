//! What one ring does to a rim and its counters, and for which counters it does so.
//!
//! The hidden blocks cut the spiral into *zones*. An army's rank anywhere in a zone is a fixed number more than its
//! *mark* there, which is linear in the counters. So each comparison of two clocks is one of two marks.

use super::rim::{FoldedRing, Rim};
use std::sync::Arc;

/// No army may be more turns than this from the first, so that clocks fit 64 bits.
const MOST_LEAD: i128 = 1 << 54;

/// A rim that rules lead to.
#[derive(Debug)]
pub struct State {
    pub rim: Arc<Rim>,
    pub newest_ring: FoldedRing,
    /// Where its rules are filed: in which edition of the rulebook, and under which number.
    pub edition: u64,
    pub number: usize,
}

impl State {
    pub fn bytes(&self) -> u64 {
        (500 + self.rim.columns() * (self.rim.margins.depth() + 1) + 200 * self.rim.folds()) as u64
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The blocks that each fold hides.
    pub hidden: Vec<i64>,
    /// Each army's pieces on all the rings so far.
    pub ranks: Vec<i128>,
}

impl Counters {
    pub fn unsigned_ranks(&self) -> Vec<u128> {
        self.ranks.iter().map(|&rank| rank as u128).collect()
    }

    pub fn clocks_fit(&self) -> bool {
        self.ranks.iter().all(|rank| (rank - self.ranks[0]).abs() <= MOST_LEAD)
    }
}

/// One clock is before another while `marks[late] - marks[early] + slack >= 0`.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    pub early: u32,
    pub late: u32,
    pub slack: i64,
}

impl Guard {
    /// Its value without the slack.
    #[inline(always)]
    pub fn gap(&self, marks: &[i64]) -> i64 {
        marks[self.late as usize] - marks[self.early as usize]
    }
}

/// Each army's pieces in a block of each fold, on each of some rings in turn.
#[derive(Debug)]
pub struct Zones {
    /// By zone, for the fold that ends it, and then by army.
    pub pieces_per_block: Vec<i32>,
    /// The zone that the new ring starts in.
    pub first_new: usize,
}

impl Zones {
    /// Sets each army's mark in each zone. They are counted from the first army's rank.
    pub fn mark(&self, counters: &Counters, marks: &mut Vec<i64>) {
        let Counters { hidden, ranks } = counters;
        let armies = ranks.len();
        marks.resize(self.pieces_per_block.len() + armies, 0);
        let pieces = &self.pieces_per_block;
        for (army, rank) in ranks.iter().enumerate() {
            let new = self.first_new * armies + army;
            marks[new] = (rank - ranks[0]) as i64;
            // Ring by ring, inwards and then outwards.
            let mut index = new;
            let mut mark = marks[new];
            while index >= armies {
                for blocks in hidden.iter().rev() {
                    index -= armies;
                    mark -= i64::from(pieces[index]) * blocks;
                    marks[index] = mark;
                }
            }
            index = new;
            mark = marks[new];
            while index < pieces.len() {
                for blocks in hidden {
                    let Some(&pieces) = pieces.get(index) else { break };
                    index += armies;
                    mark += i64::from(pieces) * blocks;
                    marks[index] = mark;
                }
            }
        }
    }
}

/// A fold of the next rim gains so many blocks for each that a fold of this one hides.
#[derive(Clone, Copy, Debug)]
pub struct Inheritance {
    pub from: usize,
    pub to: usize,
    pub times: i64,
}

/// It holds for counters that pass its guards and its pins, and that leave no fold of the next rim below 0 blocks.
#[derive(Debug)]
pub struct Rule {
    pub zones: Zones,
    pub guards: Vec<Guard>,
    /// The folds that it unfolds, each with the blocks that it has to hide.
    pub pins: Vec<(usize, i64)>,
    /// Each army's pieces on the new ring that are in view.
    pub pieces_in_view: Vec<i64>,
    pub next: Arc<State>,
    /// What each fold of the next rim hides, before it inherits.
    pub next_hidden: Vec<i64>,
    pub inheritances: Vec<Inheritance>,
}

/// It tells a rule from all others that are alive.
pub fn address(rule: &Arc<Rule>) -> usize {
    Arc::as_ptr(rule) as usize
}

impl Rule {
    /// Sets `after` to the counters one ring on, as they are if it holds.
    pub fn follow(&self, before: &Counters, after: &mut Counters) {
        let armies = before.ranks.len();
        let new_ring = &self.zones.pieces_per_block[self.zones.first_new * armies..];
        after.ranks.clear();
        for (army, (rank, in_view)) in before.ranks.iter().zip(&self.pieces_in_view).enumerate() {
            let mut pieces = *in_view;
            for (fold, blocks) in before.hidden.iter().enumerate() {
                pieces += blocks * i64::from(new_ring[fold * armies + army]);
            }
            after.ranks.push(rank + i128::from(pieces));
        }
        after.hidden.clone_from(&self.next_hidden);
        for &Inheritance { from, to, times } in &self.inheritances {
            after.hidden[to] += times * before.hidden[from];
        }
    }

    /// Whether it holds. If so, it has been [followed](Self::follow). `marks` is scratch.
    pub fn try_to_follow(&self, before: &Counters, after: &mut Counters, marks: &mut Vec<i64>) -> bool {
        if self.pins.iter().any(|&(fold, blocks)| before.hidden[fold] != blocks) {
            return false;
        }
        self.zones.mark(before, marks);
        if self.guards.iter().any(|guard| guard.gap(marks) + guard.slack < 0) {
            return false;
        }
        self.follow(before, after);
        after.hidden.iter().all(|&blocks| blocks >= 0)
    }

    /// The [work](crate::place::Engine::work) of trying it.
    pub fn work(&self) -> u64 {
        (60 + self.guards.len() + 2 * self.zones.pieces_per_block.len()) as u64
    }

    pub fn bytes(&self) -> u64 {
        let lists = size_of_val(&self.zones.pieces_per_block[..]) + size_of_val(&self.guards[..]);
        (500 + lists + 40 * self.next_hidden.len()) as u64
    }
}
