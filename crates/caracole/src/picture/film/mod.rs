//! Films. Their frames are the scenes that pictures have.
//!
//! A `FilmRequest` becomes a `FilmPlan`, and that a `Storyboard`: the moves, the length and the framing of each frame.
//! A `Film` then draws any frame that the encoder asks for.

mod board_film;
mod encoding;
mod gif_colours;
mod keyframes;
mod lengths;
mod plan;
mod request;
mod storyboard;
mod timing;
mod walk_film;
mod zoom;

pub use encoding::FilmFormat;
pub use request::FilmRequest;
