//! The boards by name.

use super::cell::{Cell, Leg};
use super::numbering::{MAX_COORDINATE, MAX_LABEL, Numbering};
use crate::error::Error;
use crate::text;
use std::{fmt, str::FromStr};

/// A board: which cells exist, and how they are numbered.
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
}

/// Evaluates `$body` with `$it` bound to the board's [`Numbering`], compiled once for each.
macro_rules! with_numbering {
    ($board:expr, $it:ident => $body:expr) => {
        with_numbering!(@ $board, $it, $body, Square Hex Diamond Quadrant Antidiagonal HalfPlane Hilbert)
    };
    (@ $board:expr, $it:ident, $body:expr, $($name:ident)*) => {
        match $board {
            $($crate::board::Board::$name => {
                let $it = $crate::board::$name;
                $body
            })*
        }
    };
}
pub(crate) use super::{
    antidiagonal::Antidiagonal, diamond::Diamond, half_plane::HalfPlane, hex::Hex, hilbert::Hilbert,
    quadrant::Quadrant, square::Square,
};
pub(crate) use with_numbering;

const NAMES: [(Board, &str); 7] = [
    (Board::Square, "square"),
    (Board::Hex, "hex"),
    (Board::Diamond, "diamond"),
    (Board::Quadrant, "quadrant"),
    (Board::Antidiagonal, "antidiagonal"),
    (Board::HalfPlane, "half-plane"),
    (Board::Hilbert, "hilbert"),
];

impl Board {
    /// Every board.
    pub fn all() -> impl Iterator<Item = Board> {
        NAMES.iter().map(|&(board, _)| board)
    }

    /// The cell with this label, counting from 0.
    ///
    /// # Panics
    /// May panic if `label` is above 10^18.
    pub fn cell(self, label: u64) -> Cell {
        self.leg(label).cell(label)
    }

    /// The label of a cell, counting from 0. `None` if it is off the board, or a coordinate is beyond ±1.5 billion.
    pub fn label(self, cell: Cell) -> Option<u64> {
        (cell.reach() <= MAX_COORDINATE as u64).then(|| with_numbering!(self, it => it.label(cell))).flatten()
    }

    /// The ring, or shell, that holds a label.
    ///
    /// # Panics
    /// May panic if `label` is above 10^18.
    pub fn shell(self, label: u64) -> u64 {
        with_numbering!(self, it => it.shell(label))
    }

    /// How many cells lie in shells 0 to `radius`. `None` if that is more than 10^18.
    pub fn cells_within(self, radius: u64) -> Option<u64> {
        (radius < self.shell(MAX_LABEL)).then(|| self.shell_start(radius + 1))
    }

    pub(crate) fn shell_of(self, cell: Cell) -> Option<u64> {
        with_numbering!(self, it => it.shell_of(cell))
    }

    pub(crate) fn shell_start(self, shell: u64) -> u64 {
        with_numbering!(self, it => it.shell_start(shell))
    }

    pub(crate) fn leg(self, label: u64) -> Leg {
        with_numbering!(self, it => it.leg(it.shell(label), label))
    }

    /// Whether its rings are a few straight legs each.
    pub(crate) fn has_long_legs(self) -> bool {
        self != Board::Hilbert
    }

    /// The legs that cover these labels, cut to fit.
    pub(crate) fn legs(self, labels: std::ops::Range<u64>) -> impl Iterator<Item = Leg> {
        let mut next = labels.start;
        std::iter::from_fn(move || {
            let leg = (next < labels.end).then(|| self.leg(next).part(next..labels.end))?;
            next = leg.end();
            Some(leg)
        })
    }

    /// The last shell that touches the rectangle from `low` to `high`.
    pub(crate) fn farthest_shell(self, low: Cell, high: Cell) -> u64 {
        let corners = [low, high, Cell::new(low.x, high.y), Cell::new(high.x, low.y)];
        corners.into_iter().filter_map(|corner| self.shell_of(corner)).max().unwrap_or(0)
    }

    /// The corners of the smallest rectangle that holds shells 0 to `radius`.
    pub(crate) fn bounds(self, radius: u64) -> (Cell, Cell) {
        let extent = |step: Cell| {
            let (mut inside, mut outside) = (0, MAX_COORDINATE);
            while outside - inside > 1 {
                let middle = (inside + outside) / 2;
                let within = self.shell_of(step * middle).is_some_and(|shell| shell <= radius);
                *(if within { &mut inside } else { &mut outside }) = middle;
            }
            step * inside
        };
        (extent(Cell::new(-1, 0)) + extent(Cell::new(0, -1)), extent(Cell::new(1, 0)) + extent(Cell::new(0, 1)))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_cells_legs_and_shells_agree() {
        for board in Board::all() {
            for label in (0..5000).chain(MAX_LABEL - 100..=MAX_LABEL) {
                let (cell, shell, leg) = (board.cell(label), board.shell(label), board.leg(label));
                assert_eq!((board.label(cell), board.shell_of(cell)), (Some(label), Some(shell)), "{board}");
                assert!(board.shell_start(shell) <= leg.start && leg.end() <= board.shell_start(shell + 1), "{board}");
                assert!((leg.start..leg.end()).contains(&label), "{board}");
            }
            assert_eq!(board.to_string().parse(), Ok(board));
        }
    }

    #[test]
    fn the_square_spiral_turns_counterclockwise() {
        let top_row: Vec<_> = (-2..=2).filter_map(|x| Board::Square.label(Cell::new(x, 2))).collect();
        assert_eq!(top_row, [16, 15, 14, 13, 12]);
        assert_eq!(Board::HalfPlane.bounds(3), (Cell::new(-3, 0), Cell::new(3, 3)));
    }
}
