//! How much of a board is meant.

use super::backend::Extent;
use super::reading::Source;
use crate::board::Board;
use crate::error::{Result, refuse};
use crate::place::MAX_CELLS;
use num_bigint::BigInt;
use num_traits::Signed;

/// Most games play this far in under a second.
const RADIUS_TO_ANALYSE: u64 = 10_000;
/// About a minute, if a game's rings repeat.
const CELLS_TO_SEARCH: u64 = 100_000_000_000_000;
/// The Hilbert curve is played a move at a time.
const HILBERT_CELLS_TO_SEARCH: u64 = 10_000_000_000;

/// The size of a board, as people ask for it.
///
/// ```
/// use caracole::{BoardSize, Source};
///
/// let mut board = Source::live(&Default::default(), &Default::default());
/// assert_eq!(BoardSize::Radius(2.into()).cells(&mut board)?, 25.into());
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardSize {
    /// All of a stored board or of a game that ends, or else out to the [default radius](Source::default_radius).
    #[default]
    Usual,
    /// Rings 0 to this one.
    Radius(BigInt),
    /// This many cells, from the first.
    Cells(BigInt),
}

impl BoardSize {
    /// How many cells that is. A board that ends may have fewer than are asked for.
    pub fn cells(&self, source: &mut Source) -> Result<BigInt> {
        let board = source.game().arena();
        if source.game().has_blocking() && *self != BoardSize::Usual {
            refuse!("blocked riders can reopen any cell, so no region is final: give --moves N in place of a size");
        }
        match (self, source.extent()) {
            (BoardSize::Cells(cells), _) if !cells.is_positive() => refuse!("--cells must be at least 1"),
            (BoardSize::Cells(cells), _) => {
                Ok(board.cells().map_or(cells.clone(), |all| cells.clone().min(all.into())))
            }
            (BoardSize::Radius(radius), _) if radius.is_negative() => refuse!("a radius cannot be negative"),
            (BoardSize::Radius(radius), _) => board.ring_start(&(radius + 1)),
            (BoardSize::Usual, Extent::Stored(cells @ 1..)) => Ok(cells.into()),
            (BoardSize::Usual, _) => board.ring_start(&(source.default_radius()? + 1).into()),
        }
    }

    /// The same, for an [`Analysis`](crate::Analysis). There the usual radius is 10,000, if a game is on the fast engine
    /// and has no size of its own. A wide strip gets no more cells than the square spiral would.
    pub fn cells_to_analyse(&self, source: &mut Source) -> Result<u64> {
        let is_sized = *self != BoardSize::Usual || matches!(source.extent(), Extent::Stored(_));
        let board = source.game().arena();
        let cells = match is_sized || source.is_recorded() || board.kind() == Board::Hilbert {
            true => self.cells(source)?,
            false => board.ring_start(&(RADIUS_TO_ANALYSE + 1).into())?.min((2 * RADIUS_TO_ANALYSE + 1).pow(2).into()),
        };
        Ok(u64::try_from(cells).unwrap_or(u64::MAX))
    }
}

impl Source {
    /// How many cells are worth looking through for the terms of a sequence, which may have no more: 10^14, or 10^16
    /// with riders, and fewer where the game is slow.
    pub fn usual_effort(&self) -> u64 {
        match self.game() {
            _ if self.is_recorded() => self.most_cells(),
            game if game.has_riders() => MAX_CELLS,
            game if game.board() == Board::Hilbert => HILBERT_CELLS_TO_SEARCH,
            _ => CELLS_TO_SEARCH,
        }
    }
}
