//! Each request, with its details and its reply.

use super::numbers::{Big, Decimal, Place, Spot};
use super::replies::*;
use super::requests::*;
use super::specs::{GameSpec, Spec};
use serde::{Deserialize, Serialize};

macro_rules! exchanges {
    ($($(#[$note:meta])* $variant:ident $name:ident($details:ty) -> $reply:ty;)*) => {
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Request {
            $($(#[$note])* $variant($details),)*
        }

        /// The variant of the request that it answers, or an error.
        #[derive(Serialize)]
        #[serde(untagged)]
        #[allow(clippy::large_enum_variant, reason = "there is one at a time")]
        pub enum Reply {
            $($variant($reply),)*
            Error { error: String },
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
    /// The whole rings that hold this many cells.
    Size size(Big) -> Rings;
    /// The whole rings that cover these cells.
    Cover cover(Vec<Spot>) -> Rings;
    Grow grow(Growth) -> Progress;
    Tiles tiles(TileOrder) -> Vec<TileState>;
    /// Row by row from the lowest.
    Labels labels(Area) -> Vec<Option<Label>>;
    /// The moves of a walk that cross an area.
    Segments segments(Area) -> Segments;
    /// A label or `X,Y`, as typed.
    Locate locate(String) -> Place;
    Cell cell(Spot) -> Option<Story>;
    /// The board just after a move.
    Moment moment(Big) -> Moment;
    /// As many as the board holds, up to the count.
    Terms terms(TermOrder) -> Vec<Decimal>;
    /// Runs one stage of the search.
    Prove prove(Nothing) -> SearchState;
    ProofFile proof_file(Nothing) -> Option<String>;
}
