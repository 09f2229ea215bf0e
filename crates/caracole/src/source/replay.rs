//! Plays a game to answer, and goes back to where it has been.

use super::bookmarks::{BOOKMARK_BYTES, Bookmarks};
use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::place::{MAX_CELLS, Placement};
use crate::rules::Game;
use crate::spelling::Repeat;
use crate::stage::{Claim, Description, legs};
use crate::stream::{Span, SpanSink};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// In a long run, a bookmark is made each time that the cells have grown by one part in this many.
const BOOKMARK_SPACING: u128 = 16;
/// A sink may spend time on each of a step's cells, and work can be cancelled only between steps.
const CELLS_PER_STEP: u128 = 1 << 22;
/// A game has one part in this many of the work of playing every ring, to show that it need not.
const SCOUTING: u64 = 16;
/// The last stages are kept until their periods come to this: enough for a sample of grain to be taken on each side in turn.
const RECENT_RINGS: i64 = 160;
/// Progress is told after this much work.
const WORK_PER_REPORT: u64 = 5_000_000;

/// What the time of some play goes with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// The engine's, since the sink takes a run at once.
    ByWork,
    /// The sink's, which may look at every cell.
    ByCell,
}

#[derive(Debug)]
pub struct Replay {
    game: Game,
    budget: Budget,
    /// It answers only for the cells that this has yet to play.
    start: Placement,
    now: Placement,
    bookmarks: Bookmarks,
    /// The cells at the last bookmark of a long run, and the work at the last report.
    marked: u128,
    reported: u64,
    /// How far the stages that are being read will go.
    aim: u128,
    /// The last that were read, oldest first.
    stages: VecDeque<Arc<Description>>,
    /// The stage without end, once it has come to one.
    pub endless: Option<Arc<Claim>>,
}

impl Replay {
    pub fn new(start: Placement, game: &Game, budget: &Budget) -> Result<Replay> {
        Ok(Replay {
            game: game.clone(),
            budget: budget.clone(),
            now: start.copy_within(budget)?,
            start,
            bookmarks: Bookmarks::default(),
            marked: 0,
            reported: 0,
            aim: 0,
            stages: VecDeque::new(),
            endless: None,
        })
    }

    /// The game where it stands.
    pub fn now(&self) -> &Placement {
        &self.now
    }

    /// Has it spend up to this much more work on each cell, so that more of them are in stages.
    pub fn value_stages(&mut self, work_per_cell: u64) {
        self.start.value_stages(work_per_cell);
        self.now.value_stages(work_per_cell);
    }

    /// Each army's pieces among the first `cells` cells.
    pub fn counts(&mut self, cells: u128) -> Result<Vec<u128>> {
        self.jump_to(cells)?;
        Ok(self.now.ranks())
    }

    /// The same for a few more cells than it stands at, with no thought of coming back.
    pub fn count_on(&mut self, cells: u128) -> Result<Vec<u128>> {
        self.play_to(cells, None, Cost::ByWork)?;
        Ok(self.now.ranks())
    }

    /// Hands `sink` the engine's spans.
    pub fn stream(&mut self, labels: Range<u64>, cost: Cost, sink: SpanSink) -> Result<()> {
        self.jump_to(labels.start.into())?;
        self.play_to(labels.end.into(), Some(sink), cost)
    }

    /// Whether the cells from a label on are better [spelled](Self::spell) than streamed.
    pub fn is_derived_at(&mut self, label: u128) -> Result<bool> {
        self.jump_to(label)?;
        Ok(self.now.is_derived())
    }

    /// Some cells, counting from the first.
    pub fn spell(&mut self, labels: Range<u128>) -> Result<Vec<Repeat<'static>>> {
        self.jump_to(labels.start)?;
        self.now.spell(labels, &self.budget)
    }

    /// Says how far the stages that are about to be read will go.
    pub fn aim_at(&mut self, cells: u128) {
        self.aim = cells;
    }

    /// A stage that holds a ring.
    pub fn stage_at(&mut self, ring: i64) -> Result<Arc<Description>> {
        let holds =
            |stage: &&Arc<Description>| stage.start_ring <= ring && stage.end_ring().is_none_or(|end| ring < end);
        let is_next = self.stages.back().is_some_and(|last| last.end_ring() == Some(ring));
        if !is_next && let Some(stage) = self.stages.iter().rev().find(holds) {
            return Ok(stage.clone());
        }
        let label = legs::start(ring, 0);
        if !is_next || self.now.reached() > label || self.now.reached() < legs::start(ring - 1, 0) {
            self.go_near(label)?;
        }
        self.now.aim_at(self.aim);
        while self.now.reached() < label {
            self.step(label, None)?;
            self.report_now_and_then(label)?;
        }
        let stage = Arc::new(self.now.stage_from(ring, &self.budget)?);
        self.note_progress();
        self.report_now_and_then(label)?;
        self.keep(stage.clone());
        Ok(stage)
    }

    /// Keeping few stages saves time as well as memory, since each new one then reuses memory that is in the cache.
    fn keep(&mut self, stage: Arc<Description>) {
        let mut rings: i64 = self.stages.iter().map(|stage| stage.period).sum();
        while let Some(oldest) = self.stages.front()
            && rings - oldest.period >= RECENT_RINGS
        {
            rings -= oldest.period;
            self.stages.pop_front();
        }
        self.stages.push_back(stage);
    }

    fn report_now_and_then(&mut self, label: u128) -> Result<()> {
        if self.now.work().abs_diff(self.reported) < WORK_PER_REPORT {
            return Ok(());
        }
        self.reported = self.now.work();
        self.now.check_goal(Some(self.aim.max(label)), &self.budget)?;
        self.now.report(self.aim.max(label), &self.budget)
    }

    /// Takes a step towards finding whether leaps bring it to so many cells in far less time than playing would.
    pub fn scout(&mut self, cells: u128) -> Result<Option<bool>> {
        if cells > MAX_CELLS.into() {
            return Ok(Some(true));
        }
        self.go_near(cells)?;
        self.now.aim_at(cells);
        let now = &self.now;
        let has_had_its_share = now.work_without_leaps().is_some_and(|all| now.work() > all / SCOUTING);
        if now.is_leaping() || self.endless.is_some() {
            return Ok(Some(true));
        } else if now.reached() == cells || has_had_its_share || now.has_had_its_trial() {
            return Ok(Some(false));
        }
        self.step(cells, None)?;
        self.now.report(cells, &self.budget).map(|()| None)
    }

    /// Takes one step towards so many cells, from as near as it has been. It stays where it is once it has settled.
    pub fn approach(&mut self, cells: u128) -> Result<()> {
        self.go_near(cells)?;
        let enough = self.now.work() + WORK_PER_REPORT;
        while self.now.reached() < cells && self.now.work() < enough && self.endless.is_none() {
            self.step(cells, None)?;
        }
        self.budget.check()
    }

    /// Goes back to the last point that it has kept before a label, unless it is nearer already.
    fn go_near(&mut self, label: u128) -> Result<()> {
        debug_assert!(label >= self.start.reached());
        let here = self.now.reached();
        let nearest = self.bookmarks.before(label).unwrap_or(&self.start);
        if label < here || nearest.reached() > here {
            // Letting go of the present state first makes room for the copy.
            if self.now.memory() > BOOKMARK_BYTES / 16 {
                self.now = Placement::new(&self.game);
            }
            self.now = nearest.copy_within(&self.budget)?;
            self.marked = self.now.reached();
        }
        Ok(())
    }

    fn jump_to(&mut self, label: u128) -> Result<()> {
        let here = self.now.reached();
        self.go_near(label)?;
        if label > here && self.now.reached() == here {
            self.bookmarks.add(&self.now, &self.budget);
            self.marked = here;
        }
        self.play_to(label, None, Cost::ByWork)
    }

    fn play_to(&mut self, cells: u128, mut sink: Option<SpanSink>, cost: Cost) -> Result<()> {
        self.now.choose_engine_for(cells);
        while self.now.reached() < cells {
            // Riders leave most cells empty, and hand those to no sink.
            let is_by_cell = cost == Cost::ByCell && !self.game.has_riders();
            let goal = if is_by_cell { cells.min(self.now.reached() + CELLS_PER_STEP) } else { cells };
            self.step(goal, sink.as_deref_mut())?;
            match cost {
                _ if self.now.reached() == cells => self.budget.check()?,
                Cost::ByCell => self.budget.report(Unit::Cells, self.now.cells(), cells as u64)?,
                Cost::ByWork if self.now.is_derived() => self.report_now_and_then(cells)?,
                Cost::ByWork => {
                    self.now.check_goal(Some(cells), &self.budget)?;
                    self.now.report(cells, &self.budget)?;
                }
            }
        }
        Ok(())
    }

    fn step(&mut self, goal: u128, sink: Option<SpanSink>) -> Result<()> {
        // If it is the sink that runs out of memory, a span is lost, and the step cannot be tried again.
        let mut sink_failed = false;
        let outcome = match sink {
            Some(sink) => {
                let mut take = |span: &Span| {
                    let taken = sink(span);
                    sink_failed |= taken.is_err();
                    taken
                };
                self.now.step(goal, &self.budget, Some(&mut take))
            }
            None if self.now.is_derived() => self.now.short_step(goal, self.bookmarks.landmark_spacing(), &self.budget),
            None => self.now.step(goal, &self.budget, None),
        };
        match outcome {
            Err(error) if !sink_failed && error.is_out_of_memory() && self.bookmarks.clear() => {}
            outcome => outcome?,
        }
        if self.now.reached() < goal || self.now.is_derived() {
            self.note_progress();
        }
        Ok(())
    }

    fn note_progress(&mut self) {
        if self.now.is_derived() {
            self.bookmarks.add_landmark(&self.now, &self.budget);
            if self.endless.is_none() {
                self.endless = self.now.endless_stage().map(Arc::new);
            }
            return;
        }
        // A game whose state is large would spend as long on copying it as on playing.
        let is_cheap = self.now.memory() <= BOOKMARK_BYTES / 4;
        if is_cheap && self.now.reached().saturating_sub(self.marked) > self.marked / BOOKMARK_SPACING {
            self.marked = self.now.reached();
            self.bookmarks.add(&self.now, &self.budget);
        }
    }
}
