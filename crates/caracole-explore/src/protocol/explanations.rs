//! The replies that explain a game: the race, the analysis, closed cells and the tours.

use super::numbers::{Decimal, Place};
use super::replies::Description;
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

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TourStop {
    /// Links have it, so it stays the same in every release.
    pub name: &'static str,
    pub title: &'static str,
    pub sentences: Vec<String>,
    pub description: Description,
    pub cells: Option<Decimal>,
    /// Without one, the board is fitted.
    pub frame: Option<Frame>,
    #[serde(rename = "move")]
    pub moves: Option<Decimal>,
    /// A cell to point out, and what the words call it.
    pub landmark: Option<(Place, String)>,
    /// Whether it marks closed cells.
    pub closed: bool,
    pub chart: Option<Chart>,
    /// Whether it asks for a proof, whose theorem then ends its text.
    pub proved: bool,
}

impl TourStop {
    /// A stop that shows the whole board, with nothing marked.
    pub fn new(name: &'static str, title: &'static str, sentences: Vec<String>, description: Description) -> TourStop {
        TourStop {
            name,
            title,
            sentences,
            description,
            cells: None,
            frame: None,
            moves: None,
            landmark: None,
            closed: false,
            chart: None,
            proved: false,
        }
    }
}

/// A cell to put in the middle, and the cells to show on each side of it.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub centre: Place,
    pub radius: u32,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chart {
    /// As in a `RaceOrder`.
    pub column: Option<i32>,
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
