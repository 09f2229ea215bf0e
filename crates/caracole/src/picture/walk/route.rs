//! What one run of a walk tells a picture.

use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::picture::aim::Aim;
use crate::text::grouped;
use crate::walk::{Bounds, Choice, Walk, WalkPath, WalkPlan};
use num_bigint::BigInt;

/// Longer walks are drawn as the pixels that they land on, since their lines would be finer than that.
pub const MOST_LINES: u64 = 300_000;

/// A walk to draw.
#[derive(Clone, Debug)]
pub struct Walker {
    pub plan: WalkPlan,
    pub budget: Budget,
}

pub struct Route {
    pub walker: Walker,
    pub moves: u64,
    pub trapped: bool,
    /// Whether it is trapped, with every cell of its board visited.
    pub is_whole_tour: bool,
    /// The first [`MOST_LINES`] moves.
    pub path: WalkPath,
    /// The cells in reach of the last.
    last_choices: Vec<Choice>,
    last: Cell,
    /// Where it would go after the last.
    next: Option<Cell>,
    bounds: Bounds,
}

/// A number of moves, or more than any walk has.
pub fn saturated(moves: &BigInt) -> u64 {
    u64::try_from(moves).unwrap_or(u64::MAX)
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
        let mut path = WalkPath::of(&walk);
        let mut bounds = Bounds::of(walk.cell());
        walk.advance(moves.min(walker.plan.most_moves), &walker.budget, |step| {
            bounds = bounds.with(step.cell);
            if path.cells().len() as u64 <= MOST_LINES {
                path.push(step);
            }
            Ok(())
        })?;
        let (moves, trapped, last) = (walk.moves(), walk.is_trapped(), walk.cell());
        let is_whole_tour = walk.is_whole_tour();
        let last_choices = walk.choices();
        walk.skip(1, &walker.budget)?;
        let next = (walk.moves() > moves).then(|| walk.cell());
        Ok(Route { walker: walker.clone(), moves, trapped, is_whole_tour, path, last_choices, last, next, bounds })
    }

    pub fn board(&self) -> Board {
        self.walker.plan.rules.board()
    }

    /// At the whole walk, with a margin of at least `spare` cells.
    pub fn aim(&self, spare: i64) -> Aim {
        self.aim_at(self.bounds, spare)
    }

    /// At both ends of some moves, and the cells in reach of them, if those are kept.
    pub fn close_up(&self, moves: &[u64]) -> Result<Option<Aim>> {
        let ends = moves.iter().flat_map(|&on_move| [on_move.saturating_sub(1), on_move]);
        let Some(cells) = ends.map(|moves| self.cell_after(moves)).collect::<Option<Vec<Cell>>>() else {
            return Ok(None);
        };
        let bounds = cells.iter().copied().fold(Bounds::of(cells[0]), Bounds::with);
        Ok(Some(self.aim_at(bounds, self.leap()?)))
    }

    fn aim_at(&self, bounds: Bounds, spare: i64) -> Aim {
        let bounds = bounds.framed_on(self.board());
        let size = bounds.high - bounds.low;
        let half = size.x.max(size.y) / 2 + 1;
        let margin = half / 25 + 1;
        let centre = bounds.low + Cell::new(size.x / 2, size.y / 2);
        Aim { centre: Some(centre.into()), radius: Some((half + margin.max(spare)).into()), ..Aim::default() }
    }

    /// The longest leap of the piece, or of one step of its rides.
    pub fn leap(&self) -> Result<i64> {
        let moves = self.walker.plan.rules.moves()?;
        Ok(moves.leaps.iter().chain(&moves.rides).map(|leap| leap.reach() as i64).fold(0, i64::max))
    }

    /// `None` if it is not kept.
    pub fn cell_after(&self, moves: u64) -> Option<Cell> {
        let kept = usize::try_from(moves).ok().and_then(|moves| self.path.cells().get(moves).copied());
        kept.or((moves == self.moves).then_some(self.last)).or(self.next.filter(|_| moves == self.moves + 1))
    }

    pub fn is_trapped_after(&self, moves: u64) -> bool {
        self.trapped && moves == self.moves
    }

    /// The cells in reach after a move. Beyond the cells that are kept, they are known only for the last.
    pub fn choices(&self, moves: u64) -> Vec<Choice> {
        debug_assert!(moves <= self.moves);
        if moves == self.moves {
            self.last_choices.clone()
        } else if moves <= MOST_LINES {
            self.path.choices(moves as usize)
        } else {
            Vec::new()
        }
    }
}
