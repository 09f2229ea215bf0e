//! Colours of armies.

use crate::error::{Error, refuse};
use crate::text::quoted;
use std::{fmt, str::FromStr};

/// An sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }
}

/// The name and colour of each army that is not given its own.
#[rustfmt::skip]
pub const DEFAULTS: [(&str, Colour); super::MAX_ARMIES] = {
    const fn army(name: &str, rgb: u32) -> (&str, Colour) { (name, Colour::hex(rgb)) }
    [
        army("Black", 0x1b1b1f), army("Red", 0xd7263d), army("Blue", 0x1e74d8), army("Green", 0x2a9d55),
        army("Orange", 0xf28c1b), army("Purple", 0x8246c4), army("Cyan", 0x1fbfd1), army("Pink", 0xf277b5),
        army("Brown", 0x86512b), army("Lime", 0x9bcf2f), army("Navy", 0x1d2f7a), army("Yellow", 0xf0d22e),
        army("Teal", 0x0f7a78), army("Maroon", 0x7c1531), army("Grey", 0x858992), army("Magenta", 0xcf2bbd),
        army("Olive", 0x77791f), army("Sky", 0x84bdf5), army("Coral", 0xfa7a62), army("Mint", 0x7fe0ae),
        army("Indigo", 0x4f3fd1), army("Tan", 0xcda672), army("Forest", 0x17502b), army("Lilac", 0xbc9df0),
        army("Rust", 0xb8460f), army("Slate", 0x465a70), army("Rose", 0xc96880), army("Sage", 0x8fae86),
        army("Plum", 0x5c2160), army("Peach", 0xffbd94), army("Steel", 0x5d90ad), army("Mustard", 0xb8920a),
    ]
};

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Colour, Error> {
        let Some(colour) = text.is_ascii().then(|| csscolorparser::parse(text).ok()).flatten() else {
            refuse!("{} is not a colour; write it like #d7263d or crimson", quoted(text));
        };
        let [red, green, blue, _] = colour.to_rgba8();
        Ok(Colour([red, green, blue]))
    }
}
