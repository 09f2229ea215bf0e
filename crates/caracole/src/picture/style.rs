//! The options of every picture and film.

use super::paper::{Paper, PictureSize};
use crate::colour::Colour;
use crate::error::{Error, Result, refuse, setting};
use crate::measure::Measure;
use crate::rules::Game;
use crate::shading::{Palette, PaletteName};
use crate::text::{self, grouped, is_unprintable, quoted};
use std::str::FromStr;

/// From this many pixels to a cell, cells are shapes and not shades.
pub const CLOSE: f64 = 6.0;
/// From this many, small marks in a cell can be told apart.
pub const LEGIBLE: f64 = 12.0;
/// From this many, there is room for a piece and a label.
pub const ROOMY: f64 = 24.0;
/// In print, those two take this much as well.
const LEGIBLE_INCHES: f64 = 0.13;
const ROOMY_INCHES: f64 = 0.19;
/// Pixels along a side.
pub const LARGEST_SIDE: u32 = 50_000;
/// The pixels to an inch of paper, unless they are given.
pub const USUAL_DPI: u32 = 300;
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
    /// Its size in print, in place of a width and a height.
    pub paper: Option<Paper>,
    /// The pixels to an inch, from 10 to 2,400. On paper, `None` is 300, or more if that gives cells whole pixels.
    pub dpi: Option<u32>,
    /// Exactly this many pixels to a cell, from 1 to 1,000.
    pub cell_size: Option<u32>,
    /// The colours.
    pub palette: PaletteName,
    /// In place of the palette's: those of the first armies, or those that a walk's path passes through.
    pub colours: Vec<Colour>,
    /// In place of the palette's: the colour of empty cells, and around the board.
    pub background: Option<Colour>,
    /// Shares or grain.
    pub colouring: Colouring,
    /// Whether riders far out are mixed as any piece is. Otherwise, where they fill under 8% of the board, they are
    /// strengthened up to that.
    pub true_shades: bool,
    /// Whether cells are just their colours however large they are, with no pieces, and no lines or labels unless asked.
    pub flat: bool,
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
    /// Whether a picture asks the reader for its moves, and shows none of them. It then has lines and labels wherever
    /// they fit.
    pub blank: bool,
    /// Whether a picture states the rule, shows how the pieces move, and has a key. `None` does so for the first moves
    /// on paper.
    pub rule: Option<bool>,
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
    /// The same, with a size that has been typed, if any.
    pub fn with_size(self, size: Option<PictureSize>) -> Style {
        match size {
            None => self,
            Some(PictureSize::Pixels(width, height)) => Style { width: Some(width), height, paper: None, ..self },
            Some(PictureSize::Paper(paper)) => Style { paper: Some(paper), ..self },
        }
    }

    /// The same, with the width and the height that its paper takes.
    pub(crate) fn in_pixels(&self) -> Style {
        let Some((width, height)) = self.paper.map(Paper::inches) else { return self.clone() };
        let pixels = |inches: f64| (inches * f64::from(self.dpi.unwrap_or(USUAL_DPI))).round() as u32;
        Style { width: Some(pixels(width)), height: height.map(pixels), ..self.clone() }
    }

    /// The same, on A4 if it has no size.
    pub(crate) fn or_on_a4(&self) -> Style {
        let has_size = self.width.is_some() || self.height.is_some() || self.cell_size.is_some();
        let paper = self.paper.or((!has_size).then_some(Paper::A4));
        Style { paper, ..self.clone() }.in_pixels()
    }

    /// What a picture of this many pixels measures, if it is meant for print.
    pub(crate) fn inches(&self, (width, height): (u32, u32)) -> Option<(f64, f64)> {
        let by_dpi = self.dpi.map(|dpi| (f64::from(width) / f64::from(dpi), None));
        let (across, down) = self.paper.map(Paper::inches).or(by_dpi)?;
        Some((across, down.unwrap_or(across * f64::from(height) / f64::from(width))))
    }

    /// A dark background needs the dark palette, or Black would vanish.
    fn palette_name(&self) -> PaletteName {
        match (self.palette, self.background) {
            (PaletteName::Classic | PaletteName::Dark, Some(ground)) if ground.is_dark() => PaletteName::Dark,
            (PaletteName::Dark, Some(_)) => PaletteName::Classic,
            (name, _) => name,
        }
    }

    /// Every colour that it gives a game, or with `None` a walk.
    pub fn palette_for(&self, game: Option<&Game>) -> Palette {
        let palette = Palette::new(self.palette_name(), game).with_colours(&self.colours);
        self.background.into_iter().fold(palette, Palette::with_background)
    }

    /// A game with the colours that are asked for, and with names that fit its armies as they are drawn.
    pub fn dress(&self, game: &Game) -> Result<Game> {
        let game = game.clone().with_colours(&self.colours)?;
        Ok(self.palette_for(Some(&game)).rename(&game))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.dpi.is_some_and(|dpi| !(10..=2400).contains(&dpi)) {
            refuse!("{} must be from 10 to 2,400", setting("dpi"));
        } else if self.cell_size.is_some_and(|pixels| !(1..=1000).contains(&pixels)) {
            refuse!("{} must be from 1 to 1,000 pixels", setting("cell-size"));
        }
        let Style { width, height, .. } = self.in_pixels();
        match [width, height].into_iter().flatten().find(|side| !(16..=LARGEST_SIDE).contains(side)) {
            Some(side) if self.paper.is_some() => refuse!(
                "a picture is 16 to 50,000 pixels wide and high, and that paper takes {}; change {}",
                grouped(side),
                setting("dpi")
            ),
            Some(_) => {
                refuse!("a picture is 16 to 50,000 pixels wide and high; a size on paper is like 8x10in or 60x40cm")
            }
            None => {}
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

    /// The pixels to a cell from which it has its piece, and by default its lines and its label.
    pub(crate) fn pieces_from(&self) -> f64 {
        if self.flat { f64::INFINITY } else { ROOMY.max(self.pixels_in(ROOMY_INCHES)) }
    }

    /// It is 0 unless the picture is meant for print.
    fn pixels_in(&self, inches: f64) -> f64 {
        inches * f64::from(self.dpi.or(self.paper.map(|_| USUAL_DPI)).unwrap_or(0))
    }

    /// Fails if the labels of cells with this many pixels are too small to answer a question from.
    pub(crate) fn check_is_legible(&self, pixels: f64) -> Result<()> {
        if self.blank && pixels < LEGIBLE.max(self.pixels_in(LEGIBLE_INCHES)) {
            refuse!(
                "those cells would be too small to read; ask for fewer or earlier moves, or choose a larger {}",
                setting("size")
            );
        }
        Ok(())
    }

    /// Whether it states the rule, once that has been decided.
    pub(crate) fn has_rule(&self) -> bool {
        self.rule == Some(true)
    }

    /// They need lines and labels, unless told otherwise.
    fn is_for_pupils(&self) -> Option<bool> {
        (self.blank || self.has_rule()).then_some(true)
    }

    /// The pixels to a cell from which there are lines between cells.
    pub(crate) fn grid_from(&self) -> f64 {
        self.grid
            .or(self.is_for_pupils())
            .map_or(self.pieces_from(), |wanted| if wanted { CLOSE } else { f64::INFINITY })
    }

    pub(crate) fn labels_from(&self) -> f64 {
        self.labels
            .or(self.is_for_pupils())
            .map_or(self.pieces_from(), |wanted| if wanted { LEGIBLE } else { f64::INFINITY })
    }

    pub(crate) fn wants_detail(&self) -> bool {
        self.grid == Some(true) || self.labels == Some(true) || self.spiral || self.circles || self.attacked
    }
}
