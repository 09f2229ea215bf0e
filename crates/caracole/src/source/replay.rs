//! Plays a game to answer, and goes back to where it has been.

use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::place::Placement;
use crate::rules::Game;
use crate::stream::{Span, SpanSink};
use std::collections::VecDeque;
use std::ops::Range;

/// In a long run, a bookmark is made each time that the cells have grown by one part in this many...
const BOOKMARK_SPACING: u64 = 16;
/// ...and this many are kept, so that going back as far as half way costs little.
const MOST_BOOKMARKS: usize = 16;
/// Beyond this many bytes only the newest is kept, which is all that a binary search needs.
const BOOKMARK_BYTES: u64 = 16 << 20;
/// The slower engines play a cell in the time that this many bytes are copied, so a nearer bookmark would not pay.
const BYTES_COPIED_PER_CELL: u64 = 256;
/// A sink may spend time on each of a step's cells, and work can be cancelled only between steps.
const CELLS_PER_STEP: u64 = 1 << 22;

/// What the time of some play goes with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// The engine's, since the sink takes a run at once.
    ByWork,
    /// The sink's, which may look at every cell.
    ByCell,
}

pub struct Replay {
    game: Game,
    budget: Budget,
    /// It answers only for the cells that this has yet to play.
    start: Placement,
    now: Placement,
    /// Copies of earlier states, oldest first. They give way if the game itself needs the memory.
    bookmarks: VecDeque<Placement>,
}

impl Replay {
    pub fn new(start: Placement, game: &Game, budget: &Budget) -> Result<Replay> {
        let now = start.copy_within(budget)?;
        Ok(Replay { game: game.clone(), budget: budget.clone(), start, now, bookmarks: VecDeque::new() })
    }

    /// Each army's pieces among the first `cells` cells.
    pub fn counts(&mut self, cells: u64) -> Result<Vec<u64>> {
        self.jump_to(cells)?;
        Ok(self.now.counts())
    }

    pub fn stream(&mut self, labels: Range<u64>, cost: Cost, sink: SpanSink) -> Result<()> {
        self.jump_to(labels.start)?;
        self.play_to(labels.end, Some(sink), cost)
    }

    fn bookmark(&mut self) {
        let nearby = self.now.cells().saturating_sub(self.now.memory() / BYTES_COPIED_PER_CELL)..=self.now.cells();
        if self.bookmarks.iter().any(|bookmark| nearby.contains(&bookmark.cells())) {
            return;
        }
        let most = (BOOKMARK_BYTES / self.now.memory().max(1)).clamp(1, MOST_BOOKMARKS as u64) as usize;
        self.bookmarks.drain(..(self.bookmarks.len() + 1).saturating_sub(most));
        if let Ok(copy) = self.now.copy_within(&self.budget) {
            self.bookmarks.push_back(copy);
        }
    }

    fn jump_to(&mut self, label: u64) -> Result<()> {
        debug_assert!(label >= self.start.cells());
        let here = self.now.cells();
        let usable = self.bookmarks.iter().filter(|bookmark| bookmark.cells() <= label);
        let nearest = usable.max_by_key(|bookmark| bookmark.cells()).unwrap_or(&self.start);
        if label < here || nearest.cells() > here {
            // Letting go of the present state first makes room for the copy.
            self.now = Placement::new(&self.game);
            self.now = nearest.copy_within(&self.budget)?;
        } else if label > here {
            self.bookmark();
        }
        self.play_to(label, None, Cost::ByWork)
    }

    fn play_to(&mut self, cells: u64, mut sink: Option<SpanSink>, cost: Cost) -> Result<()> {
        let mut marked = self.now.cells();
        while self.now.cells() < cells {
            // Riders leave most cells empty, and hand those to no sink.
            let goal = if cost == Cost::ByCell && !self.game.has_riders() {
                cells.min(self.now.cells() + CELLS_PER_STEP)
            } else {
                cells
            };
            // If it is the sink that runs out of memory, a span is lost, and the step cannot be tried again.
            let mut sink_failed = false;
            let mut take = sink.as_mut().map(|sink| {
                |span: &Span| {
                    let taken = sink(span);
                    sink_failed |= taken.is_err();
                    taken
                }
            });
            match self.now.step(goal, &self.budget, take.as_mut().map(|take| take as SpanSink)) {
                Err(error) if !sink_failed && error.is_out_of_memory() && !self.bookmarks.is_empty() => {
                    self.bookmarks.clear()
                }
                outcome => outcome?,
            }
            match cost {
                Cost::ByCell if self.now.cells() < cells => self.budget.report(Unit::Cells, self.now.cells(), cells)?,
                _ => self.now.report(cells, &self.budget)?,
            }
            // A game whose state is large would spend as long on copying it as on playing.
            let is_cheap = self.now.memory() <= BOOKMARK_BYTES / 4;
            if is_cheap && self.now.cells() < cells && self.now.cells() - marked > marked / BOOKMARK_SPACING {
                marked = self.now.cells();
                self.bookmark();
            }
        }
        Ok(())
    }
}
