//! A game as data: the TOML game file, which pictures and saved boards carry too, and its JSON twin.

use super::game::{Army, Game};
use super::piece::Piece;
use super::place_rules::Rules;
use super::turns::Turns;
use crate::board::Board;
use crate::colour::Colour;
use crate::error::{Error, Result, refuse};
use crate::text::{self, quoted};
use serde::{Deserialize, Serialize};
use toml::Value;

const VERSION: u32 = 1;
/// The largest game file, in bytes.
pub const MAX_GAME_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameFile {
    pub version: Option<u32>,
    pub board: Option<String>,
    pub attacks: Option<String>,
    #[serde(default, alias = "armies")]
    pub army: Vec<ArmyEntry>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyEntry {
    pub name: Option<String>,
    pub piece: String,
    #[serde(alias = "color")]
    pub colour: Option<String>,
    /// Names of armies. It replaces this army's row of `attacks`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keeps_out: Option<Vec<String>>,
}

impl GameFile {
    pub fn of(game: &Game) -> GameFile {
        let Rules { board, armies: _, turns: Turns::Rotation { .. } } = game.rules();
        let entry = |army: &Army| ArmyEntry {
            name: Some(army.name().into()),
            piece: army.piece().to_string(),
            colour: Some(Colour(army.colour()).to_string()),
            keeps_out: None,
        };
        GameFile {
            version: Some(VERSION),
            board: Some(board.to_string()),
            attacks: Some(game.attack_rule()),
            army: game.armies().iter().map(entry).collect(),
        }
    }

    pub fn game(&self) -> Result<Game> {
        check_version(self.version.unwrap_or(VERSION).into())?;
        if self.army.is_empty() {
            refuse!("it names no army; each needs an [[army]] table with a piece");
        }
        let board = self.board.as_deref().map_or(Ok(Board::Square), str::parse)?;
        let pieces = self.army.iter().map(|entry| entry.piece.parse()).collect::<Result<Vec<Piece>>>()?;
        let mut game = Game::new(board, pieces)?;
        if let Some(rule) = &self.attacks {
            game = game.with_attacks(rule)?;
        }
        for (army, entry) in self.army.iter().enumerate() {
            game = game.with_name(army, entry.name.as_deref().unwrap_or_default())?;
            if let Some(colour) = &entry.colour {
                game = game.with_colour(army, colour)?;
            }
        }
        for (army, entry) in self.army.iter().enumerate() {
            if let Some(names) = &entry.keeps_out {
                let victims =
                    names.iter().try_fold(0, |row, name| find(&game, name).map(|victim| row | 1 << victim))?;
                game = game.with_victims(army, victims);
            }
        }
        Ok(game)
    }
}

fn check_version(version: i64) -> Result<()> {
    if version != i64::from(VERSION) {
        refuse!("it is a version {version} game file, and this caracole reads version {VERSION}");
    }
    Ok(())
}

fn find(game: &Game, name: &str) -> Result<usize> {
    let wanted = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let mut matches = (0..game.armies().len()).filter(|&index| game.armies()[index].name().to_lowercase() == wanted);
    match (matches.next(), matches.next()) {
        (Some(index), None) => Ok(index),
        (Some(_), Some(_)) => refuse!("two armies are called {}, so keeps_out cannot tell them apart", quoted(name)),
        (None, _) => Err(text::unknown("army", name, game.armies().iter().map(|army| army.name()))),
    }
}

fn with_lowercase_keys(value: Value) -> Result<Value> {
    Ok(match value {
        Value::Array(items) => Value::Array(items.into_iter().map(with_lowercase_keys).collect::<Result<_>>()?),
        Value::Table(table) => {
            let mut lower = toml::Table::new();
            for (key, value) in table {
                // Merging [[Army]] with [[army]] would lose the turn order.
                if lower.insert(key.trim().to_lowercase().replace('-', "_"), with_lowercase_keys(value)?).is_some() {
                    refuse!("the key {} is spelled in two ways", quoted(&key));
                }
            }
            Value::Table(lower)
        }
        other => other,
    })
}

impl Game {
    /// Reads a game file.
    ///
    /// ```
    /// let game = caracole::Game::from_toml(r#"
    ///     [[army]]
    ///     piece = "knight"
    ///     [[army]]
    ///     name = "Stripes"
    ///     piece = "zebra"
    ///     colour = "teal"
    /// "#)?;
    /// assert_eq!(game.armies()[1].name(), "Stripes");
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Game> {
        if text.len() > MAX_GAME_FILE_BYTES {
            refuse!("a game file may be at most 1 MB");
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").replace('\u{feff}', "");
        let is_header = |line: &str| line.trim_start().starts_with("[[");
        let lines = text.trim_end_matches(['\0', '\u{1a}']).lines();
        let lines: Vec<String> = lines.map(|it| if is_header(it) { it.to_lowercase() } else { it.into() }).collect();
        let text = lines.join("\n");
        let complaint = |error: toml::de::Error| {
            let line = error.span().map(|span| text.as_bytes()[..span.start].iter().filter(|&&b| b == b'\n').count());
            let place = line.map_or(String::new(), |line| format!("line {}: ", line + 1));
            let message: String = error.message().replace(char::is_control, " ").chars().take(200).collect();
            Error::Input(format!("{place}{message}"))
        };
        let value = with_lowercase_keys(Value::Table(text.parse().map_err(complaint)?))?;
        // A newer file may have keys that we do not know; its version is the cause to name.
        value.get("version").and_then(Value::as_integer).map_or(Ok(()), check_version)?;
        value.try_into::<GameFile>().map_err(complaint)?.game()
    }

    /// The game as a game file.
    pub fn to_toml(&self) -> String {
        toml::to_string(&GameFile::of(self)).expect("a game is plain data")
    }
}
