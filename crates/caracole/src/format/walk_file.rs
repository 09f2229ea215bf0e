//! A walk's rules as JSON, which its pictures carry.

use crate::error::{Error, Result, refuse};
use crate::rules::WalkRules;
use crate::rules::options::list;
use serde::{Deserialize, Serialize};

const NEWEST_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct WalkFile {
    version: Option<u32>,
    piece: String,
    board: Option<String>,
    /// Counting from `first`. It is text because JavaScript's numbers stop at 2^53.
    start: Option<String>,
    visits: Option<u32>,
    step_back: Option<bool>,
    prefer: Option<String>,
    within: Option<u64>,
    forbid: Option<String>,
    first: Option<u8>,
}

impl WalkRules {
    /// The rules as JSON, as a picture of the walk carries them.
    pub fn to_json(&self) -> String {
        let file = WalkFile {
            version: Some(NEWEST_VERSION),
            piece: self.piece.to_string(),
            board: Some(self.board.to_string()),
            start: Some(self.shown(self.start).to_string()),
            visits: Some(self.visits),
            step_back: Some(self.step_back),
            prefer: Some(list(&self.keys)),
            within: self.board.last_ring(),
            forbid: Some(list(&self.forbidden)),
            first: Some(self.first_label() as u8),
        };
        serde_json::to_string(&file).expect("a walk is plain data")
    }

    /// Reads what [`to_json`](Self::to_json) writes. Only `piece` is needed.
    pub fn from_json(json: &str) -> Result<WalkRules> {
        let file: WalkFile =
            serde_json::from_str(json).map_err(|error| Error::input("its walk is broken").because(error))?;
        if let Some(version) = file.version.filter(|version| !(1..=NEWEST_VERSION).contains(version)) {
            refuse!("it is a version {version} walk, and this caracole reads up to version {NEWEST_VERSION}");
        }
        let options = [
            ("board", file.board),
            ("within", file.within.map(|it| it.to_string())),
            ("start", file.start),
            ("visits", file.visits.map(|it| it.to_string())),
            ("step-back", file.step_back.map(|it| it.to_string())),
            ("prefer", file.prefer),
            ("forbid", file.forbid),
            ("first", file.first.map(|it| it.to_string())),
        ];
        let given = options.into_iter().filter_map(|(name, value)| Some((name, value?)));
        WalkRules::new(file.piece.parse()?).with_options(given)
    }
}
