//! What is walked: a piece, a board and the variant.

use super::moves::Moves;
use super::piece::Piece;
use super::walk_keys::{Forbidden, Key, Norm, Quantity};
use crate::board::{Arena, Board, Cell, MAX_LABEL};
use crate::error::{Error, Result, refuse};
use crate::text::{self, grouped};
use std::{fmt, str::FromStr};

/// A rider looks along its lines cell by cell, so it must stay this near to the first.
pub const MAX_RIDER_REACH: u64 = 1_000_000;
pub const USUAL_LEAPS: u64 = 100_000_000;
/// A rider's move takes time that grows with the board.
const USUAL_RIDES: u64 = 100_000;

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

/// The rules of a walk. Start from [`WalkRules::new`] and change the fields, or use
/// [`with_options`](Self::with_options), which has every rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkRules {
    /// Any piece but a sequence.
    pub piece: Piece,
    /// The kind of board. The [`arena`](Self::arena) has its width and its bound too.
    pub board: Board,
    /// The label of the first square, counting from 1.
    pub start: u64,
    /// How often each cell may be visited: 1 to 255.
    pub visits: u32,
    /// Whether a piece with no open cell retraces its path.
    pub step_back: bool,
    /// Which open cell it takes. Any other keys that it has come after this one.
    pub preference: Preference,
    /// The board's width and bound. If `board` has been changed since, only the bound holds.
    pub(super) shape: Arena,
    pub(super) later_keys: Vec<Key>,
    pub(crate) forbidden: Vec<Forbidden>,
    pub(super) first_label: u8,
}

impl WalkRules {
    /// The classic rules: from the centre of the square spiral, always to the lowest unvisited cell.
    pub fn new(piece: Piece) -> WalkRules {
        WalkRules {
            piece,
            board: Board::Square,
            start: 1,
            visits: 1,
            step_back: false,
            preference: Preference::Label,
            shape: Arena::default(),
            later_keys: Vec::new(),
            forbidden: Vec::new(),
            first_label: 1,
        }
    }

    /// The cells that it has, and their labels.
    pub fn arena(&self) -> Arena {
        if self.shape.kind() == self.board {
            return self.shape;
        }
        Arena::from(self.board).with_last_shell(self.shape.last_shell()).unwrap_or(self.board.into())
    }

    /// The label that people see, and that its keys read, on the first cell: 1 as in the OEIS, or 0.
    pub fn first_label(&self) -> u8 {
        self.first_label
    }

    /// A label of the library's, which counts from 1, as people see it.
    pub fn shown(&self, label: u64) -> u64 {
        label - 1 + u64::from(self.first_label)
    }

    /// Whether it is one of the walks that the OEIS shows to go on for ever: the ferz's on the square spiral (A316884)
    /// and on antidiagonals (A316671). No run can show that, so it is taken on trust.
    pub fn is_never_trapped(&self) -> bool {
        let is_classic = self
            .options()
            .iter()
            .all(|(name, value)| matches!((*name, value.as_str()), ("first", _) | ("board", "antidiagonal")));
        let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, y)| Cell::new(x, y));
        is_classic && self.piece.moves(self.board) == Moves { leaps: diagonals.into(), rides: Vec::new() }
    }

    /// What it compares cells by before their labels, in order.
    pub(crate) fn keys(&self) -> Vec<Key> {
        let first = self.preference.norm().map(|norm| Key::least(Quantity::Norm(norm)));
        first.into_iter().chain(self.later_keys.iter().copied()).collect()
    }

    pub(crate) fn first_key(&self) -> Key {
        self.keys().first().copied().unwrap_or(Key::least(Quantity::Label))
    }

    /// Whether it has a rule that the classic walker leaves out.
    pub(crate) fn needs_picker(&self) -> bool {
        let has_more_rules = !self.later_keys.is_empty() || !self.forbidden.is_empty();
        has_more_rules || self.arena().cells().is_some() || self.piece.moves(self.board).is_rider()
    }

    /// What the piece does, once every rule is found to be in range and to have a meaning.
    pub(crate) fn moves(&self) -> Result<Moves> {
        let (moves, board) = (self.piece.moves(self.board), self.arena());
        let cells = board.cells().or(board.cells_within(board.last_numbered()).filter(|_| board.is_strip()));
        if self.piece.kinds().len() > 1 {
            refuse!("a walk has one piece, and '{}' is a sequence; join pieces with + to make one", self.piece);
        } else if self.start == 0 {
            refuse!("labels of walks start at 1");
        } else if let Some(cells) = cells.filter(|&cells| self.start > cells) {
            refuse!("the start must be among the board's {} cells", grouped(cells));
        } else if self.start > MAX_LABEL {
            refuse!("the start must be among the board's first 10^18 cells");
        } else if !(1..=255).contains(&self.visits) {
            refuse!("each cell may be visited 1 to 255 times, not {}", self.visits);
        } else if board.is_hex() && self.forbidden.contains(&Forbidden::Lame) {
            refuse!("a leap on hex has no L-shaped route, so --forbid lame has no meaning there");
        } else if moves.is_rider() {
            self.check_rider()?;
        }
        Ok(moves)
    }

    fn check_rider(&self) -> Result<()> {
        let (board, key, most) = (self.arena(), self.first_key(), grouped(MAX_RIDER_REACH));
        let prefers_near = !key.is_reversed && matches!(key.quantity, Quantity::Label | Quantity::Norm(_));
        let extent = board.cells().map(|cells| board.bounds(board.shell(cells - 1)));
        if let Some(forbidden) = self.forbidden.iter().find(|&&it| it != Forbidden::Straight) {
            refuse!("--forbid {forbidden} is for leapers, and '{}' is a rider", self.piece);
        } else if self.later_keys.iter().any(|key| matches!(key.quantity, Quantity::Crowd(_))) {
            refuse!("--prefer crowd is for leapers, and '{}' is a rider", self.piece);
        } else if board.cell(self.start - 1).reach().max(board.width()) > MAX_RIDER_REACH {
            refuse!("a rider must start within {most} cells of the first, on a board no wider than that");
        } else if !prefers_near && extent.is_none_or(|(low, high)| low.reach().max(high.reach()) > MAX_RIDER_REACH) {
            refuse!("a rider's lines have no end, so to prefer {key} it needs --within R, with R up to {most}");
        }
        Ok(())
    }

    /// How many moves are worth making to see whether it is trapped: 10^8, or 10^5 for a rider.
    pub fn usual_effort(&self) -> u64 {
        if self.piece.moves(self.board).rides().is_empty() { USUAL_LEAPS } else { USUAL_RIDES }
    }

    /// How far a cell is from the centre by the [`preference`](Self::preference), for comparing.
    pub(crate) fn distance(&self, cell: Cell) -> (u64, u64) {
        let is_hex = self.board == Board::Hex;
        self.preference.norm().map_or((0, 0), |norm| (norm.of(cell, is_hex), Norm::Euclidean.of(cell, is_hex)))
    }
}

impl Preference {
    fn norm(self) -> Option<Norm> {
        [None, Some(Norm::Euclidean), Some(Norm::Taxicab), Some(Norm::Sup)][self as usize]
    }

    pub(super) fn of_key(key: Key) -> Option<Preference> {
        PREFERENCES
            .iter()
            .map(|it| it.0)
            .find(|it| it.norm().is_some_and(|norm| key == Key::least(Quantity::Norm(norm))))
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
