//! One cell's history.

use crate::board::Board;
use crate::errors::Outcome;
use crate::job::Job;
use crate::keywords::{self, named};
use caracole::{BigInt, Placed};
use pyo3::prelude::*;

/// Its label, x, y, army from 1, and move.
type Piece = (BigInt, BigInt, BigInt, usize, BigInt);

#[derive(IntoPyObject)]
pub struct History {
    label: BigInt,
    x: BigInt,
    y: BigInt,
    piece: Option<Piece>,
    /// The piece that first kept each army out.
    blockers: Vec<Option<Piece>>,
    sentences: Vec<String>,
}

/// With `last_move`, it knows of no later piece.
#[pyfunction]
pub fn cell(py: Python, job: &Job, board: &Board, label: &Bound<PyAny>, last_move: Option<BigInt>) -> Outcome<History> {
    let (game, first) = (&board.game.game, board.game.game.first_label());
    let label = board.game.library_label(named("label", keywords::natural(label))?)?;
    let history = board.read(py, job, |source| source.cell(label))?;
    let is_placed = |piece: &&Placed| last_move.as_ref().is_none_or(|last| piece.on_move <= *last);
    let piece = |piece: &Option<Placed>| {
        let Placed { label, point, army, on_move, .. } = piece.as_ref().filter(is_placed)?.clone();
        Some((label + first, point.x, point.y, army + 1, on_move))
    };
    Ok(History {
        piece: piece(&history.piece),
        blockers: history.blockers.iter().map(piece).collect(),
        sentences: history.sentences(game),
        label: history.label + first,
        x: history.point.x,
        y: history.point.y,
    })
}
