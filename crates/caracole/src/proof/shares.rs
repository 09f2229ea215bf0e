//! The shares and the grain of each block of a window, read off a certificate.
//!
//! Blocks of up to 16 cells a side are counted leg by leg. A wider block is sampled by the neighbouring legs of
//! whole periods, so a texture gives its true mean and no moiré.

use super::claim::Claim;
use super::legs;
use super::line::{Line, Stretch, in_blocks};
use crate::board::{Board, Cell, Point};
use crate::measure::{Grid, PAIRS, Shares};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::ops::Range;

/// Up to this level, no block is partly played and partly described, so none has a seam in its grain.
const ALIGNED_LEVELS: u32 = 6;
/// Up to this level, the cells at the ends of a leg are compared with their neighbours round the corner.
const CORNER_LEVELS: u32 = 3;
const MOST_SAMPLED_RINGS: i64 = 120;
/// A word for each letter.
static LETTERS: [u8; 36] = {
    let (mut letters, mut letter) = ([0; 36], 0);
    while letter < 36 {
        letters[letter] = letter as u8;
        letter += 1;
    }
    letters
};

/// Blocks within this many cells of the centre are read from the core. Those beyond, and their neighbours, are described.
fn core_reach(claim: &Claim) -> i64 {
    (claim.start_ring() as u64 + 4).next_multiple_of(1 << ALIGNED_LEVELS) as i64
}

/// The rings that stand for a wide block. A long period comes from the slopes of borders, and the weaves between them
/// repeat after a small divisor of it.
fn sampled_rings(period: i64) -> i64 {
    match period {
        ..=MOST_SAMPLED_RINGS => period * (3 / period + 1),
        _ => (1..=MOST_SAMPLED_RINGS).max_by_key(|rings| (rings.gcd(&period), *rings)).expect("there are some"),
    }
}

/// The rings to play for the core.
pub fn core_rings(claim: &Claim) -> i64 {
    core_reach(claim) + 1
}

/// Completes the shares of the core, with as many planes as they have.
pub fn add(claim: &Claim, armies: usize, grid: &Grid, mut shares: Shares) -> Shares {
    let reach = core_reach(claim);
    let is_aligned = grid.level <= ALIGNED_LEVELS;
    let first_ring = if is_aligned { reach - 1 } else { core_rings(claim) };
    let mut sums = vec![0.0f32; shares.values.len()];
    for side in 0..4 {
        Side::new(claim, side, grid, armies, shares.planes()).add_to(&mut sums, first_ring);
    }
    let in_core = |origin: &BigInt, blocks: usize| {
        let index = |cell: i64| ((BigInt::from(cell) >> grid.level) - origin).clamp(0.into(), blocks.into());
        let [from, to] = [-reach, reach].map(|cell| index(cell).to_usize().expect("it is within the grid"));
        from..to
    };
    let (core_columns, core_rows) = (in_core(&grid.origin.x, grid.columns), in_core(&grid.origin.y, grid.rows));
    let rows = shares.values.chunks_exact_mut(grid.columns).zip(sums.chunks_exact(grid.columns));
    for (index, (shares, sums)) in rows.enumerate() {
        let kept = if is_aligned && core_rows.contains(&(index % grid.rows)) { core_columns.clone() } else { 0..0 };
        for columns in [0..kept.start, kept.end..grid.columns] {
            for (share, &sum) in shares[columns.clone()].iter_mut().zip(&sums[columns]) {
                *share = Shares::quantise(sum).saturating_add(if is_aligned { 0 } else { *share });
            }
        }
    }
    shares
}

/// The legs of one side of the spiral, as they cross a grid.
struct Side<'a> {
    claim: &'a Claim,
    side: usize,
    grid: &'a Grid,
    armies: usize,
    /// The ring of the grid's innermost cells, and how far along a leg its first cells are, from the leg's middle.
    innermost: BigInt,
    leftmost: BigInt,
    line: Line,
}

impl<'a> Side<'a> {
    fn new(claim: &'a Claim, side: usize, grid: &'a Grid, armies: usize, planes: usize) -> Side<'a> {
        let beyond = grid.origin.offset(Cell::new(grid.columns as i64, grid.rows as i64));
        // The least value on the grid of a coordinate that grows in a direction.
        let least = |way: Cell| -> BigInt {
            let of = |corner: &Point| (&corner.x * way.x + &corner.y * way.y) << grid.level;
            if way.x + way.y > 0 { of(&grid.origin) } else { of(&beyond) + 1 }
        };
        let ((heading, outward), corner) = (legs::axes(side), legs::cell(side, 0, 0));
        let len = if heading.y == 0 { grid.columns } else { grid.rows };
        let line = Line::new(grid.level, len, planes);
        let (innermost, leftmost) = (least(outward) - corner.along(outward), least(heading) - corner.along(heading));
        Side { claim, side, grid, armies, innermost, leftmost, line }
    }

    /// Adds its cells from a ring on to sums that are laid out like [`Shares`].
    fn add_to(mut self, sums: &mut [f32], first_ring: i64) {
        let Grid { level, columns, rows, .. } = *self.grid;
        let ((heading, outward), len) = (legs::axes(self.side), self.line.len);
        let (block, lines) = (BigInt::from(1) << level, if heading.y == 0 { rows } else { columns });
        for index in 0..lines {
            let end: BigInt = &self.innermost + &block * (index + 1);
            let first = (&end - &block).max(first_ring.into());
            let rings = &end - &first;
            // A leg of ring m runs from -m to m + 1.
            if rings <= BigInt::ZERO || self.leftmost > end || &self.leftmost + &block * len < -&end {
                continue;
            }
            let samples = if level <= 4 { 16 } else { sampled_rings(self.claim.period_near(&(&first + &rings / 2))) };
            let samples = (&rings).min(&samples.into()).to_i64().unwrap_or(1);
            self.count(&(first + (&rings - samples) / 2), 0..samples);
            let weight = (in_blocks(&rings, level) / samples as f64) as f32;
            let turn =
                |index: usize, count: usize, way: Cell| if way.x + way.y > 0 { index } else { count - 1 - index };
            let across = turn(index, lines, outward);
            self.line.drain(|plane, along, sum| {
                let along = turn(along, len, heading);
                let (column, row) = if heading.y == 0 { (along, across) } else { (across, along) };
                sums[(plane * rows + row) * columns + column] += weight * sum;
            });
        }
    }

    /// Adds to the line the legs that are these many rings out from one.
    fn count(&mut self, ring: &BigInt, offsets: Range<i64>) {
        let has_grain = self.line.planes() > self.armies;
        let (heading, outward) = legs::axes(self.side);
        // The pairs lie up and to the right of their cell, which is outwards on two sides and inwards on the others.
        let inner = i64::from(has_grain && outward.x + outward.y < 0);
        let outer = i64::from(has_grain) - inner;
        let mut legs: Vec<_> = (offsets.start - inner..offsets.end + outer).map(|it| self.leg(&(ring + it))).collect();
        let own = inner as usize..legs.len() - outer as usize;
        legs[own.clone()].iter().flatten().for_each(|stretch| self.line.add(stretch, 0));
        if !has_grain {
            return;
        }
        let ends = |leg: &Vec<Stretch>| Some((leg.first()?.from, leg.last()?.to));
        let ends: Vec<Option<(f64, f64)>> = legs.iter().map(ends).collect();
        for (offset, leg) in (offsets.start - inner..).zip(&mut legs).filter(|_| self.grid.level <= CORNER_LEVELS) {
            self.extend(&(ring + offset), leg);
        }
        for (index, ends) in own.filter_map(|index| Some((index, ends[index]?))) {
            for (direction, pair) in PAIRS.iter().enumerate() {
                let leg = |step: Cell| &legs[index.wrapping_add_signed(step.along(outward) as isize)][..];
                self.line.add_changes(pair.map(|step| (leg(step), step.along(heading))), ends, self.armies + direction);
            }
        }
    }

    fn leg(&self, ring: &BigInt) -> Vec<Stretch<'a>> {
        let description = self.claim.description_of(ring);
        let (k, within) = (ring - description.start_ring).div_mod_floor(&description.period.into());
        let runs = &description.legs[4 * within.to_usize().unwrap_or(0) + self.side];
        self.line.stretches(runs, &k, -ring - &self.leftmost)
    }

    /// Carries a leg straight on for two cells past each end, where those are in or beside the line.
    fn extend(&self, ring: &BigInt, leg: &mut Vec<Stretch<'a>>) {
        let ((heading, outward), level) = (legs::axes(self.side), self.grid.level);
        let last: BigInt = ring + self.side / 2;
        for along in [-ring - 1, -ring - 2, &last + 1, &last + 2] {
            let Some(cell @ -1..) = BigInt::to_i64(&(&along - &self.leftmost)) else { continue };
            if cell > (self.line.len as i64) << level {
                continue;
            }
            let point = Point::new(ring * outward.x + &along * heading.x, ring * outward.y + &along * heading.y);
            let label =
                point.offset(legs::cell(self.side, 0, 0)).label(Board::Square).expect("the spiral has every cell");
            self.claim.letters(&label, 1, |letter| {
                let [from, to] = [cell, cell + 1].map(|cell| in_blocks(&cell.into(), level));
                let stretch = Stretch { from, to, word: &LETTERS[letter.into()..][..1], phase: 0 };
                leg.insert(leg.partition_point(|it| it.from < from), stretch);
            });
        }
    }
}
