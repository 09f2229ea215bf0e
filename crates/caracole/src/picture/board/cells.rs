//! Close up, each cell of a placement game is a shape, with its piece and its label.

use super::scene::BoardScene;
use crate::board::Cell;
use crate::colour::Colour;
use crate::measure::Measure;
use crate::picture::canvas::{Canvas, Ink};
use crate::picture::layout::{Theme, Viewport};
use crate::picture::style::{CLOSE, ROOMY};
use crate::shading::mix;

/// Paints one detail of a cell, given its owner.
type CellPainter<'a> = &'a dyn Fn(Cell, Option<usize>, &mut dyn Canvas);

impl BoardScene<'_> {
    /// Paints some cells, each given with its owner, one detail after another.
    pub(super) fn paint_cells(&self, cells: &[(Cell, Option<usize>)], viewport: &Viewport, canvas: &mut dyn Canvas) {
        let Theme { style, palette, is_moving, .. } = &self.theme;
        let scale = viewport.scale;
        let colour = |owner: Option<usize>| owner.map_or(palette.empty, |army| palette.armies[army]);
        // Paints something on each cell, if cells have `from` pixels.
        let mut on_cells = |from: f64, paint: CellPainter| {
            self.theme.detail(viewport, from, canvas, |canvas| {
                cells.iter().for_each(|&(cell, owner)| paint(cell, owner, canvas));
            });
        };

        // Grain should show between the pieces. A film keeps the squares that the filter made, whose edges can fall
        // between pixels.
        let is_on_grain = self.measure == Measure::Grain;
        if !is_on_grain && (!is_moving || style.circles || viewport.board.is_hex()) {
            // Hexagons overlap a little, or their soft edges would let the margin through.
            let bleed = if viewport.board.is_hex() { -0.5 / scale } else { 0.0 };
            on_cells(CLOSE, &|cell, owner, canvas| {
                viewport.draw_cell(cell, bleed, Ink::Fill(colour(owner.filter(|_| !style.circles))), canvas);
            });
        }
        let grid_ink = Ink::Stroke(palette.lines, (scale / 60.0).max(1.0).min(scale / 12.0));
        on_cells(style.grid_from(), &|cell, _, canvas| viewport.draw_cell(cell, 0.0, grid_ink, canvas));
        if style.spiral {
            on_cells(CLOSE, &|cell, _, canvas| viewport.draw_spiral_step(cell, palette.spiral, canvas));
        }

        // On grain, a square or a hexagon covers about as much as the circle would.
        let patch = |cell: Cell, radius: f64, fill: Colour, canvas: &mut dyn Canvas| {
            if is_on_grain && !style.circles {
                viewport.draw_cell(cell, 0.5 - 0.9 * radius, Ink::Fill(fill), canvas);
            } else {
                canvas.fill(viewport.circle(cell, radius), fill);
            }
        };
        // Each label needs something plain to stand on.
        if style.spiral || is_on_grain {
            on_cells(style.labels_from(), &|cell, owner, canvas| patch(cell, 0.33, colour(owner), canvas));
        }
        if style.circles || is_on_grain {
            let room = ((scale - ROOMY / 2.0) / (ROOMY / 2.0)).clamp(0.0, 1.0);
            let radius = if is_on_grain { 0.27 + 0.17 * room } else { 0.46 };
            on_cells(CLOSE, &|cell, owner, canvas| {
                if owner.is_some() {
                    patch(cell, radius, colour(owner), canvas);
                }
            });
        }

        let glyphs: Vec<String> = self.game.armies().iter().map(|army| army.piece().glyph()).collect();
        on_cells(style.pieces_from(), &|cell, owner, canvas| {
            let Some(army) = owner else { return };
            viewport.draw_piece(cell, &glyphs[army], colour(owner), &self.theme, canvas);
        });

        let has_pieces = self.theme.opacity(viewport, style.pieces_from()) > 0.0;
        let faint = mix(palette.text, palette.empty, 0.15);
        on_cells(style.labels_from(), &|cell, owner, canvas| {
            let Some(label) = viewport.label(cell) else { return };
            let ink = if owner.is_some() { palette.ink_on(colour(owner)) } else { faint };
            let drop = if owner.is_some() && has_pieces { 0.29 } else { 0.0 };
            viewport.write_label(cell, &self.theme.label_text(&label), drop, ink, canvas);
        });
    }
}
