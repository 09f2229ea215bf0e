//! The shares and the grain of each block of a window, read off a certificate.
//!
//! The *core* of the board, around its centre, is played. The rest is *described* by the certificate, and is added
//! here. Blocks of up to 16 cells a side are counted leg by leg. A wider block is sampled by the neighbouring legs of
//! whole periods, so a texture gives its true mean and no moiré.

use super::block_line::{BlockLine, BlockStretch, in_blocks};
use super::claim::Claim;
use crate::board::{Board, Cell, Point};
use crate::measure::{Grid, PAIRS, Shares};
use crate::proof::legs;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::ops::Range;

/// Up to this level, every leg that crosses a block is counted.
const EXACT_LEVELS: u32 = 4;
/// Up to this level, no block is partly played and partly described, so none has a seam in its grain.
const ALIGNED_LEVELS: u32 = 6;
/// Up to this level, the cells at the ends of a leg are compared with their neighbours round the corner.
const CORNER_LEVELS: u32 = 3;
const MOST_SAMPLED_RINGS: i64 = 120;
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

/// Blocks within this many cells of the centre are read from the core. Those beyond, and their neighbours, are
/// described.
fn core_reach(claim: &Claim) -> i64 {
    (claim.start_ring() as u64 + 4).next_multiple_of(1 << ALIGNED_LEVELS) as i64
}

/// The rings that stand for a wide block. A long period comes from the slopes of borders, and the weaves between them
/// repeat after a small divisor of it.
fn sampled_rings(period: i64) -> i64 {
    match period {
        // Whole periods, of at least four rings in all.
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
    // Blocks that line up with the core's edge are wholly played or wholly described. A wider one may be the sum of
    // both.
    let is_aligned = grid.level <= ALIGNED_LEVELS;
    let reach = core_reach(claim);
    let first_ring = if is_aligned { reach - 1 } else { core_rings(claim) };
    let mut described = vec![0.0f32; shares.values.len()];
    for side in 0..4 {
        SideOnGrid::new(claim, side, grid, armies, shares.planes()).add_to(&mut described, first_ring);
    }

    let core_columns = blocks_within(reach, grid.level, &grid.origin.x, grid.columns);
    let core_rows = blocks_within(reach, grid.level, &grid.origin.y, grid.rows);
    let rows_of_all_planes = shares.values.chunks_exact_mut(grid.columns).zip(described.chunks_exact(grid.columns));
    for (index, (shares, described)) in rows_of_all_planes.enumerate() {
        let crosses_core = is_aligned && core_rows.contains(&(index % grid.rows));
        let only_played = if crosses_core { core_columns.clone() } else { 0..0 };
        for columns in [0..only_played.start, only_played.end..grid.columns] {
            for (share, &sum) in shares[columns.clone()].iter_mut().zip(&described[columns]) {
                let played = if is_aligned { 0 } else { *share };
                *share = Shares::quantise(sum).saturating_add(played);
            }
        }
    }
    shares
}

/// Of a grid's `blocks` rows or columns from `origin` on, those within `reach` cells of the centre.
fn blocks_within(reach: i64, level: u32, origin: &BigInt, blocks: usize) -> Range<usize> {
    let index_of = |cell: i64| {
        let block = (BigInt::from(cell) >> level) - origin;
        block.clamp(0.into(), blocks.into()).to_usize().expect("it is within the grid")
    };
    index_of(-reach)..index_of(reach)
}

/// Whether x or y grows in a direction that is along an axis.
fn is_increasing(direction: Cell) -> bool {
    direction.x + direction.y > 0
}

/// The least value on a grid of a coordinate that grows in a direction.
fn least_along(grid: &Grid, direction: Cell) -> BigInt {
    let coordinate = |block: &Point| (&block.x * direction.x + &block.y * direction.y) << grid.level;
    if is_increasing(direction) {
        coordinate(&grid.origin)
    } else {
        let beyond = grid.origin.offset(Cell::new(grid.columns as i64, grid.rows as i64));
        coordinate(&beyond) + 1
    }
}

/// A grid's own index for the row or column that comes `index`-th of `count` in a direction.
fn grid_index(index: usize, count: usize, direction: Cell) -> usize {
    if is_increasing(direction) { index } else { count - 1 - index }
}

/// The legs of one side of the spiral, as they cross a grid. The grid is turned so that they run to the right, and is
/// counted one *line* of blocks at a time.
///
/// ```text
///                           the legs' middle
///                                  :
///      innermost ->  +-------+-----:-+-------+          heading -->
///                    |     --|-------|>      |  line 0
///          outward   |   ----|-------|-->    |
///             |      +-------+-----:-+-------+
///             v      | ------|-------|---->  |  line 1
///                    |-------|-------|------>|
///                    +-------+-----:-+-------+
///                    ^ leftmost
/// ```
struct SideOnGrid<'a> {
    claim: &'a Claim,
    side: usize,
    grid: &'a Grid,
    armies: usize,
    heading: Cell,
    outward: Cell,
    /// The ring of the grid's innermost cells.
    innermost: BigInt,
    /// How far along a leg the grid's first cells are, from the leg's middle.
    leftmost: BigInt,
    /// The sums for the line that is being counted.
    line: BlockLine,
}

impl<'a> SideOnGrid<'a> {
    fn new(claim: &'a Claim, side: usize, grid: &'a Grid, armies: usize, planes: usize) -> SideOnGrid<'a> {
        let (heading, outward) = legs::axes(side);
        let corner = legs::cell(side, 0, 0);
        let blocks_per_line = if heading.y == 0 { grid.columns } else { grid.rows };
        SideOnGrid {
            claim,
            side,
            grid,
            armies,
            heading,
            outward,
            innermost: least_along(grid, outward) - corner.along(outward),
            leftmost: least_along(grid, heading) - corner.along(heading),
            line: BlockLine::new(grid.level, blocks_per_line, planes),
        }
    }

    /// Adds its cells from a ring on to sums that are laid out like [`Shares`].
    fn add_to(mut self, sums: &mut [f32], first_ring: i64) {
        let Grid { level, columns, rows, .. } = *self.grid;
        let SideOnGrid { heading, outward, .. } = self;
        let is_horizontal = heading.y == 0;
        let lines = if is_horizontal { rows } else { columns };
        let blocks_per_line = self.line.len;
        let block_side = BigInt::from(1) << level;
        let rightmost: BigInt = &self.leftmost + &block_side * blocks_per_line;
        for line in 0..lines {
            let end_ring: BigInt = &self.innermost + &block_side * (line + 1);
            let start_ring = (&end_ring - &block_side).max(first_ring.into());
            let rings = &end_ring - &start_ring;
            // A leg of ring m runs from -m to m + 1.
            if rings <= BigInt::ZERO || self.leftmost > end_ring || rightmost < -&end_ring {
                continue;
            }
            // The rings in the middle of the line stand for all of it.
            let samples = self.rings_to_count(&start_ring, &rings);
            self.count_legs(&(start_ring + (&rings - samples) / 2), samples);
            let weight = (in_blocks(&rings, level) / samples as f64) as f32;
            let across = grid_index(line, lines, outward);
            self.line.drain(|plane, block, sum| {
                let along = grid_index(block, blocks_per_line, heading);
                let column = if is_horizontal { along } else { across };
                let row = if is_horizontal { across } else { along };
                sums[(plane * rows + row) * columns + column] += weight * sum;
            });
        }
    }

    /// How many of a line's `rings` rings to count.
    fn rings_to_count(&self, start_ring: &BigInt, rings: &BigInt) -> i64 {
        let most = if self.grid.level <= EXACT_LEVELS {
            1 << EXACT_LEVELS
        } else {
            sampled_rings(self.claim.period_near(&(start_ring + rings / 2)))
        };
        rings.to_i64().map_or(most, |rings| rings.min(most))
    }

    /// Adds to the line the legs of so many rings from one on.
    fn count_legs(&mut self, start_ring: &BigInt, rings: i64) {
        // Grain compares each cell with those above it and to its right, so it needs one more leg. That is outwards on
        // two sides, and inwards on the others.
        let has_grain = self.line.planes() > self.armies;
        let legs_before = i64::from(has_grain && !is_increasing(self.outward));
        let legs_after = i64::from(has_grain && is_increasing(self.outward));
        let offsets = -legs_before..rings + legs_after;
        let mut legs: Vec<_> = offsets.clone().map(|offset| self.leg(&(start_ring + offset))).collect();
        let own_legs = legs_before as usize..(legs_before + rings) as usize;
        for stretch in legs[own_legs.clone()].iter().flatten() {
            self.line.add(stretch, 0);
        }
        if !has_grain {
            return;
        }

        // Only the legs' own cells count, so their ends are noted before they are extended.
        let ends_of = |leg: &Vec<BlockStretch>| Some((leg.first()?.from, leg.last()?.to));
        let ends: Vec<Option<(f64, f64)>> = legs.iter().map(ends_of).collect();
        if self.grid.level <= CORNER_LEVELS {
            for (offset, leg) in offsets.zip(&mut legs) {
                self.extend(&(start_ring + offset), leg);
            }
        }
        for index in own_legs {
            let Some(ends) = ends[index] else { continue };
            // The leg that a step leads to, and how far along it the step goes.
            let leg_at = |step: Cell| {
                let neighbour = index.wrapping_add_signed(step.along(self.outward) as isize);
                (&legs[neighbour][..], step.along(self.heading))
            };
            for (direction, pair) in PAIRS.iter().enumerate() {
                self.line.add_changes(pair.map(leg_at), ends, self.armies + direction);
            }
        }
    }

    /// The part of a ring's leg that is in or beside the line.
    fn leg(&self, ring: &BigInt) -> Vec<BlockStretch<'a>> {
        let description = self.claim.description_of(ring);
        let (periods, ring_in_period) = (ring - description.start_ring).div_mod_floor(&description.period.into());
        let runs = &description.legs[4 * ring_in_period.to_usize().unwrap_or(0) + self.side];
        self.line.stretches(runs, &periods, -ring - &self.leftmost)
    }

    /// Carries a leg straight on for two cells past each end, where those are in or beside the line.
    fn extend(&self, ring: &BigInt, leg: &mut Vec<BlockStretch<'a>>) {
        let SideOnGrid { heading, outward, .. } = *self;
        let level = self.grid.level;
        debug_assert!(level <= CORNER_LEVELS);
        let in_or_beside_line = -1..=(self.line.len as i64) << level;
        let last: BigInt = ring + self.side / 2;
        for along in [-ring - 1, -ring - 2, &last + 1, &last + 2] {
            let from_left: BigInt = &along - &self.leftmost;
            let Some(cell) = from_left.to_i64().filter(|cell| in_or_beside_line.contains(cell)) else { continue };
            let from_corner = Point::new(ring * outward.x + &along * heading.x, ring * outward.y + &along * heading.y);
            let point = from_corner.offset(legs::cell(self.side, 0, 0));
            let label = point.label(Board::Square).expect("the spiral has every cell");
            self.claim.letters(&label, 1, |letter| {
                let from = in_blocks(&cell.into(), level);
                let to = in_blocks(&(cell + 1).into(), level);
                let word = std::slice::from_ref(&LETTERS[usize::from(letter)]);
                let index = leg.partition_point(|stretch| stretch.from < from);
                leg.insert(index, BlockStretch { from, to, word, phase: 0 });
            });
        }
    }
}
