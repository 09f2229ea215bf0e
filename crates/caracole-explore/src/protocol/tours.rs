//! The guided tours. A stop is its words, and all that the page needs to show what they say.

use super::numbers::{Decimal, Place};
use super::replies::Description;
use super::requests::RaceOrder;
use serde::Serialize;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TourEntry {
    pub question: &'static str,
    pub first_stop: &'static str,
    pub description: Description,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TourStop {
    /// Links have it, so it stays the same in every release.
    pub name: &'static str,
    pub title: &'static str,
    pub sentences: Vec<String>,
    /// If there are any, the stop asks for a proof, and these follow once it has one.
    pub once_proved: Vec<String>,
    pub description: Description,
    pub cells: Option<Decimal>,
    /// Without one, the board is fitted.
    pub frame: Option<Frame>,
    #[serde(rename = "move")]
    pub moves: Option<Decimal>,
    pub clip: Option<Clip>,
    pub flight: Option<Flight>,
    /// Each with the move from which it is shown.
    pub marks: Vec<(Decimal, Mark)>,
    /// Whether each army's newest piece has a flag.
    pub runners: bool,
    /// Whether each move is told in words.
    pub narrated: bool,
    pub chart: Option<RaceOrder>,
}

/// A cell to put in the middle, and the cells to show on each side of it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub centre: Place,
    pub radius: Decimal,
}

/// The stop plays on from its move to this one.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clip {
    pub until: Decimal,
    /// The move that its words are about, on which it lingers.
    pub climax: Option<Decimal>,
    pub seconds: u32,
}

/// The stop's frame widens to this radius, once the game is proved.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Flight {
    pub radius: Decimal,
    pub seconds: u32,
}

/// Something drawn on the board, for the words to point at.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Mark {
    /// Through the middles of cells.
    Line {
        points: Vec<Place>,
        dashed: bool,
    },
    /// Round a rectangle of cells.
    Outline {
        low: Place,
        high: Place,
    },
    /// A ring of the square spiral, seen from afar.
    Ring {
        radius: Decimal,
        text: String,
    },
    /// A piece that an army would have placed.
    Ghost {
        cell: Place,
        army: usize,
    },
    /// From a piece to a cell that it attacks.
    Arrow {
        from: Place,
        to: Place,
    },
    Caption {
        cell: Place,
        side: Side,
        text: String,
    },
}

/// Where a caption is, from its cell.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Side {
    Middle,
    Above,
    Below,
    Left,
    Right,
}
