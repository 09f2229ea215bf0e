//! A walk's rules as JSON, which its pictures carry.

use super::walk_rules::WalkRules;
use crate::error::{Error, Result, refuse};
use crate::number;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct WalkFile {
    version: Option<u32>,
    piece: String,
    board: Option<String>,
    /// Counting from 1. It is text because JavaScript's numbers stop at 2^53.
    start: Option<String>,
    visits: Option<u32>,
    step_back: Option<bool>,
    prefer: Option<String>,
}

impl WalkRules {
    /// The rules as JSON, as a picture of the walk carries them.
    pub fn to_json(&self) -> String {
        let WalkRules { piece, board, start, visits, step_back, preference } = self;
        let file = WalkFile {
            version: Some(VERSION),
            piece: piece.to_string(),
            board: Some(board.to_string()),
            start: Some(start.to_string()),
            visits: Some(*visits),
            step_back: Some(*step_back),
            prefer: Some(preference.to_string()),
        };
        serde_json::to_string(&file).expect("a walk is plain data")
    }

    /// Reads what [`to_json`](Self::to_json) writes. Only `piece` is needed.
    pub fn from_json(json: &str) -> Result<WalkRules> {
        let file: WalkFile =
            serde_json::from_str(json).map_err(|error| Error::Input(format!("its walk is broken: {error}")))?;
        if let Some(version) = file.version.filter(|&version| version != VERSION) {
            refuse!("it is a version {version} walk, and this caracole reads version {VERSION}");
        }
        let rules = WalkRules {
            piece: file.piece.parse()?,
            board: file.board.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            start: file.start.as_deref().map_or(Ok(1), number::count)?,
            visits: file.visits.unwrap_or(1),
            step_back: file.step_back.unwrap_or(false),
            preference: file.prefer.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        };
        rules.leaps().map(|_| rules)
    }
}
