//! A placement game in progress, on whichever engine suits its rules.

use super::allies::Allies;
use super::engine::{Engine, Halt, Limits, out_of_labels};
use super::forecast::Forecast;
use super::general::General;
use super::leapers::Leapers;
use super::riders::Riders;
use super::stepwise::Stepwise;
use crate::board::MAX_LABEL;
use crate::budget::{Budget, Progress, Reservation, Unit};
use crate::cpu::Cpu;
use crate::error::{Error, Result, action, refuse};
use crate::rules::{Game, MAX_RECORDED_CELLS, Rotation, Rules};
use crate::stream::{Span, SpanSink};
use crate::text::grouped;
use num_bigint::BigInt;

/// The most cells that a game can be played to: 10^16. That takes minutes if its rings repeat.
pub const MAX_CELLS: u64 = MAX_LABEL / 100;

/// The most cells that a game with these rules can be played to.
pub fn most_cells(rules: &Rules) -> u64 {
    let numbered = rules.board.cells_within(rules.board.last_numbered()).expect("that ring is numbered");
    numbered.min(if Rotation::of(rules).is_some() { MAX_CELLS } else { MAX_RECORDED_CELLS })
}

/// The number of cells, if a game can be played that far. It is a quick look, for before any work starts.
pub fn playable(rules: &Rules, cells: &BigInt) -> Result<u64> {
    let most = most_cells(rules);
    match u64::try_from(cells) {
        Ok(cells) if cells <= most => Ok(cells),
        _ if rules.board.cells().is_some() => refuse!("that is beyond the board, which has {} cells", grouped(most)),
        _ if most < MAX_CELLS => refuse!("that is too far to play: this game's limit is {} cells", grouped(most)),
        _ => refuse!(
            "that is too far to play: the limit is 10^16 cells, or any number with a proof; see {}",
            action("prove")
        ),
    }
}

/// The [work](Engine::work) of one step: about a hundredth of a second, before what a sink does.
const WORK_PER_STEP: u64 = 10_000_000;
/// What a game may take to show how fast it is.
const TRIAL_WORK: u64 = 4 * WORK_PER_STEP;
const TRIAL_MEMORY: u64 = 8 << 20;

/// A placement game in progress.
///
/// Play it in steps of any size: that is how to show progress or cancel. The result does not depend on the steps.
/// A [`Source`](crate::source::Source) does that for you, and answers questions about the board.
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
    engine: Box<dyn Engine>,
    most_cells: u64,
    forecast: Forecast,
    /// What the engine holds, once it has been played within a budget.
    reservation: Reservation,
}

impl Clone for Placement {
    fn clone(&self) -> Placement {
        let (engine, forecast) = (self.engine.duplicate(), self.forecast.clone());
        Placement { engine, forecast, reservation: Reservation::default(), ..*self }
    }
}

impl Placement {
    /// The game before its first move.
    pub fn new(game: &Game) -> Placement {
        Placement::on(game.rules(), Cpu::best())
    }

    pub(crate) fn on(rules: &Rules, cpu: Cpu) -> Placement {
        let Some(rotation) = Rotation::of(rules) else { return Placement::with(Box::new(General::new(rules)), rules) };
        match rotation.has_riders() {
            false if rotation.board.has_long_legs() => {
                Placement::seated(Leapers::new(&rotation, cpu), &rotation, rules)
            }
            false => Placement::seated(Stepwise::new(&rotation), &rotation, rules),
            true => Placement::seated(Riders::new(&rotation), &rotation, rules),
        }
    }

    /// On an engine that plays the seats of a rotation.
    pub(crate) fn seated(engine: impl Engine + 'static, rotation: &Rotation, rules: &Rules) -> Placement {
        Placement::with(Allies::around(rotation, Box::new(engine)), rules)
    }

    pub(super) fn with(engine: Box<dyn Engine>, rules: &Rules) -> Placement {
        Placement {
            engine,
            most_cells: most_cells(rules),
            forecast: Forecast::default(),
            reservation: Reservation::default(),
        }
    }

    /// Plays until the first `cells` cells are final, and hands `sink` those that it has not yet seen.
    ///
    /// # Errors
    /// If `cells` is above 10^16 or the limit of its board or rules, or the engine outgrows the default [`Budget`], or
    /// a rider runs too far ahead of another army. In the last two cases [`cells`](Self::cells) and
    /// [`counts`](Self::counts) still describe what `sink` has seen.
    pub fn play_to(&mut self, cells: u64, mut sink: impl FnMut(&Span)) -> Result<()> {
        if cells > self.most_cells {
            refuse!("{} cells is too many to play; this game's limit is {}", grouped(cells), grouped(self.most_cells));
        }
        let budget = Budget::default();
        let limits = Limits { cells, work: u64::MAX, memory: budget.memory() };
        self.engine.play(limits, Some(&mut sink)).map_err(|halt| self.explain(halt, &budget))
    }

    /// Like [`play_to`](Self::play_to), within a budget. It reports progress if it takes more than one step.
    pub(crate) fn play_within(&mut self, cells: u64, budget: &Budget, mut sink: Option<SpanSink>) -> Result<()> {
        while self.cells() < cells {
            self.step(cells, budget, sink.as_deref_mut())?;
            self.report(cells, budget)?;
        }
        Ok(())
    }

    /// Plays towards `cells` for at most a few hundredths of a second. A sink that fails gets no more spans.
    pub(crate) fn step(&mut self, cells: u64, budget: &Budget, sink: Option<SpanSink>) -> Result<()> {
        debug_assert!(cells <= MAX_CELLS);
        // Short steps at first give the forecast something to go on.
        let work = self.work() + self.work().clamp(WORK_PER_STEP / 16, WORK_PER_STEP);
        let limits = Limits { cells, work, memory: budget.room_for(&self.reservation) };
        let mut taken = Ok(());
        let played = match sink {
            None => self.engine.play(limits, None),
            Some(sink) => {
                let mut take = |span: &Span| {
                    if taken.is_ok() {
                        taken = sink(span);
                    }
                };
                self.engine.play(limits, Some(&mut take))
            }
        };
        self.forecast.note(self.cells(), self.work());
        let memory = self.memory();
        let can_grow = budget.record_growth(&mut self.reservation, memory);
        let played = if can_grow || self.cells() >= cells { played } else { Err(Halt::OutOfMemory) };
        taken.and(played.map_err(|halt| self.explain(halt, budget)))
    }

    /// Reports progress on the way to `cells`. Arriving is not reported, so that short hops make no noise.
    pub(crate) fn report(&self, cells: u64, budget: &Budget) -> Result<()> {
        if self.cells() < cells { budget.tell(self.progress(cells)) } else { budget.check() }
    }

    pub(crate) fn progress(&self, goal: u64) -> Progress {
        let (done, effort_done) = (self.cells(), self.work());
        let effort_left = self.forecast.work_left(done, effort_done, goal).unwrap_or(effort_done);
        let effort_total = effort_done.saturating_add(effort_left);
        Progress { unit: Unit::Cells, done, total: goal, effort_done, effort_total }
    }

    /// About how many cells a game gets through in so much work, going by its first moments. It is at most `most`.
    pub(crate) fn cells_for_work(game: &Game, work: u64, most: u64) -> u64 {
        let (mut placement, budget) = (Placement::new(game), Budget::new(TRIAL_MEMORY));
        while placement.work() < TRIAL_WORK && placement.cells() < most && placement.step(most, &budget, None).is_ok() {
        }
        let mut sizes = std::iter::successors(Some(most), |cells| Some(cells / 10 * 9));
        sizes.find(|&cells| cells <= placement.cells() || placement.progress(cells).effort_total <= work).unwrap_or(0)
    }

    fn explain(&self, halt: Halt, budget: &Budget) -> Error {
        let cells = grouped(self.cells());
        match halt {
            Halt::OutOfMemory => budget.exceeded("this game", &format!("to go beyond {cells} cells")),
            Halt::OutOfLabels => out_of_labels(),
            Halt::RunawayArmy => Error::failed(format!(
                "a rider runs so far ahead of another army that going beyond {cells} cells would take too long"
            )),
        }
    }

    /// A copy, if the budget has room for one.
    pub(crate) fn copy_within(&self, budget: &Budget) -> Result<Placement> {
        let mut reservation = Reservation::default();
        if !budget.resize(&mut reservation, self.memory()) {
            return Err(self.explain(Halt::OutOfMemory, budget));
        }
        Ok(Placement { reservation, ..self.clone() })
    }

    /// How many cells have been handed out.
    pub fn cells(&self) -> u64 {
        self.engine.finished()
    }

    /// Each army's pieces among those cells.
    pub fn counts(&self) -> Vec<u64> {
        self.engine.counts()
    }

    pub(crate) fn memory(&self) -> u64 {
        self.engine.memory()
    }

    /// See [`Engine::work`].
    pub(crate) fn work(&self) -> u64 {
        self.engine.work()
    }
}
