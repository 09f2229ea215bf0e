//! A source that plays the game to answer, and keeps no cells.

use super::{Grid, Shares, Source, Tally, within};
use crate::error::{Result, refuse};
use crate::{Board, Cell, Game, Placement, Span};
use num_bigint::BigInt;

/// Hears how many cells are played and how many are wanted. An error stops the work.
pub type Progress = Box<dyn FnMut(u64, u64) -> Result<()> + Send>;

/// Plays to `cells` in steps of a few hundredths of a second, and calls `between` after each.
pub fn play_in_steps(
    placement: &mut Placement,
    cells: u64,
    sink: &mut dyn FnMut(&Span),
    between: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<()> {
    while placement.cells() < cells {
        placement.play_to(placement.next_pause().min(cells), &mut *sink)?;
        between(placement.cells())?;
    }
    Ok(())
}

pub struct Replay {
    game: Game,
    limit: u64,
    progress: Progress,
    /// Where play starts, where it was before its last jump, and where it is. Going back to the second is what
    /// makes a binary search cost little more than playing once.
    first: Placement,
    earlier: Placement,
    now: Placement,
}

impl Replay {
    /// It refuses to play beyond `limit` cells.
    pub fn new(game: &Game, limit: u64, progress: Progress) -> Replay {
        Replay::starting_with(game, Placement::new(game), limit, progress)
    }

    pub(crate) fn starting_with(game: &Game, first: Placement, limit: u64, progress: Progress) -> Replay {
        Replay { game: game.clone(), limit, progress, earlier: first.clone(), now: first.clone(), first }
    }

    fn jump_to(&mut self, label: u64) -> Result<()> {
        if label > self.now.cells() {
            self.earlier = self.now.clone();
        } else if label < self.now.cells() {
            self.now = if label >= self.earlier.cells() { &self.earlier } else { &self.first }.clone();
        }
        self.play_to(label, &mut |_| {})
    }

    fn play_to(&mut self, cells: u64, sink: &mut dyn FnMut(&Span)) -> Result<()> {
        play_in_steps(&mut self.now, cells, sink, &mut |played| (self.progress)(played, cells))
    }
}

impl Source for Replay {
    fn game(&self) -> &Game {
        &self.game
    }

    fn limit(&self) -> BigInt {
        self.limit.into()
    }

    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        self.jump_to(within(label, self.limit)?)?;
        Ok(self.now.counts().into_iter().map(BigInt::from).collect())
    }

    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()> {
        let end = within(&(from + len), self.limit)?;
        self.jump_to(end - len)?;
        self.play_to(end, &mut |span| sink(span, end - len))
    }

    fn shares(&mut self, grid: &Grid) -> Result<Shares> {
        let (board, (low, high)) = (self.game.board(), grid.bounds());
        let Some(cells) = board.cells_within(farthest_shell(board, low, high)).filter(|&cells| cells <= self.limit)
        else {
            refuse!("that window is too far out to play to; a proof can draw it, if the game has one");
        };
        let mut tally = Tally::new(self.game.armies().len(), low, high, 1 << grid.level);
        self.jump_to(0)?;
        self.play_to(cells, &mut |span| tally.add(span))?;
        Ok(tally.finish())
    }
}

/// The last shell that touches a rectangle.
pub fn farthest_shell(board: Board, low: Cell, high: Cell) -> u64 {
    let corners = [low, high, Cell::new(low.x, high.y), Cell::new(high.x, low.y)];
    corners.into_iter().filter_map(|corner| board.shell_of(corner)).max().unwrap_or(0)
}
