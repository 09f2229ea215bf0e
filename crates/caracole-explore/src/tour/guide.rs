//! The board that a tour reads its figures from.

use crate::describe;
use crate::protocol::{Decimal, TourStop};
use caracole::board::{Cell, Window};
use caracole::source::{MemoryBoard, Placed, Source};
use caracole::{BigInt, Board, Budget, Error, Game, Result};

pub const CENTRE: Cell = Cell::new(0, 0);
pub const CORNERS: [Cell; 4] = [Cell::new(1, 1), Cell::new(-1, 1), Cell::new(-1, -1), Cell::new(1, -1)];

pub struct Guide {
    pub game: Game,
    board: MemoryBoard,
}

pub fn cells_within(ring: i64) -> u64 {
    Board::Square.cells_within(ring as u64).expect("the ring is near")
}

pub fn label_of(cell: Cell) -> u64 {
    Board::Square.label(cell).expect("the cell is near")
}

pub fn ring_of(cell: Cell) -> i64 {
    cell.x.abs().max(cell.y.abs())
}

pub fn unexpected() -> Error {
    Error::failed("the board is not as the tour expects")
}

/// A stop's words must never be shown beside a board that they are not true of.
pub fn expect(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(unexpected()) }
}

impl Guide {
    /// Plays a game on the square spiral out to a ring.
    pub fn new(game: Game, ring: i64, budget: &Budget) -> Result<Guide> {
        let mut board = MemoryBoard::new(&game, budget);
        board.grow(cells_within(ring))?;
        Ok(Guide { game, board })
    }

    pub fn source(&mut self) -> &mut Source {
        self.board.source()
    }

    /// A stop that shows the whole board out to a ring.
    pub fn stop(&self, name: &'static str, title: &'static str, ring: i64, sentences: &[&str]) -> TourStop {
        let sentences = sentences.iter().map(ToString::to_string).collect();
        TourStop {
            cells: Some(Decimal::of(cells_within(ring))),
            ..TourStop::new(name, title, sentences, describe::game(&self.game))
        }
    }

    pub fn owner(&mut self, cell: Cell) -> Result<Option<usize>> {
        self.source().owner(label_of(cell))
    }

    pub fn piece_on(&mut self, cell: Cell) -> Result<Placed> {
        self.source().cell_at(cell)?.piece.ok_or_else(unexpected)
    }

    /// Goes by steps from a cell for as long as an army holds the next.
    pub fn last_held(&mut self, army: usize, mut cell: Cell, step: Cell) -> Result<Cell> {
        while self.owner(cell + step)? == Some(army) {
            cell = cell + step;
        }
        Ok(cell)
    }

    /// Whether an army holds every cell within a radius of one.
    pub fn is_solid(&mut self, army: usize, centre: Cell, radius: i64) -> Result<bool> {
        for y in -radius..=radius {
            for x in -radius..=radius {
                if self.owner(centre + Cell::new(x, y))? != Some(army) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Each army's pieces out to a ring.
    pub fn counts(&mut self, ring: i64) -> Result<Vec<u64>> {
        let counts = self.source().counts(cells_within(ring))?;
        Ok(counts.iter().map(|count| count.try_into().expect("the ring is near")).collect())
    }

    /// The last move before any army goes beyond a ring.
    pub fn moves_within(&mut self, ring: i64) -> Result<BigInt> {
        self.source().moves_within(cells_within(ring))
    }

    /// The move that puts the last piece within a radius of a cell.
    pub fn last_move_near(&mut self, centre: Cell, radius: i64) -> Result<BigInt> {
        self.source().moves_in(&Window::around(centre, radius), None)?.pop().ok_or_else(unexpected)
    }
}
