//! What is told of a piece, a cell, a move and a moment.

use crate::board::{Board, Cell, Point};
use crate::error::Result;
use crate::rules::{Game, Moves};
use num_bigint::BigInt;

/// The skipped cells that are told...
pub const MOST_SKIPS: usize = 6;
/// ...and the cells that are looked at to find them.
pub const MOST_LOOKS: usize = 40;

/// A piece on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// Its army, counting from 0.
    pub army: usize,
    /// Its cell's label.
    pub label: BigInt,
    /// Its cell.
    pub point: Point,
    /// The move that placed it, counting from 1.
    pub on_move: BigInt,
    /// Its place in its army's [sequence of pieces](crate::rules::Piece::kinds), or 0 if there is none.
    pub kind: usize,
}

impl Placed {
    /// What it does.
    pub fn moves<'a>(&self, game: &'a Game) -> &'a Moves {
        game.moves(self.army, self.kind)
    }
}

/// What became of one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellHistory {
    /// Its label.
    pub label: BigInt,
    /// Where it is.
    pub point: Point,
    /// The piece on it, unless it stays empty.
    pub piece: Option<Placed>,
    /// For an empty cell, the first piece to keep each army out, in the armies' order. Only a shared cursor, the end
    /// of a game with blocked riders or a cell that is left out can leave an army with none.
    pub blockers: Vec<Option<Placed>>,
}

/// The board just after some number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub(super) moves: BigInt,
    pub(super) pieces: Vec<BigInt>,
    /// For each army, the label just after its last piece. Unless the game is recorded, the board at this moment is the
    /// final one, cut off there.
    pub(super) cuts: Vec<BigInt>,
    pub(super) final_cells: BigInt,
    pub(super) used_cells: BigInt,
}

impl Moment {
    /// The moves made.
    pub fn moves(&self) -> &BigInt {
        &self.moves
    }

    /// Each army's pieces.
    pub fn pieces(&self) -> &[BigInt] {
        &self.pieces
    }

    /// For each army, the label just after its newest piece, or 0. In the plain game, that is where it looks next.
    pub fn runners(&self) -> &[BigInt] {
        &self.cuts
    }

    /// This many cells, from the first, are already as they will stay.
    pub fn final_cells(&self) -> &BigInt {
        &self.final_cells
    }

    /// This many cells, from the first, hold every piece so far.
    pub fn used_cells(&self) -> &BigInt {
        &self.used_cells
    }

    /// The cells of the board as it then stands: whole rings, out to that of the farthest piece.
    pub fn cells(&self, board: Board) -> Result<BigInt> {
        let last_ring = board.big_ring(&(&self.used_cells - 1u8).max(BigInt::ZERO))?;
        board.big_ring_start(&(last_ring + 1))
    }
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveHistory {
    /// The piece that it placed.
    pub piece: Placed,
    /// The first few empty cells that the army passed over to make it.
    pub skipped: Vec<Skipped>,
    /// Whether it may have passed over more than those.
    pub skipped_more: bool,
    /// The offsets at which its rides are blocked.
    pub(super) stops: Vec<Cell>,
}

impl MoveHistory {
    /// Whether its piece attacks the cell `offset` away, once it is placed.
    pub fn attacks(&self, game: &Game, offset: Cell) -> bool {
        let moves = self.piece.moves(game);
        let is_clear = |&ride: &Cell| {
            let blocks = |stop: &Cell| stop.rides_of(ride).is_some_and(|rides| Some(rides) < offset.rides_of(ride));
            offset.rides_of(ride).is_some() && !self.stops.iter().any(blocks)
        };
        moves.leaps.contains(&offset) || moves.rides.iter().any(is_clear)
    }
}

/// An empty cell that an army could not take.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its label.
    pub label: BigInt,
    /// Where it is.
    pub point: Point,
    /// The first piece to keep the army out.
    pub blocker: Placed,
}
