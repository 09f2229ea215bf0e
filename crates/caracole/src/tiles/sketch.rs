//! The grain of a live game. It needs each cell's neighbours, which a stream lacks. So the cells of the window are cut
//! into tiles as if to be saved, and only the zoom levels that will be read are kept.

use super::builder::{Builder, ends_tiles};
use super::memory_store::MemoryStore;
use super::node::{FINEST_LEVEL, Node};
use super::store::{Change, Header};
use super::stored::Stored;
use super::tile::{SIDE, SIDE_BITS};
use super::tree::Tree;
use crate::board::{Arena, Cell, Window};
use crate::budget::Budget;
use crate::cpu::Cpu;
use crate::error::Result;
use crate::source::{Extent, Grid, Sketch, Source};
use crate::stream::Span;
use num_bigint::BigInt;

/// The most memory that the sketch of a grid takes, which is when nothing in it repeats.
#[cfg(feature = "picture")]
pub fn most_bytes(armies: usize, grid: &Grid) -> u64 {
    let blocks = (grid.columns as u64).saturating_mul(grid.rows as u64);
    let bits_per_block = match grid.level {
        level @ ..FINEST_LEVEL => (super::tile::planes_for(armies) as u64) << (2 * level),
        _ => 8 * crate::source::Measure::Grain.planes(armies) as u64,
    };
    // The zoom levels above add up to half as much again.
    blocks.saturating_mul(bits_per_block) / 16 * 3
}

impl Source {
    /// Gets a live source ready to be asked for the grain of parts of a grid, whose blocks from `end` on will not be shown.
    pub(crate) fn sketch(&mut self, grid: &Grid, end: Option<&BigInt>) -> Result<()> {
        if self.extent() != Extent::Live {
            return Ok(());
        }
        let cells = self.cells_to_show(grid, end)?;
        if self.has_kept(&cells.into()) || self.has_sketched(grid, cells) {
            return Ok(());
        }
        self.keep_sketch(None);
        let (game, budget) = (self.game().clone(), self.budget().clone());
        let (low, high) = whole_tiles(&grid.window());
        let finest_level = if grid.level < FINEST_LEVEL { 0 } else { grid.level };
        let mut sketcher = Sketcher {
            board: game.arena(),
            builder: Builder::new(&game, &budget),
            store: MemoryStore::default(),
            budget: budget.clone(),
            corners: (low, high),
            lowest_height: finest_level.saturating_sub(2),
            ring: 0,
            ring_end: game.arena().shell_start(1),
        };
        self.stream(cells, &mut |span| sketcher.add(span))?;
        let backend = Box::new(Stored::new(Tree::new(&game, sketcher.finish(cells)?, sketcher.store, &budget)?));
        self.keep_sketch(Some(Sketch { window: grid.window(), finest_level, cells, backend }));
        Ok(())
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

struct Sketcher {
    board: Arena,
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
fn writer(store: &MemoryStore, lowest_height: u32) -> impl FnMut(Change) -> Result<()> {
    move |change| {
        let is_kept = match &change {
            Change::Node { node, .. } => Node::height(node) >= lowest_height,
            _ => lowest_height == 0,
        };
        if is_kept {
            store.apply(change);
        }
        Ok(())
    }
}

impl Sketcher {
    fn add(&mut self, span: &Span) -> Result<()> {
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
        let (board, ring) = (self.board, self.board.shell(label));
        if (self.ring + 1..=ring).any(|ring| ends_tiles(board, ring)) {
            self.builder.finish(ring, &mut writer(&self.store, self.lowest_height))?;
            self.store.charge_to(&self.budget);
        }
        (self.ring, self.ring_end) = (ring, board.shell_start(ring + 1));
        if self.builder.reserve().is_ok() && self.budget.spare_memory() > 0 {
            Ok(())
        } else {
            Err(self.budget.exceeded("this grain", "to be drawn"))
        }
    }

    fn finish(&mut self, cells: u64) -> Result<Header> {
        let write = &mut writer(&self.store, self.lowest_height);
        self.builder.flush(self.ring, write)?;
        let root = self.builder.snapshot(write)?;
        self.store.charge_to(&self.budget);
        Ok(Header { cells, root })
    }
}
