//! The source that plays the game to answer.

use super::backend::{Backend, Extent, within};
use super::shares::{Grid, Measure, Shares};
use super::tally::Tally;
use crate::budget::{Budget, Reservation, Unit};
use crate::error::{Error, Result};
use crate::place::Placement;
use crate::rules::Game;
use crate::stream::Span;
use num_bigint::BigInt;
use std::collections::VecDeque;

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

type FallibleSink<'a> = &'a mut dyn FnMut(&Span) -> Result<()>;

/// What the time of some play goes with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cost {
    /// The engine's, since the sink takes a run at once.
    ByWork,
    /// The sink's, which may look at every cell.
    ByCell,
}

pub struct Replay {
    game: Game,
    limit: u64,
    budget: Budget,
    /// Where play starts, unless that is the first move.
    start: Option<Placement>,
    now: Placement,
    /// Copies of earlier states, oldest first. They give way if the game itself needs the memory.
    bookmarks: VecDeque<Placement>,
    tallied: Option<Tallied>,
}

/// The shares that were last asked for, so that a picture can be read in strips for one playing.
struct Tallied {
    grid: Grid,
    cells: u64,
    shares: Shares,
    _memory: Reservation,
}

impl Replay {
    /// It refuses to play beyond `limit` cells.
    pub fn new(game: &Game, limit: u64, budget: &Budget) -> Replay {
        Replay {
            game: game.clone(),
            limit,
            budget: budget.clone(),
            start: None,
            now: Placement::new(game),
            bookmarks: VecDeque::new(),
            tallied: None,
        }
    }

    /// It answers only for the cells that `start` has yet to play.
    pub fn starting_with(game: &Game, start: Placement, limit: u64, budget: &Budget) -> Result<Replay> {
        let kept = start.copy_within(budget)?;
        Ok(Replay { now: start, start: Some(kept), ..Replay::new(game, limit, budget) })
    }

    fn bookmark(&mut self) {
        let nearby = self.now.cells().saturating_sub(self.now.memory() / BYTES_COPIED_PER_CELL)..=self.now.cells();
        if self.bookmarks.iter().any(|bookmark| nearby.contains(&bookmark.cells())) {
            return;
        }
        let most = (BOOKMARK_BYTES / self.now.memory().max(1)).clamp(1, MOST_BOOKMARKS as u64) as usize;
        self.bookmarks.drain(..(self.bookmarks.len() + 1).saturating_sub(most));
        self.bookmarks.extend(self.now.copy_within(&self.budget));
    }

    fn jump_to(&mut self, label: u64) -> Result<()> {
        let here = self.now.cells();
        let usable = self.bookmarks.iter().filter(|bookmark| bookmark.cells() <= label);
        match usable.max_by_key(|bookmark| bookmark.cells()) {
            Some(bookmark) if label < here || bookmark.cells() > here => {
                // Letting go of the present state first makes room for the copy.
                self.now = Placement::new(&self.game);
                self.now = bookmark.copy_within(&self.budget)?;
            }
            None if label < here => {
                self.now = Placement::new(&self.game);
                if let Some(start) = &self.start {
                    self.now = start.copy_within(&self.budget)?;
                }
            }
            _ if label > here => self.bookmark(),
            _ => {}
        }
        self.play_to(label, None, Cost::ByWork)
    }

    /// It stops soon after the sink fails.
    fn play_to(&mut self, cells: u64, mut sink: Option<FallibleSink>, cost: Cost) -> Result<()> {
        let mut marked = self.now.cells();
        while self.now.cells() < cells {
            // Riders leave most cells empty, and hand those to no sink.
            let goal = if cost == Cost::ByCell && !self.game.has_riders() {
                cells.min(self.now.cells() + CELLS_PER_STEP)
            } else {
                cells
            };
            let mut failure = None;
            let mut take = sink.as_mut().map(|sink| {
                |span: &Span| {
                    if failure.is_none() {
                        failure = sink(span).err();
                    }
                }
            });
            match self.now.step(goal, &self.budget, take.as_mut().map(|take| take as &mut dyn FnMut(&Span))) {
                Err(Error::OutOfMemory(_)) if !self.bookmarks.is_empty() => self.bookmarks.clear(),
                outcome => outcome?,
            }
            failure.map_or(Ok(()), Err)?;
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

impl Backend for Replay {
    fn extent(&self) -> Extent {
        Extent::Live
    }

    fn limit(&self) -> BigInt {
        self.limit.into()
    }

    fn set_limit(&mut self, cells: u64) {
        self.limit = cells;
    }

    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        self.jump_to(within(label, self.limit)?)?;
        Ok(self.now.counts().into_iter().map(BigInt::from).collect())
    }

    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()> {
        let end = within(&(from + len), self.limit)?;
        let start = end - len;
        self.jump_to(start)?;
        let mut take = |span: &Span| {
            sink(span, start);
            Ok(())
        };
        self.play_to(end, Some(&mut take), Cost::ByCell)
    }

    fn stream(&mut self, cells: u64, sink: FallibleSink) -> Result<()> {
        within(&cells.into(), self.limit)?;
        self.jump_to(0)?;
        self.play_to(cells, Some(sink), Cost::ByWork)
    }

    fn prepare(&mut self, grid: &Grid, end: Option<&BigInt>) -> Result<()> {
        let cells = grid.cells_to_play(self.game.arena(), end);
        if self.tallied.as_ref().is_some_and(|held| held.cells >= cells && held.grid.offset_of(grid).is_some()) {
            return Ok(());
        }
        within(&cells.into(), self.limit)?;
        self.tallied = None;
        let armies = self.game.armies().len();
        let mut memory = self.budget.reserve("a window that large", Tally::bytes(armies, grid))?;
        let mut tally = Tally::new(armies, grid);
        self.stream(cells, &mut |span| {
            tally.add(span);
            Ok(())
        })?;
        let shares = tally.finish();
        self.budget.record(&mut memory, shares.values.len() as u64);
        self.tallied = Some(Tallied { grid: grid.clone(), cells, shares, _memory: memory });
        Ok(())
    }

    fn shares(&mut self, grid: &Grid, measure: Measure) -> Result<Shares> {
        debug_assert_eq!(measure, Measure::Shares);
        let held = self.tallied.as_ref().and_then(|held| Some((&held.shares, held.grid.offset_of(grid)?)));
        let (all, offset) = held.expect("a live source is prepared for each grid");
        let mut shares = Shares::empty(all.planes(), grid.columns, grid.rows);
        shares.paste(all, -offset);
        Ok(shares)
    }
}
