//! The colours of a window, for a program that draws its own axes.

use crate::board::Window;
use crate::error::Result;
use crate::measure::Grid;
use crate::picture::style::{Colouring, Style};
use crate::source::{Cutoff, Source};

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

/// It has about `most_side` blocks a side at most.
pub fn plot(source: &mut Source, window: &Window, cutoff: Cutoff, style: &Style, most_side: u32) -> Result<ColourGrid> {
    let level = ((window.columns().max(window.rows()) - 1u8) / most_side.max(1)).bits() as u32;
    let grid = Grid::covering(window, level);
    let palette = style.palette_for(Some(source.game()));
    let mut patch = source.patch(&grid, cutoff, style.colouring.dearest_measure())?;
    if style.colouring == Colouring::Auto && !palette.grain_shows_more(&patch) {
        patch = patch.without_grain();
    }
    Ok(ColourGrid { window: window.clone(), grid, pixels: palette.shade(&patch).into_flattened() })
}
