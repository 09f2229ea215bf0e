//! Boards: ways to number the cells of the plane. Each is one file that implements `Numbering`.

pub(crate) mod antidiagonal;
pub(crate) mod antidiagonal_snake;
pub(crate) mod arms;
mod cell;
mod circle_tables;
pub(crate) mod diamond;
mod first_cells;
pub(crate) mod half_plane;
pub(crate) mod hex;
pub(crate) mod hex_corner;
pub(crate) mod hilbert;
pub(crate) mod inward;
mod kinds;
mod numbering;
mod point;
mod polygon;
pub(crate) mod pyramid;
pub(crate) mod quadrant;
pub(crate) mod quadrant_oneway;
pub(crate) mod round;
mod shape;
mod spiral;
pub(crate) mod square;
pub(crate) mod strip;
#[cfg(test)]
mod tests;
pub(crate) mod triangle;
mod window;

pub use cell::Cell;
pub use point::Point;
pub use shape::Board;
pub use spiral::Spiral;
pub use window::Window;

pub(crate) use cell::{LabelledCell, Leg};
pub(crate) use circle_tables::CircleTables;
pub(crate) use first_cells::FirstCells;
pub(crate) use kinds::{BoardKind, define_kinds, match_numbering, with_boards, with_numbering};
pub(crate) use numbering::{MAX_LABEL, Numbering};
