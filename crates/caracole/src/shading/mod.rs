//! The colours of a board. Pictures and the explorer both take theirs from here.

mod light;
mod mixing;
mod palette;

pub use palette::{Palette, PaletteName};
#[cfg(feature = "picture")]
pub use {
    light::{encode, linear, mix},
    mixing::LightRow,
};
