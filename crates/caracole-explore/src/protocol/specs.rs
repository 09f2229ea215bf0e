//! Games and walks as the page edits them. They travel both ways.

use caracole::rules::{Piece, RuleOption, WalkRules};
use caracole::walk::Walk;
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
    /// That of its link, if that is not 1. Only the engine sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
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
    /// As for a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
}

/// The options that have no field of their own.
fn more_rules(options: Vec<RuleOption>, fields: &[&str]) -> Option<MoreRules> {
    let more = options.into_iter().filter(|(name, _)| !fields.contains(name));
    Some(more.map(|(name, value)| (name.into(), value)).collect::<MoreRules>()).filter(|more| !more.is_empty())
}

fn all_options<const COUNT: usize>(
    fields: [(&str, Option<String>); COUNT],
    more: &Option<MoreRules>,
) -> Vec<(String, String)> {
    let given = fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
    given.chain(more.clone().into_iter().flatten()).collect()
}

impl Spec {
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
            version: Some(3),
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
            version: Some(3),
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
    pub fn rules(&self) -> Result<WalkRules> {
        let fields = [
            ("board", self.board.clone()),
            ("start", self.start.clone()),
            ("visits", self.visits.map(|it| it.to_string())),
            ("step-back", self.step_back.map(|it| it.to_string())),
            ("prefer", self.prefer.clone()),
        ];
        let rules = WalkRules::new(self.piece.parse()?).with_options(all_options(fields, &self.more))?;
        Walk::new(&rules).map(|_| rules)
    }
}
