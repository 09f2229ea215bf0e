//! Parts of the board to draw, as they end up or as they stand at a moment.
//!
//! Cells that are stored, described or leapt over are measured where they are. The rest have to be played, and what that gave is
//! kept: counts for shares, an excerpt for grain, or more tiles if either would be too large.

use super::history::Cutoff;
use super::reading::{Counted, Source};
use crate::error::{Result, refuse};
use crate::measure::{BlockCounter, Grid, Measure, Patch, Shares};
use crate::tiles::{Excerpt, ExcerptBuilder, Tree};
use num_bigint::BigInt;

/// A block this large holds every cell that can be typed.
const MOST_LEVELS: u32 = 34_000;
const MOST_COUNTER_BYTES: u64 = 160 << 20;
/// It is what noise would take, and patterns take far less.
const MOST_EXCERPT_BYTES: u64 = 640 << 20;

impl Source {
    /// The blocks of a grid. A [`Palette`](crate::shading::Palette) colours them.
    ///
    /// Shares are exact to within 2 in 255, however far out. A block that the board's end cuts through has those of a whole
    /// one beside it. Where rings are leapt over or proved, the grain of blocks more than 16 cells wide is sampled.
    ///
    /// ```
    /// use caracole::{board::Point, measure::{Grid, Measure}, source::{Cutoff, Source}};
    ///
    /// let mut board = Source::live(&"wazir wazir".parse()?, &Default::default());
    /// let grid = Grid { origin: Point::new(0, 50), level: 2, columns: 1, rows: 1 };
    /// let patch = board.patch(&grid, Cutoff::default(), Measure::Grain)?;
    /// assert!(patch.grain(0, 0).is_some_and(|changes| changes != [0; 4]));
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn patch(&mut self, grid: &Grid, cutoff: Cutoff, measure: Measure) -> Result<Patch> {
        cutoff.cells.map_or(Ok(()), |cells| self.check_reach(cells))?;
        let armies = self.game().armies().len();
        if grid.level > MOST_LEVELS || cutoff.moment.is_some_and(|moment| moment.runners().len() != armies) {
            refuse!("that zoom level is beyond any cell, or that moment is of another game");
        }
        self.budget().reserve("a grid that large", grid.blocks().saturating_mul(measure.bytes_per_block(armies)))?;
        self.unchecked_patch(grid, cutoff, measure)
    }

    /// The same, for a caller that has set the memory aside.
    pub(crate) fn unchecked_patch(&mut self, grid: &Grid, cutoff: Cutoff, measure: Measure) -> Result<Patch> {
        let end = cutoff.cells;
        let Some(moment) = cutoff.moment else { return self.cut_patch(grid, end, &[], measure) };
        let Some(mut record) = self.record() else { return self.cut_patch(grid, end, moment.runners(), measure) };
        // The pieces are counted from the log, and the grain is that of the cells that are final.
        let shares = record.shares(grid, moment)?;
        let mut patch = Patch::new(self.game().board(), grid, shares, end, &[]);
        if measure == Measure::Grain {
            patch.changes = self.cut_patch(grid, end, std::slice::from_ref(moment.final_cells()), measure)?.changes;
        }
        Ok(patch)
    }

    /// The finished board up to `end`, with each army's pieces cut off at a label.
    fn cut_patch(&mut self, grid: &Grid, end: Option<&BigInt>, cuts: &[BigInt], measure: Measure) -> Result<Patch> {
        let board = self.game().board();
        if measure == Measure::Shares || grid.blocks() == 0 {
            return Ok(Patch::new(board, grid, self.shares(grid, end, Measure::Shares)?, end, cuts));
        }
        Ok(Patch::with_grain(board, grid, self.shares(&grid.with_border(), end, measure)?, end, cuts))
    }

    /// How many first cells it must have to show a grid's blocks before `end`. It fails if that is surely too far.
    pub(crate) fn cells_to_show(&self, grid: &Grid, end: Option<&BigInt>) -> Result<BigInt> {
        let board = self.game().board();
        let mut cells = BigInt::from(grid.cells_to_play(board, end));
        if self.can_leap() && cells == u64::MAX.into() {
            let all = grid.window().last_label(board).expect("the spiral has every cell") + 1u32;
            cells = end.map_or(&all, |end| end.min(&all)).clone();
        }
        self.check_reach(&cells).map(|()| cells)
    }

    /// Measures each block. Cells from `end` on may be left out.
    pub(crate) fn shares(&mut self, grid: &Grid, end: Option<&BigInt>, measure: Measure) -> Result<Shares> {
        let armies = self.game().armies().len();
        self.budget().check()?;
        if grid.blocks() == 0 {
            return Ok(Shares::empty(armies, grid.columns, grid.rows));
        }
        let cells = self.cells_to_show(grid, end)?;
        if let Some(claim) = self.stretches.proof.clone() {
            return self.proved_shares(&claim, grid, measure);
        } else if self.is_drawn_by_leaps(grid, end, &cells)? {
            return self.leapt_shares(grid, end, measure);
        }
        let cells = self.playable(&cells)?;
        self.play_for(grid, cells, measure)?;
        let tiles = &mut self.stretches.tiles;
        if cells <= tiles.cells() {
            return tiles.shares(grid, measure);
        } else if let Some(excerpt) = self.excerpt.as_mut().filter(|excerpt| excerpt.has(grid, cells)) {
            return excerpt.tiles.shares(grid, measure);
        }
        let counted = self.counted.as_ref().expect("the grid was just played for");
        let mut shares = Shares::empty(armies, grid.columns, grid.rows);
        shares.paste(&counted.shares, -counted.grid.offset_of(grid).expect("the grid was just played for"));
        if tiles.cells() > 0 {
            shares.add(&tiles.shares(grid, measure)?);
        }
        Ok(shares)
    }

    /// Plays once for the patches of a grid that are about to be read in parts, with cells cut off at `end`. It only saves
    /// time.
    pub fn expect(&mut self, grid: &Grid, end: Option<&BigInt>, measure: Measure) -> Result<()> {
        let measured = if measure == Measure::Grain { grid.with_border() } else { grid.clone() };
        let cells = self.cells_to_show(&measured, end)?;
        if self.is_proved() || grid.blocks() == 0 {
            Ok(())
        } else if self.is_drawn_by_leaps(&measured, end, &cells)? {
            self.leap_for(&measured, end)
        } else {
            self.play_for(&measured, self.playable(&cells)?, measure)
        }
    }

    /// A strip of a picture goes the way that the whole did. `cells` are those that it needs.
    fn is_drawn_by_leaps(&mut self, grid: &Grid, end: Option<&BigInt>, cells: &BigInt) -> Result<bool> {
        if self.has_leapt_for(grid, end) {
            return Ok(true);
        } else if u64::try_from(cells).is_ok_and(|cells| self.has_played_for(grid, cells, Measure::Shares)) {
            return Ok(false);
        }
        self.leaps_to(cells)
    }

    fn has_played_for(&self, grid: &Grid, cells: u64, measure: Measure) -> bool {
        let is_counted =
            |counted: &Counted| counted.end >= Some(cells.into()) && counted.grid.offset_of(grid).is_some();
        cells <= self.stretches.tiles.cells()
            || self.excerpt.as_ref().is_some_and(|excerpt| excerpt.has(grid, cells))
            || measure == Measure::Shares && self.counted.as_ref().is_some_and(is_counted)
    }

    /// Plays whatever it lacks to measure a grid or any part of it, given the cells that the grid needs.
    fn play_for(&mut self, grid: &Grid, cells: u64, measure: Measure) -> Result<()> {
        if self.has_played_for(grid, cells, measure) {
            return Ok(());
        }
        // The old one's memory is for the new.
        match measure {
            Measure::Shares => self.counted = None,
            Measure::Grain => self.excerpt = None,
        }
        let armies = self.game().armies().len();
        let spare = self.budget().spare_memory();
        let can_count = grid.window().near_corners().is_some()
            && BlockCounter::bytes(armies, grid) <= MOST_COUNTER_BYTES.min(spare / 4 * 3);
        let can_excerpt = Excerpt::most_bytes(armies, grid) <= MOST_EXCERPT_BYTES.min(spare / 2);
        match measure {
            Measure::Shares if can_count => self.counted = Some(self.count_blocks(grid, cells)?),
            Measure::Grain if can_excerpt => self.excerpt = Some(self.cut_excerpt(grid, cells)?),
            _ => self.store(cells)?,
        }
        Ok(())
    }

    fn count_blocks(&mut self, grid: &Grid, cells: u64) -> Result<Counted> {
        let armies = self.game().armies().len();
        let mut memory = self.budget().reserve("a window that large", BlockCounter::bytes(armies, grid))?;
        let mut counter = BlockCounter::new(armies, grid);
        self.stretches.play_on(cells, &mut |span| {
            counter.add(span);
            Ok(())
        })?;
        let shares = counter.finish();
        self.budget().record(&mut memory, shares.values.len() as u64);
        Ok(Counted { grid: grid.clone(), end: Some(cells.into()), shares, _memory: memory })
    }

    fn cut_excerpt(&mut self, grid: &Grid, cells: u64) -> Result<Excerpt> {
        let mut builder = ExcerptBuilder::new(&mut self.stretches.tiles, grid)?;
        self.stretches.play_on(cells, &mut |span| builder.add(span))?;
        builder.finish(&self.stretches.tiles, cells)
    }

    /// Stores its first cells, so that any part of them can be read at once, unless it can leap to any part.
    #[cfg(feature = "picture")]
    pub(crate) fn hold(&mut self, cells: &BigInt) -> Result<()> {
        if self.leaps_to(cells)? { Ok(()) } else { self.store(self.playable(cells)?) }
    }

    fn store(&mut self, cells: u64) -> Result<()> {
        if cells > self.stretches.tiles.cells() {
            let cells = self.stretches.within_limit(&cells.into())?;
            let tiles = extended(&mut self.stretches.tiles, cells)?;
            self.stretches.replace_tiles(tiles);
            // It was of the cells beyond the old tiles.
            self.counted = None;
        }
        Ok(())
    }
}

#[cfg(feature = "saved")]
fn extended(tiles: &mut Tree, cells: u64) -> Result<Tree> {
    crate::saved::extend_in_scratch(tiles, cells)
}

/// With no database to put them in, they are kept in memory.
#[cfg(not(feature = "saved"))]
fn extended(tiles: &mut Tree, cells: u64) -> Result<Tree> {
    let store = crate::tiles::MemoryStore::default();
    let mut recorder = crate::tiles::Recorder::resume(tiles)?;
    recorder.play_into_memory(&store, cells, u64::MAX)?;
    tiles.extended(recorder.checkpoint(&mut store.writer())?, store.clone())
}
