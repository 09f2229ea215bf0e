//! The rules of a colouring, and its sequences by name.

use crate::board::Board;
use crate::error::{Result, refuse, setting};
use crate::number;
use crate::rules::{FirstLabel, Game, Moves, Piece};
use crate::text::{self, counted, quoted};

const OPTIONS: [&str; 3] = ["board", "within", "first"];

/// A piece on a board. People see both its labels and its values counted from the first label.
#[derive(Clone, Debug)]
pub struct Colouring {
    piece: Piece,
    pub board: Board,
    pub moves: Moves,
    pub first: FirstLabel,
}

/// A sequence of a colouring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColouringView {
    /// For each cell, its value.
    Values,
    /// The labels that have this value, which counts from 0.
    CellsOf(u64),
}

impl Colouring {
    /// Reads a piece, and the rules `board`, `within` and `first`.
    pub fn new(piece: &str, options: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Colouring> {
        let options = options.iter().map(|(name, value)| (name.as_ref(), value.as_ref()));
        if let Some((name, _)) = options.clone().find(|(name, _)| !OPTIONS.contains(name)) {
            let allowed = text::listed(OPTIONS.map(setting));
            refuse!("{} has no meaning for a colouring, whose only rules are {allowed}", setting(name));
        }
        let piece: Piece = piece.parse()?;
        if piece.kinds().len() > 1 {
            refuse!("a colouring has one piece, and {} is several in rotation", quoted(&piece.to_string()));
        }
        // The rules are read as a game's are, but without the piece: a game refuses some that can colour a board.
        let game = Game::default().with_options(options)?;
        let board = game.board();
        Ok(Colouring { moves: piece.moves(board), piece, board, first: game.first_label() })
    }

    /// The game of one army of the piece, which takes the cells that have the least value.
    pub fn game(&self) -> Result<Game> {
        Game::new(self.board, [self.piece.clone()])?.with_options([("first", self.first.to_string())])
    }

    /// Reads `value` or `value:V`, where V is as people see it. The usual view is the first.
    pub fn view(&self, name: Option<&str>) -> Result<ColouringView> {
        let name = name.unwrap_or("value");
        let lower = name.trim().to_lowercase();
        match lower.split_once(':') {
            None if lower == "value" => Ok(ColouringView::Values),
            Some(("value", shown)) => self.read_value(shown).map(ColouringView::CellsOf),
            _ => Err(text::unknown("view of a colouring", name, ["value", "value:1"])),
        }
    }

    /// Refuses a value that plainly never occurs, to spare a long search for it.
    fn read_value(&self, shown: &str) -> Result<u64> {
        let first = self.first;
        let shown = number::count(shown).map_err(|error| error.in_setting("of"))?;
        if shown == 0 && first == FirstLabel::One {
            refuse!("no cell has the value 0, since values start at 1 when labels do");
        }
        let value = shown - first as u64;
        let leaps = self.moves.leaps().len() as u64;
        if value > leaps && !self.moves.is_rider() {
            refuse!("no cell has a value above {}, since the piece has {}", leaps + first, counted(leaps, "move"));
        }
        Ok(value)
    }
}

impl ColouringView {
    /// The index of its first term. Values go by their cells' labels, and a list starts at 1.
    pub fn offset(self, colouring: &Colouring) -> u8 {
        match self {
            ColouringView::Values => colouring.first as u8,
            ColouringView::CellsOf(_) => 1,
        }
    }
}
