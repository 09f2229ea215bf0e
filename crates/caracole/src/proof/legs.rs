//! The spiral as a certificate cuts it: ring m starts at (-m,-m), and has four legs, heading east, north, west and
//! south. Letters are 0 for empty and k for the k-th army.
//!
//! Each leg begins with its corner. These are the sides of rings 0 and 1, where the bracket marks (0,0):
//!
//! ```text
//!   3  2  2  2  2
//!   3  3  2  2  1
//!   3  3 [0] 1  1
//!   3  0  0  0  1
//! ```

use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::error::Result;
use crate::place::Placement;
use crate::spelling::Repeat;
use std::ops::Range;

/// The first label of a leg. Side 4 is the next ring.
pub fn start(ring: i64, side: usize) -> u64 {
    debug_assert!(ring >= 0 && side <= 4);
    (2 * ring * (2 * ring + 1) + side as i64 * (2 * ring + 1) + side.saturating_sub(2) as i64) as u64
}

/// The way that a side's legs run, and the way out.
pub fn axes(side: usize) -> (Cell, Cell) {
    let heading = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)][side];
    (heading, Cell::new(heading.y, -heading.x))
}

pub fn cell(side: usize, ring: i64, along: i64) -> Cell {
    let first = [(0, 0), (1, 0), (1, 1), (-1, 1)][side];
    let (heading, outward) = axes(side);
    Cell::new(first.0, first.1) + outward * ring + heading * (along - ring)
}

pub fn label(cell: Cell) -> u64 {
    Board::Square.label(cell).expect("no stage ends so far out")
}

/// The ring, the side and the distance along that leg of a cell.
pub fn locate(cell: Cell) -> (i64, usize, i64) {
    let ring = (cell.x - 1).max(cell.y - 1).max(-cell.x - 1).max(-cell.y);
    let side = (1..4).filter(|&side| start(ring, side) <= label(cell)).count();
    (ring, side, (label(cell) - start(ring, side)) as i64)
}

/// The ring and the side of each leg of some rings, in order.
pub fn of(rings: Range<i64>) -> impl Iterator<Item = (i64, usize)> {
    rings.flat_map(|ring| (0..4).map(move |side| (ring, side)))
}

/// Plays on to a leg, and returns its cells.
pub fn play(placement: &mut Placement, ring: i64, side: usize, budget: &Budget) -> Result<Vec<Repeat<'static>>> {
    placement.spell(start(ring, side)..start(ring, side + 1), budget)
}

/// Plays on through some rings, and returns each army's pieces on each leg of each. Progress is towards `goal_ring`.
pub fn count(placement: &mut Placement, rings: Range<i64>, goal_ring: i64, budget: &Budget) -> Result<Vec<Vec<u64>>> {
    let bytes_per_ring = 48 + 64 * placement.counts().len() as u64;
    let _memory = budget.reserve("looking that far", (rings.end - rings.start) as u64 * bytes_per_ring)?;
    debug_assert_eq!(placement.cells(), start(rings.start, 0));
    let mut counts = Vec::new();
    let mut ranks = placement.counts();
    for ring in rings {
        let mut in_legs = Vec::new();
        for side in 1..=4 {
            placement.play_within(start(ring, side), budget, None)?;
            let earlier = std::mem::replace(&mut ranks, placement.counts());
            in_legs.extend(ranks.iter().zip(earlier).map(|(now, earlier)| now - earlier));
        }
        counts.push(in_legs);
        placement.report(start(goal_ring, 0), budget)?;
    }
    Ok(counts)
}
