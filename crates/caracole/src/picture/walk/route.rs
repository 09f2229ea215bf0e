//! What one run of a walk tells a picture.

use crate::board::{Board, Cell, Window};
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::rules::FirstLabel;
use crate::text::grouped;
use crate::walk::{self, Walk, WalkPlan};

/// Longer walks are drawn as the pixels that they land on, since their lines would be finer than that.
pub const MOST_LINES: u64 = 300_000;

/// A walk to draw.
#[derive(Clone, Debug)]
pub struct Walker {
    pub plan: WalkPlan,
    pub budget: Budget,
}

/// A cell in reach of the piece.
#[derive(Clone, Copy)]
pub struct Choice {
    pub cell: Cell,
    pub is_open: bool,
    pub is_next: bool,
}

pub struct Route {
    pub walker: Walker,
    pub moves: u64,
    pub trapped: bool,
    /// The start, and the square after each of the first [`MOST_LINES`] moves.
    pub squares: Vec<Cell>,
    /// The cells in reach of the last.
    last_choices: Vec<walk::Choice>,
    last: Cell,
    /// Where it would go after the last.
    next: Option<Cell>,
    low: Cell,
    high: Cell,
}

/// Fails if a walk ends before a move that is asked for.
pub fn check_has_move(moves: u64, asked: u64) -> Result<()> {
    if asked > moves {
        refuse!("the walk has only {} moves", grouped(moves));
    }
    Ok(())
}

impl Route {
    /// Walks to the end, or for this many moves.
    pub fn trace(walker: &Walker, moves: u64) -> Result<Route> {
        let mut walk = Walk::new(&walker.plan.rules)?;
        let mut squares = vec![walk.cell()];
        let (mut low, mut high) = (walk.cell(), walk.cell());
        walk.advance(moves.min(walker.plan.most_moves), &walker.budget, |step| {
            (low, high) = (low.lowest(step.cell), high.highest(step.cell));
            if squares.len() as u64 <= MOST_LINES {
                squares.push(step.cell);
            }
            Ok(())
        })?;
        let (moves, trapped, last) = (walk.moves(), walk.is_trapped(), walk.cell());
        let (last_choices, mut next) = (walk.choices(), None);
        walk.advance(1, &walker.budget, |step| {
            next = Some(step.cell);
            Ok(())
        })?;
        Ok(Route { walker: walker.clone(), moves, trapped, squares, last_choices, last, next, low, high })
    }

    pub fn board(&self) -> Board {
        self.walker.plan.rules.board()
    }

    /// A square window on the whole walk, with a margin of at least `spare` cells.
    pub fn window(&self, spare: i64) -> Window {
        let size = self.high - self.low;
        let half = size.x.max(size.y) / 2 + 1;
        let margin = half / if self.board().is_hex() { 7 } else { 25 } + 1;
        Window::around(self.low + Cell::new(size.x / 2, size.y / 2), half + margin.max(spare))
    }

    /// The longest leap of the piece, or of one step of its rides.
    pub fn leap(&self) -> Result<i64> {
        let moves = self.walker.plan.rules.moves()?;
        Ok(moves.leaps.iter().chain(&moves.rides).map(|leap| leap.reach() as i64).fold(0, i64::max))
    }

    /// `None` if it is not kept.
    pub fn square_after(&self, moves: u64) -> Option<Cell> {
        let kept = usize::try_from(moves).ok().and_then(|moves| self.squares.get(moves).copied());
        kept.or((moves == self.moves).then_some(self.last)).or(self.next.filter(|_| moves == self.moves + 1))
    }

    /// The label of the square after a move, if it is kept. `first` is the label shown for the first cell.
    pub fn label_after(&self, moves: u64, first: FirstLabel) -> Option<u64> {
        Some(self.board().label(self.square_after(moves)?)? + first)
    }

    /// The cells in reach after a move. Beyond the squares that are kept, they are known only for the last.
    pub fn choices(&self, moves: u64) -> Result<Vec<Choice>> {
        let choices = match moves {
            _ if moves == self.moves => self.last_choices.clone(),
            0..=MOST_LINES if moves < self.moves => {
                let mut walk = Walk::new(&self.walker.plan.rules)?;
                walk.skip(moves, &self.walker.budget)?;
                walk.choices()
            }
            _ => Vec::new(),
        };
        let next = self.square_after(moves + 1);
        let shown = |it: walk::Choice| Choice {
            cell: it.cell,
            is_open: it.is_open && !it.is_forbidden,
            is_next: next == Some(it.cell),
        };
        Ok(choices.into_iter().map(shown).collect())
    }
}
