//! The details of requests.

use super::numbers::{Big, Spot};
use super::specs::{Spec, ViewSpec};
use serde::{Deserialize, Serialize};

const MOST_TERMS: u32 = 100_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Nothing {}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct LinkOrder {
    /// The view that a picture carries has none.
    pub spec: Option<Spec>,
    pub view: ViewSpec,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SizeOrder {
    pub cells: Big,
    /// Otherwise it is rounded up to whole rings.
    pub exact: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Growth {
    /// A walk goes to its end whatever this is.
    pub cells: Big,
    /// Each takes a few hundredths of a second.
    pub steps: u8,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct TileOrder {
    pub level: u32,
    pub tiles: Vec<Spot>,
    /// Show the board as it stood after this move.
    pub moves: Option<Big>,
    /// Each army's. They come with the order so that the page knows which colours a tile has.
    pub colours: Option<Vec<String>>,
    /// Colour each weave, and not the mix of its armies.
    pub grain: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct VisibleArea {
    /// Opposite corners of what is in view.
    pub corners: Vec<Spot>,
    /// As the board stood after this move.
    pub moves: Option<Big>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Area {
    pub low: Spot,
    pub columns: u32,
    pub rows: u32,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct TermOrder {
    pub view: String,
    count: u32,
    /// As the board stood after this move.
    pub moves: Option<Big>,
}

impl TermOrder {
    pub fn allowed_count(&self) -> u64 {
        self.count.min(MOST_TERMS).into()
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ClosureOrder {
    pub area: Area,
    /// As the board stood after this move.
    pub moves: Option<Big>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RaceOrder {
    /// Time the runners where they cross this column, north of the centre, and not at the end of each ring.
    pub column: Option<i32>,
    /// The first and last to chart, if not all.
    pub rings: Option<(u32, u32)>,
}
