//! The options of every picture and film.

use crate::error::{Result, refuse};
use crate::shading::PaletteName;

/// From this many pixels to a cell, cells are shapes and not shades.
pub const CLOSE: f64 = 6.0;
/// From this many, there is room for a piece and a label.
pub const ROOMY: f64 = 24.0;

/// How a picture or a film looks. Start from the default and change the fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The width in pixels, from 16 to 50,000. `None` suits it to the board.
    pub width: Option<u32>,
    /// The colours.
    pub palette: PaletteName,
    /// Whether pieces are discs.
    pub circles: bool,
    /// Whether to draw lines between cells that are 6 pixels wide. `None` draws them from 24.
    pub grid: Option<bool>,
    /// Whether to write the labels of cells that are 12 pixels wide. `None` writes them from 24.
    pub labels: Option<bool>,
    /// Whether to draw the line that numbers the cells, if they are 6 pixels wide.
    pub spiral: bool,
    /// Whether to add a key.
    pub legend: bool,
    /// The label to show for the first cell. `None` is as in the OEIS: 0 for placement, and 1 for walks.
    pub first_label: Option<u8>,
}

impl Style {
    pub(super) fn check(&self) -> Result<()> {
        if self.width.is_some_and(|width| !(16..=50_000).contains(&width)) {
            refuse!("a picture is 16 to 50,000 pixels wide");
        }
        Ok(())
    }

    pub(super) fn shows_grid(&self, scale: f64) -> bool {
        self.grid.unwrap_or(scale >= ROOMY)
    }

    pub(super) fn shows_labels(&self, scale: f64) -> bool {
        self.labels.map_or(scale >= ROOMY, |wanted| wanted && scale >= 12.0)
    }

    pub(super) fn wants_detail(&self) -> bool {
        self.grid == Some(true) || self.labels == Some(true) || self.spiral || self.circles
    }
}
