//! The placement game.

mod leapers;
pub mod reference;
mod riders;
mod span;

pub use span::{Span, cell_in};

use crate::bits::Window;
use crate::cpu::Cpu;
use crate::error::{Error, Result, refuse};
use crate::text::grouped;
use crate::{Game, board::MAX_LABEL};
use leapers::Leapers;
use riders::Riders;

/// The most cells that a game can be played to: days of work for the quickest leapers.
pub const MAX_CELLS: u64 = MAX_LABEL / 100;
/// The engine's memory unless a caller says otherwise. A browser addresses 4 GB in all.
const DEFAULT_MEMORY: u64 = if usize::BITS > 32 { 8 << 30 } else { 256 << 20 };

/// A placement game in progress.
///
/// Play it in steps of any size: that is how to show progress or cancel. The result does not depend on the steps.
///
/// ```
/// let mut knights = caracole::Placement::new(&caracole::Game::default());
/// let mut black = Vec::new();
/// knights.play_to(25, |span| black.extend(span.pieces(0)))?;
/// assert_eq!(black, [0, 2, 5, 9, 11, 15, 20, 21]);
/// knights.play_to(1_000_000, |_| {})?;
/// assert_eq!(knights.counts().len(), 2);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placement {
    engine: Engine,
    memory_limit: u64,
}

#[derive(Clone, Debug)]
enum Engine {
    Leapers(Box<Leapers>),
    Riders(Box<Riders>),
}

impl Placement {
    /// The game before its first move.
    pub fn new(game: &Game) -> Placement {
        Placement::on(game, Cpu::best())
    }

    pub(crate) fn on(game: &Game, cpu: Cpu) -> Placement {
        let engine = if game.has_riders() {
            Engine::Riders(Box::new(Riders::new(game)))
        } else {
            Engine::Leapers(Box::new(Leapers::new(game, cpu)))
        };
        Placement { engine, memory_limit: DEFAULT_MEMORY }
    }

    /// Limits the engine's memory. The default is 8 GiB, or 256 MiB on a 32-bit target.
    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.memory_limit = bytes;
    }

    /// Plays until the first `cells` cells are final, and hands `sink` those that it has not yet seen.
    ///
    /// # Errors
    /// If `cells` is above 10^16, or the engine passes its memory limit. In the second case [`cells`](Self::cells)
    /// and [`counts`](Self::counts) still describe what `sink` has seen.
    pub fn play_to(&mut self, cells: u64, mut sink: impl FnMut(&Span)) -> Result<()> {
        check_size(cells)?;
        let fits = match &mut self.engine {
            Engine::Leapers(engine) => engine.play_to(cells, self.memory_limit, &mut sink),
            Engine::Riders(engine) => engine.play_to(cells, self.memory_limit, &mut sink),
        };
        fits.then_some(()).ok_or_else(|| {
            let (megabytes, cells) = (grouped(self.memory_limit >> 20), grouped(self.cells()));
            Error::Failed(format!("this game needs more than {megabytes} MB of memory to go beyond {cells} cells"))
        })
    }

    /// How many cells have been handed out.
    pub fn cells(&self) -> u64 {
        match &self.engine {
            Engine::Leapers(engine) => engine.finished(),
            Engine::Riders(engine) => engine.finished(),
        }
    }

    /// Each army's pieces among those cells.
    pub fn counts(&self) -> Vec<u64> {
        match &self.engine {
            Engine::Leapers(engine) => engine.counts(),
            Engine::Riders(engine) => engine.counts(),
        }
    }

    /// Where a step of at most a few hundredths of a second ends, for most games.
    pub(crate) fn next_pause(&self) -> u64 {
        let cells = self.cells();
        cells
            + match &self.engine {
                Engine::Leapers(engine) => engine.brisk_step(),
                // Riders thin out, unless a leaper that they do not keep out fills the board behind them.
                Engine::Riders(engine) => (cells / engine.moves().max(1)).max(1) * cells.isqrt().clamp(64, 1 << 14),
            }
    }

    pub(crate) fn memory(&self) -> u64 {
        match &self.engine {
            Engine::Leapers(engine) => engine.memory(),
            Engine::Riders(engine) => engine.memory(),
        }
    }

    /// Takes up a game of leapers from the outer part of its finished board.
    pub(crate) fn resume(game: &Game, rim: Rim) -> Placement {
        let engine = Engine::Leapers(Box::new(Leapers::resume(game, Cpu::best(), rim)));
        Placement { engine, memory_limit: DEFAULT_MEMORY }
    }
}

/// The outer part of a finished board: all that is needed to go on.
pub(crate) struct Rim {
    /// Each army's pieces on `labels`.
    pub pieces: Vec<Window>,
    /// From far enough back that no earlier piece attacks a cell at or after `restart`, to where the stream goes on.
    pub labels: std::ops::Range<u64>,
    /// Every cursor had reached this label by the time that the first reached the end of `labels`.
    pub restart: u64,
    /// Each army's pieces below `labels`.
    pub ranks: Vec<u64>,
}

pub fn check_size(cells: u64) -> Result<()> {
    if cells > MAX_CELLS {
        refuse!("{} cells is too many to play; the limit is 10^16", grouped(cells));
    }
    Ok(())
}

/// About how many bytes the engine needs for this many cells, if no cursor lags.
pub fn memory_needed(game: &Game, cells: u64) -> u64 {
    if game.has_riders() || cells == 0 {
        return 0;
    }
    let board = game.board();
    let last = board.cell(cells - 1);
    let reach = game.reach() as i64;
    let farthest =
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, y)| board.label(last + crate::Cell::new(x, y) * reach));
    let shell = farthest.into_iter().flatten().map(|label| board.shell(label)).max().unwrap_or(0);
    board.shell_start(shell + 1).saturating_sub(board.shell_start(board.shell(cells - 1))) / 4
        * game.armies().len() as u64
}

#[cfg(test)]
pub(crate) mod tests;
