//! A game that can be wound back to any ring.

use crate::budget::Budget;
use crate::error::Result;
use crate::place::Placement;
use crate::proof::legs;
use crate::rules::Game;
use std::collections::BTreeMap;

const MOST_BYTES: u64 = 32 << 20;
/// Rings that are quicker to play again than to keep a bookmark for.
const SHORTEST_REPLAY: i64 = 64;

#[derive(Debug)]
pub struct Rewinder {
    pub game: Game,
    pub budget: Budget,
    /// Copies of the game at the start of some rings. They only save time.
    bookmarks: BTreeMap<i64, Placement>,
}

impl Rewinder {
    pub fn new(game: &Game, budget: &Budget) -> Rewinder {
        Rewinder { game: game.clone(), budget: budget.clone(), bookmarks: BTreeMap::new() }
    }

    /// Keeps a copy of a game that stands at the start of `ring`, if there is plenty of room.
    pub fn bookmark(&mut self, ring: i64, placement: &Placement) {
        debug_assert_eq!(placement.cells(), legs::start(ring, 0));
        let bytes: u64 = self.bookmarks.values().chain([placement]).map(Placement::memory).sum();
        if bytes <= MOST_BYTES.min(self.budget.memory() / 8)
            && let Ok(copy) = placement.copy_within(&self.budget)
        {
            self.bookmarks.insert(ring, copy);
        }
    }

    pub fn forget_from(&mut self, ring: i64) {
        self.bookmarks.split_off(&ring);
    }

    /// The game at the start of a ring. It leaves bookmarks at halving distances, for going further back.
    pub fn at(&mut self, ring: i64) -> Result<Placement> {
        let (mut here, mut placement) = match self.bookmarks.range(..=ring).next_back() {
            Some((&here, bookmark)) => (here, bookmark.copy_within(&self.budget)?),
            None => (0, Placement::new(&self.game)),
        };
        while ring - here > SHORTEST_REPLAY {
            here += (ring - here) / 2;
            placement.play_within(legs::start(here, 0), &self.budget, None)?;
            self.bookmark(here, &placement);
        }
        placement.play_within(legs::start(ring, 0), &self.budget, None)?;
        Ok(placement)
    }
}
