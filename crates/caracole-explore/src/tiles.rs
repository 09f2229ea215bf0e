//! Tiles and thumbnails, coloured for the page to draw.

use crate::protocol::{Decimal, Thumbnail, TileOrder, TileState};
use crate::shown::Shown;
use caracole::{BigInt, Budget, Cell, Error, Game, Grid, Moment, Palette, Patch, Point, Result, Source};

/// Blocks along a tile's side.
pub const SIDE: usize = 256;
/// Each tile costs about as much as its armies and one more, and at least as much as 3. The data of this much is 27 MB.
const MOST_COST: usize = 256;
/// A block this large holds every cell that can be typed.
const MOST_LEVELS: u32 = 34_000;

pub fn grids(order: &TileOrder, armies: usize) -> Result<Vec<Grid>> {
    if order.level > MOST_LEVELS || order.tiles.len() * (armies + 1).max(3) > MOST_COST {
        return Err(Error::Input("that is too much to draw at once".into()));
    }
    let grid =
        |Point { x, y }| Grid { origin: Point::new(x * SIDE, y * SIDE), level: order.level, columns: SIDE, rows: SIDE };
    Ok(order.tiles.iter().map(|tile| grid(tile.point())).collect())
}

/// Appends a tile's data.
pub fn tile(
    board: &mut Shown,
    grid: &Grid,
    moment: Option<&Moment>,
    palette: &Palette,
    data: &mut Vec<u8>,
) -> Result<TileState> {
    let patch = board.patch(grid, moment)?;
    data.extend_from_slice(palette.shade(&patch).as_flattened());
    if grid.level == 0 {
        data.extend((0..SIDE * SIDE).map(|index| owner_code(&patch, index % SIDE, index / SIDE)));
    }
    let edge = board.edge().map(BigInt::from);
    let final_cells = moment.map(Moment::final_cells).into_iter().chain(&edge).min();
    let needs = grid.window().cells_needed(board.game().board());
    let settled = final_cells.is_none_or(|cells| needs.is_some_and(|needs| *cells >= needs.into()));
    Ok(TileState { needs: needs.map(Decimal::of), settled })
}

fn owner_code(patch: &Patch, column: usize, row: usize) -> u8 {
    patch.leader(column, row).map_or(u8::from(patch.is_shown(column, row)), |army| army as u8 + 2)
}

pub fn thumbnail(game: &Game, budget: &Budget, data: &mut Vec<u8>) -> Result<Thumbnail> {
    const BLOCKS: usize = 192;
    let mut source = Source::live(game, &budget.part(16 << 20)).with_limit(1 << 22);
    let origin = Point::from(Cell::new(-1, -1) * (BLOCKS as i64 / 2));
    let mut patch_at =
        |level| source.patch(&Grid { origin: origin.clone(), level, columns: BLOCKS, rows: BLOCKS }, None);
    let mut patch = patch_at(2)?;
    let is_territory = |&index: &usize| {
        let (column, row) = (index % BLOCKS, index / BLOCKS);
        patch.leader(column, row).is_some_and(|army| patch.share(army, column, row) > 220)
    };
    // A game with few territories is a blur from afar, and has more to show from close up.
    if (0..BLOCKS * BLOCKS).filter(is_territory).count() < BLOCKS * BLOCKS / 8 {
        patch = patch_at(0)?;
    }
    *data = Palette::new(Default::default(), Some(game)).shade(&patch).into_flattened();
    Ok(Thumbnail { side: BLOCKS })
}
