//! Pictures and films. There is one route from cells to pixels: a source gives patches of a grid, a `Scene` paints them
//! into the frames of a `Sheet`, and the sheet goes a strip at a time onto a `Canvas`, which is a bitmap or an SVG.

mod bitmap;
mod board_film;
mod board_layout;
mod board_reel;
mod board_scene;
mod canvas;
mod cell_files;
mod cells;
mod direction;
mod encoding;
mod film;
mod filter;
mod flight;
mod font;
mod frame;
mod framing;
mod gif_colours;
mod keyframes;
mod legend;
mod link;
mod look;
mod magnitude;
mod marks;
mod movie;
mod pen;
mod route;
mod rulers;
mod script;
mod shades;
mod sheet;
mod still;
mod style;
mod supply;
mod svg;
mod walk_film;
mod walk_layout;
mod walk_marks;
mod walk_scene;
mod wishes;

pub use encoding::PictureFormat;
pub use film::Film;
pub use movie::FilmFormat;
pub use still::Picture;
pub use style::{Colouring, Style};
