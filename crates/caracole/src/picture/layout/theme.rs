//! How a game or a walk is drawn.

use super::viewport::Viewport;
use crate::picture::canvas::Canvas;
use crate::picture::style::Style;
use crate::rules::{FirstLabel, Game, LeftOut, WalkRules};
use crate::shading::Palette;
use num_bigint::BigInt;

/// In a film, a detail fades in while cells grow by this factor.
const FADE: f64 = 1.4;

#[derive(Clone)]
pub struct Theme {
    pub style: Style,
    pub palette: Palette,
    /// Whether it is for a film, in which nothing should jump or shimmer.
    pub is_moving: bool,
    /// The pixels to a cell wherever a film's camera rests. No detail is half faded there.
    pub rests: Vec<f64>,
    /// The label shown for the first cell.
    pub first_label: FirstLabel,
    pub left_out: LeftOut,
}

impl Theme {
    pub fn of_game(game: &Game, style: &Style, is_moving: bool) -> Theme {
        let mut palette = style.palette_for(Some(game));
        palette.strengthens &= !style.true_shades;
        Theme {
            style: style.clone(),
            palette,
            is_moving,
            rests: Vec::new(),
            first_label: game.first_label(),
            left_out: game.left_out().clone(),
        }
    }

    pub fn of_walk(rules: &WalkRules, style: &Style, is_moving: bool) -> Theme {
        let palette = style.palette_for(None);
        Theme {
            style: style.clone(),
            palette,
            is_moving,
            rests: Vec::new(),
            first_label: rules.first_label(),
            left_out: rules.left_out().clone(),
        }
    }

    /// What is written on a cell: its label as people see it, cut to its last digits if it is very long.
    pub fn label_text(&self, label: &BigInt) -> String {
        if u64::try_from(label).is_ok_and(|label| self.left_out.holds(label)) {
            return LeftOut::MARK.into();
        }
        let digits = (label + self.first_label).to_string();
        if digits.len() > 10 { format!("…{}", &digits[digits.len() - 6..]) } else { digits }
    }

    pub fn has_labels(&self, viewport: &Viewport) -> bool {
        self.opacity(viewport, self.style.labels_from()) > 0.0
    }

    /// How much of a detail shows, if it needs `from` pixels to a cell. Where a camera rests, that is as in a picture.
    pub fn opacity(&self, viewport: &Viewport, from: f64) -> f64 {
        let pixels = viewport.cell_pixels();
        if !self.is_moving {
            return if pixels < from { 0.0 } else { 1.0 };
        }
        // The fade is moved down to end at the nearest rest above, and is cut short by the nearest below.
        let rests = || self.rests.iter().copied();
        let whole = rests().filter(|&rest| rest >= from).fold(from * FADE, f64::min);
        let gone = rests().filter(|&rest| rest < from).fold(whole / FADE, f64::max);
        if pixels <= gone { 0.0 } else { (pixels / gone).log(whole / gone).min(1.0) }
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
