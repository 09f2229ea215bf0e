//! Gathers the leaps that a game makes on its way to a ring, as stages that a certificate can have.
//!
//! A leap starts a period after its pattern does, and ends whenever a guard fails, even if no cell changes. So each is
//! stretched over all the rings that it matches. The rings that are left between two are written out.

use super::periods::{multiple_in_phase, shortest};
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::proof::certificates::Size;
use crate::rules::Game;
use crate::source::Replay;
use crate::spelling::tidied;
use crate::stage::{Description, legs};
use std::collections::VecDeque;
use std::ops::Range;

/// The most rings between two steady stages.
const LONGEST_GAP: usize = 8192;
/// Rings that are passed at once, where there is nothing to gather.
const STRIDE: i64 = 8;
/// The memory that a run takes.
const BYTES_PER_RUN: u64 = 56;

pub struct Gathering {
    reach: i64,
    armies: i64,
    /// Consecutive stages, the first of which is steady. The first are dropped if no file could hold them all.
    stages: VecDeque<Description>,
    size: Size,
    /// The single rings after those, and their size.
    loose: Vec<Description>,
    loose_size: Size,
    /// The pattern that the rings after those have had so far, and the first that has it.
    pattern: Option<(Description, i64)>,
    memory: Reservation,
}

/// The first of some rings of a stage that is not as a pattern has it, carried back or forward.
pub fn first_mismatch(stage: &Description, pattern: &Description, mut rings: Range<i64>) -> Option<i64> {
    // Runs are linear, so two stages that agree for whole periods at both ends are taken to agree between.
    let sample = 2 * num_integer::lcm(stage.period, pattern.period);
    let Range { start, end } = rings;
    let mut ends = (start..start + sample).chain(end - sample..end);
    if end - start > 4 * sample && ends.all(|ring| is_alike(stage, pattern, ring)) {
        return None;
    }
    rings.find(|&ring| !is_alike(stage, pattern, ring))
}

fn is_alike(stage: &Description, pattern: &Description, ring: i64) -> bool {
    (0..4).all(|side| pattern.matches(ring, side, &stage.leg(ring, side)))
}

impl Gathering {
    /// The stages that end just before a ring, as far back as they can be followed. `replay` has yet to play.
    pub fn stages_before(end: i64, replay: &mut Replay, game: &Game, budget: &Budget) -> Result<Vec<Description>> {
        let mut gathering = Gathering {
            reach: game.rules().reach() as i64,
            armies: game.armies().len() as i64,
            stages: VecDeque::new(),
            size: Size::default(),
            loose: Vec::new(),
            loose_size: Size::default(),
            pattern: None,
            memory: Reservation::default(),
        };
        replay.aim_at(legs::start(end, 0));
        let mut ring = 0;
        while ring < end {
            if gathering.stages.is_empty()
                && gathering.pattern.is_none()
                && !replay.is_derived_at(legs::start(ring, 0))?
            {
                gathering.take_loose();
                ring += STRIDE;
                continue;
            }
            let stage = replay.stage_at(ring)?;
            let stage_end = stage.end_ring().map_or(end, |own| own.min(end));
            gathering.add(&stage, ring..stage_end);
            gathering.trim(budget);
            ring = stage_end;
        }
        gathering.end_pattern(end);
        gathering.write_out_loose();
        Ok(gathering.stages.into())
    }

    fn add(&mut self, stage: &Description, mut rings: Range<i64>) {
        if let Some((pattern, _)) = &self.pattern {
            let Some(mismatch) = first_mismatch(stage, pattern, rings.clone()) else { return };
            self.end_pattern(mismatch);
            rings.start = mismatch;
        }
        if stage.runs().all(|run| run.b == 0) {
            return rings.for_each(|ring| self.add_loose(stage, ring));
        }
        let pattern = shortest(stage);
        while let Some(last) = self.loose.pop_if(|last| is_alike(last, &pattern, last.start_ring)) {
            self.loose_size -= Size::of(&last);
            rings.start -= 1;
        }
        self.pattern = Some((pattern, rings.start));
    }

    fn add_loose(&mut self, stage: &Description, ring: i64) {
        let written = Description::of_ring(ring, (0..4).map(|side| tidied(&stage.cells(ring, side))));
        self.loose_size += Size::of(&written);
        self.loose.push(written);
    }

    /// Makes a stage of the pattern's last whole periods before a ring, if they are several.
    fn end_pattern(&mut self, end: i64) {
        let Some((pattern, first)) = self.pattern.take() else { return };
        // The checker takes a stage that is out of phase one ring at a time, which is no worse than writing it out.
        let is_several = |multiple: &i64| end - first >= 2 * pattern.period * multiple;
        let multiple = multiple_in_phase(&pattern, self.reach).filter(is_several).unwrap_or(1);
        let period = pattern.period * multiple;
        let periods = if is_several(&multiple) { (end - first) / period } else { 0 };
        let start = end - periods * period;
        (first..start).for_each(|ring| self.add_loose(&pattern, ring));
        if periods > 0 {
            self.write_out_loose();
            self.push(Description { periods: Some(periods), ..pattern.restated(start, multiple) });
        }
    }

    fn take_loose(&mut self) -> Vec<Description> {
        self.loose_size = Size::default();
        std::mem::take(&mut self.loose)
    }

    /// Makes them a stage of one period, if they follow another.
    fn write_out_loose(&mut self) {
        let loose = self.take_loose();
        if let Some(start_ring) = loose.first().map(|first| first.start_ring).filter(|_| !self.stages.is_empty()) {
            let period = loose.len() as i64;
            self.push(Description {
                start_ring,
                period,
                periods: Some(1),
                extra_rings: 0,
                legs: loose.into_iter().flat_map(|ring| ring.legs).collect(),
            });
        }
    }

    fn push(&mut self, stage: Description) {
        debug_assert!(self.stages.back().is_none_or(|last| last.end_ring() == Some(stage.start_ring)));
        self.size += Size::of(&stage);
        self.stages.push_back(stage);
    }

    /// Drops what no certificate could use, or there is no room for.
    fn trim(&mut self, budget: &Budget) {
        let ring = self.loose.last().map_or(0, |last| last.start_ring);
        let is_gap_too_dear = self.loose_size.work_to_check(self.reach) > legs::start(ring, 0) as i64;
        if self.pattern.is_none() && (self.loose.len() > LONGEST_GAP || is_gap_too_dear && !self.stages.is_empty()) {
            self.take_loose();
            self.stages.clear();
            self.size = Size::default();
        }
        let bytes = |size: Size| BYTES_PER_RUN * size.segments as u64;
        while !(self.size.fits(self.armies) && budget.resize(&mut self.memory, bytes(self.size)))
            || self.stages.front().is_some_and(|first| !first.is_steady())
        {
            let Some(first) = self.stages.pop_front() else { break };
            self.size -= Size::of(&first);
        }
    }
}
