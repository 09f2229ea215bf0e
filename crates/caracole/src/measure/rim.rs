//! The blocks that the end of a board cuts through. They would look faded, or differ with how far a source happens to
//! have played, so each takes the shares of a whole block beside it.

use super::grid::Grid;
use super::shares::Shares;
use crate::board::{Board, Cell, FirstCells};

/// `shown` says which blocks start before the label `end`.
pub fn mend(board: Board, grid: &Grid, end: u64, shown: &[bool], shares: &mut Shares) {
    let Some(origin) = grid.window().near_corners().and(grid.origin.to_cell()).filter(|_| grid.level > 0) else {
        return;
    };
    let first_cells = FirstCells::new(board, end);
    let side = 1 << grid.level;
    let (columns, rows) = (grid.columns as i64, grid.rows as i64);
    let index = |block: Cell| (block.y * columns + block.x) as usize;
    let is_whole = |block: Cell| {
        let corners =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| (origin + block) * side + Cell::new(x, y) * (side - 1));
        corners.into_iter().all(|corner| first_cells.holds(corner))
    };
    let is_inside = |block: Cell| (0..columns).contains(&block.x) && (0..rows).contains(&block.y);
    for row in 0..rows {
        let blocks = (0..columns).map(|column| Cell::new(column, row)).filter(|&block| shown[index(block)]);
        // Between the first whole block of a row and the last, all are whole.
        let cut = |block: &Cell| !is_whole(*block);
        for block in blocks.clone().take_while(cut).chain(blocks.rev().take_while(cut)) {
            let inwards = |coordinate: i64| if coordinate < 0 { 1 } else { -1 };
            let (x, y) = (inwards(origin.x + block.x), inwards(origin.y + block.y));
            let neighbours = [Cell::new(x, 0), Cell::new(0, y), Cell::new(x, y)].map(|step| block + step);
            if let Some(whole) = neighbours.into_iter().find(|&it| is_inside(it) && is_whole(it)) {
                shares.values.chunks_exact_mut(shown.len()).for_each(|plane| plane[index(block)] = plane[index(whole)]);
            }
        }
    }
}
