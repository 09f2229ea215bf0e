//! A placement game in progress, on whichever engine suits its rules.

use super::allies::Allies;
use super::engine::{Halt, out_of_labels};
use super::forecast::Forecast;
use super::general::general_engine;
use super::leapers::Leapers;
use super::leaping::{Leaping, Output};
use super::player::Player;
use super::reach::most_cells;
use super::stand_in::StandIn;
use crate::budget::{Budget, Progress, Reservation, Unit};
use crate::cpu::Cpu;
use crate::error::{Error, Result, refuse};
use crate::rules::{Game, Rotation, Rules};
use crate::spelling::{Repeat, Speller};
use crate::stage::legs;
use crate::stream::{Span, SpanSink};
use crate::text::grouped;
use std::ops::Range;

/// The [work](super::Engine::work) of one step: about a hundredth of a second, before what a sink does.
const WORK_PER_STEP: u64 = 10_000_000;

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
    pub(super) player: Player,
    /// If it plays seats that are not the armies.
    pub(super) allies: Option<Allies>,
    /// For the leapers' engine. It has the game while it is the further on.
    pub(super) stand_in: Option<StandIn>,
    most_cells: u64,
    pub(super) forecast: Forecast,
    /// What the engine holds, once it has been played within a budget.
    pub(super) reservation: Reservation,
}

impl Clone for Placement {
    fn clone(&self) -> Placement {
        Placement {
            player: self.player.clone(),
            allies: self.allies.clone(),
            stand_in: self.stand_in.clone(),
            most_cells: self.most_cells,
            forecast: self.forecast.clone(),
            reservation: Reservation::default(),
        }
    }
}

impl Placement {
    /// The game before its first move.
    pub fn new(game: &Game) -> Placement {
        Placement::on(game.rules(), Cpu::best())
    }

    pub(crate) fn on(rules: &Rules, cpu: Cpu) -> Placement {
        match Rotation::of(rules).filter(Rotation::rim_decides_the_rest) {
            Some(rotation) => Placement::of_leapers(Leapers::new(&rotation, cpu), cpu, &rotation, rules),
            None => Placement::played_by(Player::Engine(general_engine(rules, cpu)), rules),
        }
    }

    /// On an engine that plays the seats of a rotation.
    pub(crate) fn of_leapers(engine: Leapers, cpu: Cpu, rotation: &Rotation, rules: &Rules) -> Placement {
        let player = match rotation.can_leap() {
            true => Player::Leaping(Box::new(Leaping::new(rotation, cpu, engine))),
            false => Player::Engine(Box::new(engine)),
        };
        let stand_in = Some(StandIn::new(rules, cpu));
        Placement { allies: Allies::of(rotation), stand_in, ..Placement::played_by(player, rules) }
    }

    pub(super) fn played_by(player: Player, rules: &Rules) -> Placement {
        Placement {
            player,
            allies: None,
            stand_in: None,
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
        self.player.allow_threads(&budget);
        self.play(cells.into(), u64::MAX, budget.memory(), Some(&mut sink)).map_err(|halt| self.explain(halt, &budget))
    }

    /// Like [`play_to`](Self::play_to), within a budget. It reports progress if it takes more than one step.
    pub(crate) fn play_within(
        &mut self,
        cells: impl Into<u128>,
        budget: &Budget,
        mut sink: Option<SpanSink>,
    ) -> Result<()> {
        let cells = cells.into();
        while self.reached() < cells {
            self.step(cells, budget, sink.as_deref_mut())?;
            self.report(cells, budget)?;
        }
        Ok(())
    }

    /// Plays towards `cells` for at most a few hundredths of a second. A sink that fails gets no more spans.
    pub(crate) fn step(&mut self, cells: impl Into<u128>, budget: &Budget, sink: Option<SpanSink>) -> Result<()> {
        let cells = cells.into();
        let Some(sink) = sink else { return self.short_step(cells, WORK_PER_STEP, budget) };
        debug_assert!(cells <= self.most_cells.into());
        let mut taken = Ok(());
        let mut take = |span: &Span| {
            if taken.is_ok() {
                taken = sink(span);
            }
        };
        let played = self.step_by(cells, budget, |game, work, memory| game.play(cells, work, memory, Some(&mut take)));
        taken.and(played)
    }

    /// The same with no sink, for no more than about so much work.
    pub(crate) fn short_step(&mut self, cells: u128, most_work: u64, budget: &Budget) -> Result<()> {
        self.aim_at(cells);
        let enough = self.work() + most_work;
        self.step_by(cells, budget, |game, work, memory| game.play(cells, work.min(enough), memory, None))
    }

    /// Has `play` take a step, given the work at which to stop and the memory that it may have.
    pub(super) fn step_by(
        &mut self,
        cells: u128,
        budget: &Budget,
        play: impl FnOnce(&mut Placement, u64, u64) -> Result<(), Halt>,
    ) -> Result<()> {
        // Short steps at first give the forecast something to go on.
        let work = self.work() + self.work().clamp(WORK_PER_STEP / 16, WORK_PER_STEP);
        self.player.allow_threads(budget);
        let played = play(self, work, budget.room_for(&self.reservation));
        self.forecast.note(self.reached(), self.work(), self.memory());
        let memory = self.memory() + self.leaping().map_or(0, Leaping::shared_memory);
        let can_grow = budget.record_growth(&mut self.reservation, memory);
        let played = if can_grow || self.reached() >= cells { played } else { Err(Halt::OutOfMemory) };
        played.map_err(|halt| self.explain(halt, budget))
    }

    /// Plays on to the end of some labels, however far out, and returns their cells, counting from the first. The repeats
    /// are those that happen to be folded.
    pub(crate) fn spell(&mut self, labels: Range<u128>, budget: &Budget) -> Result<Vec<Repeat<'static>>> {
        debug_assert!(self.reached() <= labels.start);
        self.play_within(labels.start, budget, None)?;
        let mut speller = Speller::default();
        // The machine spells the seats' letters, and has no spans.
        let has_letters = self.leaping().is_some();
        while self.reached() < labels.end {
            self.step_by(labels.end, budget, |game, work, memory| {
                let own_work = game.player.work() + (work - game.work());
                match &mut game.player {
                    Player::Leaping(leaping) if has_letters => {
                        leaping.play(labels.end, own_work, memory, Output::Letters(&mut speller))
                    }
                    _ => {
                        let mut spell = |span: &Span| {
                            speller.fill_to((span.leg.start - labels.start as u64) as i64);
                            speller.add_span(span);
                        };
                        game.play(labels.end, work, memory, Some(&mut spell))
                    }
                }
            })?;
            self.report(labels.end, budget)?;
        }
        speller.fill_to((labels.end - labels.start) as i64);
        let mut repeats = speller.finish();
        if let Some(allies) = self.allies.as_ref().filter(|_| has_letters) {
            allies.respell(&mut repeats);
        }
        Ok(repeats)
    }

    /// Says how far it will be taken in the end. The further, the more it spends on learning to leap.
    pub(crate) fn aim_at(&mut self, cells: u128) {
        if let Player::Leaping(leaping) = &mut self.player {
            leaping.allowance.aim_at(cells);
        }
        self.choose_engine_for(cells);
    }

    pub(super) fn leaping(&self) -> Option<&Leaping> {
        match &self.player {
            Player::Leaping(leaping) if self.standing_in().is_none() => Some(leaping),
            _ => None,
        }
    }

    /// Reports progress on the way to `cells`. Arriving is not reported, so that short hops make no noise.
    pub(crate) fn report(&self, cells: impl Into<u128>, budget: &Budget) -> Result<()> {
        let cells = cells.into();
        if self.reached() < cells { budget.tell(self.outlook(cells)) } else { budget.check() }
    }

    pub(crate) fn progress(&self, goal: impl Into<u128>) -> Progress {
        let goal = goal.into();
        let effort_done = self.work();
        let machine = self.leaping().and_then(Leaping::machine);
        let effort_left = match machine.is_some_and(|machine| machine.is_steady_at(legs::ring_of(goal))) {
            true => 0,
            false => {
                self.forecast.work_left(self.reached(), effort_done, goal, self.is_leaping()).unwrap_or(effort_done)
            }
        };
        let effort_total = effort_done.saturating_add(effort_left);
        Progress { unit: Unit::Cells, done: self.reached(), total: goal, effort_done, effort_total }
    }

    pub(super) fn explain(&self, halt: Halt, budget: &Budget) -> Error {
        let cells = grouped(self.reached());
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
        u64::try_from(self.reached()).expect("only the crate takes a game further")
    }

    /// Each army's pieces among those cells.
    pub fn counts(&self) -> Vec<u64> {
        self.ranks().into_iter().map(|rank| rank.try_into().expect("they are no more than the cells")).collect()
    }

    /// [`cells`](Self::cells), at any distance.
    pub(crate) fn reached(&self) -> u128 {
        self.player.finished().max(self.stand_in.as_ref().map_or(0, StandIn::finished))
    }

    /// [`counts`](Self::counts), at any distance.
    pub(crate) fn ranks(&self) -> Vec<u128> {
        if let Some(engine) = self.standing_in() {
            return engine.counts().into_iter().map(u128::from).collect();
        }
        let of_seats = match &self.player {
            Player::Engine(engine) => engine.counts().into_iter().map(u128::from).collect(),
            Player::Leaping(leaping) => leaping.counts(),
        };
        self.allies.as_ref().map(|allies| allies.counts(&of_seats)).unwrap_or(of_seats)
    }

    /// What a copy of it takes.
    pub(crate) fn memory(&self) -> u64 {
        self.player.memory() + self.stand_in.as_ref().map_or(0, StandIn::memory)
    }

    /// See [`Engine::work`](super::Engine::work).
    pub(crate) fn work(&self) -> u64 {
        self.player.work() + self.stand_in.as_ref().map_or(0, StandIn::work)
    }

    /// Whether leaps have so far saved several times the work that it has done.
    pub(crate) fn is_leaping(&self) -> bool {
        self.leaping().is_some_and(|leaping| leaping.allowance.saved / 3 > self.work())
    }
}
