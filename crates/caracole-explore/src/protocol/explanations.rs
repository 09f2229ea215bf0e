//! The replies that explain a game: the race, the analysis, closed cells and the moves in a view.

use super::numbers::{Decimal, Place};
use serde::Serialize;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Race {
    /// Evenly spread over the board. There are none if it is too small.
    pub rings: Vec<f64>,
    /// For each army and each of those rings, the turns by which it is ahead of the other armies' average.
    pub head_starts: Vec<Vec<f64>>,
    /// Likewise, its least and greatest head start on the rings just before. A line through `head_starts` alone would beat against a
    /// weave's period, and show a slower one.
    pub ranges: Vec<Vec<[f64; 2]>>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ring {
    pub corners: Vec<Place>,
    /// Points along it, which take in every bend.
    pub outline: Vec<Place>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Closures {
    /// Why there is no data, if there is none.
    pub refusal: Option<String>,
}

/// When something happens in a view.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Schedule {
    /// The moves that land there, in order.
    pub moves: Vec<Decimal>,
    /// Otherwise they are too many to list, and `moves` has only one from before the first, and the last.
    pub complete: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisState {
    /// Otherwise it has to be asked for again.
    pub over: bool,
    /// A board that is too small has none.
    pub findings: Option<Findings>,
}

/// What was measured on a board. None of it is proved.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    pub statement: Vec<String>,
    pub region_lines: Vec<String>,
    pub border_lines: Vec<String>,
    pub conjecture_lines: Vec<String>,
    pub trails: Vec<Trail>,
}

/// A border, as a line to draw.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trail {
    pub caption: String,
    /// From the rim inwards.
    pub points: Vec<Place>,
}
