//! A game that can be wound back to any ring.

use super::legs;
use crate::budget::Budget;
use crate::error::Result;
use crate::place::Placement;
use crate::rules::Game;
use std::collections::BTreeMap;

const MOST_BYTES: u64 = 32 << 20;
/// Rings that are quicker to play again than to keep a mark for.
const SHORTEST_WIND: i64 = 64;

#[derive(Debug)]
pub struct Tape {
    pub game: Game,
    pub budget: Budget,
    /// Copies of the game at the start of some rings. They only save time.
    marks: BTreeMap<i64, Placement>,
}

impl Tape {
    pub fn new(game: &Game, budget: &Budget) -> Tape {
        Tape { game: game.clone(), budget: budget.clone(), marks: BTreeMap::new() }
    }

    /// Keeps a copy of a game that stands at the start of `ring`, if there is plenty of room.
    pub fn mark(&mut self, ring: i64, placement: &Placement) {
        let bytes: u64 = self.marks.values().chain([placement]).map(Placement::memory).sum();
        if bytes <= MOST_BYTES.min(self.budget.memory() / 8) {
            self.marks.extend(placement.copy_within(&self.budget).map(|copy| (ring, copy)));
        }
    }

    pub fn forget_from(&mut self, ring: i64) {
        self.marks.split_off(&ring);
    }

    /// The game at the start of a ring. It leaves marks at halving distances, for going further back.
    pub fn at(&mut self, ring: i64) -> Result<Placement> {
        let (mut here, mut placement) = match self.marks.range(..=ring).next_back() {
            Some((&here, mark)) => (here, mark.copy_within(&self.budget)?),
            None => (0, Placement::new(&self.game)),
        };
        while ring - here > SHORTEST_WIND {
            here += (ring - here) / 2;
            placement.play_within(legs::start(here, 0), &self.budget, None)?;
            self.mark(here, &placement);
        }
        placement.play_within(legs::start(ring, 0), &self.budget, None)?;
        Ok(placement)
    }
}
