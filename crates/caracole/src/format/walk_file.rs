//! A walk's rules as JSON, which its pictures carry.

use super::game_file::as_text;
use crate::error::{Error, Result, refuse};
use crate::rules::options::list;
use crate::rules::{WALK_OPTIONS, WalkRules};
use serde_json::{Map, Value, json};

const NEWEST_VERSION: u64 = 3;

impl WalkRules {
    /// The rules as JSON, as a picture of the walk carries them.
    pub fn to_json(&self) -> String {
        // The start is text because JavaScript's numbers stop at 2^53.
        let file = json!({
            "version": NEWEST_VERSION,
            "piece": self.piece.to_string(),
            "board": self.board.to_string(),
            "start": self.shown(self.start).to_string(),
            "visits": self.visits,
            "step_back": self.step_back,
            "prefer": list(&self.keys),
            "within": self.board.last_ring(),
            "without": self.options().into_iter().find(|(name, _)| *name == "without").map(|(_, labels)| labels),
            "forbid": list(&self.forbidden),
            "first": self.first_label() as u8,
        });
        file.to_string()
    }

    /// Reads what [`to_json`](Self::to_json) writes. Only `piece` is needed.
    pub fn from_json(json: &str) -> Result<WalkRules> {
        let file: Map<String, Value> =
            serde_json::from_str(json).map_err(|error| Error::input("its walk is broken").because(error))?;
        let value = |name: &str| file.get(&name.replace('-', "_")).filter(|value| !value.is_null()).map(as_text);
        if let Some(version) = value("version").filter(|it| !matches!(it.parse(), Ok(1..=NEWEST_VERSION))) {
            refuse!("it is a version {version} walk, and this caracole reads up to version {NEWEST_VERSION}");
        }
        let Some(piece) = value("piece") else { refuse!("its walk has no piece") };
        let options = WALK_OPTIONS.into_iter().filter_map(|name| Some((name, value(name)?)));
        WalkRules::new(piece.parse()?).with_options(options)
    }
}
