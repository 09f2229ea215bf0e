//! The boards by name. A new one needs a file that implements [`Numbering`](super::Numbering), and a row here.

use crate::error::Error;
use crate::text;
use std::{fmt, str::FromStr};

/// Hands `$then!` the boards: each one's kind, its numbering given its width, its name, and how its cells are numbered.
macro_rules! with_boards {
    ($then:ident! $($arguments:tt)*) => {
        $crate::board::$then! { $($arguments)*;
            Square, |_| square::Square, "square", "along a spiral";
            Hex, |_| hex::Hex, "hex", "along a spiral of hexagons";
            Diamond, |_| diamond::Diamond, "diamond", "along a diamond-shaped spiral";
            Quadrant, |_| quadrant::Quadrant, "quadrant", "to and fro from a corner";
            Antidiagonal, |_| antidiagonal::Antidiagonal, "antidiagonal", "by diagonals from a corner";
            HalfPlane, |_| half_plane::HalfPlane, "half-plane", "outwards from the middle of an edge";
            Hilbert, |_| hilbert::Hilbert, "hilbert", "along a Hilbert curve";
            Round, |_| round::Round, "round", "by distance from the centre";
            HexCorner, |_| hex_corner::HexCorner, "hex-corner", "in rings of hexagons, each from a corner";
            Triangle, |_| triangle::Triangle, "triangle", "along a triangular spiral";
            QuadrantOneway, |_| quadrant_oneway::QuadrantOneway, "quadrant-oneway", "in L-shaped rings from a corner";
            AntidiagonalSnake, |_| antidiagonal_snake::AntidiagonalSnake, "antidiagonal-snake", "to and fro along diagonals";
            Pyramid, |_| pyramid::Pyramid, "pyramid", "to and fro over a pyramid";
            TwoArms, |_| arms::Arms::<2>, "arms:2", "along two arms of a spiral in turn";
            FourArms, |_| arms::Arms::<4>, "arms:4", "along four arms of a spiral in turn";
            Rows, |width| strip::Strip { width, snakes: false }, "rows", "row by row, down a strip";
            Snake, |width| strip::Strip { width, snakes: true }, "snake", "to and fro, down a strip";
            Inward, |side| inward::Inward { side }, "inward", "along a spiral, from the edge in";
        }
    };
}

macro_rules! define_kinds {
    (; $($kind:ident, $numbering:expr, $name:literal, $words:literal;)*) => {
        /// A way to number cells.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum BoardKind {
            $($kind,)*
        }

        const KINDS: &[(BoardKind, &str, &str)] = &[$((BoardKind::$kind, $name, $words),)*];
    };
}

macro_rules! match_numbering {
    ($board:expr, $it:ident, $body:expr; $($kind:ident, $numbering:expr, $name:literal, $words:literal;)*) => {{
        let board: $crate::board::Board = $board;
        match board.kind() {
            $($crate::board::BoardKind::$kind => {
                let numbering = {
                    use $crate::board::*;
                    $numbering
                };
                let $it = numbering(board.width());
                $body
            })*
        }
    }};
}

/// Evaluates `$body` with `$it` bound to a board's numbering, compiled once for each. That ignores the last ring.
macro_rules! with_numbering {
    ($board:expr, $it:ident => $body:expr) => {
        $crate::board::with_boards!(match_numbering! $board, $it, $body)
    };
}

pub(crate) use {define_kinds, match_numbering, with_boards, with_numbering};

with_boards!(define_kinds!);

impl BoardKind {
    pub fn all() -> impl Iterator<Item = BoardKind> {
        KINDS.iter().map(|&(kind, ..)| kind)
    }

    pub(super) fn has_width(self) -> bool {
        matches!(self, BoardKind::Rows | BoardKind::Snake | BoardKind::Inward)
    }

    pub(super) fn words(self) -> &'static str {
        KINDS[self as usize].2
    }
}

impl fmt::Display for BoardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(KINDS[*self as usize].1)
    }
}

impl FromStr for BoardKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let names: Vec<_> = KINDS.iter().map(|&(kind, name, _)| (name, kind)).collect();
        text::choose("board", name, &names)
    }
}
