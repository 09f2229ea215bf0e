//! The counts of a board.

use crate::board::BoardKind;
use crate::error::Result;
use crate::json;
use crate::rules::{Army, Game};
use crate::sequence::oeis::Entry;
use crate::source::{Size, Source};
use crate::text::{counted, grouped, listed};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde::Serialize;

/// The counts of a board. Its JSON has these fields, in this order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The ring of its last cell.
    #[serde(serialize_with = "json::number")]
    pub radius: BigInt,
    /// Its cells.
    #[serde(serialize_with = "json::number")]
    pub cells: BigInt,
    /// Each army's part.
    pub armies: Vec<ArmyTally>,
    /// The cells that no army holds.
    #[serde(serialize_with = "json::number")]
    pub empty: BigInt,
    /// The board's name.
    pub board: String,
    /// The game, as arguments of the command line.
    pub game: String,
    /// The moves after which it was counted, if its cells are not all final.
    #[serde(serialize_with = "json::optional_number")]
    pub moves: Option<BigInt>,
    /// Who keeps out whom, as a matrix.
    pub attacks: String,
    /// The game's sequences in the OEIS.
    pub oeis: Vec<&'static str>,
}

/// One army's part of a [`Tally`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ArmyTally {
    /// The piece that it places.
    pub piece: String,
    /// Its pieces on the board.
    #[serde(serialize_with = "json::number")]
    pub count: BigInt,
    /// What it is called.
    pub name: String,
    /// As `#rrggbb`.
    pub colour: String,
}

impl Tally {
    /// Counts a board.
    pub fn of(source: &mut Source, size: &Size) -> Result<Tally> {
        let game = source.game().clone();
        let (cells, counts, moves) = if let Size::Moves(moves) = size {
            let moves = source.moves_up_to(moves.clone())?;
            let moment = source.moment(moves.clone())?;
            (moment.cells(game.board())?, moment.pieces().to_vec(), Some(moves))
        } else {
            let cells = source.cells_of(size)?;
            let counts = source.counts(cells.clone())?;
            let moves = game.last_move().map(|_| counts.iter().sum());
            (cells, counts, moves)
        };
        let army = |(army, count): (&Army, &BigInt)| ArmyTally {
            piece: army.piece().to_string(),
            count: count.clone(),
            name: army.name().into(),
            colour: army.colour().to_string(),
        };
        Ok(Tally {
            radius: game.board().big_ring(&(&cells - 1))?,
            armies: game.armies().iter().zip(&counts).map(army).collect(),
            empty: &cells - counts.iter().sum::<BigInt>(),
            cells,
            board: game.board().to_string(),
            game: game.arguments(),
            moves,
            attacks: game.attack_matrix(),
            oeis: Entry::of_game(&game).into_iter().map(Entry::id).collect(),
        })
    }

    /// It, on one line.
    pub fn to_json(&self) -> String {
        json::text(self)
    }

    /// It in words, with the names that `game` gives the armies.
    pub fn text(&self, game: &Game) -> String {
        let extent = match game.board() {
            board if board.cells().is_some_and(|all| self.cells == all.into()) => "the whole board".into(),
            board if board.is_strip() => format!("down to row {}", grouped(&self.radius)),
            board if board.kind() == BoardKind::Inward => "from the edge in".into(),
            _ => format!("out to ring {}", grouped(&self.radius)),
        };
        let mut lines = vec![format!("{}: {}, {extent}", self.game, counted(&self.cells, "cell"))];

        let row =
            |(army, tally): (&Army, &ArmyTally)| (format!("{} ({})", army.name(), army.piece()), tally.count.clone());
        let mut rows: Vec<(String, BigInt)> = game.armies().iter().zip(&self.armies).map(row).collect();
        rows.push(("Empty".into(), self.empty.clone()));
        let name_width = rows.iter().map(|(name, _)| name.chars().count()).fold(0, usize::max);
        let count_width = grouped(&self.cells).len();
        for (name, count) in rows {
            let percent = (&count * 1_000_000u32 / &self.cells).to_f64().expect("it is at most a million") / 10_000.0;
            lines.push(format!("  {name:<name_width$}  {:>count_width$}  {percent:>6.2}%", grouped(count)));
        }
        let stop = self.moves.as_ref().map(|moves| format!("This is the board after move {}.", grouped(moves)));
        lines.extend(game.caveat().or(stop));
        if !self.oeis.is_empty() {
            lines.push(format!("In the OEIS: {}", listed(&self.oeis)));
        }
        lines.join("\n")
    }
}
