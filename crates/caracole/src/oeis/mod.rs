//! The sequences of the OEIS that these games make. `catalogue.txt` says how to compute each; it holds no terms.

use crate::error::{Error, Result};
use crate::game::{arguments, same_rules};
use crate::source::terms::View;
use crate::walk::terms::View as WalkView;
use crate::{Board, Game, Walk, WalkRules, text};
use std::sync::LazyLock;

#[derive(Debug)]
pub struct Entry {
    pub id: &'static str,
    /// The index of the first term.
    pub offset: u64,
    /// The label of the first cell.
    pub first: u8,
    pub recipe: Recipe,
}

#[derive(Debug)]
pub enum Recipe {
    Place(Game, View),
    Walk(WalkRules, WalkView),
    /// One number from each of a family of walks.
    Table(Family, Measure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The (1,n)-leapers, from n = 1.
    OneByN,
    /// The (m,n)-leapers with 0 < n < m, by rows.
    Triangle,
    /// The knight that may visit each cell n times.
    Visits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Squares,
    Moves,
    Last,
    Highest,
}

/// The ferz spirals outward for ever (A316884). No run can show that, so it is the one fact that we take on trust.
const NEVER_TRAPPED: &str = "ferz";

impl Family {
    /// The walk for a term, counting from 0.
    pub fn rules(self, index: u64) -> Result<WalkRules> {
        let row = ((8 * index + 1).isqrt() - 1) / 2;
        let (m, n, visits) = match self {
            Family::OneByN => (1, index + 1, 1),
            Family::Triangle => (row + 2, index - row * (row + 1) / 2 + 1, 1),
            Family::Visits => (1, 2, index + 1),
        };
        Ok(WalkRules { visits: visits.min(256) as u32, ..WalkRules::new(format!("{m},{n}").parse()?) })
    }
}

impl Measure {
    /// The term for one walk and the moves that it took. The term is -1 if the walk is known never to end, and
    /// `None` if it has not ended within `max_steps`.
    pub fn of(
        self,
        rules: &WalkRules,
        first: u8,
        max_steps: u64,
        between: &dyn Fn() -> Result<()>,
    ) -> Result<(Option<i128>, u64)> {
        if *rules == WalkRules::new(NEVER_TRAPPED.parse()?) {
            return Ok((Some(-1), 0));
        }
        let mut walk = Walk::new(rules)?;
        while !walk.is_trapped() && walk.moves() < max_steps {
            walk.advance((max_steps - walk.moves()).min(1 << 22), |_| {})?;
            between()?;
        }
        let term = match self {
            Measure::Squares => walk.moves() + 1,
            Measure::Moves => walk.moves(),
            Measure::Last => walk.label() - 1 + u64::from(first),
            Measure::Highest => walk.highest() - 1 + u64::from(first),
        };
        Ok((walk.is_trapped().then_some(term.into()), walk.moves()))
    }
}

impl Entry {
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
                let (step_back, preference) = (variant == "step-back", variant.parse().unwrap_or_default());
                Recipe::Walk(
                    WalkRules { board, step_back, preference, ..WalkRules::new(pieces.parse().ok()?) },
                    view.parse().ok()?,
                )
            }
            _ => {
                let families =
                    [("one-by-n", Family::OneByN), ("triangle", Family::Triangle), ("visits", Family::Visits)];
                let measures = [
                    ("squares", Measure::Squares),
                    ("moves", Measure::Moves),
                    ("last", Measure::Last),
                    ("highest", Measure::Highest),
                ];
                Recipe::Table(families.iter().find(|it| it.0 == pieces)?.1, measures.iter().find(|it| it.0 == view)?.1)
            }
        };
        Some(Entry { id, offset: offset.parse().ok()?, first: first.parse().ok()?, recipe })
    }

    /// The general command that prints the same terms, if there is one.
    pub fn command(&self) -> Option<String> {
        let offset = if self.offset == 1 { String::new() } else { format!(" --offset {}", self.offset) };
        match &self.recipe {
            Recipe::Place(game, view) => Some(format!("caracole terms {} --of {view}{offset}", arguments(game))),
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
        let measure = match measure {
            Measure::Squares => "squares visited by",
            Measure::Moves => "moves made by",
            Measure::Last => "last square of",
            Measure::Highest => "highest square of",
        };
        let family = match family {
            Family::OneByN => "each (1,n)-leaper",
            Family::Triangle => "each (m,n)-leaper, 0 < n < m",
            Family::Visits => "the knight with n visits to a cell",
        };
        format!("{measure} {family}, labels from {}", self.first)
    }
}

pub static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("catalogue.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Entry::parse(line).expect("the catalogue is well formed")).collect()
});

/// Takes `A392177`, `a392177` or `392177`.
pub fn find(id: &str) -> Result<&'static Entry> {
    let digits = id.trim().trim_start_matches(['A', 'a']);
    // Three knights' first army had this number at first.
    let digits = if digits == "395645" { "400005" } else { digits };
    CATALOGUE.iter().find(|entry| entry.id[1..] == *digits).ok_or_else(|| {
        Error::Input(format!(
            "{} is not a sequence that caracole computes; caracole oeis --list shows them",
            text::quoted(id)
        ))
    })
}

/// The entries for the cells of each army in a game, and for its empty cells.
pub fn for_game(game: &Game) -> Vec<&'static str> {
    let fits = |entry: &&Entry| matches!(&entry.recipe, Recipe::Place(known, View::Army(_) | View::Empty) if same_rules(known, game));
    CATALOGUE.iter().filter(fits).map(|entry| entry.id).collect()
}

/// The entries for a walk's path, with the one that labels from 1 first.
pub fn for_walk(rules: &WalkRules) -> Vec<&'static str> {
    let same = |known: &WalkRules| {
        WalkRules { piece: rules.piece.clone(), ..known.clone() } == *rules && known.leaps() == rules.leaps()
    };
    let mut found: Vec<&Entry> = CATALOGUE
        .iter()
        .filter(|entry| matches!(&entry.recipe, Recipe::Walk(known, WalkView::Path) if same(known)))
        .collect();
    found.sort_by_key(|entry| entry.first == 0);
    found.iter().map(|entry| entry.id).collect()
}
