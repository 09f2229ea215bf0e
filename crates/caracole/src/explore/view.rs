//! Tiles, labels and thumbnails for the page to draw.

use super::request::{Place, Window, place};
use crate::board::bounds;
use crate::error::{Result, refuse};
use crate::source::{Grid, Point, Replay, Source, farthest_shell};
use crate::{Board, Cell, Game, number};
use num_bigint::BigInt;
use serde_json::{Value, json};

/// Blocks along a tile's side.
pub const SIDE: usize = 256;
/// The planes of tiles in one reply: 16 MB.
const MOST_PLANES: usize = 256;
/// A block this large holds every cell that can be typed.
const MOST_LEVELS: u32 = 34_000;
const MOST_LABELS: u64 = 40_000;

pub fn grids(level: u32, tiles: &[Place], planes: usize) -> Result<Vec<Grid>> {
    if level > MOST_LEVELS || tiles.len() * planes > MOST_PLANES {
        refuse!("that is too much to draw at once");
    }
    let grid = |Point { x, y }| Grid { origin: Point { x: x * SIDE, y: y * SIDE }, level, columns: SIDE, rows: SIDE };
    Ok(tiles.iter().map(Place::point).map(grid).collect())
}

/// Appends each army's shares below its cut, and a plane that is 1 where the board is known. The reply says how
/// many cells settle the tile for good, and whether they already have.
pub fn tile(source: &mut dyn Source, grid: &Grid, cuts: Option<&[u64]>, data: &mut Vec<u8>) -> Result<Value> {
    let (board, (low, high), known) = (source.game().board(), grid.bounds(), source.drawn_cells());
    let mut shares = source.shares(grid)?;
    let near = grid.level < 31 && high.x - low.x + 1 == (SIDE as i64) << grid.level && high.y - low.y == high.x - low.x;
    let needs = board.cells_within(farthest_shell(board, low, high)).filter(|_| near);
    let limit = cuts.into_iter().flatten().copied().chain(known).min();
    let settled = limit.is_none_or(|limit| needs.is_some_and(|needs| needs <= limit));
    let mut shown = vec![1; SIDE * SIDE];
    if !settled || board.label(low).is_none() && known.is_some() {
        // Each block goes by its innermost cell.
        let innermost = |origin: &BigInt| -> Vec<Option<i64>> {
            let edge = |index: usize| (origin + index) << grid.level;
            (0..SIDE).map(|index| BigInt::ZERO.clamp(edge(index), edge(index + 1) - 1).try_into().ok()).collect()
        };
        let (columns, rows) = (innermost(&grid.origin.x), innermost(&grid.origin.y));
        for (index, shown) in shown.iter_mut().enumerate() {
            let label = columns[index % SIDE].zip(rows[index / SIDE]).and_then(|(x, y)| board.label(Cell::new(x, y)));
            *shown = known.is_none_or(|known| label.is_some_and(|label| label < known)).into();
            for (plane, &cut) in shares.values.chunks_exact_mut(SIDE * SIDE).zip(cuts.unwrap_or_default()) {
                plane[index] *= u8::from(label.is_some_and(|label| label < cut));
            }
        }
    }
    data.extend(shares.values);
    data.extend(shown);
    Ok(json!({"needs": needs.map(|needs| needs.to_string()), "settled": settled}))
}

/// The corners of the rings that hold the first `cells` cells.
pub fn corners(board: Board, cells: u64) -> Value {
    let (low, high) = bounds(board, board.shell(cells.max(1) - 1));
    json!([place(low), place(high)])
}

/// Row by row from the lowest: each label, cut to its last digits if long, and the step to the next if it is near.
pub fn labels(board: Board, window: &Window, first: u8) -> Result<Value> {
    let low = window.low.point();
    if (u64::from(window.columns) + 2).saturating_mul(u64::from(window.rows) + 2) > MOST_LABELS {
        refuse!("that is too many labels at once");
    }
    let (columns, rows) = (i64::from(window.columns), i64::from(window.rows));
    // One more row and column on each side, to see where the spiral goes.
    let cells = |margin: i64| {
        (-margin..rows + margin).flat_map(move |y| (-margin..columns + margin).map(move |x| Cell::new(x, y)))
    };
    let all: Vec<Option<BigInt>> = cells(1).map(|cell| low.offset(cell).label(board)).collect();
    let at = |cell: Cell| all[((cell.y + 1) * (columns + 2) + cell.x + 1) as usize].as_ref();
    let entry = |cell: Cell| {
        let label = at(cell)?;
        let next: BigInt = label + 1;
        let step =
            (0..9).map(|index| Cell::new(index % 3 - 1, index / 3 - 1)).find(|&step| at(cell + step) == Some(&next));
        let shown: BigInt = label + first;
        let text = if shown.bits() > 33 { format!("…{:06}", shown % 1_000_000) } else { shown.to_string() };
        Some(json!([text, step.unwrap_or_default().x, step.unwrap_or_default().y]))
    };
    Ok(cells(0).map(entry).collect())
}

/// One comma or space makes `X,Y`, unless it could only be a thousands mark, as in `1,000`.
pub fn locate(board: Board, text: &str, first: u8) -> Result<Value> {
    let text = &if text.contains(',') { text.into() } else { text.split_whitespace().collect::<Vec<_>>().join(",") };
    let thousands =
        text.split_once(',').is_some_and(|(_, rest)| rest.contains(',') || rest.starts_with('0') && rest.len() == 3);
    let point = if text.contains(',') && !thousands {
        number::pair(text).map(|(x, y)| Point { x, y })?
    } else {
        match number::natural(text)? {
            label if label < first.into() => refuse!("labels of walks start at 1"),
            label => Point::of_label(board, &(label - first))?,
        }
    };
    match point.label(board) {
        Some(_) => Ok(place(point)),
        None => refuse!("that cell is not on the {board} board"),
    }
}

pub fn thumbnail(game: &Game, data: &mut Vec<u8>) -> Result<Value> {
    const BLOCKS: usize = 192;
    let origin = Cell::new(-1, -1) * (BLOCKS as i64 / 2);
    let shares = |level| {
        let mut first = crate::Placement::new(game);
        first.set_memory_limit(1 << 24);
        let grid = Grid { origin: origin.into(), level, columns: BLOCKS, rows: BLOCKS };
        Replay::starting_with(game, first, 1 << 22, Box::new(|_, _| Ok(()))).shares(&grid).map(|shares| shares.values)
    };
    *data = shares(2)?;
    // A game with few territories is a blur from afar, and has more to show from close up.
    if data.iter().filter(|&&share| share > 220).count() < BLOCKS * BLOCKS / 8 {
        *data = shares(0)?;
    }
    data.resize(data.len() + BLOCKS * BLOCKS, 1);
    Ok(json!({"side": BLOCKS}))
}
