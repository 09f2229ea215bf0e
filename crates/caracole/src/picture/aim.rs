//! Where a picture or a film looks.

use super::layout::{Camera, Framing, has_frame};
use super::style::Style;
use crate::board::{Board, Point, Window};
use crate::error::{Result, at_most_one, refuse};
use num_bigint::BigInt;
use num_traits::Signed;
use std::ops::RangeInclusive;

/// The radius around a centre on a board, unless one is given...
pub const BOARD_RADIUS: u64 = 500;
/// ...and for a walk.
pub const WALK_RADIUS: u64 = 20;

/// Where to look, and when. Whatever is left out is chosen to suit the board, the moves or the walk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    /// The cell in the middle.
    pub centre: Option<Point>,
    /// Rings 0 to this one, or with a centre, this many cells on each side of it.
    pub radius: Option<BigInt>,
    /// The first cells, in place of a centre and a radius.
    pub cells: Option<BigInt>,
    /// Exactly these cells, in place of any of those.
    pub window: Option<Window>,
    /// A picture has a panel for the board just after each of these, up to 100. A film shows them being made.
    pub moves: Option<RangeInclusive<BigInt>>,
}

/// What a panel shows.
pub struct ShownCells {
    /// The cells that were asked for. To fill a rectangle, the framing may show more.
    pub window: Window,
    pub framing: Framing,
    /// If it is of the first cells, how many.
    pub cells: Option<BigInt>,
}

impl Aim {
    /// Fails if it says two things that cannot both be done.
    pub fn check(&self) -> Result<()> {
        let cells = ("cells", self.cells.is_some());
        let window = ("window", self.window.is_some());
        at_most_one(&[("radius", self.radius.is_some()), cells, window])?;
        at_most_one(&[("center", self.centre.is_some()), cells, window])?;
        if self.radius.as_ref().is_some_and(Signed::is_negative) {
            refuse!("a radius cannot be negative");
        } else if self.cells.as_ref().is_some_and(|cells| !cells.is_positive()) {
            refuse!("a picture or a film needs at least one cell");
        } else if self.moves.as_ref().is_some_and(|moves| moves.is_empty() || moves.start().is_negative()) {
            refuse!("a range of moves goes upwards, from 0 or more");
        }
        Ok(())
    }

    /// Whether it says where to look.
    pub(crate) fn has_place(&self) -> bool {
        self.centre.is_some() || self.has_size()
    }

    /// Whether it says how much to show.
    pub(crate) fn has_size(&self) -> bool {
        self.radius.is_some() || self.cells.is_some() || self.window.is_some()
    }

    pub(crate) fn last_move(&self) -> Option<&BigInt> {
        self.moves.as_ref().map(RangeInclusive::end)
    }

    /// The cells that it asks for. `usual_radius` is for when it has no size.
    pub(crate) fn region(&self, board: Board, usual_radius: u64) -> Result<ShownCells> {
        let radius = self.radius.clone().unwrap_or(usual_radius.into());
        if let Some(window) = &self.window {
            return Ok(ShownCells { window: window.clone(), framing: Framing::Exactly(window.clone()), cells: None });
        } else if let Some(centre) = &self.centre {
            let window = Window::around(centre.clone(), radius);
            return Ok(ShownCells { framing: Framing::Rings(window.clone()), window, cells: None });
        }
        let cells = self.cells.clone().map_or_else(|| board.big_ring_start(&(radius + 1)), Ok)?;
        let window = Window::of_first(board, cells.clone())?;
        let is_lopsided = board.is_hex() && window.low().x != -&window.high().x;
        let framing = if is_lopsided {
            Framing::Around(Camera::on_rings(board, &window))
        } else {
            Framing::Rings(window.clone())
        };
        Ok(ShownCells { framing, window, cells: Some(cells) })
    }

    /// The same, to be drawn. More cells fill a picture that has a frame, if a centre is given or the board goes on in
    /// every direction. A worksheet keeps to whole rings.
    pub(crate) fn framed(&self, board: Board, usual_radius: u64, style: &Style) -> Result<ShownCells> {
        let region = self.region(board, usual_radius)?;
        let is_exact = self.window.is_some() || style.has_rule();
        if !has_frame(style, &region.window) || is_exact || self.centre.is_none() && !board.is_classic() {
            return Ok(region);
        }
        let framing = Framing::Around(Camera::on(board, &region.window));
        Ok(ShownCells { framing, window: region.window, cells: None })
    }
}
