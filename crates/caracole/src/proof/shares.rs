//! Each army's share of each block of a window, read off a certificate.
//!
//! Blocks of up to 16 cells a side are counted leg by leg. A wider block is sampled by a whole number of periods of
//! neighbouring legs, so a texture gives its true mean and no moiré.

use super::legs::{self, Description, Run};
use crate::board::{Cell, Point};
use crate::source::{Grid, Shares};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// A word counts as its mean in blocks this many times its length.
const BLUR: f64 = 16.0;

/// Adds the described cells to the shares of the core.
pub fn add(description: &Description, grid: &Grid, mut shares: Shares) -> Shares {
    let (columns, rows, armies) = (grid.columns, grid.rows, shares.armies());
    let mut sums = vec![0.0f32; shares.values.len()];
    let block = BigInt::from(1) << grid.level;
    let (low, beyond) = (&grid.origin, grid.origin.offset(Cell::new(columns as i64, rows as i64)));
    // The least value on the grid of a coordinate that grows in a direction.
    let least = |way: Cell| -> BigInt {
        let of = |corner: &Point| (&corner.x * way.x + &corner.y * way.y) << grid.level;
        if way.x + way.y > 0 { of(low) } else { of(&beyond) + 1 }
    };
    for side in 0..4 {
        let ((heading, outward), corner) = (legs::axes(side), legs::cell(side, 0, 0));
        let (len, lines) = if heading.y == 0 { (columns, rows) } else { (rows, columns) };
        let mut line = Line { level: grid.level, len, sums: vec![0.0; armies * len] };
        let (innermost, leftmost) = (least(outward) - corner.along(outward), least(heading) - corner.along(heading));
        for index in 0..lines {
            let end: BigInt = &innermost + &block * (index + 1);
            let first = (&end - &block).max(description.start_ring.into());
            let rings = &end - &first;
            // A leg of ring m runs from -m to m + 1.
            if rings <= BigInt::ZERO || leftmost > end || &leftmost + &block * len < -&end {
                continue;
            }
            let samples = if grid.level <= 4 { 16 } else { description.period * (3 / description.period + 1) };
            let samples = (&rings).min(&samples.into()).to_i64().unwrap_or(1);
            let first: BigInt = first + (&rings - samples) / 2;
            line.sums.fill(0.0);
            for ring in (0..samples).map(|sample| &first + sample) {
                let (k, within) = (&ring - description.start_ring).div_mod_floor(&description.period.into());
                line.add_leg(&description.legs[4 * within.to_usize().unwrap_or(0) + side], &k, -ring - &leftmost);
            }
            let weight = (in_blocks(&rings, grid.level) / samples as f64) as f32;
            let turn =
                |index: usize, count: usize, way: Cell| if way.x + way.y > 0 { index } else { count - 1 - index };
            let across = turn(index, lines, outward);
            for (army, part) in line.sums.chunks(len).enumerate() {
                for (along, sum) in part.iter().enumerate() {
                    let along = turn(along, len, heading);
                    let (column, row) = if heading.y == 0 { (along, across) } else { (across, along) };
                    sums[(army * rows + row) * columns + column] += weight * sum;
                }
            }
        }
    }
    shares.values.iter_mut().zip(sums).for_each(|(share, sum)| *share = share.saturating_add(Shares::quantise(sum)));
    shares
}

/// Exact near the window at fine levels, and far outside it wherever it is not.
fn in_blocks(cells: &BigInt, level: u32) -> f64 {
    let dropped = level.saturating_sub(32);
    ((cells >> dropped).to_f64().unwrap_or(0.0) / f64::from(level - dropped).exp2()).clamp(-1e30, 1e30)
}

/// One row or column of blocks, in the direction in which its legs run.
struct Line {
    level: u32,
    len: usize,
    /// Army by army.
    sums: Vec<f32>,
}

impl Line {
    /// Adds a leg of period k, which starts `at` cells after the line does.
    fn add_leg(&mut self, runs: &[Run], k: &BigInt, mut at: BigInt) {
        let mut from = in_blocks(&at, self.level);
        for run in runs {
            if from >= self.len as f64 {
                break;
            }
            let end = &at + (k * run.b + run.a) * run.len();
            let to = in_blocks(&end, self.level);
            if to > from.max(0.0) {
                let phase = if from < 0.0 { (-&at % run.len()).to_usize().unwrap_or(0) } else { 0 };
                self.add_run(run, phase, from.max(0.0), to.min(self.len as f64));
            }
            (at, from) = (end, to);
        }
    }

    fn add_run(&mut self, run: &Run, phase: usize, from: f64, to: f64) {
        let block = f64::from(self.level.min(64)).exp2();
        if run.word.len() > 1 && block < BLUR * run.len() as f64 {
            let letters = run.word[phase..].iter().chain(run.word.iter().cycle());
            for (cell, &letter) in ((from * block) as u64..(to * block) as u64).zip(letters).filter(|it| *it.1 > 0) {
                self.sums[(usize::from(letter) - 1) * self.len + (cell >> self.level) as usize] += 1.0 / block as f32;
            }
            return;
        }
        for (army, sums) in self.sums.chunks_mut(self.len).enumerate() {
            let density = run.count(army + 1, run.word.len()) as f64 / run.len() as f64;
            for index in (from as usize..to.ceil() as usize).take_while(|_| density > 0.0) {
                sums[index] += (density * (to.min(index as f64 + 1.0) - from.max(index as f64))) as f32;
            }
        }
    }
}
