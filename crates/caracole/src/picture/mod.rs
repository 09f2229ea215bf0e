//! Pictures and films. There is one route from cells to pixels: a source gives patches of a grid, a `Scene` paints them
//! into the frames of a `Sheet`, and the sheet goes a strip at a time onto a `Canvas`, which is a bitmap or an SVG.

mod bitmap;
mod board_film;
mod board_layout;
mod board_scene;
mod canvas;
mod cells;
mod encoding;
mod film;
mod filter;
mod frame;
mod link;
mod movie;
mod route;
mod sheet;
mod still;
mod style;
mod supply;
mod svg;
mod timing;
mod walk_film;
mod walk_layout;
mod walk_scene;
mod wishes;

pub use encoding::PictureFormat;
pub use film::Film;
pub use movie::FilmFormat;
pub use still::Picture;
pub use style::Style;
