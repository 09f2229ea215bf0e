//! The sequences that a game or a walk has, by name.

use super::term::Term;
use crate::error::{Error, Result, refuse, setting};
use crate::rules::{Count, Game, WalkRules};
use crate::source::Numbered;
use crate::stage::Holder;
use crate::text;
use std::{fmt, str::FromStr};

/// A sequence of a placement game. It parses from a name such as `army:1` or `empty`.
///
/// Armies count from 0 here, and from 1 in a view's name and in its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The labels that an army holds.
    Army(usize),
    /// The labels that stay empty.
    Empty,
    /// The labels that any army holds.
    Occupied,
    /// Labels in order of play. With two armies, the second's are negated.
    Turns,
    /// Labels in order of play, never negated.
    Labels,
    /// For each ring, the army's pieces in it.
    Ring(usize),
    /// For each ring, its empty cells.
    EmptyInRing,
    /// For each cell, its army from 1, or 0.
    Owner,
    /// For each cell, the move that fills it, or 0.
    Move,
    /// For each cell, its piece's number within its army, or 0. With two armies, the second's are negated.
    Rank,
    /// For each cell, its label if the first army holds it, minus that if the second does, or 0.
    Signed,
    /// For each cell, the first army's pieces up to it less the second's.
    Lead,
}

const OF_WALKS: [&str; 6] = ["path", "retreats", "unvisited", "key", "x", "y"];
const PLAIN: [(View, &str); 10] = [
    (View::EmptyInRing, "ring:0"),
    (View::Empty, "empty"),
    (View::Occupied, "occupied"),
    (View::Turns, "turns"),
    (View::Labels, "labels"),
    (View::Owner, "owner"),
    (View::Move, "move"),
    (View::Rank, "rank"),
    (View::Signed, "signed"),
    (View::Lead, "lead"),
];

impl FromStr for View {
    type Err = Error;

    fn from_str(name: &str) -> Result<View> {
        let lower = name.trim().to_lowercase();
        let army = |number: &str| match number.trim().parse::<usize>() {
            Ok(number @ 1..) => Ok(number - 1),
            _ => refuse!("{} needs an army's number, counting from 1", text::quoted(name)),
        };
        match lower.split_once(':') {
            Some(("army", number)) => Ok(View::Army(army(number)?)),
            Some(("ring", number)) if number.trim() == "0" => Ok(View::EmptyInRing),
            Some(("ring", number)) => Ok(View::Ring(army(number)?)),
            _ if lower.split(':').next() == Some("value") => {
                refuse!("{} is a view of a colouring; give its piece as {}", text::quoted(name), setting("mex"))
            }
            None if OF_WALKS.contains(&&*lower) => {
                refuse!(
                    "{} is a view of a walk, and this is a placement game; add {}",
                    text::quoted(name),
                    setting("walk")
                )
            }
            _ => PLAIN.iter().find(|it| it.1 == lower).map(|it| it.0).ok_or_else(|| {
                text::unknown("view", name, ["army:1", "ring:1"].into_iter().chain(PLAIN.map(|it| it.1)))
            }),
        }
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            View::Army(army) => write!(f, "army:{}", army + 1),
            View::Ring(army) => write!(f, "ring:{}", army + 1),
            _ => f.write_str(PLAIN.iter().find(|it| it.0 == *self).map_or("", |it| it.1)),
        }
    }
}

impl View {
    /// Reads a view's name, in which an army may go by its own: `army:Black`.
    pub fn of_game(name: &str, game: &Game) -> Result<View> {
        match name.split_once(':').map(|(kind, army)| (kind.trim().to_lowercase(), army)) {
            Some((kind, army)) if kind == "army" => game.find_army(army).map(View::Army),
            Some((kind, army)) if kind == "ring" && army.trim() != "0" => game.find_army(army).map(View::Ring),
            _ => name.parse(),
        }
    }

    /// The index of its first term. Terms that go by cell or by ring have that cell's label or that ring's number, and a
    /// list starts at 1.
    pub fn offset(self, game: &Game) -> u8 {
        match self {
            _ if self.holder().is_some() => 1,
            View::Ring(_) | View::EmptyInRing => 0,
            _ => game.first_label() as u8,
        }
    }

    /// The kind of cell that it has a term for, if it has none for the others.
    pub(super) fn holder(self) -> Option<Holder> {
        match self {
            View::Army(army) => Some(Holder::Army(army)),
            View::Empty => Some(Holder::Nobody),
            View::Occupied | View::Turns | View::Labels => Some(Holder::AnyArmy),
            View::Ring(_) | View::EmptyInRing => None,
            View::Owner | View::Move | View::Rank | View::Signed | View::Lead => None,
        }
    }

    /// The kind of cell that it counts in each ring, if it goes by ring.
    pub(super) fn counted(self) -> Option<Holder> {
        match self {
            View::Ring(army) => Some(Holder::Army(army)),
            View::EmptyInRing => Some(Holder::Nobody),
            _ => None,
        }
    }

    /// The term that a cell gives, if any. `placed` are each army's pieces up to the cell and on it.
    #[inline(always)]
    pub(super) fn term_of_cell<N: Count + Into<Term>>(
        self,
        shown_label: &N,
        placed: &[Term],
        piece: Option<Numbered<N>>,
    ) -> Option<Term> {
        let label = || shown_label.clone().into();
        match (self, piece) {
            (View::Turns | View::Labels | View::Ring(_) | View::EmptyInRing, _) => None,
            (View::Army(army), piece) => piece.filter(|piece| piece.army == army).map(|_| label()),
            (View::Empty, piece) => piece.is_none().then(label),
            (View::Occupied, piece) => piece.map(|_| label()),
            (View::Lead, _) => Some(&placed[0] - &placed[1]),
            (_, None) => Some(Term::ZERO),
            (View::Owner, Some(piece)) => Some((piece.army as i64 + 1).into()),
            (View::Move, Some(piece)) => Some(piece.on_move.into()),
            (View::Rank, Some(piece)) => Some(signed((piece.rank + N::one()).into(), piece.army, placed.len())),
            (View::Signed, Some(piece)) => Some(signed(label(), piece.army, placed.len())),
        }
    }

    pub(super) fn check(self, game: &Game) -> Result<()> {
        match self {
            View::Army(army) | View::Ring(army) => game.check_army(army),
            View::Signed | View::Lead if game.armies().len() != 2 => {
                refuse!("the view '{self}' needs exactly two armies")
            }
            _ => Ok(()),
        }
    }
}

/// With two armies, the OEIS tells the second's terms by their sign.
#[inline(always)]
pub(super) fn signed(term: Term, army: usize, armies: usize) -> Term {
    if armies == 2 && army == 1 { -term } else { term }
}

/// A sequence of a walk. It parses from `path`, `retreats`, `unvisited`, `key`, `x` or `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WalkView {
    /// The start, and the label after each move.
    Path,
    /// Each label that the piece steps back from.
    Retreats,
    /// The labels that it never visits, once it is trapped.
    Unvisited,
    /// The value of its first key at the start, and after each move.
    Key,
    /// Its x at the start, and after each move.
    X,
    /// Likewise its y.
    Y,
}

impl WalkView {
    /// The index of its first term. A path counts its cells as it does its labels, and a list starts at 1.
    pub fn offset(self, rules: &WalkRules) -> u8 {
        if matches!(self, WalkView::Retreats | WalkView::Unvisited) { 1 } else { rules.first_label() as u8 }
    }
}

impl FromStr for WalkView {
    type Err = Error;

    fn from_str(name: &str) -> Result<WalkView> {
        match &*name.trim().to_lowercase() {
            "path" | "labels" | "turns" => Ok(WalkView::Path),
            "retreats" => Ok(WalkView::Retreats),
            "unvisited" => Ok(WalkView::Unvisited),
            "key" => Ok(WalkView::Key),
            "x" => Ok(WalkView::X),
            "y" => Ok(WalkView::Y),
            "squares" | "moves" | "last" | "highest" => {
                refuse!("{} is a view of a sweep, which needs {{n}} in the piece or an option", text::quoted(name))
            }
            _ => Err(text::unknown("view of a walk", name, OF_WALKS)),
        }
    }
}
