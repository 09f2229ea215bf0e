//! The boards by name.

use crate::error::Error;
use crate::text;
use std::{fmt, str::FromStr};

/// A way to number cells. The constants and constructors of [`Board`](super::Board) describe each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BoardKind {
    #[default]
    Square,
    Hex,
    Diamond,
    Quadrant,
    Antidiagonal,
    HalfPlane,
    Hilbert,
    Rows,
    Snake,
    Inward,
}

const NAMES: [(BoardKind, &str); 10] = [
    (BoardKind::Square, "square"),
    (BoardKind::Hex, "hex"),
    (BoardKind::Diamond, "diamond"),
    (BoardKind::Quadrant, "quadrant"),
    (BoardKind::Antidiagonal, "antidiagonal"),
    (BoardKind::HalfPlane, "half-plane"),
    (BoardKind::Hilbert, "hilbert"),
    (BoardKind::Rows, "rows"),
    (BoardKind::Snake, "snake"),
    (BoardKind::Inward, "inward"),
];

impl BoardKind {
    pub fn all() -> impl Iterator<Item = BoardKind> {
        NAMES.iter().map(|&(board, _)| board)
    }

    pub(super) fn has_width(self) -> bool {
        matches!(self, BoardKind::Rows | BoardKind::Snake | BoardKind::Inward)
    }
}

impl fmt::Display for BoardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for BoardKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        text::choose("board", name, &NAMES.map(|(kind, name)| (name, kind)))
    }
}
