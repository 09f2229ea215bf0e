//! Two games on a chessboard numbered along a spiral.
//!
//! **Red and black knights.** Armies take turns placing a piece on the lowest cell that no opponent attacks.
//! Describe a [`Game`], and a [`Placement`] streams its finished cells, exactly. Where its rings repeat, the
//! time follows the radius and not the area.
//!
//! ```
//! use caracole::{Board, Game, Placement};
//!
//! let game: Game = "knight knight".parse()?;
//! let mut placement = Placement::new(&game);
//! placement.play_to(Board::Square.cells_within(1000).unwrap(), |_span| {})?;
//! assert_eq!(placement.counts(), [1_952_318, 1_950_238]);
//! # Ok::<(), caracole::Error>(())
//! ```
//!
//! **The trapped knight.** One piece always leaps to the lowest unvisited cell. See [`Walk`].
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Open anything that can be a GAME | [`open()`] |
//! | Read a window, a cell's history, counts per ring or terms | [`Source`] |
//! | Save a board, or extend one | `SavedBoard`, with the feature `saved` |
//! | Draw a picture or a film | `Picture` and `Film`, with the feature `picture` |
//! | Measure sectors, borders and rhythms | [`Analysis`] |
//! | Find, check or use a proof | [`Proof`] |
//! | Compute a sequence of the OEIS | [`oeis`] |
//! | Limit memory, show progress or cancel | [`Budget`] |
//!
//! No feature is on by default, and without them the crate builds for WebAssembly. `saved` brings in SQLite and zstd,
//! and needs a C compiler.
//!
//! As in the OEIS, placement games label cells from 0 and walks from 1. Armies count from 0, and moves from 1.

#![deny(missing_docs)]

mod analysis;
mod bits;
mod board;
mod budget;
mod colour;
mod cpu;
mod error;
mod history;
mod json;
mod metadata;
pub mod number;
mod open;
#[cfg(any(feature = "picture", feature = "saved"))]
mod output;
#[cfg(feature = "picture")]
mod picture;
mod place;
mod proof;
mod rules;
#[cfg(feature = "saved")]
mod saved;
mod sequence;
mod shading;
mod source;
mod spelling;
mod stream;
pub mod text;
mod tiles;
mod walk;

pub use analysis::{
    Analyser, Analysis, Border, BorderPoint, Class, Conjecture, Fabric, Growth, Limit, Region, RegionKind, Rhythm,
    Standing, Swing, Territory,
};
pub use board::{Arena, Board, Cell, Point, Window};
pub use budget::{Budget, Progress, Reservation, Unit};
pub use colour::Colour;
pub use error::{Error, Result};
pub use history::{CellHistory, Moment, MoveHistory, Placed, Skipped};
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
pub use open::{FileKind, InputFile, Subject, open};
#[cfg(any(feature = "picture", feature = "saved"))]
pub use output::OutputFile;
#[cfg(feature = "picture")]
pub use picture::{Colouring, Film, FilmFormat, Picture, PictureFormat, Style};
pub use place::{MAX_CELLS, Placement, reference_board, reference_moves};
pub use proof::{Band, Change, Lead, Proof, ProofSearch, Sector, Stage, Theorem};
pub use rules::{Army, Game, Moves, NamedPiece, Nickname, Piece, Preference, Preset, RuleOption, Rules, WalkRules};
#[cfg(feature = "saved")]
pub use saved::{BoardWriter, SavedBoard};
pub use sequence::{Ending, Selection, Sweep, SweepView, Transform, View, WalkView, oeis};
pub use shading::{Palette, PaletteName, Weave};
pub use source::{Array, BoardSize, Extent, Grid, Patch, Source};
pub use stream::Span;
pub use tiles::MemoryBoard;
pub use walk::{Choice, Step, Walk};
