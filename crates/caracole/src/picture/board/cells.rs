//! Close up, each cell of a placement game is a shape, with its piece and its label.

use crate::board::Cell;
use crate::colour::Colour;
use crate::error::Result;
use crate::picture::canvas::drawing::{Canvas, Ink, Shape};
use crate::picture::layout::frame::Frame;
use crate::picture::layout::look::Look;
use crate::picture::layout::pen::{spiral_step, with_cell_shape, write_label};
use crate::picture::style::{CLOSE, ROOMY};
use crate::rules::Game;
use crate::shading::mix;

/// The cells in some rows of a frame.
pub struct Cells<'a> {
    pub game: &'a Game,
    pub look: &'a Look,
    pub frame: &'a Frame,
    /// Each with its owner. An SVG is smaller if those of one owner come together.
    pub shown: Vec<(Cell, Option<usize>)>,
    /// Whether they lie on their grain, which should show between the pieces.
    pub is_on_grain: bool,
}

impl Cells<'_> {
    pub fn paint(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let Cells { look, frame, .. } = *self;
        let mut detail = |from: f64, paint: fn(&Self, &mut dyn Canvas)| {
            look.detail(frame, from, canvas, &mut |canvas| {
                paint(self, canvas);
                Ok(())
            })
        };
        // A film has its squares from the shades, whose edges can fall between pixels.
        if !self.is_on_grain && (!look.is_moving || look.style.circles || frame.board.is_hex()) {
            detail(CLOSE, Self::fill)?;
        }
        detail(look.style.grid_from(), Self::grid)?;
        if look.style.spiral {
            detail(CLOSE, Self::spiral)?;
            detail(look.style.labels_from(), Self::plates)?;
        } else if self.is_on_grain {
            detail(look.style.labels_from(), Self::plates)?;
        }
        if look.style.circles || self.is_on_grain {
            detail(CLOSE, Self::discs)?;
        }
        detail(ROOMY, Self::glyphs)?;
        detail(look.style.labels_from(), Self::labels)
    }

    fn colour(&self, owner: Option<usize>) -> Colour {
        owner.map_or(self.look.palette.empty, |army| self.look.palette.armies[army])
    }

    fn has_labels(&self) -> bool {
        self.frame.scale >= self.look.style.labels_from()
    }

    fn fill(&self, canvas: &mut dyn Canvas) {
        // Hexagons overlap a little, or their soft edges would let the margin through.
        let bleed = if self.frame.board.is_hex() { -0.5 / self.frame.scale } else { 0.0 };
        for &(cell, owner) in &self.shown {
            let ink = Ink::Fill(self.colour(owner.filter(|_| !self.look.style.circles)));
            with_cell_shape(self.frame, cell, bleed, |shape| canvas.shape(shape, ink));
        }
    }

    fn grid(&self, canvas: &mut dyn Canvas) {
        let scale = self.frame.scale;
        let ink = Ink::Stroke(self.look.palette.lines, (scale / 60.0).max(1.0).min(scale / 12.0));
        self.shown
            .iter()
            .for_each(|&(cell, _)| with_cell_shape(self.frame, cell, 0.0, |shape| canvas.shape(shape, ink)));
    }

    fn spiral(&self, canvas: &mut dyn Canvas) {
        self.shown.iter().for_each(|&(cell, _)| spiral_step(self.frame, cell, self.look.palette.spiral, canvas));
    }

    fn disc(&self, (cell, owner): (Cell, Option<usize>), radius: f64, canvas: &mut dyn Canvas) {
        canvas
            .shape(Shape::Circle(self.frame.middle_of(cell), radius * self.frame.scale), Ink::Fill(self.colour(owner)));
    }

    /// Something plain for each label to stand on.
    fn plates(&self, canvas: &mut dyn Canvas) {
        self.shown.iter().for_each(|&cell| self.disc(cell, 0.33, canvas));
    }

    fn discs(&self, canvas: &mut dyn Canvas) {
        let room = ((self.frame.scale - ROOMY / 2.0) / (ROOMY / 2.0)).clamp(0.0, 1.0);
        let radius = if self.is_on_grain { 0.27 + 0.17 * room } else { 0.46 };
        self.shown.iter().filter(|(_, owner)| owner.is_some()).for_each(|&cell| self.disc(cell, radius, canvas));
    }

    fn glyphs(&self, canvas: &mut dyn Canvas) {
        let glyphs: Vec<String> = self.game.armies().iter().map(|army| army.piece().glyph()).collect();
        let (rise, enlarged) = if self.has_labels() { (0.12, 1.0) } else { (0.0, 1.25) };
        for &(cell, owner) in &self.shown {
            let (Some(army), (x, y), scale) = (owner, self.frame.middle_of(cell), self.frame.scale) else { continue };
            let size = if glyphs[army].is_ascii() { 0.42 } else { 0.58 } * enlarged;
            canvas.text(
                &glyphs[army],
                (x, y - rise * scale),
                size * scale,
                self.look.palette.ink_on(self.colour(owner)),
            );
        }
    }

    fn labels(&self, canvas: &mut dyn Canvas) {
        let palette = &self.look.palette;
        let faint = mix(palette.text, palette.empty, 0.15);
        for &(cell, owner) in &self.shown {
            let Some(label) = self.frame.cell(cell).label(self.frame.board) else { continue };
            let ink = if owner.is_some() { palette.ink_on(self.colour(owner)) } else { faint };
            let drop = if owner.is_some() && self.frame.scale >= ROOMY { 0.26 } else { 0.0 };
            write_label(self.frame, cell, &(label + self.look.first_label), drop, ink, canvas);
        }
    }
}
