//! What is walked: a piece, a board and the variant.

use super::first_label::FirstLabel;
use super::left_out::{LeftOut, Without};
use super::moves::Moves;
use super::piece::Piece;
use super::walk_keys::{Forbidden, Key, Norm, Quantity};
use crate::board::{Board, Cell, MAX_LABEL};
use crate::error::{Result, refuse, setting};
use crate::text::grouped;

/// A rider looks along its lines cell by cell, so it must stay this near to the first.
pub const MAX_RIDER_REACH: u64 = 1_000_000;
pub const USUAL_LEAPS: u64 = 100_000_000;
/// A rider's move takes time that grows with the board.
const USUAL_RIDES: u64 = 100_000;
const MOST_KEYS: usize = 16;

/// One rule of a walk. An empty list or `None` restores the usual rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WalkRule {
    /// The numbering. The walk keeps its bound, unless this board has one.
    Board(Board),
    /// The last ring that exists.
    Within(Option<u64>),
    /// The labels that are no part of the board.
    Without(Without),
    /// The label to start on, counting from the [first label](WalkRules::first_label).
    Start(Option<u64>),
    /// How often each cell may be visited: 1 to 255.
    Visits(u64),
    /// Whether a piece with no open cell retraces its path.
    StepBack(bool),
    /// What it compares open cells by, in order. The lowest label wins a tie.
    Prefer(Vec<Key>),
    /// The moves that it may not make.
    Forbid(Vec<Forbidden>),
    /// The label that people see, and that its keys read, on the first cell.
    First(FirstLabel),
}

/// The rules of a walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkRules {
    pub(crate) piece: Piece,
    pub(crate) board: Board,
    pub(crate) left_out: LeftOut,
    /// Counting from 1.
    pub(crate) start: u64,
    pub(crate) visits: u32,
    pub(crate) step_back: bool,
    /// None of them follows a label, and the last is not the lowest label.
    pub(crate) keys: Vec<Key>,
    pub(crate) forbidden: Vec<Forbidden>,
    pub(super) first_label: FirstLabel,
}

impl WalkRules {
    /// The classic rules: from the centre of the square spiral, always to the lowest unvisited cell.
    pub fn new(piece: Piece) -> WalkRules {
        WalkRules {
            piece,
            board: Board::Square,
            left_out: LeftOut::default(),
            start: 1,
            visits: 1,
            step_back: false,
            keys: Vec::new(),
            forbidden: Vec::new(),
            first_label: FirstLabel::One,
        }
    }

    /// Changes some rules at once, and checks that they have a meaning together.
    ///
    /// ```
    /// use caracole::rules::{WalkRule, WalkRules};
    /// let rules = WalkRules::new("knight".parse()?).with_rules([WalkRule::Visits(3)])?;
    /// assert_eq!(rules.to_string(), "knight --visits 3");
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn with_rules(mut self, rules: impl IntoIterator<Item = WalkRule>) -> Result<WalkRules> {
        let mut board = self.board;
        let mut within = board.last_ring();
        let mut start = None;
        let mut without = None;
        for rule in rules {
            match rule {
                WalkRule::Board(new) => board = new,
                WalkRule::Within(last) => within = last,
                WalkRule::Without(labels) => without = Some(labels),
                WalkRule::Start(label) => start = Some(label),
                WalkRule::Visits(visits @ 1..=255) => self.visits = visits as u32,
                WalkRule::Visits(visits) => refuse!("each cell may be visited 1 to 255 times, not {visits}"),
                WalkRule::StepBack(is_on) => self.step_back = is_on,
                WalkRule::Prefer(keys) => self.set_keys(keys)?,
                WalkRule::Forbid(moves) => self.forbidden = moves,
                WalkRule::First(first) => self.first_label = first,
            }
        }
        self.start = match (start, self.first_label) {
            (None, _) => self.start,
            (Some(None), _) => 1,
            (Some(Some(0)), FirstLabel::One) => {
                refuse!("labels of walks start at 1; {} changes that", setting("first"))
            }
            (Some(Some(label)), FirstLabel::One) => label,
            (Some(Some(label)), FirstLabel::Zero) => label.saturating_add(1),
        };
        if board == self.board || board.last_ring().is_none() {
            board = board.with_last_ring(within)?;
        }
        self.board = board;
        self.left_out = self.left_out.changed(without, self.first_label, board)?;
        self.forbidden.sort_unstable();
        self.forbidden.dedup();
        // The widest gap covers the others.
        let widest = self.forbidden.last().copied();
        self.forbidden.retain(|&it| !matches!(it, Forbidden::Gap(_)) || Some(it) == widest);
        self.moves().map(|_| self)
    }

    /// Keeps them in one form, so that equal walks have equal rules.
    fn set_keys(&mut self, mut keys: Vec<Key>) -> Result<()> {
        if keys.len() > MOST_KEYS {
            refuse!("{} takes at most {MOST_KEYS} keys", setting("prefer"));
        }
        // No two cells have the same label, and the lowest wins in any case.
        if let Some(at) = keys.iter().position(|key| key.quantity == Quantity::Label) {
            keys.truncate(at + usize::from(keys[at].is_reversed));
        }
        self.keys = keys;
        Ok(())
    }

    /// The piece that walks.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The cells that it has, and their labels.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The cells that are no part of its board.
    pub fn left_out(&self) -> &LeftOut {
        &self.left_out
    }

    /// The label that people see, and that its keys read, on the first cell.
    pub fn first_label(&self) -> FirstLabel {
        self.first_label
    }

    /// A label of a [`Walk`](crate::walk::Walk)'s, which counts from 1, as people see it.
    pub fn shown(&self, label: u64) -> u64 {
        label - 1 + self.first_label
    }

    /// Whether a path may have a cell more than once.
    pub fn revisits(&self) -> bool {
        self.visits > 1 || self.step_back
    }

    /// Whether it is one of the walks that the OEIS shows to go on for ever: the ferz's on the square spiral (A316884)
    /// and on antidiagonals (A316671). No run can show that, so it is taken on trust.
    pub fn is_never_trapped(&self) -> bool {
        let is_listed =
            |board| *self == WalkRules { board, first_label: self.first_label, ..WalkRules::new(self.piece.clone()) };
        let is_classic = is_listed(Board::Square) || is_listed(Board::Antidiagonal);
        let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, y)| Cell::new(x, y));
        is_classic && self.piece.moves(self.board) == Moves { leaps: diagonals.into(), rides: Vec::new() }
    }

    pub(crate) fn first_key(&self) -> Key {
        self.keys.first().copied().unwrap_or(Key::least(Quantity::Label))
    }

    /// The distance by which it prefers the cell nearest to the centre, if that is its only key.
    pub(crate) fn nearest_by(&self) -> Option<Norm> {
        match self.keys[..] {
            [Key { quantity: Quantity::Norm(norm), is_reversed: false }] => Some(norm),
            _ => None,
        }
    }

    /// Whether it has a rule that the classic walker leaves out.
    pub(crate) fn needs_picker(&self) -> bool {
        let has_more_keys = !self.keys.is_empty() && self.nearest_by().is_none();
        has_more_keys
            || !self.forbidden.is_empty()
            || !self.left_out.is_empty()
            || self.board.cells().is_some()
            || self.piece.moves(self.board).is_rider()
    }

    /// What the piece does, once every rule is found to be in range and to have a meaning.
    pub(crate) fn moves(&self) -> Result<Moves> {
        let (moves, board) = (self.piece.moves(self.board), self.board());
        if self.piece.kinds().len() > 1 {
            refuse!("a walk has one piece, and '{}' is a sequence; join pieces with + to make one", self.piece);
        } else if let Some(cells) = board.cells().filter(|&cells| self.start > cells) {
            refuse!("the start must be among the board's {} cells", grouped(cells));
        } else if self.start > MAX_LABEL.min(board.last_label() + 1) {
            refuse!("the start must be among the board's first {} cells", board.limit());
        } else if self.left_out.holds(self.start - 1) {
            refuse!("the piece cannot start on {}, which is left out", grouped(self.shown(self.start)));
        } else if matches!(self.forbidden.last(), Some(Forbidden::Gap(gap)) if !(1..=Forbidden::WIDEST_GAP).contains(gap))
        {
            refuse!("{} takes a gap from 1 to {}", setting("forbid"), grouped(Forbidden::WIDEST_GAP));
        } else if board.is_hex() && self.forbidden.contains(&Forbidden::Lame) {
            refuse!("a leap on hexagons has no L-shaped route, so {} lame has no meaning there", setting("forbid"));
        } else if moves.is_rider() {
            self.check_rider()?;
        }
        Ok(moves)
    }

    fn check_rider(&self) -> Result<()> {
        let (board, key, most) = (self.board(), self.first_key(), grouped(MAX_RIDER_REACH));
        let prefers_near = !key.is_reversed && matches!(key.quantity, Quantity::Label | Quantity::Norm(_));
        let extent = board.cells().map(|cells| board.bounds(board.ring(cells - 1)));
        let is_too_large = extent.is_none_or(|(low, high)| low.reach().max(high.reach()) > MAX_RIDER_REACH);
        if let Some(forbidden) = self.forbidden.iter().find(|it| matches!(it, Forbidden::Crossing | Forbidden::Lame)) {
            refuse!("{} {forbidden} is for leapers, and '{}' is a rider", setting("forbid"), self.piece);
        } else if self.keys.iter().any(|key| matches!(key.quantity, Quantity::Crowd(_))) {
            refuse!("{} crowd is for leapers, and '{}' is a rider", setting("prefer"), self.piece);
        } else if board.cell(self.start - 1).reach().max(board.width()) > MAX_RIDER_REACH {
            refuse!("a rider must start within {most} cells of the first, on a board no wider than that");
        } else if self.forbidden.contains(&Forbidden::CommonFactor) && is_too_large {
            refuse!(
                "every label on a rider's line may have a factor in common, so it needs {}, of at most {most}",
                setting("within")
            );
        } else if !prefers_near && is_too_large {
            refuse!(
                "a rider's lines have no end, so to prefer {key} it needs {}, of at most {most}",
                setting("within")
            );
        }
        Ok(())
    }

    /// How many moves are worth making to see whether it is trapped: 10^8, or 10^5 for a rider.
    pub fn usual_effort(&self) -> u64 {
        if self.piece.moves(self.board).rides().is_empty() { USUAL_LEAPS } else { USUAL_RIDES }
    }
}
