//! The legs of one side of the spiral, as they cross a grid. The grid is turned so that they run to the right.
//!
//! ```text
//!                           the legs' middle
//!                                  :
//!      innermost ->  +-------+-----:-+-------+          heading -->
//!                    |     --|-------|>      |  line 0
//!          outward   |   ----|-------|-->    |
//!             |      +-------+-----:-+-------+
//!             v      | ------|-------|---->  |  line 1
//!                    |-------|-------|------>|
//!                    +-------+-----:-+-------+
//!                    ^ leftmost
//! ```

use crate::board::{Cell, Point};
use crate::error::Result;
use crate::measure::Grid;
use crate::stage::description::Description;
use crate::stage::legs;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::ops::{Range, Shr};
use std::sync::Arc;

/// A board in stages. Its rings are asked for in order, but for a few steps back.
pub trait Stages {
    /// One that holds a ring.
    fn stage_at(&mut self, ring: &BigInt) -> Result<Arc<Description>>;

    fn letter(&mut self, label: &BigInt) -> Result<u8>;
}

pub struct SideOnGrid {
    pub side: usize,
    pub heading: Cell,
    pub outward: Cell,
    /// The ring of the grid's innermost cells.
    pub innermost: BigInt,
    /// How far along a leg the grid's first cells are, from the leg's middle.
    pub leftmost: BigInt,
    /// Those that are wanted, and that reach the grid.
    pub rings: Range<BigInt>,
    pub lines: usize,
    pub blocks_per_line: usize,
}

/// Whether x or y grows in a direction that is along an axis.
pub fn is_increasing(direction: Cell) -> bool {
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

/// Exact near the window at fine levels, and far outside it wherever it is not.
#[inline(always)]
pub fn in_blocks<N: ToPrimitive + Shr<u32, Output = N>>(cells: N, level: u32) -> f64 {
    let kept = level.min(32);
    let cells = (cells >> (level - kept)).to_f64().unwrap_or(0.0);
    (cells * (1.0 / (1u64 << kept) as f64)).clamp(-1e30, 1e30)
}

impl SideOnGrid {
    /// The sides that have some of these rings on a grid.
    pub fn all(grid: &Grid, wanted: &Range<BigInt>) -> Vec<SideOnGrid> {
        (0..4).map(|side| SideOnGrid::new(side, grid, wanted)).filter(|side| !side.rings.is_empty()).collect()
    }

    fn new(side: usize, grid: &Grid, wanted: &Range<BigInt>) -> SideOnGrid {
        let (heading, outward) = legs::axes(side);
        let corner = legs::cell(side, 0, 0);
        let (blocks_per_line, lines) =
            if heading.y == 0 { (grid.columns, grid.rows) } else { (grid.rows, grid.columns) };
        let innermost = least_along(grid, outward) - corner.along(outward);
        let leftmost = least_along(grid, heading) - corner.along(heading);
        // A leg of ring m runs from -m to m + 1.
        let rightmost: BigInt = &leftmost + (BigInt::from(blocks_per_line) << grid.level);
        let first_long_enough = (&leftmost - 1u32).max(-rightmost);
        let first = first_long_enough.max(innermost.clone()).max(wanted.start.clone());
        let end = (&innermost + (BigInt::from(lines) << grid.level)).min(wanted.end.clone());
        SideOnGrid { side, heading, outward, innermost, leftmost, rings: first..end, lines, blocks_per_line }
    }

    /// Where a line's first block is in a plane of [`Shares`](crate::measure::Shares), and the step to its next.
    pub fn place_of_line(&self, line: usize) -> (usize, isize) {
        let across = if is_increasing(self.outward) { line } else { self.lines - 1 - line };
        let (first, stride) =
            if self.heading.y == 0 { (across * self.blocks_per_line, 1) } else { (across, self.lines) };
        match is_increasing(self.heading) {
            true => (first, stride as isize),
            false => (first + (self.blocks_per_line - 1) * stride, -(stride as isize)),
        }
    }
}

/// From the first of some rings that crosses a grid to the last.
pub fn rings_crossing(grid: &Grid, wanted: &Range<BigInt>) -> Option<Range<BigInt>> {
    let sides = SideOnGrid::all(grid, wanted).into_iter().map(|side| side.rings);
    sides.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
}
