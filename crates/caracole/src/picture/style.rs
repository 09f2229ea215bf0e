//! The options of every picture and film.

use crate::error::{Error, Result, refuse};
use crate::measure::Measure;
use crate::shading::PaletteName;
use crate::text::{self, is_unprintable, quoted};
use std::str::FromStr;

/// From this many pixels to a cell, cells are shapes and not shades.
pub const CLOSE: f64 = 6.0;
/// From this many, small marks in a cell can be told apart.
pub const LEGIBLE: f64 = 12.0;
/// From this many, there is room for a piece and a label.
pub const ROOMY: f64 = 24.0;
/// Pixels along a side.
pub const LARGEST_SIDE: u32 = 50_000;
const LONGEST_TITLE: usize = 200;

/// How the cells of a placement game become colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// Far out, a pixel is the mix of the armies under it.
    #[default]
    Shares,
    /// Each weave has a colour of its own, and solid territories keep their army's.
    Grain,
    /// Whichever of those shows more.
    Auto,
}

impl FromStr for Colouring {
    type Err = Error;

    fn from_str(name: &str) -> Result<Colouring> {
        text::choose(
            "view",
            name,
            &[("shares", Colouring::Shares), ("grain", Colouring::Grain), ("auto", Colouring::Auto)],
        )
    }
}

impl Colouring {
    /// What it measures, or if that is left open, whichever takes more.
    pub(crate) fn dearest_measure(self) -> Measure {
        if self == Colouring::Shares { Measure::Shares } else { Measure::Grain }
    }
}

/// How a picture or a film looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// The width in pixels, from 16 to 50,000. `None` suits it to the board.
    pub width: Option<u32>,
    /// The whole height in pixels, with any title, captions and key. `None` takes as much as they need.
    pub height: Option<u32>,
    /// The colours.
    pub palette: PaletteName,
    /// Shares or grain.
    pub colouring: Colouring,
    /// Whether riders far out are mixed as any piece is. Otherwise, where they fill under 8% of the board, they are
    /// strengthened up to that.
    pub true_shades: bool,
    /// Whether pieces are discs.
    pub circles: bool,
    /// Whether to draw lines between cells that are 6 pixels wide. `None` draws them from 24.
    pub grid: Option<bool>,
    /// Whether to write the labels of cells that are 12 pixels wide. `None` writes them from 24.
    pub labels: Option<bool>,
    /// Whether to draw the line that numbers the cells, if they are 6 pixels wide.
    pub spiral: bool,
    /// Whether each empty cell has a cross for each army that is kept out of it. Cells must be 12 pixels wide. For a walk,
    /// it marks the cells in reach even where the move is left blank.
    pub attacked: bool,
    /// Whether each panel of a picture stops just before its move, and asks the reader for it. It then has lines and
    /// labels wherever they fit.
    pub blank: bool,
    /// A heading of up to 200 characters.
    pub title: Option<String>,
    /// Whether to write coordinates along the edges.
    pub axes: bool,
    /// Whether to add a scale bar.
    pub scale_bar: bool,
    /// Whether to add a key.
    pub legend: bool,
}

impl Style {
    pub(crate) fn check(&self) -> Result<()> {
        if [self.width, self.height].into_iter().flatten().any(|side| !(16..=LARGEST_SIDE).contains(&side)) {
            refuse!("a picture is 16 to 50,000 pixels wide and high");
        }
        let title = self.title.as_deref().unwrap_or_default();
        if title.chars().count() > LONGEST_TITLE || title.contains(is_unprintable) {
            refuse!("the title {} must be at most {LONGEST_TITLE} printable characters", quoted(title));
        }
        Ok(())
    }

    pub(crate) fn check_for_walk(&self) -> Result<()> {
        if self.colouring == Colouring::Grain {
            refuse!("grain is for placement games; a walk is coloured by time");
        }
        Ok(())
    }

    /// The pixels to a cell from which there are lines between cells.
    pub(crate) fn grid_from(&self) -> f64 {
        self.grid.or(self.blank.then_some(true)).map_or(ROOMY, |wanted| if wanted { CLOSE } else { f64::INFINITY })
    }

    pub(crate) fn labels_from(&self) -> f64 {
        self.labels.or(self.blank.then_some(true)).map_or(ROOMY, |wanted| if wanted { LEGIBLE } else { f64::INFINITY })
    }

    pub(crate) fn wants_detail(&self) -> bool {
        self.grid == Some(true) || self.labels == Some(true) || self.spiral || self.circles || self.attacked
    }
}
