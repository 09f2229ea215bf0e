//! A placement game in progress, on whichever engine suits its rules.

use super::engine::{Halt, Rim};
use super::leapers::Leapers;
use super::riders::Riders;
use crate::board::{Cell, MAX_LABEL};
use crate::budget::{Budget, Reservation, Unit, megabytes};
use crate::cpu::Cpu;
use crate::error::{Error, Result, refuse};
use crate::rules::{ArmyRules, Game, Moves, Rules, Turns};
use crate::stream::Span;
use crate::text::grouped;

/// The most cells that a game can be played to, 10^16: days of work for the quickest leapers.
pub const MAX_CELLS: u64 = MAX_LABEL / 100;

/// A placement game in progress.
///
/// Play it in steps of any size: that is how to show progress or cancel. The result does not depend on the steps.
/// A [`Source`](crate::Source) does that for you, and answers questions about the board.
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
#[derive(Debug)]
pub struct Placement {
    engine: Engine,
    memory_limit: u64,
    /// What the engine holds, once it has been played within a budget.
    reservation: Reservation,
}

#[derive(Clone, Debug)]
enum Engine {
    Leapers(Box<Leapers>),
    Riders(Box<Riders>),
}

impl Clone for Placement {
    fn clone(&self) -> Placement {
        Placement { engine: self.engine.clone(), memory_limit: self.memory_limit, reservation: Reservation::default() }
    }
}

impl Placement {
    /// The game before its first move.
    pub fn new(game: &Game) -> Placement {
        Placement::on(game.rules(), Cpu::best())
    }

    pub(crate) fn on(rules: &Rules, cpu: Cpu) -> Placement {
        let Rules { board: _, armies, turns: Turns::Rotation { .. } } = rules;
        let only_leaps = |ArmyRules { moves: Moves { leaps: _, rides }, victims: _ }: &ArmyRules| rides.is_empty();
        Placement::with(match armies.iter().all(only_leaps) {
            true => Engine::Leapers(Box::new(Leapers::new(rules, cpu))),
            false => Engine::Riders(Box::new(Riders::new(rules))),
        })
    }

    /// Takes up a game from the outer part of its finished board.
    pub(crate) fn resume(rules: &Rules, rim: Rim) -> Placement {
        debug_assert!(rules.rim_decides_the_rest());
        Placement::with(Engine::Leapers(Box::new(Leapers::resume(rules, Cpu::best(), rim))))
    }

    fn with(engine: Engine) -> Placement {
        Placement { engine, memory_limit: Budget::default().memory(), reservation: Reservation::default() }
    }

    /// Limits the engine's memory. The default is 8 GiB, or 256 MiB on a 32-bit target.
    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.memory_limit = bytes;
    }

    /// Plays until the first `cells` cells are final, and hands `sink` those that it has not yet seen.
    ///
    /// # Errors
    /// If `cells` is above 10^16, or the engine passes its memory limit, or a rider runs too far ahead of another
    /// army. In the last two cases [`cells`](Self::cells)
    /// and [`counts`](Self::counts) still describe what `sink` has seen.
    pub fn play_to(&mut self, cells: u64, mut sink: impl FnMut(&Span)) -> Result<()> {
        if cells > MAX_CELLS {
            refuse!("{} cells is too many to play; the limit is 10^16", grouped(cells));
        }
        let outcome = self.run(cells, self.memory_limit, &mut sink);
        outcome.map_err(|halt| Error::Failed(self.explain(halt, self.memory_limit)))
    }

    /// Like [`play_to`](Self::play_to), within a budget. It reports progress if it takes more than one step.
    pub(crate) fn play_within(&mut self, cells: u64, budget: &Budget, sink: &mut dyn FnMut(&Span)) -> Result<()> {
        while self.cells() < cells {
            self.step(cells, budget, sink)?;
            self.report(cells, budget)?;
        }
        Ok(())
    }

    /// Plays towards `cells` for at most a few hundredths of a second, in most games.
    pub(crate) fn step(&mut self, cells: u64, budget: &Budget, sink: &mut dyn FnMut(&Span)) -> Result<()> {
        debug_assert!(cells <= MAX_CELLS);
        let stride = match &self.engine {
            Engine::Leapers(engine) => engine.brisk_step(),
            Engine::Riders(engine) => engine.brisk_step(),
        };
        let outcome = self.run(cells.min(self.cells() + stride), budget.room_for(&self.reservation), sink);
        let memory = self.memory();
        budget.record(&mut self.reservation, memory);
        outcome.map_err(|halt| match halt {
            Halt::OutOfMemory => Error::OutOfMemory(self.explain(halt, budget.memory())),
            Halt::RunawayArmy => Error::Failed(self.explain(halt, budget.memory())),
        })
    }

    /// Reports progress on the way to `cells`. Arriving is not reported, so that short hops make no noise.
    pub(crate) fn report(&self, cells: u64, budget: &Budget) -> Result<()> {
        if self.cells() < cells { budget.report(Unit::Cells, self.cells(), cells) } else { budget.check() }
    }

    fn run(&mut self, cells: u64, memory_limit: u64, sink: &mut dyn FnMut(&Span)) -> Result<(), Halt> {
        match &mut self.engine {
            Engine::Leapers(engine) => engine.play_to(cells, memory_limit, sink),
            Engine::Riders(engine) => engine.play_to(cells, memory_limit, sink),
        }
    }

    fn explain(&self, halt: Halt, memory: u64) -> String {
        let cells = grouped(self.cells());
        match halt {
            Halt::OutOfMemory => {
                format!("this game needs more than {} of memory to go beyond {cells} cells", megabytes(memory))
            }
            Halt::RunawayArmy => {
                format!("a rider runs so far ahead of another army that going beyond {cells} cells would take too long")
            }
        }
    }

    /// A copy, if the budget has room for one.
    pub(crate) fn copy_within(&self, budget: &Budget) -> Result<Placement> {
        let mut reservation = Reservation::default();
        if !budget.resize(&mut reservation, self.memory()) {
            return Err(Error::OutOfMemory(self.explain(Halt::OutOfMemory, budget.memory())));
        }
        Ok(Placement { reservation, ..self.clone() })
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

    pub(crate) fn memory(&self) -> u64 {
        match &self.engine {
            Engine::Leapers(engine) => engine.memory(),
            Engine::Riders(engine) => engine.memory(),
        }
    }
}

/// About how many bytes the engine needs for this many cells, if no cursor lags.
pub fn memory_needed(rules: &Rules, cells: u64) -> u64 {
    if rules.has_riders() || cells == 0 {
        return 0;
    }
    let board = rules.board;
    let last = board.cell(cells - 1);
    let reach = Cell::new(1, 1) * rules.reach() as i64;
    let farthest_attacked = board.farthest_shell(last - reach, last + reach);
    let held = board.shell_start(farthest_attacked + 1) - board.shell_start(board.shell(cells - 1));
    // Each army has a bit for a closed cell and a bit for a piece.
    held / 4 * rules.armies.len() as u64
}
