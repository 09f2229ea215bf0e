//! Boards: ways to number the cells of the plane. Each is one file that implements [`Numbering`].

mod antidiagonal;
mod arena;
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
mod spiral;
mod square;
mod strip;
mod window;

pub use arena::Arena;
pub(crate) use arena::{
    Antidiagonal, Diamond, HalfPlane, Hex, Hilbert, Inward, Quadrant, Square, Strip, with_numbering,
};
pub use cell::{Cell, Leg};
pub use kinds::Board;
pub(crate) use numbering::{MAX_COORDINATE, MAX_LABEL, Numbering};
pub use point::Point;
pub(crate) use spiral::Spiral;
pub use window::Window;
