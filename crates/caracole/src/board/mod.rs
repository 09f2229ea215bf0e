//! Boards: ways to number the cells of the plane. Each is one file that implements `Numbering`.

mod antidiagonal;
mod cell;
mod diamond;
mod half_plane;
mod hex;
mod hilbert;
mod inward;
mod kinds;
mod numbering;
mod point;
mod polygon;
mod quadrant;
mod shape;
mod spiral;
mod square;
mod strip;
mod window;

pub use cell::Cell;
pub use point::Point;
pub use shape::Board;
pub use spiral::Spiral;
pub use window::Window;

pub(crate) use cell::{LabelledCell, Leg};
pub(crate) use kinds::BoardKind;
pub(crate) use numbering::{MAX_COORDINATE, MAX_LABEL, Numbering};
pub(crate) use shape::{
    Antidiagonal, Diamond, HalfPlane, Hex, Hilbert, Inward, Quadrant, Square, Strip, with_numbering,
};
