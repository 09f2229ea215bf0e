//! The guided tours. Where to look is chosen here, and every figure that a stop tells is read off the game.

mod bands;
mod knights;
mod stops;
mod trapped;

pub use stops::with_stop;
