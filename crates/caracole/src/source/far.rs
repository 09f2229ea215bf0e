//! Measures blocks from stages: those of a proof, or those that a game leaps over.

use super::reading::{Counted, Source};
use crate::board::Cell;
use crate::error::Result;
use crate::measure::{Grid, Measure, Shares};
use crate::stage::{Claim, drawing};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::ops::Range;

/// Up to this level, no block of a proof is partly stored and partly described, so none has a seam in its grain.
const ALIGNED_LEVELS: u32 = 6;
/// The rings within 2^-this of a block's width of the centre are a four-thousandth of it, and are left out.
const NEGLIGIBLE_LEVELS: u32 = 6;
/// A coarser grid is made by halving one that has been counted, if it is within this many levels.
const MOST_HALVINGS: u32 = 6;

/// A proof's *core* is stored, and blocks within this many cells of the centre are read from that. Those beyond, and their
/// neighbours, are described.
fn core_reach(claim: &Claim) -> i64 {
    (claim.start_ring() as u64 + 4).next_multiple_of(1 << ALIGNED_LEVELS) as i64
}

/// The rings to play for the core.
pub fn core_rings(claim: &Claim) -> i64 {
    core_reach(claim) + 1
}

/// Of a grid's `blocks` rows or columns from `origin` on, those within `reach` cells of the centre.
fn blocks_within(reach: i64, level: u32, origin: &BigInt, blocks: usize) -> Range<usize> {
    let index_of = |cell: i64| {
        let block = (BigInt::from(cell) >> level) - origin;
        block.clamp(0.into(), blocks.into()).to_usize().expect("it is within the grid")
    };
    index_of(-reach)..index_of(reach)
}

/// A ring beyond all of a grid.
fn ring_beyond(grid: &Grid) -> BigInt {
    let window = grid.window();
    [-&window.low().x, -&window.low().y, window.high().x.clone(), window.high().y.clone()]
        .into_iter()
        .max()
        .expect("there are four")
        + 2
}

impl Counted {
    /// The blocks of its own size that make up a grid, and where they lie in it, if it has them all before `end`.
    fn find(&self, grid: &Grid, end: Option<&BigInt>) -> Option<(Grid, Cell)> {
        let goes_as_far = self.end.as_ref().is_none_or(|own| end.is_some_and(|end| end <= own));
        grid.level.checked_sub(self.grid.level).filter(|&halvings| goes_as_far && halvings <= MOST_HALVINGS)?;
        let finer = Grid::covering(&grid.window(), self.grid.level);
        self.grid.offset_of(&finer).map(|offset| (finer, offset))
    }
}

impl Source {
    /// The blocks of a proof's board.
    pub(super) fn proved_shares(&mut self, claim: &Claim, grid: &Grid, measure: Measure) -> Result<Shares> {
        // Blocks that line up with the core's edge are wholly stored or wholly described. A wider one may be the sum of both.
        let is_aligned = grid.level <= ALIGNED_LEVELS;
        let reach = core_reach(claim);
        let rings = if is_aligned { reach - 1 } else { core_rings(claim) }.into()..ring_beyond(grid);
        let armies = self.game().armies().len();
        let mut described = drawing::shares(&mut self.stretches, armies, grid, &rings)?;
        if measure == Measure::Grain {
            described.extend(drawing::changes(&mut self.stretches, grid, &rings)?);
        }

        // This comes second, so that it reuses the memory that the sums have left.
        let mut shares = self.stretches.tiles.shares(grid, measure)?;
        let core_columns = blocks_within(reach, grid.level, &grid.origin.x, grid.columns);
        let core_rows = blocks_within(reach, grid.level, &grid.origin.y, grid.rows);
        let rows_of_all_planes = shares.values.chunks_exact_mut(grid.columns).zip(described.chunks_exact(grid.columns));
        for (index, (shares, described)) in rows_of_all_planes.enumerate() {
            let crosses_core = is_aligned && core_rows.contains(&(index % grid.rows));
            let only_stored = if crosses_core { core_columns.clone() } else { 0..0 };
            for columns in [0..only_stored.start, only_stored.end..grid.columns] {
                for (share, &described) in shares[columns.clone()].iter_mut().zip(&described[columns]) {
                    let stored = if is_aligned { 0 } else { *share };
                    *share = described.saturating_add(stored);
                }
            }
        }
        Ok(shares)
    }

    /// The rings that matter to a grid's blocks before `end`. It fails if the game cannot come that far.
    fn rings_to_draw(&mut self, grid: &Grid, end: Option<&BigInt>) -> Result<Range<BigInt>> {
        let block = BigInt::from(1) << grid.level;
        let mut rings = &block >> NEGLIGIBLE_LEVELS..ring_beyond(grid);
        if let Some(end) = end {
            rings.end = rings.end.min(self.game().board().big_ring(end)? + 2 * block + 2);
        }
        if let Some(crossing) = drawing::rings_crossing(grid, &rings) {
            self.stretches.aim_at_ring(&crossing.end)?;
        }
        Ok(rings)
    }

    /// The blocks of a game that leaps. Those that start at or after `end` may be left out.
    pub(super) fn leapt_shares(&mut self, grid: &Grid, end: Option<&BigInt>, measure: Measure) -> Result<Shares> {
        self.leap_for(grid, end)?;
        let counted = self.leapt.as_ref().expect("it was just counted");
        let (finer, offset) = counted.find(grid, end).expect("it was just counted");
        let mut shares = Shares::empty(counted.shares.planes(), finer.columns, finer.rows);
        shares.paste(&counted.shares, -offset);
        for _ in finer.level..grid.level {
            shares = shares.halved();
        }
        if measure == Measure::Grain {
            let rings = self.rings_to_draw(grid, end)?;
            shares.values.extend(drawing::changes(&mut self.stretches, grid, &rings)?);
        }
        Ok(shares)
    }

    pub(super) fn has_leapt_for(&self, grid: &Grid, end: Option<&BigInt>) -> bool {
        self.leapt.as_ref().is_some_and(|counted| counted.find(grid, end).is_some())
    }

    /// Counts the shares of a grid and keeps them, unless it has them.
    pub(super) fn leap_for(&mut self, grid: &Grid, end: Option<&BigInt>) -> Result<()> {
        if self.has_leapt_for(grid, end) {
            return Ok(());
        }
        // A camera that has moved once at this level will move again, and each count may take seconds.
        let has_moved = self.leapt.take().is_some_and(|last| last.grid.level == grid.level) && !self.is_endless();
        let armies = self.game().armies().len();
        let reserve =
            |grid: &Grid| self.budget().reserve("a window that large", grid.blocks().saturating_mul(3 * armies as u64));
        let wider = grid.widened(grid.columns.max(grid.rows) / 2);
        let with_room = if has_moved && end.is_some() { reserve(&wider).ok() } else { None };
        let (grid, mut memory) = match with_room {
            Some(memory) => (wider, memory),
            None => (grid.clone(), reserve(grid)?),
        };
        let rings = self.rings_to_draw(&grid, end)?;
        let values = drawing::shares(&mut self.stretches, armies, &grid, &rings)?;
        let shares = Shares { columns: grid.columns, rows: grid.rows, values };
        self.budget().record(&mut memory, shares.values.len() as u64);
        self.leapt = Some(Counted { grid, end: end.cloned(), shares, _memory: memory });
        Ok(())
    }
}
