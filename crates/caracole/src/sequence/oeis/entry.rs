//! The catalogue. `catalogue.txt` says how to compute each entry, and holds no terms.

use super::table::{Family, Measure};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::rules::{Game, WalkRules};
use crate::sequence::view::{View, WalkView};
use crate::text::quoted;
use std::sync::LazyLock;

static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("catalogue.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Entry::parse(line).expect("the catalogue is well formed")).collect()
});

/// A sequence of the OEIS, with its own offset and conventions.
#[derive(Debug)]
pub struct Entry {
    id: &'static str,
    offset: u64,
    /// The label of the first cell.
    pub(super) first: u8,
    pub(super) recipe: Recipe,
}

#[derive(Debug)]
pub(super) enum Recipe {
    Place(Game, View),
    Walk(WalkRules, WalkView),
    Table(Family, Measure),
}

impl Entry {
    /// Every entry that can be computed, in order.
    pub fn all() -> &'static [Entry] {
        &CATALOGUE
    }

    /// Takes `A392177`, `a392177` or `392177`.
    pub fn find(id: &str) -> Result<&'static Entry> {
        let digits = id.trim().trim_start_matches(['A', 'a']);
        // Three knights' first army had this number at first.
        let digits = if digits == "395645" { "400005" } else { digits };
        CATALOGUE.iter().find(|entry| entry.id[1..] == *digits).ok_or_else(|| {
            let id = quoted(id);
            Error::Input(format!("{id} is not a sequence that caracole computes; caracole oeis --list shows them"))
        })
    }

    /// The entries for the cells of each army in a game, and for its empty cells.
    pub fn of_game(game: &Game) -> Vec<&'static Entry> {
        let fits = |entry: &&Entry| match &entry.recipe {
            Recipe::Place(known, View::Army(_) | View::Empty) => known.rules() == game.rules(),
            _ => false,
        };
        CATALOGUE.iter().filter(fits).collect()
    }

    /// The entries for a walk's path, with the one that labels from 1 first.
    pub fn of_walk(rules: &WalkRules) -> Vec<&'static Entry> {
        let fits = |entry: &&Entry| match &entry.recipe {
            Recipe::Walk(known, WalkView::Path) => {
                WalkRules { piece: rules.piece.clone(), ..known.clone() } == *rules && known.leaps() == rules.leaps()
            }
            _ => false,
        };
        let mut found: Vec<&Entry> = CATALOGUE.iter().filter(fits).collect();
        found.sort_by_key(|entry| entry.first == 0);
        found
    }

    /// Its number, such as `A392177`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The index of its first term.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Whether each term comes from a walk of its own.
    pub fn is_table(&self) -> bool {
        matches!(self.recipe, Recipe::Table(..))
    }

    /// How many of its terms take no more than a second or so, if that is only a few.
    pub fn quick_terms(&self) -> Option<u64> {
        matches!(self.recipe, Recipe::Table(Family::Visits, _)).then_some(4)
    }

    fn parse(line: &'static str) -> Option<Entry> {
        let [id, offset, kind, board, view, first, variant, pieces] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let board: Board = board.parse().ok()?;
        let recipe = match kind {
            "place" => {
                let game = pieces.parse::<Game>().ok()?.with_board(board).ok()?;
                Recipe::Place(if variant == "-" { game } else { game.with_attacks(variant).ok()? }, view.parse().ok()?)
            }
            "walk" => {
                let step_back = variant == "step-back";
                let preference = if step_back || variant == "-" { Default::default() } else { variant.parse().ok()? };
                Recipe::Walk(
                    WalkRules { board, step_back, preference, ..WalkRules::new(pieces.parse().ok()?) },
                    view.parse().ok()?,
                )
            }
            _ => Recipe::Table(Family::named(pieces)?, Measure::named(view)?),
        };
        Some(Entry { id, offset: offset.parse().ok()?, first: first.parse().ok()?, recipe })
    }

    /// The general command that prints the same terms, if there is one.
    pub fn command(&self) -> Option<String> {
        let offset = if self.offset == 1 { String::new() } else { format!(" --offset {}", self.offset) };
        match &self.recipe {
            Recipe::Place(game, view) => Some(format!("caracole terms {} --of {view}{offset}", game.arguments())),
            Recipe::Walk(rules, view) => {
                let view = if *view == WalkView::Retreats { " --of retreats" } else { "" };
                Some(format!(
                    "caracole terms --walk {rules}{view}{}{offset}",
                    if self.first == 0 { " --first 0" } else { "" }
                ))
            }
            Recipe::Table(..) => None,
        }
    }

    /// Its command, or what it tabulates.
    pub fn description(&self) -> String {
        let Recipe::Table(family, measure) = self.recipe else { return self.command().unwrap_or_default() };
        format!("{} {}, labels from {}", measure.description(), family.description(), self.first)
    }
}
