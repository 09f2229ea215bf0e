//! The cells that a picture would show, as an array or a table.

use super::board_layout::fitting_radius;
use super::route::{Route, Walker};
use super::walk_layout::{RADIUS_AROUND_A_CENTRE, check_nearness};
use super::wishes::{Region, Wishes};
use crate::board::{Cell, Window};
use crate::error::{Result, refuse};
use crate::history::Moment;
use crate::source::{Array, Extent, Source};
use crate::text::grouped;
use crate::walk::Walk;
use num_bigint::BigInt;
use std::io::Write;

/// The one move that the board is to be shown after, if any.
fn only_move(wishes: &Wishes) -> Result<Option<BigInt>> {
    match &wishes.move_list()?[..] {
        [] => Ok(None),
        [only] => Ok(Some(only - u8::from(wishes.style.blank))),
        _ => refuse!("an array or a table is of one move, not of a range"),
    }
}

/// Some cells of a placement game.
pub enum BoardCells {
    First(BigInt),
    /// Those of a window, perhaps only among the first `cells`, and perhaps at a moment.
    Within {
        window: Window,
        cells: Option<BigInt>,
        moment: Option<Box<Moment>>,
    },
}

impl BoardCells {
    pub fn of(source: &mut Source, wishes: &Wishes) -> Result<BoardCells> {
        let (board, on_move) = (source.game().arena(), only_move(wishes)?);
        let Region { window, cells, .. } = wishes.region(board, fitting_radius(source, wishes, on_move.as_ref())?)?;
        let is_finished_and_near = on_move.is_none() && window.near_corners().is_some();
        if let Extent::Stored(stored) = source.extent() {
            let needed =
                cells.clone().filter(|_| is_finished_and_near).or(window.last_label(board).map(|label| label + 1));
            if !wishes.is_aimed() && on_move.is_none() {
                return Ok(BoardCells::First(stored.into()));
            } else if needed.is_some_and(|needed| needed > stored.into()) {
                refuse!("that window goes beyond the {} cells that are saved; extend the board first", grouped(stored));
            }
        }
        if !board.is_classic() && window.near_corners().is_none() {
            refuse!("that window is too far out for the {board} board to number");
        }
        let moment = on_move.map(|on_move| source.moment(on_move)).transpose()?;
        Ok(match cells {
            Some(cells) if is_finished_and_near => BoardCells::First(cells),
            cells => BoardCells::Within { window, cells, moment: moment.map(Box::new) },
        })
    }

    pub fn array(self, source: &mut Source) -> Result<Array> {
        let (window, cells, moment) = match self {
            BoardCells::First(cells) => return source.first_cells(cells),
            BoardCells::Within { window, cells, moment } => (window, cells, moment),
        };
        let mut array = source.window(&window)?;
        if let Some(moment) = moment {
            array.retain(source.game().arena(), |army, label| source.is_placed_by(&moment, army, label));
        }
        if let Some(cells) = cells.and_then(|cells| u64::try_from(cells).ok()) {
            array.leave_out(source.game().arena(), Some(cells));
        }
        Ok(array)
    }

    pub fn write_csv(self, source: &mut Source, output: &mut dyn Write) -> Result<()> {
        match self {
            BoardCells::First(cells) => source.write_csv(cells, output),
            BoardCells::Within { window, cells, moment } => {
                source.write_window_csv(&window, cells.as_ref(), moment.as_deref(), output)
            }
        }
    }
}

/// The squares of a walk that lie in a window.
pub struct WalkCells<'a> {
    walker: &'a Walker,
    window: Window,
    moves: u64,
}

impl WalkCells<'_> {
    pub fn of<'a>(walker: &'a Walker, wishes: &Wishes) -> Result<WalkCells<'a>> {
        let asked = only_move(wishes)?.map(|moves| u64::try_from(moves).unwrap_or(u64::MAX));
        let route = Route::trace(walker, asked.unwrap_or(u64::MAX))?;
        route.check_has(asked)?;
        let window = match wishes.is_aimed() {
            true => wishes.region(route.board(), RADIUS_AROUND_A_CENTRE.into())?.window,
            false => route.window(0),
        };
        check_nearness(&window)?;
        Ok(WalkCells { walker, window, moves: route.moves })
    }

    pub fn array(self) -> Result<Array> {
        Array::of_walk_in(self.window, &self.walker.rules, self.moves, &self.walker.budget)
    }

    pub fn write_csv(self, output: &mut dyn Write) -> Result<()> {
        let mut walk = Walk::new(&self.walker.rules)?;
        let (mut moves, mut written) = (0, writeln!(output, "move,label,x,y"));
        let mut write = |label: u64, cell @ Cell { x, y }: Cell| {
            if written.is_ok() && self.window.holds_point(&cell.into()) {
                written = writeln!(output, "{moves},{},{x},{y}", self.walker.rules.shown(label));
            }
            moves += 1;
        };
        write(walk.label(), walk.cell());
        walk.advance_within(self.moves, &self.walker.budget, |step| write(step.label, step.cell))?;
        Ok(written?)
    }
}
