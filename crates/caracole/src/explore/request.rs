//! What the page may ask.

use crate::error::{Error, Result, refuse};
use crate::game::file::GameFile;
use crate::source::Point;
use crate::walk::file::WalkFile;
use num_bigint::BigInt;
use serde::Deserialize;
use serde_json::{Value, json};

/// Enough for a screen of tiles whose coordinates have 10,000 digits.
pub const MAX_BYTES: usize = 1 << 21;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Catalogue {},
    Describe(Spec),
    Thumbnail(GameFile),
    Open(Spec),
    /// The whole rings that hold this many cells.
    Size(Big),
    /// The whole rings that cover these cells.
    Cover(Vec<Place>),
    Grow {
        cells: Big,
        steps: u8,
    },
    /// `cuts` are a moment's.
    Tiles {
        level: u32,
        tiles: Vec<Place>,
        cuts: Option<Vec<Big>>,
    },
    Labels(Window),
    /// The moves of a walk that cross a window.
    Segments(Window),
    /// A label or `X,Y`, as typed.
    Locate(String),
    Cell(Place),
    /// The board just after a move.
    Moment(Big),
    Terms {
        view: String,
        count: u32,
    },
    /// Runs one stage of the search.
    Prove {},
    ProofFile {},
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spec {
    Game(GameFile),
    Walk(WalkFile),
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Big(pub BigInt);

#[derive(Deserialize)]
pub struct Place(Big, Big);

#[derive(Deserialize)]
pub struct Window {
    pub low: Place,
    pub columns: u32,
    pub rows: u32,
}

impl Request {
    pub fn read(json: &[u8]) -> Result<Request> {
        if json.len() > MAX_BYTES {
            refuse!("the request is too large");
        }
        serde_json::from_slice(json).map_err(|error| Error::Input(error.to_string().chars().take(200).collect()))
    }
}

impl TryFrom<String> for Big {
    type Error = Error;

    fn try_from(text: String) -> Result<Big> {
        // Digits alone may run a little past the longest number that can be typed.
        let plain = (text.len() < crate::number::MAX_DIGITS as usize + 100).then(|| text.parse().ok()).flatten();
        plain.map_or_else(|| crate::number::integer(&text), Ok).map(Big)
    }
}

impl Big {
    /// The nearest number that fits.
    pub fn clamped(&self) -> u64 {
        u64::try_from((&self.0).max(&BigInt::ZERO)).unwrap_or(u64::MAX)
    }
}

impl Place {
    pub fn point(&self) -> Point {
        Point { x: self.0.0.clone(), y: self.1.0.clone() }
    }
}

pub fn place(point: impl Into<Point>) -> Value {
    let Point { x, y } = point.into();
    json!([x.to_string(), y.to_string()])
}
