mod bits;
mod board;
mod cpu;
mod error;
mod game;
mod number;
mod piece;
mod place;
mod text;

pub use board::{Board, Cell};
pub use error::{Error, Result};
pub use game::{Army, Game};
pub use piece::Piece;
pub use place::{Placement, Span, reference::reference_board};
