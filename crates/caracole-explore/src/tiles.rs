//! Tiles and thumbnails, coloured for the page to draw.

use crate::page_board::{PageBoard, with_grain_border};
use crate::protocol::{Decimal, Thumbnail, TileOrder, TileState};
use caracole::board::{Cell, Point, Window};
use caracole::measure::{Grid, Measure, Patch};
use caracole::shading::Palette;
use caracole::source::{Cutoff, Moment, Source};
use caracole::{Budget, Error, Game, Result};

/// Blocks along a tile's side.
pub const SIDE: usize = 256;
/// Each tile costs about as much as its armies and one more, and at least as much as 3. The data of this much is 27 MB.
const MOST_COST: usize = 256;
/// A block this large holds every cell that can be typed.
const MOST_LEVELS: u32 = 34_000;

/// A view is judged on at most this many blocks a side.
const JUDGED_BLOCKS: u32 = 128;
/// With less [variety](Palette::variety) than this, a view is nearly one colour.
const NEARLY_FLAT: f32 = 0.06;

pub fn grids(order: &TileOrder, armies: usize) -> Result<Vec<Grid>> {
    if order.level > MOST_LEVELS || order.tiles.len() * (armies + 1).max(3) > MOST_COST {
        return Err(Error::input("that is too much to draw at once"));
    }
    let grid =
        |Point { x, y }| Grid { origin: Point::new(x * SIDE, y * SIDE), level: order.level, columns: SIDE, rows: SIDE };
    Ok(order.tiles.iter().map(|tile| grid(tile.point())).collect())
}

/// Appends a tile's data.
pub fn tile(
    board: &mut PageBoard,
    grid: &Grid,
    moment: Option<&Moment>,
    palette: &Palette,
    has_grain: bool,
    data: &mut Vec<u8>,
) -> Result<TileState> {
    let patch = board.patch(grid, moment, if has_grain { Measure::Grain } else { Measure::Shares })?;
    data.extend_from_slice(palette.shade(&patch).as_flattened());
    if grid.level == 0 {
        data.extend((0..SIDE * SIDE).map(|index| owner_code(&patch, index % SIDE, index / SIDE)));
    }
    let edge = board.edge();
    let final_cells = moment.map(Moment::final_cells).into_iter().chain(&edge).min();
    let read = if has_grain { with_grain_border(grid) } else { grid.clone() };
    let needs = read.window().cells_needed(board.game().board());
    let settled = final_cells.is_none_or(|cells| needs.is_some_and(|needs| *cells >= needs.into()));
    Ok(TileState { needs: needs.map(Decimal::of), settled })
}

fn owner_code(patch: &Patch, column: usize, row: usize) -> u8 {
    patch.leader(column, row).map_or(u8::from(patch.is_shown(column, row)), |army| army as u8 + 2)
}

/// Whether the part of a window that has cells is nearly one colour, and its grain would show more.
pub fn hides_grain(board: &mut PageBoard, window: &Window, moment: Option<&Moment>) -> Result<bool> {
    let Some(window) = board.played_part(window)? else { return Ok(false) };
    let level = (window.columns().max(window.rows()) / JUDGED_BLOCKS).bits().min(MOST_LEVELS.into()) as u32;
    let [columns, rows] = [window.columns(), window.rows()].map(|cells| usize::try_from(cells >> level).unwrap_or(0));
    let origin = Point::new(&window.low().x >> level, &window.low().y >> level);
    let (grid, palette) = (Grid { origin, level, columns, rows }, Palette::new(Default::default(), Some(board.game())));
    // Shares are quick to read from any board, so they are asked first.
    Ok(palette.variety(&board.patch(&grid, moment, Measure::Shares)?) < NEARLY_FLAT
        && palette.grain_shows_more(&board.patch(&grid, moment, Measure::Grain)?))
}

pub fn thumbnail(game: &Game, budget: &Budget, data: &mut Vec<u8>) -> Result<Thumbnail> {
    const BLOCKS: usize = 192;
    let mut source = Source::live(game, &budget.part(16 << 20)).with_limit(1 << 22);
    let palette = Palette::new(Default::default(), Some(game));
    // A board that starts in a corner is shown from there.
    let starts_in_corner = game.board().width() > 0;
    let origin = Point::from(if starts_in_corner {
        Cell::new(0, -(BLOCKS as i64))
    } else {
        Cell::new(-1, -1) * (BLOCKS as i64 / 2)
    });
    let mut patch_at = |level, measure| {
        let grid = Grid { origin: origin.clone(), level, columns: BLOCKS, rows: BLOCKS };
        source.patch(&grid, Cutoff::default(), measure)
    };
    if game.has_blocking() || starts_in_corner {
        *data = palette.shade(&patch_at(0, Measure::Shares)?).into_flattened();
        return Ok(Thumbnail { side: BLOCKS, grain: false });
    }
    let mut patch = patch_at(2, Measure::Grain)?;
    let is_territory = |&index: &usize| {
        let (column, row) = (index % BLOCKS, index / BLOCKS);
        patch.leader(column, row).is_some_and(|army| patch.share(army, column, row) > 220)
    };
    let has_territories = (0..BLOCKS * BLOCKS).filter(is_territory).count() >= BLOCKS * BLOCKS / 8;
    let grain = palette.grain_shows_more(&patch);
    patch = match (grain, has_territories) {
        // Grain is sharper from farther out.
        (true, _) => patch_at(3, Measure::Grain)?,
        (false, true) => patch.without_grain(),
        // A game with few territories is a blur from afar, and has more to show from close up.
        (false, false) => patch_at(0, Measure::Shares)?,
    };
    *data = palette.shade(&patch).into_flattened();
    Ok(Thumbnail { side: BLOCKS, grain })
}
