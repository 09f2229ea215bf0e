//! The colours of a window, for a program that draws its own axes.

use crate::board::{Point, Window};
use crate::error::Result;
use crate::measure::Grid;
use crate::picture::style::{Colouring, Style};
use crate::shading::Palette;
use crate::source::{Cutoff, Source};
use num_bigint::BigInt;

/// A colour for each block of a grid.
#[derive(Clone, Debug)]
pub struct ColourGrid {
    /// The cells that were asked for.
    pub window: Window,
    /// The whole blocks that cover them.
    pub grid: Grid,
    /// RGBA, top row first.
    pub pixels: Vec<u8>,
}

pub fn plot(
    source: &mut Source,
    window: &Window,
    cutoff: Cutoff,
    style: &Style,
    most_pixels: u32,
) -> Result<ColourGrid> {
    let level = ((window.columns().max(window.rows()) - 1u8) / most_pixels.max(1)).bits() as u32;
    let blocks =
        |low: &BigInt, high: &BigInt| usize::try_from((high >> level) - (low >> level) + 1u8).expect("they are few");
    let low = window.low();
    let high = window.high();
    let origin = Point::new(&low.x >> level, &low.y >> level);
    let grid = Grid { origin, level, columns: blocks(&low.x, &high.x), rows: blocks(&low.y, &high.y) };

    let palette = Palette::new(style.palette, Some(source.game()));
    let mut patch = source.patch(&grid, cutoff, style.colouring.dearest_measure())?;
    if style.colouring == Colouring::Auto && !palette.grain_shows_more(&patch) {
        patch = patch.without_grain();
    }
    Ok(ColourGrid { window: window.clone(), grid, pixels: palette.shade(&patch).into_flattened() })
}
