//! The colours of a board. Pictures and the explorer both take theirs from here.

mod light;
mod mixing;
mod names;
mod palette;
mod ripples;
mod sparseness;
mod variety;
mod weaves;

pub use crate::colour::Colour;
pub use palette::{Palette, PaletteName};
pub use weaves::WeaveSwatch;
#[cfg(feature = "picture")]
pub(crate) use {
    light::{Light, encode, linear, mix},
    mixing::LightRow,
};
