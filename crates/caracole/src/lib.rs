//! Two games on a chessboard numbered along a spiral.
//!
//! **Red and black knights.** Armies take turns placing a piece on the lowest cell that no opponent attacks.
//! Describe a [`Game`], and a [`Placement`] streams its finished cells, exactly and at billions a second.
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
//! As in the OEIS, placement games label cells from 0 and walks from 1.

mod bits;
mod board;
mod cpu;
mod error;
mod explore;
mod game;
mod number;
mod oeis;
mod piece;
mod place;
mod proof;
mod source;
mod text;
mod tiles;
mod walk;

pub use board::{Board, Cell};
pub use error::{Error, Result};
pub use game::{Army, Game};
pub use piece::Piece;
pub use place::{Placement, Span, reference::reference_board};
pub use walk::{Preference, Step, Walk, WalkRules};

/// Not part of the API, and free to change in any release. It serves the project's other crates, which depend on
/// this one's exact version.
#[doc(hidden)]
pub mod __private {
    macro_rules! open {
        ($($module:ident)*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    open!(board cpu explore game number oeis piece place proof source text tiles walk);
}
