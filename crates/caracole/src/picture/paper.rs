//! The size of a picture, in pixels or on paper.

use crate::error::{Error, Result, refuse};
use crate::number;
use crate::text::quoted;
use std::str::FromStr;

const MICRONS_PER_INCH: f64 = 25_400.0;
const UNITS: [(&str, f64); 6] = [
    ("mm", 1000.0),
    ("cm", 10_000.0),
    ("inches", MICRONS_PER_INCH),
    ("inch", MICRONS_PER_INCH),
    ("in", MICRONS_PER_INCH),
    ("\"", MICRONS_PER_INCH),
];
const NAMED: [(&str, &str); 10] = [
    ("a0", "841x1189mm"),
    ("a1", "594x841mm"),
    ("a2", "420x594mm"),
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("a6", "105x148mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
    ("tabloid", "11x17in"),
];

/// A size on paper, in thousandths of a millimetre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paper {
    width: u32,
    /// `None` takes as much as is needed.
    height: Option<u32>,
}

impl Paper {
    /// Upright.
    pub const A4: Paper = Paper { width: 210_000, height: Some(297_000) };

    /// Its width, and its height if it has one.
    pub fn inches(self) -> (f64, Option<f64>) {
        let inches = |microns: u32| f64::from(microns) / MICRONS_PER_INCH;
        (inches(self.width), self.height.map(inches))
    }
}

/// A size as people type it.
///
/// ```
/// use caracole::picture::{Paper, PictureSize};
/// assert_eq!("1920x1080".parse::<PictureSize>()?, PictureSize::Pixels(1920, Some(1080)));
/// assert_eq!("21x29.7cm".parse::<PictureSize>()?, PictureSize::Paper(Paper::A4));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureSize {
    /// A width, and perhaps a height.
    Pixels(u32, Option<u32>),
    /// Such as `A4`, `letter-landscape`, `60x40cm` or `8in`.
    Paper(Paper),
}

impl FromStr for PictureSize {
    type Err = Error;

    fn from_str(typed: &str) -> Result<PictureSize> {
        let text = typed.trim().to_lowercase();
        if let Some(paper) = named(&text) {
            return Ok(PictureSize::Paper(paper));
        } else if text.starts_with(char::is_alphabetic) {
            refuse!(
                "{} is not a size; write pixels (1920x1080), lengths (60x40cm), or one of A0 to A6, letter, legal and \
                 tabloid, which may end in -landscape",
                quoted(typed)
            );
        }
        match measured(&text) {
            Some(paper) => paper.map(PictureSize::Paper),
            None => in_pixels(&text.replace("px", "")),
        }
    }
}

fn named(text: &str) -> Option<Paper> {
    let (lengths, way) = NAMED.iter().find_map(|(name, lengths)| Some((lengths, text.strip_prefix(name)?)))?;
    let upright = measured(lengths)?.ok()?;
    match way.trim_start_matches(['-', '_', ' ', ',', ':']) {
        "" | "portrait" => Some(upright),
        "landscape" => Some(Paper { width: upright.height?, height: Some(upright.width) }),
        _ => None,
    }
}

fn sides(text: &str) -> (&str, Option<&str>) {
    text.split_once(['x', '×']).map_or((text, None), |(width, height)| (width, Some(height)))
}

/// The number before a unit, and that unit's length.
fn split_unit(side: &str) -> Option<(&str, f64)> {
    UNITS.iter().find_map(|&(name, microns)| Some((side.trim().strip_suffix(name)?, microns)))
}

/// `None` if it does not end in a unit of length.
fn measured(text: &str) -> Option<Result<Paper>> {
    let (_, last_unit) = split_unit(text)?;
    let length = |side: &str| {
        let (number, unit) = split_unit(side).unwrap_or((side, last_unit));
        // A comma is a decimal one, as in 29,7, unless it could separate thousands.
        let is_unclear = number.trim().split_once(',').is_some_and(|(_, fraction)| fraction.len() >= 3);
        match number.trim().replace(',', ".").parse::<f64>() {
            Ok(number) if number > 0.0 && !is_unclear => Ok((number * unit).round() as u32),
            _ => refuse!("{} is not a length; write a size on paper like 60x40cm or 8.5x11in", quoted(side)),
        }
    };
    let (width, height) = sides(text);
    Some(length(width).and_then(|width| Ok(Paper { width, height: height.map(length).transpose()? })))
}

fn in_pixels(text: &str) -> Result<PictureSize> {
    // The style knows the limits.
    let pixels = |side: &str| number::count(side).map(|pixels| u32::try_from(pixels).unwrap_or(u32::MAX));
    match sides(text) {
        _ if text.ends_with('p') => refuse!("write a rectangle like 1920x1080"),
        (width, Some(height)) => Ok(PictureSize::Pixels(pixels(width)?, Some(pixels(height)?))),
        (width, None) => match pixels(width) {
            Ok(50_001..) | Err(_) if text.contains([',', ':', '*']) => refuse!("write a rectangle like 1920x1080"),
            width => Ok(PictureSize::Pixels(width?, None)),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_reads_the_same_however_it_is_typed() {
        for text in ["A4", " a4 portrait", "210x297mm", "21 x 29,7 cm", "21cm×297MM", "21.0X29.7cm"] {
            assert_eq!(text.parse::<PictureSize>().unwrap(), PictureSize::Paper(Paper::A4), "{text}");
        }
        for (one, other) in [("Letter landscape", "11x8.5\""), ("A3-landscape", "42x29.7cm"), ("800px", "800")] {
            assert_eq!(one.parse::<PictureSize>().unwrap(), other.parse().unwrap());
        }
        for text in ["A44", "B5", "cm", "0x4cm", "-3cm", "1,000mm", "nanxnancm", "4x5x6cm"] {
            assert!(text.parse::<PictureSize>().is_err(), "{text}");
        }
    }
}
