//! The catalogue. `catalogue.txt` says how to compute each entry, and holds no terms.

use crate::board::Cell;
use crate::error::{Error, Result, action};
use crate::rules::options::split_flags;
use crate::rules::{Game, WalkRules};
use crate::sequence::mex::{Colouring, ColouringView};
use crate::sequence::selection::{Selection, Transform};
use crate::sequence::sweep::{Sweep, SweepView};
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
    /// What follows `caracole terms`.
    arguments: &'static str,
    description: &'static str,
    quick_terms: Option<u64>,
    /// All of its terms.
    pub(super) selection: Selection,
    pub(super) recipe: Recipe,
}

/// What a sequence is read off.
#[derive(Debug)]
pub enum Recipe {
    Place(Game, View),
    Walk(WalkRules, WalkView),
    Table(Sweep, SweepView),
    Colouring(Colouring, ColouringView),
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
            Error::input(format!("{id} is not a sequence that caracole computes; {} shows them", action("oeis-list")))
        })
    }

    /// Its number, such as `A392177`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The index of its first term.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// What it is, in a few words. They are Caracole's, and not its title in the OEIS.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// How many terms it has, if the OEIS stops it sooner than its [command](Self::command) does.
    pub fn length(&self) -> Option<u64> {
        Some(self.selection.count).filter(|&count| count < u64::MAX)
    }

    /// Whether each term comes from a walk of its own.
    pub fn is_table(&self) -> bool {
        matches!(self.recipe, Recipe::Table(..))
    }

    /// How many of its terms take no more than a second or so, if that is only a few.
    pub fn quick_terms(&self) -> Option<u64> {
        self.quick_terms
    }

    pub(super) fn parse(line: &'static str) -> Option<Entry> {
        let [head, arguments, description] = line.split(" | ").map(str::trim).collect::<Vec<_>>()[..] else {
            return None;
        };
        let [id, offset, ref notes @ ..] = head.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let note = |name: &str| notes.iter().find_map(|note| note.strip_prefix(name)?.parse::<u64>().ok());
        let spaced = format!(" {arguments}");
        let (pieces, mut options) = split_flags(&spaced);
        let mut selection = Selection::first(note("length=").unwrap_or(u64::MAX));
        let mut take = |name: &str| Some(options.remove(options.iter().position(|it| it.0 == name)?).1);
        selection.then = Transform::list(take("then").unwrap_or_default()).ok()?;
        if let Some((x, y)) = take("along").and_then(|step| step.split_once(',')) {
            selection.along = Some(Cell::new(x.parse().ok()?, y.parse().ok()?));
        }
        let of = take("of");
        let view = of.unwrap_or("path");
        let never = take("never").and_then(|term| term.parse().ok());
        let recipe = match (take("mex"), take("walk").map(|piece| piece.trim_matches('"'))) {
            (Some(piece), _) => {
                let colouring = Colouring::new(piece, &options).ok()?;
                let view = colouring.view(of).ok()?;
                Recipe::Colouring(colouring, view)
            }
            (None, None) => Recipe::Place(pieces.parse::<Game>().ok()?.with_options(options).ok()?, view.parse().ok()?),
            (None, Some(piece)) if Sweep::is_in(arguments) => {
                let mut sweep = Sweep::new(piece, options.iter().map(|it| (it.0, it.1.trim_matches('"')))).ok()?;
                sweep.never = never;
                Recipe::Table(sweep, view.parse().ok()?)
            }
            (None, Some(piece)) => {
                Recipe::Walk(WalkRules::new(piece.parse().ok()?).with_options(options).ok()?, view.parse().ok()?)
            }
        };
        let offset = offset.parse().ok()?;
        Some(Entry { id, offset, arguments, description, quick_terms: note("quick="), selection, recipe })
    }

    /// The general command that prints the same terms.
    pub fn command(&self) -> String {
        let of_view = match &self.recipe {
            Recipe::Place(game, view) => view.offset(game),
            Recipe::Walk(rules, view) => view.offset(rules),
            Recipe::Table(..) => 1,
            Recipe::Colouring(colouring, view) => view.offset(colouring),
        };
        let is_usual = self.selection.first_index(of_view) == self.offset.into();
        let offset = if is_usual { String::new() } else { format!(" --offset {}", self.offset) };
        format!("caracole terms {}{offset}", self.arguments)
    }
}
