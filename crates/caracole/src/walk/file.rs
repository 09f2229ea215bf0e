//! A walk's rules as data, for pictures and for the explorer.

use super::{Walk, WalkRules};
use crate::error::{Result, refuse};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WalkFile {
    pub version: Option<u32>,
    pub piece: String,
    pub board: Option<String>,
    /// Counting from 1. It is text because JavaScript's numbers stop at 2^53.
    pub start: Option<String>,
    pub visits: Option<u32>,
    pub step_back: Option<bool>,
    pub prefer: Option<String>,
}

impl WalkFile {
    pub fn of(rules: &WalkRules) -> WalkFile {
        WalkFile {
            version: Some(VERSION),
            piece: rules.piece.to_string(),
            board: Some(rules.board.to_string()),
            start: Some(rules.start.to_string()),
            visits: Some(rules.visits),
            step_back: Some(rules.step_back),
            prefer: Some(rules.preference.to_string()),
        }
    }

    pub fn rules(&self) -> Result<WalkRules> {
        if let Some(version) = self.version.filter(|&version| version != VERSION) {
            refuse!("it is a version {version} walk, and this caracole reads version {VERSION}");
        }
        let rules = WalkRules {
            piece: self.piece.parse()?,
            board: self.board.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            start: self.start.as_deref().map_or(Ok(1), crate::number::count)?,
            visits: self.visits.unwrap_or(1),
            step_back: self.step_back.unwrap_or(false),
            preference: self.prefer.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        };
        Walk::new(&rules).map(|_| rules)
    }
}
