//! What one run of a walk tells a picture.

use crate::board::{Board, Cell, Window};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::WalkRules;
use crate::walk::Walk;

/// Longer walks are drawn as the pixels that they land on, since their lines would be finer than that.
pub const MOST_LINES: u64 = 300_000;

/// A walk to draw.
#[derive(Clone, Debug)]
pub struct Walker {
    pub rules: WalkRules,
    pub most_moves: u64,
    pub budget: Budget,
}

pub struct Route {
    pub walker: Walker,
    pub moves: u64,
    pub trapped: bool,
    /// The start, and the square after each of the first [`MOST_LINES`] moves.
    pub squares: Vec<Cell>,
    pub last: Cell,
    low: Cell,
    high: Cell,
}

impl Route {
    /// Walks to the end, or for this many moves.
    pub fn trace(walker: &Walker, moves: u64) -> Result<Route> {
        let mut walk = Walk::new(&walker.rules)?;
        let mut squares = vec![walk.cell()];
        let (mut low, mut high) = (walk.cell(), walk.cell());
        walk.advance_within(moves.min(walker.most_moves), &walker.budget, |step| {
            (low, high) = (low.lowest(step.cell), high.highest(step.cell));
            if squares.len() as u64 <= MOST_LINES {
                squares.push(step.cell);
            }
        })?;
        let (moves, trapped, last) = (walk.moves(), walk.is_trapped(), walk.cell());
        Ok(Route { walker: walker.clone(), moves, trapped, squares, last, low, high })
    }

    pub fn board(&self) -> Board {
        self.walker.rules.board
    }

    /// A square window on the whole walk, with a margin.
    pub fn window(&self) -> Window {
        let size = self.high - self.low;
        let half = size.x.max(size.y) / 2 + 1;
        let margin = half / if self.board() == Board::Hex { 7 } else { 25 } + 1;
        Window::around(self.low + Cell::new(size.x / 2, size.y / 2), half + margin)
    }

    /// The label of the square after a move, if it is kept. `first` is the label shown for the first cell.
    pub fn label_after(&self, moves: u64, first: u8) -> Option<u64> {
        let square = self.squares.get(usize::try_from(moves).ok()?)?;
        Some(self.board().label(*square)? + u64::from(first))
    }
}
