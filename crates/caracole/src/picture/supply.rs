//! Gets a live game ready to be drawn a strip at a time, so that it is played only once.

use super::frame::Frame;
use crate::board::Point;
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::rules::Game;
use crate::shading::Palette;
use crate::source::{Extent, Grid, Measure, Patch, Source, Tally};
use crate::tiles::{Stored, Tree, most_sketch_bytes};
use num_bigint::BigInt;

/// The most memory for counting pieces into blocks. A larger picture is drawn from stored tiles.
const MOST_TALLY_BYTES: u64 = 160 << 20;
/// The same for grain. It is what noise would take, and patterns take far less.
const MOST_SKETCH_BYTES: u64 = 640 << 20;
/// Shares and grain are compared on about this many blocks a side.
const COMPARED_BLOCKS: usize = 256;

/// The cells that a source would play to show a grid, which is none unless it is live. It fails if that is out of reach.
pub fn cells_to_play(source: &Source, grid: &Grid, end: Option<&BigInt>) -> Result<u64> {
    match source.extent() {
        Extent::Live => source.cells_to_show(grid, end),
        Extent::Stored(_) if grid.window().near_corners().is_none() => {
            refuse!("that window is far beyond the saved board")
        }
        _ => Ok(0),
    }
}

pub fn make_ready(source: &mut Source, grid: &Grid, end: Option<&BigInt>, measure: Measure) -> Result<()> {
    if source.extent() != Extent::Live {
        return Ok(());
    }
    let (armies, spare) = (source.game().armies().len(), source.budget().spare_memory());
    let grid = &if measure == Measure::Grain { grid.with_border() } else { grid.clone() };
    let cells = source.cells_to_show(grid, end)?;
    let fits = match measure {
        Measure::Shares => Tally::bytes(armies, grid) <= MOST_TALLY_BYTES.min(spare / 4 * 3),
        Measure::Grain => most_sketch_bytes(armies, grid) <= MOST_SKETCH_BYTES.min(spare / 2),
    };
    if !fits && !source.has_sketched(grid, cells) {
        hold(source, cells)?;
    }
    if measure == Measure::Grain { source.sketch(grid, end) } else { source.prepare(grid, end).map(drop) }
}

/// Has a live source keep its first cells, so that any part of them can be read at once.
pub fn hold(source: &mut Source, cells: u64) -> Result<()> {
    if source.extent() == Extent::Live && !source.has_kept(&cells.into()) {
        let stored = store(source.game(), cells, source.budget())?;
        source.keep(Stored::new(stored));
    }
    Ok(())
}

/// A live source to use in place of a stored board that stops short of some cells or moves.
pub fn replacement(source: &mut Source, cells: Option<&BigInt>, moves: Option<&BigInt>) -> Result<Option<Source>> {
    let Extent::Stored(stored) = source.extent() else { return Ok(None) };
    let lacks_moves = match moves {
        Some(moves) => *moves > source.moves_within(stored)?,
        None => false,
    };
    let is_short = lacks_moves || cells.is_some_and(|cells| *cells > stored.into());
    Ok(is_short.then(|| Source::live(source.game(), source.budget())))
}

/// Whichever shows more in a frame. Close up, the cells speak for themselves.
pub fn most_telling(source: &mut Source, frame: &Frame, end: Option<&BigInt>, palette: &Palette) -> Result<Measure> {
    if frame.is_close() {
        return Ok(Measure::Shares);
    }
    let patch = overview(source, frame, end, Measure::Grain)?;
    Ok(if palette.grain_shows_more(&patch) { Measure::Grain } else { Measure::Shares })
}

/// Nearly all of a frame, in few enough blocks to judge it by.
pub fn overview(source: &mut Source, frame: &Frame, end: Option<&BigInt>, measure: Measure) -> Result<Patch> {
    make_ready(source, &frame.grid, end, measure)?;
    let Grid { origin, level, columns, rows } = &frame.grid;
    let coarser = (columns.max(rows) / COMPARED_BLOCKS).max(1).ilog2();
    // With its border it has to stay within what was made ready.
    let inset = if coarser == 0 { 0 } else { 10 };
    let [columns, rows] = [columns, rows].map(|blocks| (blocks >> coarser).saturating_sub(2 * inset));
    let origin = Point { x: (&origin.x >> coarser) + inset, y: (&origin.y >> coarser) + inset };
    source.patch_before(end, &Grid { origin, level: level + coarser, columns, rows }, None, measure)
}

/// Plays a game's first cells into a temporary file.
#[cfg(feature = "saved")]
fn store(game: &Game, cells: u64, budget: &Budget) -> Result<Tree> {
    crate::saved::scratch_board(game, cells, budget)
}

/// Plays a game's first cells into memory.
#[cfg(not(feature = "saved"))]
fn store(game: &Game, cells: u64, budget: &Budget) -> Result<Tree> {
    let mut board = crate::tiles::MemoryBoard::new(game, budget);
    board.grow(cells)?;
    let (store, header) = board.into_parts();
    Tree::new(game, header, store, budget)
}
