//! One cell's history.

use crate::board::Point;
use crate::error::{Result, refuse};
use crate::json;
use crate::rules::Game;
use crate::source::{Placed, Source};
use crate::text::grouped;
use num_bigint::BigInt;
use serde::Serialize;

/// A cell, as people name it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WhichCell {
    /// By its label, counting from the game's first.
    Label(BigInt),
    /// By its coordinates.
    At(Point),
}

impl WhichCell {
    /// Its label, counting from 0.
    pub fn label(&self, game: &Game) -> Result<BigInt> {
        match self {
            WhichCell::Label(shown) => game.first_label().read(shown.clone()),
            WhichCell::At(point) => match point.label(game.board()) {
                Some(label) => Ok(label),
                None => refuse!("that cell is not on the {} board, or is too far out to number", game.board()),
            },
        }
    }
}

/// A cell, and the piece on it if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PieceReport {
    /// Its label.
    #[serde(serialize_with = "json::number")]
    pub label: BigInt,
    /// Its column.
    #[serde(serialize_with = "json::number")]
    pub x: BigInt,
    /// Its row.
    #[serde(serialize_with = "json::number")]
    pub y: BigInt,
    /// The army that holds it, or 0.
    pub army: usize,
    /// The move that filled it.
    #[serde(rename = "move", serialize_with = "json::optional_number")]
    pub on_move: Option<BigInt>,
}

/// Why an army left a cell empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KeptOut {
    /// The army.
    pub army: usize,
    /// The first piece to keep it out.
    pub by: PieceReport,
}

/// Who owns a cell and since when, or why it is empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CellReport {
    /// The cell itself.
    #[serde(flatten)]
    pub cell: PieceReport,
    /// If it is empty, each army that is kept out of it.
    pub kept_out: Vec<KeptOut>,
    /// A sentence on the cell as it ends up, and for an empty one a sentence on each army.
    #[serde(skip)]
    pub sentences: Vec<String>,
}

impl CellReport {
    /// With `last_move`, its fields know of no later piece.
    pub fn of(source: &mut Source, which: &WhichCell, last_move: Option<&BigInt>) -> Result<CellReport> {
        let history = source.cell(which.label(source.game())?)?;
        let first = source.game().first_label();
        let is_placed = |piece: &&Placed| last_move.is_none_or(|last| piece.on_move <= *last);
        let report = |label: &BigInt, point: &Point, piece: Option<&Placed>| PieceReport {
            label: label + first,
            x: point.x.clone(),
            y: point.y.clone(),
            army: piece.map_or(0, |piece| piece.army + 1),
            on_move: piece.map(|piece| piece.on_move.clone()),
        };
        let kept_out = |(army, blocker): (usize, &Option<Placed>)| {
            let piece = blocker.as_ref().filter(is_placed)?;
            Some(KeptOut { army, by: report(&piece.label, &piece.point, Some(piece)) })
        };
        let cell = report(&history.label, &history.point, history.piece.as_ref().filter(is_placed));
        let mut sentences = history.sentences(source.game());
        if let (Some(last), 0) = (last_move, cell.army) {
            sentences[0] =
                format!("It is empty after move {}. Once the game is played out: {}", grouped(last), sentences[0]);
        }
        Ok(CellReport { cell, kept_out: (1..).zip(&history.blockers).filter_map(kept_out).collect(), sentences })
    }

    /// It, on one line.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}
