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
//! **The trapped knight.** One piece always leaps to the lowest unvisited cell. See [`walk::Walk`].
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Open anything that can be a GAME | [`open()`] |
//! | Ask what the command, the explorer or Python would, and get the same answer | [`request`] |
//! | Describe a game or a walk | [`rules`], on a [`board`] |
//! | Read a window, a cell's history or counts per ring | [`source::Source`] |
//! | List terms, or compute a sequence of the OEIS | [`sequence`] |
//! | Save a board, or extend one | `saved`, with the feature of that name |
//! | Draw a picture or a film | `picture`, with the feature of that name |
//! | Play a family of games into a folder | `survey`, with the feature of that name |
//! | Measure sectors, borders and rhythms | [`analysis`] |
//! | Find, check or use a proof | [`proof`] |
//! | Limit memory, show progress or cancel | [`Budget`] |
//!
//! No feature is on by default, and without them the crate builds for WebAssembly. `saved` brings in SQLite and zstd,
//! and needs a C compiler.
//!
//! As in the OEIS, placement games label cells from 0 and walks from 1. Armies count from 0, and moves from 1.

#![deny(missing_docs)]

pub mod analysis;
mod bits;
pub mod board;
pub mod budget;
mod colour;
mod cpu;
mod decimal;
pub mod error;
pub mod format;
mod json;
pub mod measure;
pub mod number;
pub mod open;
#[cfg(any(feature = "picture", feature = "saved"))]
pub mod output;
#[cfg(feature = "picture")]
pub mod picture;
pub mod place;
pub mod proof;
pub mod request;
pub mod rules;
#[cfg(feature = "saved")]
pub mod saved;
pub mod sequence;
pub mod shading;
pub mod source;
mod spelling;
mod stage;
mod stream;
#[cfg(feature = "survey")]
pub mod survey;
pub mod text;
mod tiles;
pub mod walk;

pub use board::Board;
pub use budget::Budget;
pub use error::{Error, Result};
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
pub use open::open;
#[cfg(feature = "picture")]
pub use picture::Picture;
pub use place::Placement;
pub use rules::Game;
