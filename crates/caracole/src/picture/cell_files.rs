//! The cells that a picture would show, for an array or a table.

use super::board::layout as board_layout;
use super::request::PictureRequest;
use super::walk::layout as walk_layout;
use super::walk::route::{Walker, check_has_move};
use crate::board::Window;
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::measure::Array;
use crate::source::{Cutoff, Moment, Source};
use crate::walk::WalkPlan;
use num_bigint::BigInt;

/// The one move that the board is to be shown after, if any.
fn only_move(request: &PictureRequest) -> Result<Option<BigInt>> {
    match &request.move_list()?[..] {
        [] => Ok(None),
        [only] => Ok(Some(only - u8::from(request.style.blank))),
        _ => refuse!("an array, a table or a plot is of one move, not of a range"),
    }
}

/// Some cells of a placement game.
pub struct BoardCells {
    pub window: Window,
    cells: Option<BigInt>,
    moment: Option<Moment>,
}

impl BoardCells {
    pub fn of(source: &mut Source, request: &PictureRequest) -> Result<BoardCells> {
        let request = request.settled(source, false)?;
        let region = request.aim.region(source.game().board(), board_layout::USUAL_RADIUS.into())?;
        let moment = only_move(&request)?.map(|on_move| source.moment(on_move)).transpose()?;
        Ok(BoardCells { window: region.window, cells: region.cells, moment })
    }

    pub fn cutoff(&self) -> Cutoff<'_> {
        Cutoff { cells: self.cells.as_ref(), moment: self.moment.as_ref() }
    }
}

/// The cells of a walk's path: all of them, or those in a window.
pub struct WalkCells {
    pub plan: WalkPlan,
    pub window: Option<Window>,
}

impl WalkCells {
    pub fn of(walker: &Walker, request: &PictureRequest) -> Result<WalkCells> {
        request.check()?;
        let mut plan = walker.plan.clone();
        if let Some(asked) = only_move(request)?.map(|moves| u64::try_from(moves).unwrap_or(u64::MAX)) {
            plan = plan.up_to(asked);
            check_has_move(plan.run(&walker.budget)?.moves(), asked)?;
        }
        if !request.aim.has_place() {
            return Ok(WalkCells { plan, window: None });
        }
        let window = request.aim.region(plan.rules.board(), walk_layout::USUAL_RADIUS.into())?.window;
        walk_layout::check_nearness(&window)?;
        Ok(WalkCells { plan, window: Some(window) })
    }

    /// With no window, it reaches to the ring of the highest label.
    pub fn array(self, budget: &Budget) -> Result<Array> {
        let window = match self.window {
            Some(window) => window,
            None => Window::of_first(self.plan.rules.board(), self.plan.run(budget)?.highest())?,
        };
        self.plan.array(window, budget)
    }
}
