//! An *excerpt*: the tiles of one window, at the zoom levels that will be read.
//!
//! Grain needs each cell's neighbours, which a stream lacks. So the cells of the window are cut into tiles as if to be
//! saved, and the rest are thrown away.

use super::builder::Builder;
use super::memory_store::MemoryStore;
use super::node::FINEST_LEVEL;
use super::store::{Header, StoreChange};
use super::tile::{SIDE, corner_of, planes_for};
use super::tree::Tree;
use crate::board::{Board, Cell, Window};
use crate::budget::Budget;
use crate::cpu::Cpu;
use crate::error::Result;
use crate::measure::{Grid, Measure};
use crate::stream::Span;
use num_bigint::BigInt;

pub struct Excerpt {
    window: Window,
    finest_level: u32,
    /// It is right only within the window, and from that level up.
    pub tiles: Tree,
}

impl Excerpt {
    /// The most memory that the excerpt of a grid takes, which is when nothing in it repeats.
    pub fn most_bytes(armies: usize, grid: &Grid) -> u64 {
        let bits_per_block = match grid.level {
            level @ ..FINEST_LEVEL => (planes_for(armies) as u64) << (2 * level),
            _ => 8 * Measure::Grain.planes(armies) as u64,
        };
        // The zoom levels above add up to half as much again.
        grid.blocks().saturating_mul(bits_per_block) / 16 * 3
    }

    /// Whether it has a grid, with at least this many cells played.
    pub fn has(&self, grid: &Grid, cells: u64) -> bool {
        self.tiles.cells() >= cells && self.finest_level <= grid.level && self.window.holds(&grid.window())
    }
}

/// The corners of the tiles that hold a window, since a tile's zoom level depends on all of it.
fn whole_tiles(window: &Window) -> (Cell, Cell) {
    // The window of a board that ends may reach beyond any cell that can be played.
    let near = |value: &BigInt| i64::try_from(value.clamp(&(-1 << 30).into(), &(1 << 30).into())).expect("it is near");
    let [low, high] = [window.low(), window.high()].map(|corner| Cell::new(near(&corner.x), near(&corner.y)));
    (corner_of(low), corner_of(high) + Cell::new(1, 1) * (SIDE as i64 - 1))
}

/// Makes an excerpt from the spans that follow a stored board.
pub struct ExcerptBuilder {
    window: Window,
    finest_level: u32,
    board: Board,
    builder: Builder,
    store: MemoryStore,
    budget: Budget,
    /// Cells outside these are left out.
    corners: (Cell, Cell),
}

/// Writes only the nodes that have zoom levels from the finest on.
fn writer(store: &MemoryStore, finest_level: u32) -> impl FnMut(StoreChange) -> Result<()> {
    move |change| match &change {
        StoreChange::Node { node, .. } if node.height() + 2 < finest_level => Ok(()),
        _ => store.writer()(change),
    }
}

impl ExcerptBuilder {
    pub fn new(stored: &mut Tree, grid: &Grid) -> Result<ExcerptBuilder> {
        Ok(ExcerptBuilder {
            window: grid.window(),
            finest_level: if grid.level < FINEST_LEVEL { 0 } else { grid.level },
            board: stored.game().board(),
            builder: Builder::resume(stored)?,
            store: MemoryStore::default(),
            budget: stored.budget().clone(),
            corners: whole_tiles(&grid.window()),
        })
    }

    pub fn add(&mut self, span: &Span) -> Result<()> {
        let Some(leg) = span.leg.clip(self.corners.0, self.corners.1) else { return Ok(()) };
        if leg.start >= self.builder.ring_end {
            self.reach(leg.start)?;
        }
        Cpu::best().run(
            #[inline(always)]
            || self.builder.open.add(&span.part(leg)),
        );
        Ok(())
    }

    /// Closes the rings before the one that holds a label.
    fn reach(&mut self, label: u64) -> Result<()> {
        self.builder.enter_ring(self.board.ring(label), &mut writer(&self.store, self.finest_level))?;
        self.store.charge_to(&self.budget);
        if self.builder.reserve().is_ok() && self.budget.spare_memory() > 0 {
            Ok(())
        } else {
            Err(self.budget.exceeded("this grain", "to be drawn"))
        }
    }

    /// `cells` is where the spans ended.
    pub fn finish(mut self, stored: &Tree, cells: u64) -> Result<Excerpt> {
        let write = &mut writer(&self.store, self.finest_level);
        self.builder.flush(write)?;
        let root = self.builder.snapshot(write)?;
        self.store.charge_to(&self.budget);
        let tiles = stored.extended(Header { cells, root }, self.store.clone())?;
        Ok(Excerpt { window: self.window, finest_level: self.finest_level, tiles })
    }
}
