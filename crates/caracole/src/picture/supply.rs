//! Gets a live game ready to be drawn a strip at a time, so that it is played only once.

use crate::budget::Budget;
use crate::error::Result;
use crate::rules::Game;
use crate::source::{Extent, Grid, Source, Tally};
use crate::tiles::{Stored, Tree};
use num_bigint::BigInt;

/// The most memory for counting pieces into blocks. A larger picture is drawn from stored tiles.
const MOST_TALLY_BYTES: u64 = 160 << 20;

pub fn make_ready(source: &mut Source, grid: &Grid, end: Option<&BigInt>) -> Result<()> {
    if source.extent() != Extent::Live {
        return Ok(());
    }
    let cells = source.cells_to_show(grid, end)?;
    let most_bytes = MOST_TALLY_BYTES.min(source.budget().spare_memory() / 4 * 3);
    if !source.has_kept(&cells) && Tally::bytes(source.game().armies().len(), grid) > most_bytes {
        let stored = store(source.game(), source.playable(&cells)?, source.budget())?;
        source.keep(Stored::new(stored));
    }
    source.prepare(grid, end).map(drop)
}

/// Plays a game's first cells into a temporary file.
#[cfg(feature = "saved")]
pub fn store(game: &Game, cells: u64, budget: &Budget) -> Result<Tree> {
    crate::saved::scratch_board(game, cells, budget)
}

/// Plays a game's first cells into memory.
#[cfg(not(feature = "saved"))]
pub fn store(game: &Game, cells: u64, budget: &Budget) -> Result<Tree> {
    let mut board = crate::tiles::MemoryBoard::new(game, budget);
    board.grow(cells)?;
    let (store, header) = board.into_parts();
    Tree::new(game, header, store, budget)
}
