//! How much of a board is meant.

use super::reading::Source;
use crate::error::{Result, at_most_one, refuse, setting};
use num_bigint::BigInt;
use num_traits::Signed;

/// The size of a board, as people ask for it.
///
/// ```
/// use caracole::source::{Size, Source};
///
/// let mut board = Source::live(&Default::default(), &Default::default());
/// assert_eq!(board.cells_of(&Size::Radius(2.into()))?, 25.into());
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// All of a saved board or of a game that ends, or else out to the board's
    /// [default radius](crate::Board::default_radius).
    #[default]
    Usual,
    /// Rings 0 to this one.
    Radius(BigInt),
    /// This many cells, from the first.
    Cells(BigInt),
    /// The board as it stands after this many moves, out to the ring of its farthest piece.
    Moves(BigInt),
}

impl Size {
    /// Whichever of these is given. It is an error if several are.
    pub fn one_of(radius: Option<BigInt>, cells: Option<BigInt>, moves: Option<BigInt>) -> Result<Size> {
        at_most_one(&[("radius", radius.is_some()), ("cells", cells.is_some()), ("moves", moves.is_some())])?;
        Ok(radius.map(Size::Radius).or(cells.map(Size::Cells)).or(moves.map(Size::Moves)).unwrap_or_default())
    }
}

impl Source {
    /// How many cells a size has. A board that ends may have fewer than are asked for.
    pub fn cells_of(&mut self, size: &Size) -> Result<BigInt> {
        let board = self.game().board();
        match size {
            Size::Radius(_) | Size::Cells(_) if self.game().has_blocking() => {
                refuse!(
                    "blocked riders can reopen any cell, so no region is final; give {} in place of a size",
                    setting("moves")
                )
            }
            Size::Cells(cells) if !cells.is_positive() => refuse!("{} must be at least 1", setting("cells")),
            Size::Cells(cells) => Ok(board.cells().map_or(cells.clone(), |all| cells.clone().min(all.into()))),
            Size::Radius(radius) if radius.is_negative() => refuse!("a radius cannot be negative"),
            Size::Radius(radius) => board.big_ring_start(&(radius + 1)),
            Size::Moves(moves) => {
                let moves = self.moves_up_to(moves.clone())?;
                self.moment(moves)?.cells(board)
            }
            Size::Usual => match self.saved_cells {
                Some(cells) => Ok(cells.into()),
                None => self.whole_game()?.map_or_else(
                    || board.big_ring_start(&(board.default_radius() + 1).into()),
                    |cells| Ok(cells.into()),
                ),
            },
        }
    }
}
