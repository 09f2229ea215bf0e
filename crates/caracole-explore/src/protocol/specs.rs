//! Games, walks and views as the page edits them. They travel both ways.

use super::numbers::Big;
use caracole::format::{LinkView, Play};
use caracole::rules::{Piece, RuleOption, WalkRules};
use caracole::{Board, Game, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The rarer rules, by the names of their flags.
type MoreRules = BTreeMap<String, String>;

#[derive(Clone, Serialize, Deserialize)]
// Saying that the other key is undefined lets the page test for either.
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(type = "{ game: GameSpec, walk?: undefined } | { walk: WalkSpec, game?: undefined }")
)]
pub enum Spec {
    #[serde(rename = "game")]
    Game(GameSpec),
    #[serde(rename = "walk")]
    Walk(WalkSpec),
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct GameSpec {
    board: Option<String>,
    attacks: Option<String>,
    army: Vec<ArmySpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Record<string, string>"))]
    more: Option<MoreRules>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ArmySpec {
    name: Option<String>,
    piece: String,
    colour: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct WalkSpec {
    piece: String,
    board: Option<String>,
    /// Counting from 1, unless it has the rule `first`.
    start: Option<String>,
    visits: Option<u32>,
    step_back: Option<bool>,
    prefer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Record<string, string>"))]
    more: Option<MoreRules>,
}

/// The size and the view that a link or a picture holds.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ViewSpec {
    cells: Option<Big>,
    exact: bool,
    /// The centre, in thousandths of a cell.
    x: Option<Big>,
    y: Option<Big>,
    zoom: Option<f64>,
    radius: Option<Big>,
    #[serde(rename = "move")]
    on_move: Option<Big>,
    circles: bool,
    grain: bool,
    closed: bool,
    proved: bool,
    tour: Option<String>,
}

/// The options that have no field of their own.
fn more_rules(options: Vec<RuleOption>, fields: &[&str]) -> Option<MoreRules> {
    let more = options.into_iter().filter(|(name, _)| !fields.contains(name));
    let more: MoreRules = more.map(|(name, value)| (name.into(), value)).collect();
    (!more.is_empty()).then_some(more)
}

fn all_options<const COUNT: usize>(
    fields: [(&str, Option<String>); COUNT],
    more: &Option<MoreRules>,
) -> Vec<(String, String)> {
    let given = fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
    given.chain(more.clone().into_iter().flatten()).collect()
}

impl Spec {
    pub fn play(&self) -> Result<Play> {
        match self {
            Spec::Game(spec) => spec.game().map(Play::Game),
            Spec::Walk(spec) => spec.rules().map(Play::Walk),
        }
    }

    pub fn of_game(game: &Game) -> Spec {
        Spec::Game(GameSpec::of(game))
    }

    pub fn of_walk(rules: &WalkRules) -> Spec {
        let option = |wanted| rules.options().into_iter().find(|(name, _)| *name == wanted).map(|(_, value)| value);
        Spec::Walk(WalkSpec {
            piece: rules.piece().to_string(),
            board: Some(rules.board().to_string()),
            start: option("start").or(Some(rules.first_label().to_string())),
            visits: option("visits").map_or(Some(1), |visits| visits.parse().ok()),
            step_back: Some(option("step-back").is_some()),
            prefer: option("prefer").or(Some("label".into())),
            more: more_rules(rules.options(), &["board", "start", "visits", "step-back", "prefer"]),
        })
    }
}

impl GameSpec {
    pub fn of(game: &Game) -> GameSpec {
        let army = game.armies().iter().map(|army| ArmySpec {
            name: Some(army.name().into()),
            piece: army.piece().to_string(),
            colour: Some(army.colour().to_string()),
        });
        GameSpec {
            board: Some(game.board().to_string()),
            attacks: Some(game.attack_rule()),
            army: army.collect(),
            more: more_rules(game.options(), &["board", "attacks"]),
        }
    }

    pub fn game(&self) -> Result<Game> {
        let pieces = self.army.iter().map(|army| army.piece.parse()).collect::<Result<Vec<Piece>>>()?;
        let mut game = Game::new(Board::Square, pieces)?;
        for (index, army) in self.army.iter().enumerate() {
            game = game.with_name(index, army.name.as_deref().unwrap_or_default())?;
            if let Some(colour) = &army.colour {
                game = game.with_colour(index, colour)?;
            }
        }
        game.with_options(all_options([("board", self.board.clone()), ("attacks", self.attacks.clone())], &self.more))
    }
}

impl WalkSpec {
    fn rules(&self) -> Result<WalkRules> {
        let fields = [
            ("board", self.board.clone()),
            ("start", self.start.clone()),
            ("visits", self.visits.map(|it| it.to_string())),
            ("step-back", self.step_back.map(|it| it.to_string())),
            ("prefer", self.prefer.clone()),
        ];
        WalkRules::new(self.piece.parse()?).with_options(all_options(fields, &self.more))
    }
}

impl ViewSpec {
    pub fn of(view: LinkView) -> ViewSpec {
        let (x, y) = view.centre.unzip();
        ViewSpec {
            cells: view.cells.map(Big),
            exact: view.is_exact,
            x: x.map(Big),
            y: y.map(Big),
            zoom: view.zoom,
            radius: view.radius.map(Big),
            on_move: view.on_move.map(Big),
            circles: view.has_circles,
            grain: view.has_grain,
            closed: view.marks_closed,
            proved: view.is_proved,
            tour: view.tour,
        }
    }

    pub fn link_view(self) -> LinkView {
        LinkView {
            cells: self.cells.map(|cells| cells.0),
            is_exact: self.exact,
            centre: self.x.zip(self.y).map(|(x, y)| (x.0, y.0)),
            zoom: self.zoom,
            radius: self.radius.map(|radius| radius.0),
            on_move: self.on_move.map(|on_move| on_move.0),
            has_circles: self.circles,
            has_grain: self.grain,
            marks_closed: self.closed,
            is_proved: self.proved,
            tour: self.tour,
        }
    }
}
