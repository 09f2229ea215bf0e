//! How a game or a walk is drawn.

use super::filter::Edges;
use super::frame::Frame;
use crate::error::Result;
use crate::picture::canvas::drawing::{Canvas, Drawing};
use crate::picture::style::Style;
use crate::rules::{FirstLabel, Game, WalkRules};
use crate::shading::Palette;

/// In a film, a detail fades in while cells grow by this factor.
const FADE: f64 = 1.4;

#[derive(Clone)]
pub struct Look {
    pub style: Style,
    pub palette: Palette,
    /// Whether it is for a film, in which nothing should jump or shimmer.
    pub is_moving: bool,
    /// The label shown for the first cell.
    pub first_label: FirstLabel,
}

impl Look {
    pub fn of_game(game: &Game, style: &Style, is_moving: bool) -> Look {
        let mut palette = Palette::new(style.palette, Some(game));
        palette.strengthens &= !style.true_shades;
        Look { style: style.clone(), palette, is_moving, first_label: game.first_label() }
    }

    pub fn of_walk(rules: &WalkRules, style: &Style, is_moving: bool) -> Look {
        let palette = Palette::new(style.palette, None);
        Look { style: style.clone(), palette, is_moving, first_label: rules.first_label() }
    }

    pub fn edges(&self) -> Edges {
        if self.is_moving { Edges::Soft } else { Edges::Sharp }
    }

    /// How much of a detail shows, if it needs `from` pixels to a cell.
    pub fn opacity(&self, frame: &Frame, from: f64) -> f64 {
        match frame.cell_pixels() / from {
            ..1.0 => 0.0,
            ratio if self.is_moving => ratio.log(FADE).min(1.0),
            _ => 1.0,
        }
    }

    /// Draws a detail that needs `from` pixels to a cell.
    pub fn detail(&self, frame: &Frame, from: f64, canvas: &mut dyn Canvas, drawing: Drawing) -> Result<()> {
        match self.opacity(frame, from) {
            0.0 => Ok(()),
            1.0 => drawing(canvas),
            opacity => canvas.layer(frame.area, opacity, drawing),
        }
    }
}
