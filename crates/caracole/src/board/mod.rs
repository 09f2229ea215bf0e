//! Boards: ways to number the cells of the plane. Each is one file that implements [`Numbering`].

mod antidiagonal;
mod cell;
mod diamond;
mod half_plane;
mod hex;
mod hilbert;
mod kinds;
mod numbering;
mod point;
mod polygon;
mod quadrant;
mod square;
mod window;

pub use cell::{Cell, Leg};
pub use kinds::Board;
pub(crate) use kinds::{Antidiagonal, Diamond, HalfPlane, Hex, Hilbert, Quadrant, Square, with_numbering};
pub(crate) use numbering::{MAX_COORDINATE, MAX_LABEL, Numbering};
pub use point::Point;
pub use window::Window;
