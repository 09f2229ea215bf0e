//! Foretells the work that a game will take, from the work that it has taken.
//!
//! A ring of repeats costs the same however long it is, and a ring of noise costs its length. Most games lie between.
//! So the cost of a ring is taken to be a power of its radius, from 0 to 1, and the power is measured. A game that
//! leaps over ever longer stages has a power below 0.

use std::collections::VecDeque;

/// A sample is kept each time that the work has grown by one part in this many...
const SPACING: u64 = 4;
/// ...and this many are, so they cover the last nine tenths of the work.
const SAMPLES: usize = 12;
/// Over radii that differ by a smaller factor than this, a measured power would be mostly noise.
const SHORTEST_BASELINE: f64 = 1.1;
/// Corners cost the same on every ring, and so make noise seem to grow slowly at first. A power above this will rise.
const MOSTLY_NOISE: f64 = 0.6;
/// Stages that lengthen like the square root of the radius have this one.
const LEAST_POWER: f64 = -0.5;
/// Noise takes memory like the square root of the cells, and no more.
const LAGGING_POWER: f64 = 0.75;

#[derive(Clone, Copy, Debug)]
struct Reading {
    cells: u128,
    work: u64,
    /// The most so far.
    memory: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// Oldest first.
    samples: VecDeque<Reading>,
}

/// Any multiple of the radius will do.
fn radius(cells: u128) -> f64 {
    (cells as f64).sqrt()
}

/// The radius midway between two samples, and the work for each unit of radius there.
fn cost_between(early: Reading, late: Reading) -> (f64, f64) {
    let (inner, outer) = (radius(early.cells), radius(late.cells));
    ((inner + outer) / 2.0, (late.work - early.work) as f64 / (outer - inner))
}

impl Forecast {
    pub fn note(&mut self, cells: u128, work: u64, memory: u64) {
        if self.samples.back().is_none_or(|last| cells > last.cells && work > last.work + last.work / SPACING) {
            let memory = self.samples.back().map_or(memory, |last| last.memory.max(memory));
            self.samples.push_back(Reading { cells, work, memory });
        }
        if self.samples.len() > SAMPLES {
            self.samples.pop_front();
        }
    }

    /// The work that is left before `goal` cells, for a game that has got to `cells` with `work`.
    pub fn work_left(&self, cells: u128, work: u64, goal: u128, is_leaping: bool) -> Option<u64> {
        self.work_left_by(cells, work, goal, |measured| match measured {
            Some(power) => (power + (power - MOSTLY_NOISE).max(0.0)).max(if is_leaping { LEAST_POWER } else { 0.0 }),
            None if is_leaping => LEAST_POWER,
            None => 0.5,
        })
    }

    /// The same if the power does not rise, as it often does.
    pub fn least_work_left(&self, cells: u128, work: u64, goal: u128) -> Option<u64> {
        self.work_left_by(cells, work, goal, |measured| measured.unwrap_or(0.0).max(0.0))
    }

    /// `expect` gives the power to come, from the one that has been measured, if any has.
    fn work_left_by(&self, cells: u128, work: u64, goal: u128, expect: impl Fn(Option<f64>) -> f64) -> Option<u64> {
        let earlier = self.samples.iter().filter(|it| radius(it.cells) < radius(cells) && it.work < work).count();
        let (first, middle) = (*self.samples.front().filter(|_| earlier > 0)?, self.samples[earlier * 2 / 3]);
        let (outer, cost) = cost_between(middle, Reading { cells, work, ..middle });
        let (inner, inner_cost) = cost_between(first, middle);
        let is_measured = earlier > 1 && outer > SHORTEST_BASELINE * inner;
        let power = expect(is_measured.then(|| (cost / inner_cost).log(outer / inner))).min(1.0);
        let work_to = |cells: u128| cost * outer * (radius(cells) / outer).powf(power + 1.0) / (power + 1.0);
        Some((work_to(goal) - work_to(cells)) as u64)
    }

    /// The memory that a game will need for `goal` cells, if that grows with the cells, as it does when an army lags.
    pub fn memory_for(&self, goal: u128) -> Option<u64> {
        let (first, last) = (self.samples.front()?, self.samples.back()?);
        let power = (last.memory as f64 / first.memory as f64).log(last.cells as f64 / first.cells as f64);
        (power > LAGGING_POWER).then(|| (last.memory as f64 * goal as f64 / last.cells as f64) as u64)
    }
}
