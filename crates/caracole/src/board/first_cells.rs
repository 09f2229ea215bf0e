//! Whether a cell comes before some label.

use super::cell::Cell;
use super::numbering::MAX_COORDINATE;
use super::shape::Board;

/// The first cells of a board. Only a cell in the last of their rings has to be numbered, which can be slow.
#[derive(Clone, Copy, Debug)]
pub struct FirstCells {
    board: Board,
    cells: u64,
    /// That of the first cell which is not among them.
    next_ring: u64,
}

impl FirstCells {
    /// At most all that the board has.
    pub fn new(board: Board, cells: u64) -> FirstCells {
        let cells = cells.min(board.cells().unwrap_or(board.last_label() + 1));
        FirstCells { board, cells, next_ring: board.ring(cells) }
    }

    #[inline]
    pub fn holds(&self, cell: Cell) -> bool {
        if cell.reach() > MAX_COORDINATE as u64 {
            return false;
        }
        match self.board.ring_at(cell) {
            Some(ring) if ring == self.next_ring => self.board.label(cell).is_some_and(|label| label < self.cells),
            ring => ring.is_some_and(|ring| ring < self.next_ring),
        }
    }
}
