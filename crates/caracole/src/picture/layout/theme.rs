//! How a game or a walk is drawn.

use super::viewport::Viewport;
use crate::picture::canvas::Canvas;
use crate::picture::style::Style;
use crate::rules::{FirstLabel, Game, WalkRules};
use crate::shading::Palette;

/// In a film, a detail fades in while cells grow by this factor.
const FADE: f64 = 1.4;

#[derive(Clone)]
pub struct Theme {
    pub style: Style,
    pub palette: Palette,
    /// Whether it is for a film, in which nothing should jump or shimmer.
    pub is_moving: bool,
    /// The label shown for the first cell.
    pub first_label: FirstLabel,
}

impl Theme {
    pub fn of_game(game: &Game, style: &Style, is_moving: bool) -> Theme {
        let mut palette = style.palette_for(Some(game));
        palette.strengthens &= !style.true_shades;
        Theme { style: style.clone(), palette, is_moving, first_label: game.first_label() }
    }

    pub fn of_walk(rules: &WalkRules, style: &Style, is_moving: bool) -> Theme {
        let palette = style.palette_for(None);
        Theme { style: style.clone(), palette, is_moving, first_label: rules.first_label() }
    }

    pub fn has_labels(&self, viewport: &Viewport) -> bool {
        viewport.scale >= self.style.labels_from()
    }

    /// How much of a detail shows, if it needs `from` pixels to a cell.
    pub fn opacity(&self, viewport: &Viewport, from: f64) -> f64 {
        match viewport.cell_pixels() / from {
            ..1.0 => 0.0,
            ratio if self.is_moving => ratio.log(FADE).min(1.0),
            _ => 1.0,
        }
    }

    /// Draws a detail that needs `from` pixels to a cell.
    pub fn detail(&self, viewport: &Viewport, from: f64, canvas: &mut dyn Canvas, drawing: impl Fn(&mut dyn Canvas)) {
        match self.opacity(viewport, from) {
            0.0 => {}
            1.0 => drawing(canvas),
            opacity => canvas.faded(viewport.area, opacity, &drawing),
        }
    }
}
