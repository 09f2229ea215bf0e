//! Colours, as text and as sRGB.

use crate::error::{Error, refuse};
use crate::text::quoted;
use std::{fmt, str::FromStr};

/// An sRGB colour. It is parsed from any CSS colour, and shown as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub(crate) const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// Its name in CSS, with a capital, if it has one.
    pub(crate) fn name(self) -> Option<String> {
        let [red, green, blue] = self.0;
        let name = csscolorparser::Color::from_rgba8(red, green, blue, 255).name()?;
        Some(name[..1].to_uppercase() + &name[1..])
    }
}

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
