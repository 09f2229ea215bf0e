//! What a walk can tell about the cells around its piece.

use super::bans::Bans;
use super::gauge::Gauge;
use super::visits::Visits;
use super::walker::Walk;
use crate::board::{Board, Cell, LabelledCell};
use crate::error::Result;
use crate::rules::{Forbidden, Moves, WalkRules};

/// The most cells to list on each of a rider's lines.
const MOST_RIDES: i64 = 200;

/// A cell that a walk's piece can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Where it is.
    pub cell: Cell,
    /// Whether it has visits left.
    pub is_open: bool,
    /// If it is open, any rule that forbids the move to it.
    pub forbidden: Option<Forbidden>,
}

/// The cells a move away, in order, on the board or not. Only a rider needs the last ring that the walk has been on.
pub(super) fn in_reach(board: Board, piece: &Moves, from: Cell, last_ring: impl FnOnce() -> Option<u64>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = piece.leaps.iter().map(|&leap| from + leap).collect();
    if piece.is_rider() {
        let last_ring = last_ring();
        for &ride in &piece.rides {
            let line = (1..=MOST_RIDES).map(|times| from + ride * times);
            cells.extend(line.take_while(|&cell| board.ring_at(cell - ride) <= last_ring));
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Those of some cells that are on the board, with whether a piece may move to each.
pub(super) fn choices_among(
    rules: &WalkRules,
    from: Cell,
    targets: Vec<Cell>,
    visits: &Visits,
    bans: Option<&Bans>,
) -> Vec<Choice> {
    let from = LabelledCell { label: rules.board.label(from).expect("the piece is on the board"), cell: from };
    let choice = |cell: Cell| {
        let label = rules.board.label(cell).filter(|&label| !rules.left_out.holds(label))?;
        let is_open = visits.is_open(label);
        let to = LabelledCell { label, cell };
        let forbidden = bans.filter(|_| is_open).and_then(|bans| bans.against(from, to, visits));
        Some(Choice { cell, is_open, forbidden })
    };
    targets.into_iter().filter_map(choice).collect()
}

impl Walk {
    /// The cells on the board that are a move away. Each of a rider's lines is listed until it leaves the cells that the
    /// walk has been among, for up to 200 cells.
    pub fn choices(&self) -> Vec<Choice> {
        let board = self.rules.board();
        let targets = in_reach(board, &self.piece, self.cell(), || Some(board.ring(self.highest() - 1)));
        let bans = self.picker.as_ref().map(|picker| &picker.bans);
        choices_among(&self.rules, self.cell(), targets, &self.visits, bans)
    }

    /// Whether it is over, and has been on every cell of a bounded board.
    pub fn is_whole_tour(&self) -> bool {
        let has_all =
            |cells: u64| (0..cells).all(|label| self.visits.has_visited(label) || self.rules.left_out.holds(label));
        self.is_trapped() && self.rules.board().cells().is_some_and(has_all)
    }

    /// Whether it has been on a label, counting from 1. It must be [`remembering`](Self::remembering).
    pub(crate) fn has_visited(&self, label: u64) -> bool {
        self.visits.has_visited(label - 1)
    }

    /// A quantity at the piece's cell, which it came to from the label `from`.
    pub(crate) fn measure(&self, gauge: &mut Gauge, from: u64) -> Result<u64> {
        gauge.at(LabelledCell { label: self.label() - 1, cell: self.cell() }, from - 1, &self.visits)
    }
}
