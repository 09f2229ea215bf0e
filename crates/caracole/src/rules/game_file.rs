//! A game as data: the TOML game file, which pictures and saved boards carry too, and its JSON twin.

use super::game::{Army, Game};
use super::options::{ON, items, list};
use super::piece::Piece;
use super::variants::OPTIONS;
use crate::board::Board;
use crate::colour::Colour;
use crate::error::{Error, Result, refuse};
use crate::text::{self, quoted};
use serde::{Deserialize, Serialize};
use toml::Value;

/// The newest version. A file has the lowest that holds its game, so that older releases read all that they can play.
const VERSION: u32 = 2;
/// The largest game file, in bytes.
pub const MAX_GAME_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameFile {
    pub version: Option<u32>,
    pub board: Option<String>,
    pub attacks: Option<String>,
    /// The rules of version 2. Each may be text, as on the command line, or a number, a switch or a list.
    #[serde(flatten)]
    pub variant: toml::Table,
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
        let is_variant = |name: &str| !["board", "attacks"].contains(&name);
        let variant = game.options().into_iter().filter(|(name, _)| is_variant(name));
        let entry = |army: &Army| ArmyEntry {
            name: Some(army.name().into()),
            piece: army.piece().to_string(),
            colour: Some(Colour(army.colour()).to_string()),
            keeps_out: None,
        };
        GameFile {
            version: Some(game.format_version()),
            board: Some(game.arena().to_string()),
            attacks: Some(game.attack_rule()),
            variant: variant.map(|(name, text)| (name.replace('-', "_"), typed(name, &text))).collect(),
            army: game.armies().iter().map(entry).collect(),
        }
    }

    pub fn game(&self) -> Result<Game> {
        check_version(self.version.unwrap_or(VERSION).into())?;
        if let Some(key) = self.variant.keys().find(|key| !OPTIONS.contains(&&*key.replace('_', "-"))) {
            return Err(text::unknown("key", key, OPTIONS.into_iter().chain(["version", "army"])));
        } else if self.army.is_empty() {
            refuse!("it names no army; each needs an [[army]] table with a piece");
        }
        let pieces = self.army.iter().map(|entry| entry.piece.parse()).collect::<Result<Vec<Piece>>>()?;
        let mut game = Game::new(Board::Square, pieces)?;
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
                    names.iter().try_fold(0, |row, name| game.army_called(name).map(|victim| row | 1 << victim))?;
                game = game.with_victims(army, victims);
            }
        }
        let variant = self.variant.iter().map(|(key, value)| (key.replace('_', "-"), as_text(value)));
        game.with_options(variant.chain(self.board.clone().map(|board| ("board".into(), board))))
    }
}

/// An option's value as TOML would have it.
fn typed(name: &str, text: &str) -> Value {
    let item = |item: &str| item.parse().map_or_else(|_| Value::from(item), Value::Integer);
    match name {
        _ if text == ON => Value::Boolean(true),
        "turns" | "opening" | "spirals" => Value::Array(items(text).map(item).collect()),
        _ => item(text),
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => list(values.iter().map(as_text)),
        other => other.to_string(),
    }
}

fn check_version(version: i64) -> Result<()> {
    if !(1..=i64::from(VERSION)).contains(&version) {
        refuse!("it is a version {version} game file, and this caracole reads up to version {VERSION}");
    }
    Ok(())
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
