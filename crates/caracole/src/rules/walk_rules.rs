//! What is walked: a piece, a board and the variant.

use super::piece::Piece;
use crate::board::{Board, Cell, MAX_LABEL};
use crate::error::{Error, Result, refuse};
use crate::text;
use std::{fmt, str::FromStr};

/// Which open cell a walker takes. Ties go to the smaller Euclidean distance, then to the lower label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preference {
    /// The lowest label.
    #[default]
    Label,
    /// The nearest to the first cell, in a straight line.
    Euclidean,
    /// The least |x| + |y|; on `hex`, the fewest steps from the centre.
    Taxicab,
    /// The least max(|x|,|y|); on `hex`, the fewest steps from the centre.
    Sup,
}

const PREFERENCES: [(Preference, &str); 4] = [
    (Preference::Label, "label"),
    (Preference::Euclidean, "euclidean"),
    (Preference::Taxicab, "taxicab"),
    (Preference::Sup, "sup"),
];

/// The rules of a walk. Start from [`WalkRules::new`] and change the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkRules {
    /// A leaper, or a compound of leapers.
    pub piece: Piece,
    /// The board.
    pub board: Board,
    /// The label of the first square, counting from 1.
    pub start: u64,
    /// How often each cell may be visited: 1 to 255.
    pub visits: u32,
    /// Whether a piece with no open cell retraces its path.
    pub step_back: bool,
    /// Which open cell it takes.
    pub preference: Preference,
}

impl WalkRules {
    /// The classic rules: from the centre of the square spiral, always to the lowest unvisited cell.
    pub fn new(piece: Piece) -> WalkRules {
        WalkRules { piece, board: Board::Square, start: 1, visits: 1, step_back: false, preference: Preference::Label }
    }

    /// The piece's leaps, once every rule is found to be in range.
    pub(crate) fn leaps(&self) -> Result<Vec<Cell>> {
        let moves = self.piece.moves(self.board)?;
        if moves.is_rider() {
            refuse!("walks are for leapers; '{}' is a rider, which can never be trapped", self.piece);
        } else if self.start == 0 {
            refuse!("labels of walks start at 1");
        } else if self.start > MAX_LABEL {
            refuse!("the start must be among the board's first 10^18 cells");
        } else if !(1..=255).contains(&self.visits) {
            refuse!("each cell may be visited 1 to 255 times, not {}", self.visits);
        }
        Ok(moves.leaps)
    }

    /// How far a cell is from the centre, for comparing.
    pub(crate) fn distance(&self, Cell { x, y }: Cell) -> (u64, u64) {
        let hex = self.board == Board::Hex;
        let squared = (x * x + y * y + if hex { x * y } else { 0 }) as u64;
        match self.preference {
            Preference::Label => (0, 0),
            Preference::Euclidean => (0, squared),
            _ if hex => (Board::Hex.shell_of(Cell { x, y }).unwrap_or(0), squared),
            Preference::Taxicab => (x.unsigned_abs() + y.unsigned_abs(), squared),
            Preference::Sup => (Cell { x, y }.reach(), squared),
        }
    }
}

/// The rules as arguments of `caracole walk`.
impl fmt::Display for WalkRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = [
            (self.board != Board::Square).then(|| format!(" --board {}", self.board)),
            (self.start != 1).then(|| format!(" --start {}", self.start)),
            (self.visits != 1).then(|| format!(" --visits {}", self.visits)),
            self.step_back.then(|| " --step-back".into()),
            (self.preference != Preference::Label).then(|| format!(" --prefer {}", self.preference)),
        ];
        write!(f, "{}{}", self.piece, options.into_iter().flatten().collect::<String>())
    }
}

impl fmt::Display for Preference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PREFERENCES[*self as usize].1)
    }
}

impl FromStr for Preference {
    type Err = Error;

    fn from_str(name: &str) -> Result<Preference> {
        let found = PREFERENCES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim()));
        found.map(|it| it.0).ok_or_else(|| text::unknown("preference", name, PREFERENCES.map(|it| it.1)))
    }
}
