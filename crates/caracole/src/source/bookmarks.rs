//! Copies of a game at earlier points, to go back to. They only save time.

use crate::budget::Budget;
use crate::place::Placement;
use std::collections::{BTreeMap, VecDeque};

/// This many copies of the engine are kept...
const MOST_BOOKMARKS: usize = 16;
/// ...but beyond this many bytes only the newest, which is all that a binary search needs.
pub const BOOKMARK_BYTES: u64 = 16 << 20;
/// The slower engines play a cell in the time that this many bytes are copied, so a nearer bookmark would not pay.
const BYTES_COPIED_PER_CELL: u64 = 256;
/// Copies of a game that is leaping are small, so they are kept all along its way. At this many, half are dropped.
const MOST_LANDMARKS: usize = 8192;
/// The work between two of those, at first.
const LANDMARK_SPACING: u64 = 200_000;
/// It doubles no more than this often, by when it is more than a day.
const MOST_THINNINGS: u32 = 30;

#[derive(Debug, Default)]
pub struct Bookmarks {
    /// Oldest first. They give way if the game itself needs the memory.
    recent: VecDeque<Placement>,
    landmarks: BTreeMap<u128, Placement>,
    /// How often the landmarks have been halved.
    thinnings: u32,
    /// That of the rulebook, as last seen.
    edition: u64,
}

impl Bookmarks {
    pub fn add(&mut self, game: &Placement, budget: &Budget) {
        let nearby = game.reached().saturating_sub((game.memory() / BYTES_COPIED_PER_CELL).into())..=game.reached();
        if self.recent.iter().any(|bookmark| nearby.contains(&bookmark.reached())) {
            return;
        }
        let most = (BOOKMARK_BYTES / game.memory().max(1)).clamp(1, MOST_BOOKMARKS as u64) as usize;
        self.recent.drain(..(self.recent.len() + 1).saturating_sub(most));
        self.recent.extend(game.copy_within(budget));
    }

    /// The work after which the next landmark is due.
    pub fn landmark_spacing(&self) -> u64 {
        LANDMARK_SPACING << self.thinnings.min(MOST_THINNINGS)
    }

    /// Keeps a copy of a game if it is leaping, and well beyond the last.
    pub fn add_landmark(&mut self, game: &Placement, budget: &Budget) {
        if game.edition() > self.edition {
            self.edition = game.edition();
            self.free_forgotten_rules(BOOKMARK_BYTES.min(budget.memory() / 16));
        }
        let is_well_beyond = |(&cells, last): (&u128, &Placement)| {
            cells < game.reached() && last.work() + self.landmark_spacing() <= game.work()
        };
        if !game.is_derived() || !self.landmarks.last_key_value().is_none_or(is_well_beyond) {
            return;
        }
        if self.landmarks.len() == MOST_LANDMARKS {
            self.halve_landmarks();
        }
        self.landmarks.extend(game.copy_within(budget).map(|copy| (copy.reached(), copy)));
    }

    /// Once the rulebook is cleared, only the copies keep their rules in memory. They may keep this many bytes.
    fn free_forgotten_rules(&mut self, most: u64) {
        self.recent.retain(|bookmark| !bookmark.is_derived());
        while self.landmarks.values().map(Placement::memory_with_rules).sum::<u64>() > most {
            self.halve_landmarks();
        }
    }

    fn halve_landmarks(&mut self) {
        let mut is_kept = true;
        self.landmarks.retain(|_, _| {
            is_kept = !is_kept;
            is_kept
        });
        self.thinnings += 1;
    }

    /// The last that has not passed a label.
    pub fn before(&self, label: u128) -> Option<&Placement> {
        let landmark = self.landmarks.range(..=label).next_back().map(|(_, landmark)| landmark);
        let recent = self.recent.iter().filter(|bookmark| bookmark.reached() <= label);
        recent.chain(landmark).max_by_key(|bookmark| bookmark.reached())
    }

    /// Drops them all, and returns whether there were any.
    pub fn clear(&mut self) -> bool {
        let had_some = !self.recent.is_empty() || !self.landmarks.is_empty();
        self.recent.clear();
        self.landmarks.clear();
        had_some
    }
}
