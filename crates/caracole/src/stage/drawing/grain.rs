//! How often the cells of each block differ from their neighbours.
//!
//! Blocks of up to 16 cells a side are counted leg by leg. A wider block is sampled by the neighbouring legs of whole
//! periods, so a texture gives its true mean and no moiré.

use super::block_line::{BlockLine, BlockStretch};
use super::side::{SideOnGrid, Stages, in_blocks, is_increasing};
use crate::board::{Board, Cell, Point};
use crate::error::Result;
use crate::measure::{Grid, PAIRS, Shares};
use crate::stage::description::Description;
use crate::stage::legs;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::ops::Range;

/// Up to this level, every leg that crosses a block is counted.
const EXACT_LEVELS: u32 = 4;
/// Up to this level, the cells at the ends of a leg are compared with their neighbours round the corner.
const CORNER_LEVELS: u32 = 3;
const MOST_SAMPLED_RINGS: i64 = 120;
/// Most weaves repeat after this many rings. It is the period that is taken for rings that have none.
const COMMON_PERIOD: i64 = 12;
/// A word for each letter.
static LETTERS: [u8; 36] = {
    let mut letters = [0; 36];
    let mut letter = 0;
    while letter < 36 {
        letters[letter] = letter as u8;
        letter += 1;
    }
    letters
};

/// The rings that stand for a wide block. A long period comes from the slopes of borders, and the weaves between them
/// repeat after a small divisor of it.
fn sampled_rings(stage: &Description) -> i64 {
    match stage.period {
        _ if !stage.is_steady() => COMMON_PERIOD,
        // Whole periods, of at least four rings in all.
        period @ ..=MOST_SAMPLED_RINGS => period * (3 / period + 1),
        period => (1..=MOST_SAMPLED_RINGS).max_by_key(|rings| (rings.gcd(&period), *rings)).expect("there are some"),
    }
}

/// The changes that some rings give a grid's blocks, in a plane for each direction. It also reads the rings next to them.
pub fn changes(stages: &mut dyn Stages, grid: &Grid, rings: &Range<BigInt>) -> Result<Vec<u8>> {
    let level = grid.level;
    let sides = SideOnGrid::all(grid, rings);
    let mut lines = Vec::new();
    for side in &sides {
        // Each half of a sampled line has its own sample, so that a slanting border is met in two places.
        let halvings = u32::from(level > EXACT_LEVELS);
        for part in 0..side.lines << halvings {
            let edge = |part: usize| &side.innermost + (BigInt::from(part) << (level - halvings));
            let rings = edge(part).max(side.rings.start.clone())..edge(part + 1).min(side.rings.end.clone());
            if !rings.is_empty() {
                lines.push((rings, side, part >> halvings));
            }
        }
    }
    lines.sort_by_cached_key(|(rings, ..)| &rings.start + &rings.end);
    let plane = grid.columns * grid.rows;
    let mut sums = vec![0.0; PAIRS.len() * plane];
    for (rings, side, line) in lines {
        let count = &rings.end - &rings.start;
        let mut samples = count.to_i64().unwrap_or(i64::MAX);
        let mut first = rings.start;
        if level > EXACT_LEVELS && samples > COMMON_PERIOD {
            // The rings in the middle stand for all.
            first += ((&count - MOST_SAMPLED_RINGS) / 2u32).max(BigInt::ZERO);
            samples = samples.min(sampled_rings(&*stages.stage_at(&first)?));
        }
        let mut counter = LineCounter { side, level, line: BlockLine::new(level, side.blocks_per_line, PAIRS.len()) };
        counter.count(stages, &first, samples)?;
        let weight = (in_blocks(count, level) / samples as f64) as f32;
        let (start, stride) = side.place_of_line(line);
        counter.line.drain(|direction, block, sum| {
            sums[direction * plane + start.wrapping_add_signed(block as isize * stride)] += weight * sum;
        });
    }
    Ok(sums.into_iter().map(Shares::quantise).collect())
}

struct LineCounter<'a> {
    side: &'a SideOnGrid,
    level: u32,
    line: BlockLine,
}

impl LineCounter<'_> {
    /// Adds to the line the changes on the legs of so many rings from one on.
    fn count(&mut self, stages: &mut dyn Stages, first: &BigInt, rings: i64) -> Result<()> {
        let SideOnGrid { heading, outward, .. } = *self.side;
        // Each cell is compared with those above it and to its right, so one more leg is needed. That is outwards on two
        // sides, and inwards on the others.
        let legs_before = i64::from(!is_increasing(outward));
        let all_rings: Vec<BigInt> =
            (0..=rings).map(|offset| (first + offset - legs_before).max(BigInt::ZERO)).collect();
        let descriptions = all_rings.iter().map(|ring| stages.stage_at(ring)).collect::<Result<Vec<_>>>()?;
        let mut legs: Vec<_> = all_rings.iter().zip(&descriptions).map(|(ring, stage)| self.leg(stage, ring)).collect();

        // Only the legs' own cells count, so their ends are noted before they are extended.
        let ends_of = |leg: &Vec<BlockStretch>| Some((leg.first()?.from, leg.last()?.to));
        let ends: Vec<Option<(f64, f64)>> = legs.iter().map(ends_of).collect();
        if self.level <= CORNER_LEVELS {
            for (ring, leg) in all_rings.iter().zip(&mut legs) {
                self.extend(stages, ring, leg)?;
            }
        }
        for index in legs_before as usize..(legs_before + rings) as usize {
            let Some(ends) = ends[index] else { continue };
            // The leg that a step leads to, and how far along it the step goes.
            let leg_at =
                |step: Cell| (&legs[index.wrapping_add_signed(step.along(outward) as isize)][..], step.along(heading));
            for (direction, pair) in PAIRS.iter().enumerate() {
                self.line.add_changes(pair.map(leg_at), ends, direction);
            }
        }
        Ok(())
    }

    /// The part of a ring's leg that is in or beside the line.
    fn leg<'s>(&self, stage: &'s Description, ring: &BigInt) -> Vec<BlockStretch<'s>> {
        let (periods, ring_in_period) = (ring - stage.start_ring).div_mod_floor(&stage.period.into());
        let runs = &stage.legs[4 * ring_in_period.to_usize().unwrap_or(0) + self.side.side];
        self.line.stretches(runs, &periods, -ring - &self.side.leftmost)
    }

    /// Carries a leg straight on for two cells past each end, where those are in or beside the line.
    fn extend(&self, stages: &mut dyn Stages, ring: &BigInt, leg: &mut Vec<BlockStretch>) -> Result<()> {
        let SideOnGrid { side, heading, outward, ref leftmost, .. } = *self.side;
        let level = self.level;
        debug_assert!(level <= CORNER_LEVELS);
        let in_or_beside_line = -1..=(self.line.len as i64) << level;
        let last: BigInt = ring + side / 2;
        for along in [-ring - 1, -ring - 2, &last + 1, &last + 2] {
            let from_left: BigInt = &along - leftmost;
            let Some(cell) = from_left.to_i64().filter(|cell| in_or_beside_line.contains(cell)) else { continue };
            let from_corner = Point::new(ring * outward.x + &along * heading.x, ring * outward.y + &along * heading.y);
            let point = from_corner.offset(legs::cell(side, 0, 0));
            let letter = stages.letter(&point.label(Board::Square).expect("the spiral has every cell"))?;
            let [from, to] = [cell, cell + 1].map(|cell| in_blocks(cell, level));
            let word = std::slice::from_ref(&LETTERS[usize::from(letter)]);
            let index = leg.partition_point(|stretch| stretch.from < from);
            leg.insert(index, BlockStretch { from, to, word, phase: 0 });
        }
        Ok(())
    }
}
