//! The right answers, worked out naively from the plain reference.

use caracole::Game;
use caracole::board::Cell;
use caracole::place::{reference_board, reference_moves};

pub struct Oracle {
    pub game: Game,
    /// The cells that a source is asked about.
    pub cells: u64,
    /// Every piece in label order, out to well beyond those cells, since their attackers may stand there.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub label: u64,
    pub army: usize,
    /// Its number within its army, from 1.
    pub rank: u64,
    pub on_move: u64,
}

impl Oracle {
    pub fn new(game: &Game, cells: u64) -> Oracle {
        let armies = game.armies().len();
        let (mut pieces, mut ranks) = (Vec::new(), vec![0; armies]);
        for (label, code) in (0..).zip(reference_board(game, 2 * cells as usize + 16_000)) {
            if let Some(army) = usize::from(code).checked_sub(1) {
                let on_move = ranks[army] * armies as u64 + army as u64 + 1;
                ranks[army] += 1;
                pieces.push(Piece { label, army, rank: ranks[army], on_move });
            }
        }
        Oracle { game: game.clone(), cells, pieces }
    }

    /// For any rules, if the pieces are few enough for the plainest reference.
    pub fn of_variant(game: &Game, cells: u64) -> Oracle {
        let mut ranks = vec![0; game.armies().len()];
        let piece = |((army, label), on_move): ((usize, u64), u64)| {
            ranks[army] += 1;
            Piece { label, army, rank: ranks[army], on_move }
        };
        let mut pieces: Vec<Piece> =
            reference_moves(game, 2 * cells + 16_000).into_iter().zip(1..).map(piece).collect();
        pieces.sort_by_key(|piece| piece.label);
        Oracle { game: game.clone(), cells, pieces }
    }

    pub fn armies(&self) -> usize {
        self.game.armies().len()
    }

    pub fn piece_on(&self, label: u64) -> Option<Piece> {
        self.pieces.binary_search_by_key(&label, |piece| piece.label).ok().map(|index| self.pieces[index])
    }

    /// The label of a cell, if it is among those asked about.
    pub fn label_of(&self, cell: Cell) -> Option<u64> {
        self.game.board().label(cell).filter(|&label| label < self.cells)
    }

    pub fn pieces_below(&self, label: u64) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().take_while(move |piece| piece.label < label)
    }

    pub fn counts(&self, cells: u64) -> Vec<u64> {
        let mut counts = vec![0; self.armies()];
        self.pieces_below(cells).for_each(|piece| counts[piece.army] += 1);
        counts
    }

    /// The moves from the first, for as long as they stay among the cells asked about.
    pub fn moves(&self) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = self.pieces_below(self.cells).copied().collect();
        pieces.sort_by_key(|piece| piece.on_move);
        pieces.into_iter().zip(1..).take_while(|(piece, on_move)| piece.on_move == *on_move).map(|it| it.0).collect()
    }

    /// The first piece to keep an army out of a cell.
    pub fn blocker(&self, victim: usize, label: u64) -> Option<Piece> {
        let board = self.game.board();
        let attacks = |piece: &&Piece| {
            let offset = board.cell(label) - board.cell(piece.label);
            self.game.keeps_out(piece.army, victim)
                && self.game.moves(piece.army, piece.rank as usize - 1).attacks(offset)
        };
        self.pieces.iter().filter(attacks).min_by_key(|piece| piece.on_move).copied()
    }

    /// Each view's name, and all its terms among the cells asked about.
    pub fn sequences(&self) -> Vec<(&'static str, Vec<i64>)> {
        let sign = |piece: &Piece| if self.armies() == 2 && piece.army == 1 { -1 } else { 1 };
        let labels = |wanted: &dyn Fn(Option<Piece>) -> bool| {
            (0..self.cells).filter(|&label| wanted(self.piece_on(label))).map(|label| label as i64).collect()
        };
        let each_cell = |term: &dyn Fn(&Piece) -> i64| -> Vec<i64> {
            (0..self.cells).map(|label| self.piece_on(label).as_ref().map_or(0, term)).collect()
        };
        let mut sequences = vec![
            ("army:1", labels(&|piece| piece.is_some_and(|piece| piece.army == 0))),
            ("empty", labels(&|piece| piece.is_none())),
            ("occupied", labels(&|piece| piece.is_some())),
            ("turns", self.moves().iter().map(|piece| sign(piece) * piece.label as i64).collect()),
            ("labels", self.moves().iter().map(|piece| piece.label as i64).collect()),
            ("owner", each_cell(&|piece| piece.army as i64 + 1)),
            ("move", each_cell(&|piece| piece.on_move as i64)),
            ("rank", each_cell(&|piece| sign(piece) * piece.rank as i64)),
        ];
        if self.armies() == 2 {
            let running_sum = |sum: &mut i64, term| {
                *sum += term;
                Some(*sum)
            };
            sequences.push(("signed", each_cell(&|piece| sign(piece) * piece.label as i64)));
            sequences.push(("lead", each_cell(&sign).into_iter().scan(0, running_sum).collect()));
        }
        sequences
    }
}
