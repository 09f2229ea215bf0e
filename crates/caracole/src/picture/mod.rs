//! Pictures and films. There is one route from cells to pixels: a source gives patches of a grid, a `Scene` paints them
//! into the frames of a `Sheet`, and the sheet goes a strip at a time onto a `Canvas`, which is a bitmap or an SVG.

mod aim;
mod board;
mod canvas;
mod cell_files;
mod chart;
mod film;
mod layout;
mod link;
mod request;
mod still;
mod style;
mod walk;

pub use aim::Aim;
pub use board::plot::ColourGrid;
pub use film::encoding::FilmFormat;
pub use film::request::FilmRequest;
pub use layout::encoding::PictureFormat;
pub use request::PictureRequest;
pub use still::Picture;
pub use style::{Colouring, Style};
