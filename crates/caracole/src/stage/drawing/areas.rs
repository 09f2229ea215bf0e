//! Each army's share of each block, from every ring that crosses it.
//!
//! Narrow blocks are counted ring by ring, exactly. In blocks that hold many periods and many words, each run of a stage is
//! a trapezoid of its word's mean, which is right to within a word at each edge and a period at each end.

use super::coverage::{Coverage, each_army};
use super::side::{SideOnGrid, Stages, in_blocks};
use crate::error::Result;
use crate::measure::{Grid, Shares};
use crate::stage::description::{Description, Run};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use std::ops::{Range, Shr};

/// A block is wide if it is this many times as long as a stage's period and its fields' words...
const WIDE: i64 = 64;
/// ...or is of this level. A period or a word that is too long for that is made of shorter ones that are much alike.
const WIDE_LEVEL: u32 = 12;
/// Parallel edges that are within this part of a block are drawn as one.
const EDGES_PER_BLOCK: f64 = 1024.0;
/// Runs that come to less than one part in this many of a block are left to the run before them.
const NEGLIGIBLE: i64 = 2048;
/// Further than any cell of a grid of narrow blocks is from its first.
const FAR_AWAY: i64 = 1 << 56;

/// A block may lie on several sides, whose shares of it are added up in this many parts.
const WHOLE_BLOCK: f32 = 255.0 * 128.0;
/// A share of 1/2 or 1/6 is half way between two of the 255 steps, and the least error would make streaks of it. So wide
/// blocks' shares are raised by this part.
const NUDGE: f32 = 1.0 / 1024.0;
const FINEST_NUDGED_LEVEL: u32 = 6;

/// A coordinate. It is an `i64` where that will do, since a picture may have millions of stages.
trait Number: Integer + Clone + From<i64> + Into<BigInt> + ToPrimitive + Shr<u32, Output = Self> {
    fn of(big: &BigInt) -> Self;
}

impl Number for i64 {
    fn of(big: &BigInt) -> i64 {
        big.to_i64().expect("the grid is near")
    }
}

impl Number for BigInt {
    fn of(big: &BigInt) -> BigInt {
        big.clone()
    }
}

/// The shares that some rings give a grid's blocks, laid out like [`Shares`].
pub fn shares(stages: &mut dyn Stages, armies: usize, grid: &Grid, rings: &Range<BigInt>) -> Result<Vec<u8>> {
    let window = grid.window();
    let is_near = [window.low(), window.high()].iter().all(|corner| corner.x.bits().max(corner.y.bits()) < 50);
    let sides = SideOnGrid::all(grid, rings);
    let mut sums = vec![0; armies * grid.columns * grid.rows];
    match is_near {
        true => add_sides::<i64>(stages, armies, grid.level, &sides, &mut sums)?,
        false => add_sides::<BigInt>(stages, armies, grid.level, &sides, &mut sums)?,
    }
    Ok(sums.iter().map(|&sum| Shares::quantise(f32::from(sum) / WHOLE_BLOCK)).collect())
}

/// It takes each stage once, for all the sides.
fn add_sides<N: Number>(
    stages: &mut dyn Stages,
    armies: usize,
    level: u32,
    sides: &[SideOnGrid],
    sums: &mut [u16],
) -> Result<()> {
    let mut painters: Vec<Painter<N>> = sides.iter().map(|side| Painter::new(side, level, armies)).collect();
    // One list serves all the sides, since a long period has many thousands.
    let mut edges = Vec::new();
    while let Some(ring) = painters.iter().filter(|it| !it.rings.is_empty()).map(|it| &it.rings.start).min() {
        let stage = stages.stage_at(&ring.clone().into())?;
        for painter in &mut painters {
            painter.add(&stage, &mut edges, sums);
        }
    }
    painters.iter_mut().for_each(|painter| painter.finish_line(sums));
    Ok(())
}

/// Where an army's share changes, all along a stage.
struct Edge {
    army: usize,
    /// In blocks from the left, at the inner side of the first ring.
    at: f64,
    /// The cells that it moves in a period.
    speed: i64,
    /// The change to the right of it, as a share of all the rings.
    weight: f64,
}

/// A run on the first ring that has it, in cells from the left.
struct PlacedRun<'a> {
    run: &'a Run,
    start: i64,
    end: i64,
    /// The letter that it would have on the line's first cell.
    phase: i64,
    /// The cells that its start moves in a period.
    speed: i64,
}

struct Painter<'a, N> {
    side: &'a SideOnGrid,
    level: u32,
    innermost: N,
    leftmost: N,
    /// Those that are still to be added.
    rings: Range<N>,
    /// The line that `coverage` is for.
    line: usize,
    coverage: Coverage,
}

impl<'a, N: Number> Painter<'a, N> {
    fn new(side: &'a SideOnGrid, level: u32, armies: usize) -> Painter<'a, N> {
        Painter {
            side,
            level,
            innermost: N::of(&side.innermost),
            leftmost: N::of(&side.leftmost),
            rings: N::of(&side.rings.start)..N::of(&side.rings.end),
            line: 0,
            coverage: Coverage::new(level, side.blocks_per_line, armies),
        }
    }

    fn finish_line(&mut self, sums: &mut [u16]) {
        let (first, stride) = self.side.place_of_line(self.line);
        let plane = self.side.lines * self.side.blocks_per_line;
        let scale = WHOLE_BLOCK * if self.level > FINEST_NUDGED_LEVEL { 1.0 + NUDGE } else { 1.0 };
        self.coverage.drain(|army, blocks, share| {
            let part = ((share * scale + 0.5) as u16).max(1);
            let add = |sum: &mut u16| *sum = sum.saturating_add(part);
            let ends = [blocks.start, blocks.end - 1].map(|block| first.wrapping_add_signed(block as isize * stride));
            let sums = &mut sums[army * plane..][ends[0].min(ends[1])..=ends[0].max(ends[1])];
            match stride.unsigned_abs() {
                1 => sums.iter_mut().for_each(add),
                stride => sums.iter_mut().step_by(stride).for_each(add),
            }
        });
    }

    fn move_to_line(&mut self, line: usize, sums: &mut [u16]) {
        if line != self.line {
            self.finish_line(sums);
            self.line = line;
        }
    }

    /// Adds its next rings, as far as a stage has them. That starts no later than they do. `edges` is scratch.
    fn add(&mut self, stage: &Description, edges: &mut Vec<Edge>, sums: &mut [u16]) {
        let end = stage.end_ring().map_or(self.rings.end.clone(), |end| N::from(end).min(self.rings.end.clone()));
        if self.rings.start >= end {
            return;
        }
        let rings = std::mem::replace(&mut self.rings.start, end.clone())..end;
        let longest_word = || stage.runs().filter(|run| run.a > 1 || run.b != 0).map(Run::len).fold(0, i64::max);
        if self.level >= WIDE_LEVEL || 1 << self.level >= WIDE * stage.period.max(longest_word()) {
            self.add_trapezoids(stage, rings, edges, sums);
        } else {
            self.add_rings(stage, rings, sums);
        }
    }

    /// Hands `each` the runs of so many rings from one on: how many rings on it is, the run, its start and its end in cells
    /// from the left, the speed of its start, and whether it is the last of its leg.
    fn each_run<'s>(
        &self,
        stage: &'s Description,
        first: &N,
        rings: i64,
        mut each: impl FnMut(i64, &'s Run, [&N; 2], i64, bool),
    ) {
        let (first_period, first_in_period) =
            (first.clone() - stage.start_ring.into()).div_mod_floor(&stage.period.into());
        let first_in_period = first_in_period.to_i64().expect("it is less than a period");
        for rings_on in 0..rings {
            let is_in_next_period = first_in_period + rings_on >= stage.period;
            let in_period = first_in_period + rings_on - if is_in_next_period { stage.period } else { 0 };
            let period = first_period.clone() + i64::from(is_in_next_period).into();
            let mut start = N::from(-rings_on) - first.clone() - self.leftmost.clone();
            let mut speed = -stage.period;
            let runs = &stage.legs[4 * in_period as usize + self.side.side];
            for (index, run) in runs.iter().enumerate() {
                let mut end = start.clone() + (run.a * run.len()).into();
                if run.b != 0 {
                    end = end + period.clone() * (run.b * run.len()).into();
                }
                each(rings_on, run, [&start, &end], speed, index + 1 == runs.len());
                start = end;
                speed += run.b * run.len();
            }
        }
    }

    fn add_rings(&mut self, stage: &Description, rings: Range<N>, sums: &mut [u16]) {
        let near =
            |cells: &N| cells.clone().clamp((-FAR_AWAY).into(), FAR_AWAY.into()).to_i64().expect("it is clamped");
        let count = near(&(rings.end.clone() - rings.start.clone()));
        let first = near(&(rings.start.clone() - self.innermost.clone()));
        let mut legs: Vec<Vec<PlacedRun>> = Vec::new();
        legs.resize_with(count.min(stage.period) as usize, Vec::new);
        self.each_run(stage, &rings.start, legs.len() as i64, |rings_on, run, [start, end], speed, _| {
            let phase = if run.len() == 1 { 0 } else { -near(&start.mod_floor(&run.len().into())) };
            legs[rings_on as usize].push(PlacedRun { run, start: near(start), end: near(end), phase, speed });
        });
        for rings_on in 0..count {
            self.move_to_line(((first + rings_on) >> self.level) as usize, sums);
            let periods = rings_on / stage.period;
            for &PlacedRun { run, start, end, phase, speed } in &legs[(rings_on % stage.period) as usize] {
                let phase = if run.len() == 1 { 0 } else { (phase - speed * periods).rem_euclid(run.len()) };
                let end = end + (speed + run.b * run.len()) * periods;
                self.coverage.add_run(&run.word, phase as usize, start + speed * periods, end);
            }
        }
    }

    fn add_trapezoids(&mut self, stage: &Description, rings: Range<N>, edges: &mut Vec<Edge>, sums: &mut [u16]) {
        self.find_edges(stage, &rings.start, edges);
        let inner = in_blocks(rings.start.clone() - self.innermost.clone(), self.level);
        // A short stage would be lost in the difference of two large numbers.
        let depth = in_blocks(rings.end - rings.start, self.level);
        if depth > 2.0 {
            join_parallel(edges);
        }
        let mut done = 0.0;
        for line in inner as usize..self.side.lines {
            self.move_to_line(line, sums);
            let next = depth.min((line + 1) as f64 - inner);
            let per_period = 1.0 / stage.period as f64;
            for &Edge { army, at, speed, weight } in edges.iter() {
                let slope = speed as f64 * per_period;
                self.coverage.add_moving_edge(army, [at + slope * done, at + slope * next], weight * (next - done));
            }
            done = next;
            if done == depth {
                break;
            }
        }
    }

    /// Those of a period of rings from one on.
    fn find_edges(&self, stage: &Description, first: &N, edges: &mut Vec<Edge>) {
        edges.clear();
        let longest_part = 1 << (self.level.min(30) - WIDE.ilog2());
        let negligible = (1 << self.level.min(60)) / NEGLIGIBLE;
        let cell = (-f64::from(self.level)).exp2();
        let per_period = 1.0 / stage.period as f64;
        // The letters of the last run that was drawn on this leg, and the cells that have been left to it since.
        let mut last: &[u8] = &[0];
        let mut left_out = 0;
        self.each_run(stage, first, stage.period, |rings_on, run, [start, end], speed, is_last| {
            let mut change_to = |letters, at: f64, speed: i64| {
                // A run is where it is half way across its ring.
                let at = at - speed as f64 * per_period * (rings_on as f64 + 0.5) * cell;
                for (letters, sign) in [(std::mem::replace(&mut last, letters), -per_period), (letters, per_period)] {
                    let weight = sign / letters.len() as f64;
                    each_army(letters, |army, pieces| edges.push(Edge { army, at, speed, weight: weight * pieces }));
                }
            };
            let at = |cells: &N| in_blocks(cells.clone(), self.level);
            if run.b == 0 && left_out + run.a * run.len() <= negligible {
                left_out += run.a * run.len();
            } else if run.a > 1 || run.b != 0 {
                left_out = 0;
                change_to(&run.word, at(start), speed);
            } else {
                left_out = 0;
                for (index, part) in run.word.chunks(longest_part).enumerate() {
                    change_to(part, at(start) + (index * longest_part) as f64 * cell, speed);
                }
            }
            if is_last {
                left_out = 0;
                change_to(&[0], at(end), speed + run.b * run.len());
            }
        });
    }
}

/// Replaces edges that run close together by one that gains and one that loses, each in the middle of its kind.
fn join_parallel(edges: &mut Vec<Edge>) {
    let mut joined: FxHashMap<(usize, i64, i64, bool), (f64, f64)> = FxHashMap::default();
    for Edge { army, at, speed, weight } in edges.drain(..) {
        let (weights, moments) =
            joined.entry((army, speed, (at * EDGES_PER_BLOCK).floor() as i64, weight > 0.0)).or_default();
        *weights += weight;
        *moments += weight * at;
    }
    let edge = |((army, speed, ..), (weight, moment)): ((usize, i64, i64, bool), (f64, f64))| Edge {
        army,
        at: moment / weight,
        speed,
        weight,
    };
    edges.extend(joined.into_iter().map(edge));
}
