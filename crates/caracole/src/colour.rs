//! Colours, as text and as sRGB.

use crate::error::{Error, Result, refuse};
use crate::text::quoted;
use std::{fmt, str::FromStr};

/// An sRGB colour. It is parsed from any CSS colour, and shown as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub(crate) const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// A CSS colour to paint with. Nothing shows through a picture, so it has to be opaque.
    pub fn opaque(text: &str) -> Result<Colour> {
        match with_opacity(text.trim())? {
            [red, green, blue, u8::MAX] => Ok(Colour([red, green, blue])),
            _ => refuse!("{} is see-through, and a picture is opaque", quoted(text)),
        }
    }

    /// Opaque colours with commas between them.
    ///
    /// ```
    /// use caracole::shading::Colour;
    /// assert_eq!(Colour::list("navy, rgb(1,2,3)")?, [Colour([0, 0, 128]), Colour([1, 2, 3])]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn list(text: &str) -> Result<Vec<Colour>> {
        let mut is_in_brackets = false;
        let separates = |character| {
            is_in_brackets = character == '(' || is_in_brackets && character != ')';
            character == ',' && !is_in_brackets
        };
        text.trim().trim_end_matches(',').split(separates).map(Colour::opaque).collect()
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

    fn from_str(text: &str) -> Result<Colour> {
        let [red, green, blue, _] = with_opacity(text)?;
        Ok(Colour([red, green, blue]))
    }
}

fn with_opacity(text: &str) -> Result<[u8; 4]> {
    match text.is_ascii().then(|| csscolorparser::parse(text).ok()).flatten() {
        Some(colour) => Ok(colour.to_rgba8()),
        None => refuse!("{} is not a colour; write it like #d7263d or crimson", quoted(text)),
    }
}
