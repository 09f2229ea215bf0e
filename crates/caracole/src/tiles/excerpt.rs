//! An *excerpt*: the tiles of one window, at the zoom levels that will be read.
//!
//! Grain needs each cell's neighbours, which a stream lacks. So the cells of the window are cut into tiles as if to be
//! saved, and the rest are thrown away.

use super::builder::{Builder, ends_tiles};
use super::memory_store::MemoryStore;
use super::node::{FINEST_LEVEL, Node};
use super::store::{Header, StoreChange};
use super::tile::{SIDE, SIDE_BITS, planes_for};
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
    let tile = |cell: Cell| Cell::new(cell.x >> SIDE_BITS, cell.y >> SIDE_BITS) * SIDE as i64;
    // The window of a board that ends may reach beyond any cell that can be played.
    let near = |value: &BigInt| i64::try_from(value.clamp(&(-1 << 30).into(), &(1 << 30).into())).expect("it is near");
    let [low, high] = [window.low(), window.high()].map(|corner| Cell::new(near(&corner.x), near(&corner.y)));
    (tile(low), tile(high) + Cell::new(1, 1) * (SIDE as i64 - 1))
}

/// Makes an excerpt from the spans that follow a stored board.
pub struct ExcerptBuilder {
    window: Window,
    finest_level: u32,
    board: Board,
    builder: Builder,
    store: MemoryStore,
    budget: Budget,
    /// Cells outside these are left out...
    corners: (Cell, Cell),
    /// ...and so are nodes below this.
    lowest_height: u32,
    /// The ring that the stream has reached, and the label after it.
    ring: u64,
    ring_end: u64,
}

/// Writes the nodes from a height up.
fn writer(store: &MemoryStore, lowest_height: u32) -> impl FnMut(StoreChange) -> Result<()> {
    move |change| {
        let is_kept = match &change {
            StoreChange::Node { node, .. } => Node::height(node) >= lowest_height,
            _ => lowest_height == 0,
        };
        if is_kept {
            store.apply(change);
        }
        Ok(())
    }
}

impl ExcerptBuilder {
    pub fn new(stored: &mut Tree, grid: &Grid) -> Result<ExcerptBuilder> {
        let board = stored.game().board();
        let ring = board.ring(stored.cells());
        let finest_level = if grid.level < FINEST_LEVEL { 0 } else { grid.level };
        Ok(ExcerptBuilder {
            window: grid.window(),
            finest_level,
            board,
            builder: Builder::resume(stored, ring)?,
            store: MemoryStore::default(),
            budget: stored.budget().clone(),
            corners: whole_tiles(&grid.window()),
            lowest_height: finest_level.saturating_sub(2),
            ring,
            ring_end: board.ring_start(ring + 1),
        })
    }

    pub fn add(&mut self, span: &Span) -> Result<()> {
        let Some(leg) = span.leg.clip(self.corners.0, self.corners.1) else { return Ok(()) };
        if leg.start >= self.ring_end {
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
        let (board, ring) = (self.board, self.board.ring(label));
        if (self.ring + 1..=ring).any(|ring| ends_tiles(board, ring)) {
            self.builder.finish(ring, &mut writer(&self.store, self.lowest_height))?;
            self.store.charge_to(&self.budget);
        }
        (self.ring, self.ring_end) = (ring, board.ring_start(ring + 1));
        if self.builder.reserve().is_ok() && self.budget.spare_memory() > 0 {
            Ok(())
        } else {
            Err(self.budget.exceeded("this grain", "to be drawn"))
        }
    }

    /// `cells` is where the spans ended.
    pub fn finish(mut self, stored: &Tree, cells: u64) -> Result<Excerpt> {
        let write = &mut writer(&self.store, self.lowest_height);
        self.builder.flush(self.ring, write)?;
        let root = self.builder.snapshot(write)?;
        self.store.charge_to(&self.budget);
        let tiles = stored.extended(Header { cells, root }, self.store.clone())?;
        Ok(Excerpt { window: self.window, finest_level: self.finest_level, tiles })
    }
}
