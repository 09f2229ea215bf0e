//! What a walk can tell about the cells around its piece.

use super::gauge::Gauge;
use super::walker::Walk;
use crate::board::{Cell, LabelledCell};
use crate::error::Result;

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
    /// Whether it is open, but the move to it is forbidden.
    pub is_forbidden: bool,
}

impl Walk {
    /// The cells on the board that are a move away. Each of a rider's lines is listed until it leaves the cells that the
    /// walk has been among, for up to 200 cells.
    pub fn choices(&self) -> Vec<Choice> {
        let board = self.rules.board();
        let from = self.cell();
        let mut cells: Vec<Cell> = self.piece.leaps.iter().map(|&leap| from + leap).collect();
        let last_ring = Some(board.ring(self.highest() - 1));
        for &ride in &self.piece.rides {
            let line = (1..=MOST_RIDES).map(|times| from + ride * times);
            cells.extend(line.take_while(|&cell| board.ring_at(cell - ride) <= last_ring));
        }
        cells.sort_unstable();
        cells.dedup();
        let choice = |cell: Cell| {
            let is_open = self.visits.is_open(board.label(cell)?);
            let is_allowed = self.picker.as_ref().is_none_or(|picker| picker.bans.allows(from, cell, &self.visits));
            Some(Choice { cell, is_open, is_forbidden: is_open && !is_allowed })
        };
        cells.into_iter().filter_map(choice).collect()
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
