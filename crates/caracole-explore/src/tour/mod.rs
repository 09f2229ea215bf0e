//! The guided tours. Where to look is chosen here, and every figure that a stop tells is read off the game.

mod bands;
mod building;
mod guide;
mod knights;
mod settling;
mod stops;
mod three_knights;
mod trapped;

pub use stops::{entries, with_stop};
