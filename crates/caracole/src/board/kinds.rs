//! The boards by name.

use crate::error::Error;
use crate::text;
use std::{fmt, str::FromStr};

/// A way to number cells. An [`Arena`](crate::Arena) gives it a width or a bound.
// It has no fields, since programs may cast it to a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// The square spiral: right from (0,0), then counterclockwise.
    #[default]
    Square,
    /// The hexagonal spiral, in axial coordinates.
    Hex,
    /// A spiral whose rings are |x| + |y| = k.
    Diamond,
    /// The quarter plane, in L-shaped shells walked back and forth.
    Quadrant,
    /// The quarter plane, by antidiagonals.
    Antidiagonal,
    /// The half plane y ≥ 0, in arches.
    HalfPlane,
    /// The quarter plane, along the Hilbert curve.
    Hilbert,
    /// A strip whose rows all run right. By itself it is 8 cells wide, like the next two.
    Rows,
    /// A strip whose rows run right and left in turn.
    Snake,
    /// A square, numbered clockwise from its top left corner inward.
    Inward,
}

const NAMES: [(Board, &str); 10] = [
    (Board::Square, "square"),
    (Board::Hex, "hex"),
    (Board::Diamond, "diamond"),
    (Board::Quadrant, "quadrant"),
    (Board::Antidiagonal, "antidiagonal"),
    (Board::HalfPlane, "half-plane"),
    (Board::Hilbert, "hilbert"),
    (Board::Rows, "rows"),
    (Board::Snake, "snake"),
    (Board::Inward, "inward"),
];

impl Board {
    /// Every board that needs no width.
    pub fn all() -> impl Iterator<Item = Board> {
        NAMES.iter().map(|&(board, _)| board).filter(|board| !board.has_width())
    }

    pub(super) fn has_width(self) -> bool {
        matches!(self, Board::Rows | Board::Snake | Board::Inward)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let found = NAMES.iter().find(|(_, known)| letters(known) == letters(name));
        found.map(|&(board, _)| board).ok_or_else(|| text::unknown("board", name, NAMES.map(|(_, name)| name)))
    }
}
