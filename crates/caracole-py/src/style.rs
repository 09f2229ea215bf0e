//! The keywords that say where a picture looks, and how.

use crate::errors::{Outcome, refuse};
use crate::keywords::{self, Keywords, count, items, natural, switch, text};
use caracole::{BigInt, Colouring, PaletteName, Picture, Point, Result, Style, Window};
use pyo3::prelude::*;
use std::ops::RangeInclusive;

pub struct Aim {
    pub centre: Option<Point>,
    pub radius: Option<BigInt>,
    pub cells: Option<BigInt>,
    pub window: Option<Window>,
    pub moves: Option<RangeInclusive<BigInt>>,
}

impl Aim {
    pub fn read(keywords: &Keywords) -> Outcome<Aim> {
        keywords.at_most_one(&["radius", "cells", "window"])?;
        keywords.at_most_one(&["center", "cells", "window"])?;
        Ok(Aim {
            centre: keywords.get("center", keywords::point)?,
            radius: keywords.get("radius", natural)?,
            cells: keywords.get("cells", natural)?,
            window: keywords.get("window", keywords::window)?,
            moves: keywords.get("move", keywords::moves)?,
        })
    }

    pub fn applied_to(self, picture: Picture) -> Picture {
        let picture = self.centre.into_iter().fold(picture, Picture::centre);
        let picture = self.radius.into_iter().fold(picture, Picture::radius);
        let picture = self.cells.into_iter().fold(picture, Picture::cells);
        let picture = self.window.into_iter().fold(picture, Picture::window);
        self.moves.into_iter().fold(picture, Picture::moves)
    }
}

pub fn palette(value: &Bound<PyAny>) -> Result<PaletteName> {
    Ok(match &*text(value)?.trim().to_lowercase() {
        "classic" => PaletteName::Classic,
        "colourblind" | "colorblind" | "colour-blind" => PaletteName::Colourblind,
        "dark" => PaletteName::Dark,
        "grey" | "gray" => PaletteName::Grey,
        _ => refuse!("choose from classic, colourblind, dark, grey"),
    })
}

pub fn colouring(value: &Bound<PyAny>) -> Result<Colouring> {
    Ok(match &*text(value)?.trim().to_lowercase() {
        "shares" => Colouring::Shares,
        "grain" => Colouring::Grain,
        "auto" => Colouring::Auto,
        _ => refuse!("choose from shares, grain, auto"),
    })
}

/// A width, or a width and a height. The library knows their limits.
fn size(value: &Bound<PyAny>) -> Result<(Option<u32>, Option<u32>)> {
    let pixels = |value| count(value).map(|pixels| Some(u32::try_from(pixels).unwrap_or(u32::MAX)));
    match items(value).as_deref() {
        None => Ok((pixels(value)?, None)),
        Some([width, height]) => Ok((pixels(width)?, pixels(height)?)),
        Some(_) => refuse!("it is a width, or a pair such as (1920, 1080)"),
    }
}

pub fn style(keywords: &Keywords) -> Outcome<Style> {
    let is_on = |name| keywords.get(name, switch).map(Option::unwrap_or_default);
    let mut style = Style::default();
    (style.width, style.height) = keywords.get("size", size)?.unwrap_or_default();
    style.colouring = keywords.get("view", colouring)?.unwrap_or_default();
    style.palette = keywords.get("palette", palette)?.unwrap_or_default();
    style.grid = keywords.get("grid", switch)?;
    style.labels = keywords.get("labels", switch)?;
    style.title = keywords.get("title", text)?;
    style.circles = is_on("circles")?;
    style.spiral = is_on("spiral")?;
    style.attacked = is_on("attacked")?;
    style.blank = is_on("blank")?;
    style.true_shades = is_on("true_shades")?;
    style.axes = is_on("axes")?;
    style.scale_bar = is_on("scale_bar")?;
    style.legend = is_on("legend")?;
    Ok(style)
}
