//! Games and walks as the page edits them. They travel both ways.

use caracole::{Board, Colour, Game, Piece, Result, Walk, WalkRules, number};
use serde::{Deserialize, Serialize};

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
    /// Counting from 1.
    start: Option<String>,
    visits: Option<u32>,
    step_back: Option<bool>,
    prefer: Option<String>,
}

fn board(name: Option<&str>) -> Result<Board> {
    name.map_or(Ok(Board::default()), str::parse)
}

impl Spec {
    pub fn of_game(game: &Game) -> Spec {
        Spec::Game(GameSpec::of(game))
    }

    pub fn of_walk(rules: &WalkRules) -> Spec {
        Spec::Walk(WalkSpec {
            piece: rules.piece.to_string(),
            board: Some(rules.board.to_string()),
            start: Some(rules.start.to_string()),
            visits: Some(rules.visits),
            step_back: Some(rules.step_back),
            prefer: Some(rules.preference.to_string()),
        })
    }
}

impl GameSpec {
    pub fn of(game: &Game) -> GameSpec {
        let army = game.armies().iter().map(|army| ArmySpec {
            name: Some(army.name().into()),
            piece: army.piece().to_string(),
            colour: Some(Colour(army.colour()).to_string()),
        });
        GameSpec { board: Some(game.board().to_string()), attacks: Some(game.attack_rule()), army: army.collect() }
    }

    pub fn game(&self) -> Result<Game> {
        let pieces = self.army.iter().map(|army| army.piece.parse()).collect::<Result<Vec<Piece>>>()?;
        let mut game = Game::new(board(self.board.as_deref())?, pieces)?;
        if let Some(rule) = &self.attacks {
            game = game.with_attacks(rule)?;
        }
        for (index, army) in self.army.iter().enumerate() {
            game = game.with_name(index, army.name.as_deref().unwrap_or_default())?;
            if let Some(colour) = &army.colour {
                game = game.with_colour(index, colour)?;
            }
        }
        Ok(game)
    }
}

impl WalkSpec {
    pub fn rules(&self) -> Result<WalkRules> {
        let mut rules = WalkRules::new(self.piece.parse()?);
        rules.board = board(self.board.as_deref())?;
        rules.start = self.start.as_deref().map_or(Ok(rules.start), number::count)?;
        rules.visits = self.visits.unwrap_or(rules.visits);
        rules.step_back = self.step_back.unwrap_or(rules.step_back);
        rules.preference = self.prefer.as_deref().map_or(Ok(rules.preference), str::parse)?;
        Walk::new(&rules).map(|_| rules)
    }
}
