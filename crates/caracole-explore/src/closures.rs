//! Which armies each empty cell is closed to.

use crate::page_board::PageBoard;
use crate::protocol::{Area, Closures};
use caracole::board::{Cell, Window};
use caracole::error::ErrorKind;
use caracole::source::{Cutoff, Moment};
use caracole::{Error, Result};

const MOST_CELLS: u64 = 80_000;

/// Appends 32 bits for each cell, lowest row first, with one set for each army that a piece keeps out of it.
pub fn of_area(board: &mut PageBoard, area: &Area, moment: Option<&Moment>, data: &mut Vec<u8>) -> Result<Closures> {
    if u64::from(area.columns.max(1)) * u64::from(area.rows.max(1)) > MOST_CELLS {
        return Err(Error::input("that is too many cells at once"));
    } else if area.columns == 0 || area.rows == 0 {
        return Ok(Closures { refusal: None });
    }
    let (low, cells) = (area.low.point(), board.edge());
    let high = low.offset(Cell::new(i64::from(area.columns) - 1, i64::from(area.rows) - 1));
    match board.source().closures(&Window::between(low, high), Cutoff { cells: cells.as_ref(), moment }) {
        Ok(closed) => data.extend(closed.into_iter().flat_map(u32::to_le_bytes)),
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge { .. }) && board.game().has_riders() => {
            return Ok(Closures { refusal: Some("This board is too large to mark what its riders attack.".into()) });
        }
        Err(error) => return Err(error),
    }
    Ok(Closures { refusal: None })
}
