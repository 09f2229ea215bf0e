//! Each request, with its details and its reply.

use super::explanations::*;
use super::numbers::{Big, Spot};
use super::replies::*;
use super::requests::*;
use super::specs::{GameSpec, Spec};
use super::tours::{TourEntry, TourStop};
use serde::{Deserialize, Serialize};

macro_rules! exchanges {
    ($($(#[$note:meta])* $variant:ident $name:ident($details:ty) -> $reply:ty;)*) => {
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[allow(clippy::large_enum_variant, reason = "there is one at a time")]
        pub enum Request {
            $($(#[$note])* $variant($details),)*
        }

        /// The variant of the request that it answers, or an error.
        #[derive(Serialize)]
        #[serde(untagged)]
        #[allow(clippy::large_enum_variant, reason = "there is one at a time")]
        pub enum Reply {
            $($variant($reply),)*
            Error {
                error: String,
                /// Whether the board that the request is about is no longer open.
                lost: bool,
            },
        }

        /// The details of each request.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[allow(dead_code, reason = "it is only a type, for the page")]
        pub struct Requests {
            $($(#[$note])* $name: $details,)*
        }

        /// The reply to each request.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[allow(dead_code, reason = "it is only a type, for the page")]
        pub struct Replies {
            $($name: $reply,)*
        }
    };
}

exchanges! {
    Catalogue catalogue(Nothing) -> Catalogue;
    Describe describe(Spec) -> Description;
    Thumbnail thumbnail(GameSpec) -> Thumbnail;
    /// A game that differs from the open one only in names and colours keeps its board.
    Open open(Spec) -> Description;
    /// Its data is the next part of a file, which starts at this offset.
    Upload upload(u32) -> ();
    /// Reads the file that was uploaded, which has this name. A proof is checked, and its game is then open.
    Read read(String) -> Opened;
    /// Null if the text is not a link.
    ReadLink read_link(String) -> Option<LinkContents>;
    /// The link, from `#` on.
    WriteLink write_link(LinkOrder) -> String;
    Tours tours(Nothing) -> Vec<TourEntry>;
    /// The tour that has a stop of this name.
    Tour tour(String) -> Vec<TourStop>;
    Size size(SizeOrder) -> Extent;
    /// The whole rings that cover these cells.
    Cover cover(Vec<Spot>) -> Extent;
    /// A board that already has more cells keeps them, and shows only these.
    Grow grow(Growth) -> Progress;
    Tiles tiles(TileOrder) -> Vec<TileState>;
    /// Whether a view is nearly one colour, and its grain would show more.
    HiddenGrain hidden_grain(VisibleArea) -> bool;
    /// Row by row from the lowest.
    Labels labels(Area) -> Vec<Option<Label>>;
    /// The moves of a walk that cross an area.
    Segments segments(Area) -> Segments;
    /// The data has 32 bits for each cell, row by row from the lowest: one for each army that it is closed to.
    Closures closures(ClosureOrder) -> Closures;
    Race race(RaceOrder) -> Race;
    /// Works for a moment on the analysis of the first so many cells. It needs none of the board.
    Analyse analyse(Big) -> AnalysisState;
    Ring ring(f64) -> Ring;
    /// A label or a pair of coordinates, as typed.
    Locate locate(String) -> Located;
    Cell cell(Spot) -> Option<CellStory>;
    /// The board just after a move.
    Moment moment(Big) -> Moment;
    /// For the view that has these opposite corners.
    Schedule schedule((Spot, Spot)) -> Schedule;
    /// As many as the board holds, up to the count. The data is their b-file, and the reply is how many they are.
    Terms terms(TermOrder) -> u64;
    /// Runs one step of the search.
    Prove prove(Nothing) -> SearchState;
    ProofFile proof_file(Nothing) -> Option<String>;
}
