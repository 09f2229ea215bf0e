//! Pictures and films. There is one route from cells to pixels: a source gives patches of a grid, a `Scene` paints them
//! into the viewports of a `Sheet`, and the sheet goes a strip at a time onto a `Canvas`, which is a bitmap, an SVG or
//! a PDF.

mod aim;
mod board;
mod canvas;
mod chart;
#[cfg(feature = "survey")]
mod contact;
mod film;
mod layout;
mod moves;
mod paper;
mod request;
mod still;
mod style;
mod walk;

pub use aim::Aim;
pub use board::ColourGrid;
#[cfg(feature = "survey")]
pub(crate) use contact::{Thumbnail, write_contact_sheet};
pub use film::{FilmFormat, FilmRequest};
pub use layout::PictureFormat;
pub use paper::{Paper, PictureSize};
pub use request::PictureRequest;
pub use still::Picture;
pub use style::{Colouring, Style};
