//! The replies. Colours are `#rrggbb`.

use super::numbers::{Decimal, Place};
use super::specs::{GameSpec, Spec, ViewSpec};
use serde::Serialize;

/// What the page reads from `start.json`.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    /// Where the engine runs.
    #[cfg_attr(test, ts(type = r#""server" | "worker""#))]
    pub engine: &'static str,
    /// What to show if the address names no game.
    pub start: Option<Start>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    pub spec: Spec,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub cells: Option<Decimal>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    pub presets: Vec<Preset>,
    pub pieces: Vec<PieceEntry>,
    pub boards: Vec<String>,
    /// The default names and colours, in turn order.
    pub armies: Vec<ArmyDefault>,
    pub palette: Palette,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preset {
    pub name: &'static str,
    pub group: &'static str,
    pub game: GameSpec,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PieceEntry {
    pub name: &'static str,
    /// As a game has it.
    pub spelling: &'static str,
    pub rider: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArmyDefault {
    pub name: String,
    pub colour: String,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Palette {
    /// Empty cells, in the dark theme too, so that Black stays black.
    pub paper: String,
    /// The newest move.
    pub highlight: String,
    /// A walk's piece, and its glyph.
    pub walker: String,
    pub walker_ink: String,
    pub start: String,
    pub trap: String,
    /// A move that a walk's piece may not make.
    pub forbidden: String,
    /// A walk's path, from its first move to its last.
    pub path: Vec<String>,
    /// The key to the grain.
    pub weaves: Vec<Weave>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Weave {
    pub name: &'static str,
    pub colour: String,
    /// A square of it, top row first.
    pub sample: Vec<Vec<bool>>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    pub spec: Spec,
    pub board: String,
    /// How its cells are numbered, such as "along a spiral".
    pub numbering: &'static str,
    pub is_hex: bool,
    /// That of a strip or an inward board, or else 0.
    pub width: u32,
    /// As the command line takes them.
    pub arguments: String,
    /// Its rules beyond the usual ones, as sentences.
    pub variants: Vec<String>,
    /// Whether its armies run the same race: one turn each, along one spiral.
    pub has_race: bool,
    pub armies: Vec<Army>,
    pub walker: Option<Figure>,
    /// What its picture carries.
    pub file: String,
    pub oeis: Vec<&'static str>,
    pub preset: Option<&'static str>,
    /// Why, if it is.
    pub unprovable: Option<String>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Army {
    pub name: String,
    pub colour: String,
    /// A colour that can be read on its own.
    pub ink: String,
    pub avoids: String,
    pub piece: Figure,
    pub keeps_out: Vec<bool>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    pub name: String,
    pub glyph: String,
    pub leaps: Vec<(i64, i64)>,
    pub rides: Vec<(i64, i64)>,
    /// The parts of its name that ride.
    pub riders: Vec<String>,
}

/// What a file held.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    pub description: Description,
    /// A picture's size and view.
    pub view: Option<ViewSpec>,
    pub proved: bool,
}

/// What a link held.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinkContents {
    /// A link to a tour's stop may have none.
    pub description: Option<Description>,
    pub view: ViewSpec,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Located {
    pub cell: Place,
    /// How to type the other thing that the text could have meant.
    pub note: Option<String>,
}

/// The data is its pixels, as RGBA.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Thumbnail {
    pub side: usize,
    /// Whether it shows the grain.
    pub grain: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Extent {
    pub cells: Decimal,
    /// What a view of the whole board takes in.
    pub corners: Vec<Place>,
    /// Whether the last ring is whole.
    pub whole: bool,
    /// Whether the rules, such as a bound, decided the size in place of what was asked.
    pub forced: bool,
    /// Words for the reader, if it was the engine's limit that did.
    pub shortfall: Option<String>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub cells: Decimal,
    pub moves: Decimal,
    pub counts: Vec<Decimal>,
    pub corners: Vec<Place>,
    /// Why it will grow no more.
    pub full: Option<String>,
    /// Whether it has grown by leaps, and so may grow far more.
    pub leaps: bool,
    /// Whether every cell is known, since the game is proved or has settled.
    pub endless: bool,
    pub theorem: Option<Theorem>,
    pub walk: Option<WalkResult>,
    pub effort: Option<Effort>,
}

/// What growing a board has taken and will take, in a unit that goes with time.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Effort {
    pub done: f64,
    pub total: f64,
    /// Those that it has come to. A board that leaps shows none of them until it has them all.
    pub cells: Decimal,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WalkResult {
    pub trapped: bool,
    /// Whether it is trapped only because it has visited every cell of the board.
    pub toured: bool,
    /// Why it can go no further, if it is trapped.
    pub ending: Vec<String>,
    pub last: Decimal,
    pub highest: Decimal,
    pub start: Place,
    pub end: Place,
    /// The cells in reach of the end.
    pub neighbours: Vec<Choice>,
    pub terms: Vec<Decimal>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Theorem {
    pub statement: Vec<String>,
    pub sector_lines: Vec<String>,
    pub band_lines: Vec<String>,
    pub stage_lines: Vec<String>,
    pub central_radius: i64,
    pub sectors: Vec<Sector>,
    pub bands: Vec<Band>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sector {
    pub from: Edge,
    pub to: Edge,
    /// 0 if it is empty, and k if the k-th army holds all of it.
    pub solid: Option<usize>,
    /// Each army's, as a fraction.
    pub shares: Vec<String>,
}

/// The line ray.x * y - ray.y * x = offset.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edge {
    pub ray: (i64, i64),
    pub offset: i64,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Band {
    pub ray: (i64, i64),
    pub width: i64,
}

/// A tile's data is its pixels as RGBA, top row first. For single cells of a game, a byte for each follows, lowest
/// row first: 0 if it is not known, 1 if it is empty, and 2 more than its army's index otherwise.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TileState {
    /// The cells that settle it for good.
    pub needs: Option<Decimal>,
    /// Whether they already have.
    pub settled: bool,
}

/// A cell's label, cut to its last digits if it is long, and the step to the next cell if that is near.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Label(pub String, pub i64, pub i64);

/// The data has five 32-bit numbers for each move: its index and its two ends.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Segments {
    /// Whether it has only the earliest of them.
    pub too_many: bool,
}

/// What became of a cell.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellStory {
    pub label: Decimal,
    pub army: Option<usize>,
    #[serde(rename = "move")]
    pub on_move: Option<Decimal>,
    pub reasons: Vec<String>,
    pub blockers: Vec<Place>,
}

impl CellStory {
    /// For a cell that no army holds, or is kept out of.
    pub fn plain(label: impl ToString, reason: &str) -> CellStory {
        CellStory {
            label: Decimal::of(label),
            army: None,
            on_move: None,
            reasons: vec![reason.into()],
            blockers: vec![],
        }
    }
}

/// The board just after a move.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    #[serde(rename = "move")]
    pub moves: Decimal,
    /// This many cells are already as they will stay.
    pub final_cells: Decimal,
    pub counts: Vec<Decimal>,
    pub corners: Vec<Place>,
    pub sentence: String,
    pub piece: Option<Place>,
    pub attacked: Vec<Place>,
    /// Each skipped cell, and the piece that blocked it.
    pub skipped: Vec<(Place, Place)>,
    /// Each army's newest piece, if it has one.
    pub runners: Vec<Option<Place>>,
    /// What a walk's piece is choosing among.
    pub choices: Vec<Choice>,
}

/// A cell that a walk's piece could leap to.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub cell: Place,
    /// Whether the piece may go there.
    pub open: bool,
    /// Whether it may not, although the cell has visits left.
    pub forbidden: bool,
    /// Whether the next move goes there.
    pub chosen: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchState {
    pub proved: bool,
    pub over: bool,
    pub rings: u64,
}
