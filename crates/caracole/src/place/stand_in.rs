//! Has the general engine stand in for the leapers' engine where that would be slower.
//!
//! The leapers' engine has a price for each ring, whatever its length, and that can be high: with long leaps, in a crowd, or
//! where armies meet head on. The general engine has one for each cell. So the choice depends on the game, and on how far it is
//! to go. Each engine's work is foretold from what it has done so far, and the one with less left has the game.
//!
//! Nothing passes between them. The one that takes over first plays up to the cells that the other has handed out, and that
//! is counted against it. So no cell depends on the choice.

use super::engine::Engine;
use super::forecast::Forecast;
use super::general::general_engine;
use super::reach::MAX_CELLS;
use crate::cpu::Cpu;
use crate::rules::Rules;
use std::sync::Arc;

/// The leapers' engine may spend one part in this many of what the general one would, to show what it can do.
const TRIAL_SHARE: u64 = 32;
/// Whoever keeps asking for more may well ask for this many times as much more again.
const LIKELY_GROWTH: u128 = 2;
/// On fewer cells than this, either engine takes no time. Tests see both on small boards.
const FEWEST_CELLS: u64 = if cfg!(test) { 1 << 8 } else { 1 << 12 };
/// A [cramped](StandIn::cramped_cells) cell costs the leapers' engine about this much...
const WORK_PER_CRAMPED_CELL: u64 = 200;
/// ...which is what it saves on this many others.
const CRAMPED_COST: u64 = 32;
/// The general engine's pace is guessed until it has played this many cells.
const CELLS_TO_MEASURE: u64 = 1 << 18;
/// What [that guess](StandIn::pace) is made of.
const LONE_PACE: u64 = 64;
const PACE_PER_ARMY: u64 = 10;
const CROWD_PACE: u64 = 176;

#[derive(Debug)]
pub struct StandIn {
    rules: Arc<Rules>,
    cpu: Cpu,
    /// While it is in use.
    pub engine: Option<Box<dyn Engine>>,
    /// That of engines that have been let go.
    past_work: u64,
    /// Its work for 16 cells.
    pace: u64,
    /// Those on the first legs, which are so short that nearly every leap goes round a corner in its own way.
    cramped_cells: u64,
    /// Of the leapers' engine alone.
    leapers_forecast: Forecast,
    /// The most cells that the game is known to be wanted for, and those that it was started for.
    goal: u128,
    first_goal: u128,
}

impl Clone for StandIn {
    fn clone(&self) -> StandIn {
        let engine = self.engine.as_ref().map(|engine| engine.duplicate());
        StandIn { rules: self.rules.clone(), engine, leapers_forecast: self.leapers_forecast.clone(), ..*self }
    }
}

impl StandIn {
    pub fn new(rules: &Rules, cpu: Cpu) -> StandIn {
        let leaps = rules
            .armies
            .iter()
            .filter(|army| army.victims != 0)
            .flat_map(|army| &army.kinds)
            .flat_map(|moves| &moves.leaps);
        let corner = leaps.map(|leap| leap.x.abs() + leap.y.abs()).fold(0, i64::max);
        let board = rules.board;
        let is_roomy = |&ring: &u64| {
            let mut legs = board.legs(board.ring_start(ring)..board.ring_start(ring + 1));
            board.is_strip() || legs.all(|leg| leg.len > 4 * corner as u64 + 16)
        };
        StandIn {
            cramped_cells: board.ring_start((0..u64::MAX).find(is_roomy).expect("legs get longer")),
            rules: Arc::new(rules.clone()),
            cpu,
            engine: None,
            past_work: 0,
            pace: (LONE_PACE + PACE_PER_ARMY * rules.armies.len() as u64).min(CROWD_PACE),
            leapers_forecast: Forecast::default(),
            goal: 0,
            first_goal: 0,
        }
    }

    pub fn aim_at(&mut self, cells: u128) {
        if self.goal == 0 {
            self.first_goal = cells;
        }
        self.goal = self.goal.max(cells);
    }

    pub fn finished(&self) -> u128 {
        self.engine.as_ref().map_or(0, |engine| engine.finished().into())
    }

    pub fn work(&self) -> u64 {
        self.past_work + self.engine.as_ref().map_or(0, |engine| engine.work())
    }

    pub fn memory(&self) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.memory())
    }

    /// Whether it should play next, given the cells and the work of the leapers' engine.
    pub fn is_quicker(&mut self, leapers_cells: u128, leapers_work: u64) -> bool {
        let goal = self.goal.saturating_add((self.goal - self.first_goal).saturating_mul(LIKELY_GROWTH));
        if goal < FEWEST_CELLS.into() || goal > MAX_CELLS.into() {
            return false;
        }
        if let Some(engine) = self.engine.as_ref().filter(|engine| engine.finished() >= CELLS_TO_MEASURE) {
            self.pace = 1 + engine.work() / (engine.finished() / 16);
        }
        let work_for = |cells: u128| u64::try_from(cells / 16 * u128::from(self.pace)).unwrap_or(u64::MAX);
        let is_on_trial = leapers_work < work_for(goal) / TRIAL_SHARE;
        if leapers_cells < self.cramped_cells.into() {
            // They are worth getting through only for a long way. What they cost beyond their due will come again on every ring.
            let recurring = leapers_work.saturating_sub(WORK_PER_CRAMPED_CELL * leapers_cells as u64);
            let least_left = recurring.saturating_mul((goal / leapers_cells.max(1)).isqrt() as u64);
            let is_short = goal < u128::from(CRAMPED_COST * self.cramped_cells);
            return is_short || !is_on_trial && work_for(goal - self.finished()) < least_left / 2;
        }
        self.leapers_forecast.note(leapers_cells, leapers_work, 0);
        let Some(leapers_left) = self.leapers_forecast.least_work_left(leapers_cells, leapers_work, goal) else {
            // It may be on one long leg, or have a long way to take a leading army.
            return !is_on_trial && work_for(goal - self.finished()) < leapers_work;
        };
        // Rings that grow get dearer fast at first, so an early forecast is too high.
        let is_early = self.engine.is_none() && !self.rules.board.is_strip();
        !is_on_trial && work_for(goal - self.finished()) < if is_early { leapers_left / 2 } else { leapers_left }
    }

    pub fn engine(&mut self) -> &mut dyn Engine {
        &mut **self.engine.get_or_insert_with(|| general_engine(&self.rules, self.cpu))
    }

    pub fn let_go(&mut self) {
        self.past_work = self.work();
        self.engine = None;
    }
}
