//! Lays out a picture of a placement game.

use super::board_scene::{BoardScene, Panel};
use super::cells::Look;
use super::encoding::{Contents, Page, PictureFormat, admit};
use super::frame::{Frame, natural_width};
use super::link;
use super::wishes::{Region, Wishes};
use crate::board::Board;
use crate::error::{Result, refuse};
use crate::metadata::Metadata;
use crate::source::{Extent, Source};
use num_bigint::BigInt;

/// The radius around a centre, unless one is given.
const RADIUS_AROUND_A_CENTRE: u64 = 500;

/// Passes every guard, and plays only for the moves that are marked.
pub fn page<'a>(source: &'a mut Source, wishes: &Wishes, format: PictureFormat) -> Result<Page<'a>> {
    let look = Look::new(source.game(), &wishes.style);
    let board = look.game.board();
    let moves = wishes.move_list()?;
    if let Some(last) = moves.last() {
        source.check_reach(last)?;
    }
    let mut panels = moves.iter().map(|moves| Panel::after(source, moves, true)).collect::<Result<Vec<_>>>()?;
    panels.resize_with(panels.len().max(1), Panel::default);

    let Region { window, cells } = wishes.region(board, fitting_radius(source, wishes, &panels)?)?;
    let width = natural_width(board, &window, wishes.style.wants_detail());
    let mut sheet = wishes.sheet(panels.len(), width, Some(&look.game));
    let frame = Frame::of_blocks(board, &window, sheet.panel_width());
    for panel in &panels {
        sheet.add(frame.clone(), panel.caption(&look).filter(|_| panels.len() > 1).unwrap_or_default());
    }

    let used = panels.last().and_then(|panel| Some(panel.moment.as_ref()?.used_cells().clone()));
    let view = link::of_board(source, wishes, &window, cells.as_ref(), used.unwrap_or_default());

    let grid = frame.grid(0..frame.rows);
    let is_near = grid.window().near_corners().is_some();
    // A move's attacks may land in the corners of the window, but a diamond without its shape would not be one. Far
    // out, the cells missing from the last ring are far less than a pixel.
    let end = cells.filter(|_| is_near && (moves.is_empty() || board == Board::Diamond));
    match source.extent() {
        Extent::Live => _ = source.cells_to_show(&grid, end.as_ref())?,
        Extent::Stored(_) if !is_near => refuse!("that window is far beyond the saved board"),
        _ => {}
    }
    let budget = source.budget().clone();
    let memory = admit(&sheet, if frame.is_close() { Contents::Cells } else { Contents::Bitmap }, format, &budget)?;
    let metadata = Metadata::Game(look.game.clone());
    let scene = Box::new(BoardScene { source, look, end, panels, budget });
    Ok(Page { sheet, scene, metadata, view, format, memory })
}

/// The radius if none is given: enough for the moves and what they attack, or else for a stored board.
fn fitting_radius(source: &Source, wishes: &Wishes, panels: &[Panel]) -> Result<BigInt> {
    let board = source.game().board();
    let last_moment = panels.last().and_then(|panel| panel.moment.as_ref());
    Ok(match (last_moment, source.extent()) {
        _ if wishes.centre.is_some() => RADIUS_AROUND_A_CENTRE.into(),
        (Some(moment), _) => {
            let farthest = board.ring_of(&(moment.used_cells() - 1u32).max(BigInt::ZERO))?;
            // Each shell of the Hilbert curve doubles the window.
            let margin = if board == Board::Hilbert { 1 } else { source.game().rules().reach().max(2) };
            farthest + margin
        }
        (None, Extent::Stored(cells @ 1..)) => board.shell(cells - 1).into(),
        (None, _) => board.default_radius().into(),
    })
}
