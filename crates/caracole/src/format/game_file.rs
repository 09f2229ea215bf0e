//! A game as data: the TOML game file, which pictures and saved boards carry too, and its JSON twin.

use super::toml_tree;
use crate::board::Board;
use crate::error::{Result, refuse};
use crate::rules::GAME_OPTIONS as OPTIONS;
use crate::rules::Piece;
use crate::rules::options::{ON, items};
use crate::rules::{Army, Game};
use crate::text::{self, quoted};
use serde::Serialize;
use serde_json::{Map, Value};

const VERSION: u64 = 3;
/// The largest game file, in bytes.
pub const MAX_GAME_FILE_BYTES: usize = 1 << 20;

const ARMY_LISTS: [&str; 2] = ["army", "armies"];
const ARMY_KEYS: [&str; 5] = ["name", "piece", "colour", "color", "keeps_out"];

/// A game as it is written.
#[derive(Serialize)]
pub struct GameFile {
    version: u64,
    board: String,
    attacks: String,
    #[serde(flatten)]
    variant: toml::Table,
    army: Vec<ArmyEntry>,
}

#[derive(Serialize)]
struct ArmyEntry {
    name: String,
    piece: String,
    colour: String,
}

impl GameFile {
    pub fn of(game: &Game) -> GameFile {
        let is_variant = |name: &str| !["board", "attacks"].contains(&name);
        let variant = game.options().into_iter().filter(|(name, _)| is_variant(name));
        let entry = |army: &Army| ArmyEntry {
            name: army.name().into(),
            piece: army.piece().to_string(),
            colour: army.colour().to_string(),
        };
        GameFile {
            version: VERSION,
            board: game.board().to_string(),
            attacks: game.attack_rule(),
            variant: variant.map(|(name, text)| (name.replace('-', "_"), typed(name, &text))).collect(),
            army: game.armies().iter().map(entry).collect(),
        }
    }
}

/// An option's value as TOML would have it.
fn typed(name: &str, text: &str) -> toml::Value {
    let item = |item: &str| item.parse().map_or_else(|_| item.into(), toml::Value::Integer);
    match name {
        _ if text == ON => true.into(),
        "without" | "turns" | "opening" | "spirals" => toml::Value::Array(items(text).map(item).collect()),
        _ => item(text),
    }
}

/// A value as its flag would take it: `[2, 720]` is `2, 720`, which is not one number, and `[[0, 1], [1, 0]]` is `01, 10`.
pub fn as_text(value: &Value) -> String {
    let digit = |value: &Value| match &*as_text(value) {
        "0" | "false" => "0".into(),
        "1" | "true" => "1".into(),
        other => format!("({other})"),
    };
    let item = |value: &Value| value.as_array().map_or_else(|| as_text(value), |row| row.iter().map(digit).collect());
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(item).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// One `[[army]]` table.
struct ArmyTable<'a> {
    index: usize,
    keys: &'a Map<String, Value>,
}

impl ArmyTable<'_> {
    fn new(index: usize, value: &Value) -> Result<ArmyTable<'_>> {
        let number = index + 1;
        let Some(keys) = value.as_object() else { refuse!("army {number} must be an [[army]] table with a piece") };
        if let Some(key) = keys.keys().find(|key| OPTIONS.contains(&key.replace('_', "-").as_str())) {
            refuse!("{key} is a rule of the whole game, so it must come before the first [[army]]");
        } else if let Some(key) = keys.keys().find(|key| !ARMY_KEYS.contains(&key.as_str())) {
            return Err(text::unknown("key", key, ARMY_KEYS).reworded(|cause| format!("army {number}: {cause}")));
        } else if keys.contains_key("colour") && keys.contains_key("color") {
            refuse!("army {number} has both a colour and a color");
        }
        Ok(ArmyTable { index, keys })
    }

    /// Reads a key's value, if it is there. An error names the key.
    fn read<T>(&self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
        let value = self.keys.get(key).filter(|value| !value.is_null());
        let named = |cause: &str| format!("the {key} of army {}: {cause}", self.index + 1);
        value.map(read).transpose().map_err(|error| error.reworded(named))
    }

    fn piece(&self) -> Result<Piece> {
        match self.read("piece", |piece| as_text(piece).parse())? {
            Some(piece) => Ok(piece),
            None => refuse!("army {} has no piece", self.index + 1),
        }
    }

    fn dress(&self, mut game: Game) -> Result<Game> {
        game = self.read("name", |name| game.clone().with_name(self.index, &as_text(name)))?.unwrap_or(game);
        for key in ["colour", "color"] {
            game = self.read(key, |colour| game.clone().with_colour(self.index, &as_text(colour)))?.unwrap_or(game);
        }
        Ok(game)
    }

    /// Its row of the matrix, if it has its own.
    fn victims(&self, game: &Game) -> Result<Option<u32>> {
        self.read("keeps_out", |names| {
            let names = names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice);
            let find = |name: &str| game.army_called(name).or_else(|_| game.find_army(name));
            names.iter().try_fold(0, |row, name| Ok(row | 1 << find(&as_text(name))?))
        })
    }
}

fn check_version(version: &Value) -> Result<()> {
    match as_text(version).parse::<u64>() {
        Ok(1..=VERSION) => Ok(()),
        Ok(other) => refuse!("it is a version {other} game file, and this caracole reads up to version {VERSION}"),
        Err(_) => refuse!("its version is {}, and must be a number up to {VERSION}", quoted(&as_text(version))),
    }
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
        Game::from_decoded(text, true)
    }

    /// The same, for a text in which U+FFFD may stand for bytes that did not decode.
    pub(crate) fn from_decoded(text: &str, is_intact: bool) -> Result<Game> {
        if text.len() > MAX_GAME_FILE_BYTES {
            refuse!("a game file may be at most 1 MB");
        }
        Game::from_keys(&toml_tree::parse(text, is_intact)?)
    }

    /// Reads the keys of a game file, or of its JSON twin.
    pub(crate) fn from_keys(keys: &Map<String, Value>) -> Result<Game> {
        let given = || keys.iter().filter(|(_, value)| !value.is_null());
        // A newer file may have keys that we do not know; its version is the cause to name.
        given().filter(|(key, _)| *key == "version").try_for_each(|(_, version)| check_version(version))?;
        let is_rule = |key: &str| key != "version" && !ARMY_LISTS.contains(&key);
        let rules = given().filter(|(key, _)| is_rule(key)).map(|(key, value)| (key.replace('_', "-"), as_text(value)));
        let (matrix, others): (Vec<_>, Vec<_>) = rules.partition(|(name, _)| name == "attacks");
        if let Some((key, _)) = others.iter().find(|(name, _)| !OPTIONS.contains(&name.as_str())) {
            return Err(text::unknown("key", key, OPTIONS.into_iter().chain(["version", "army"])));
        }

        let tables = match ARMY_LISTS.map(|key| keys.get(key)) {
            [Some(_), Some(_)] => refuse!("it has both army and armies, so the order of the turns is unclear"),
            [Some(Value::Array(tables)), _] | [_, Some(Value::Array(tables))] if !tables.is_empty() => tables,
            _ => refuse!("it names no army; each needs an [[army]] table with a piece"),
        };
        let armies = tables.iter().enumerate().map(|(index, table)| ArmyTable::new(index, table));
        let armies = armies.collect::<Result<Vec<_>>>()?;
        let pieces = armies.iter().map(ArmyTable::piece).collect::<Result<Vec<_>>>()?;
        let mut game = Game::new(Board::Square, pieces)?.with_options(matrix)?;
        // Names come first, since the rest may go by them.
        game = armies.iter().try_fold(game, |game, army| army.dress(game))?;
        for army in &armies {
            if let Some(victims) = army.victims(&game)? {
                game = game.with_victims(army.index, victims);
            }
        }
        let is_named = |army: usize| armies[army].keys.get("name").is_some_and(|name| !name.is_null());
        Ok(game.with_options(others)?.with_fitting_names(is_named))
    }

    /// The game as a game file.
    pub fn to_toml(&self) -> String {
        toml::to_string(&GameFile::of(self)).expect("a game is plain data")
    }
}
