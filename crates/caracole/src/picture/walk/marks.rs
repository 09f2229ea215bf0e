//! What explains a walk: its start, its piece, the cells that it chooses among, and its trap.

use super::scene::{ChoiceMarks, WalkScene};
use crate::board::Cell;
use crate::colour::Colour;
use crate::picture::canvas::{Canvas, Coords, LineStyle, Shape};
use crate::picture::layout::Viewport;
use crate::picture::style::{CLOSE, ROOMY};

/// The middle of a cell of the board, if it is in view.
fn pixel_of(cell: Cell, viewport: &Viewport) -> Option<Coords> {
    viewport.block_of(&cell.into()).filter(|&block| viewport.holds(block)).map(|block| viewport.middle_of(block))
}

fn dot_size(&Viewport { area, scale, .. }: &Viewport) -> f64 {
    (0.2 * scale).min(4.0 + 0.06 * scale).max(f64::from(area.width.min(area.height)) / 150.0)
}

impl WalkScene {
    fn dot(&self, at: Coords, colour: Colour, size: f64, canvas: &mut dyn Canvas) {
        canvas.fill(Shape::Circle(at, 1.35 * size), self.theme.palette.margin);
        canvas.fill(Shape::Circle(at, size), colour);
    }

    /// What goes under the labels: the start, and the cells in reach after a move. An open cell has a circle, the next
    /// an arrow too, a used one is crossed out, and one that it is forbidden to go to is barred.
    pub(super) fn mark_choices(&self, moves: u64, viewport: &Viewport, canvas: &mut dyn Canvas) {
        let WalkScene { route, theme, .. } = self;
        let palette = &theme.palette;
        let scale = viewport.scale;
        if let Some(start) = pixel_of(route.path.cells()[0], viewport) {
            self.dot(start, palette.start, dot_size(viewport), canvas);
        }
        let is_trapped = route.is_trapped_after(moves);
        let is_wanted = (is_trapped || self.choices != ChoiceMarks::Hidden) && theme.opacity(viewport, CLOSE) > 0.0;
        let Some(piece) = route.cell_after(moves).filter(|_| is_wanted) else { return };
        let choices = route.choices(moves);
        let next = route.cell_after(moves + 1).filter(|_| self.choices == ChoiceMarks::Next);
        let edged = |colour: Colour, width: f64| LineStyle { colour, width, edge: Some(palette.margin) };
        theme.detail(viewport, CLOSE, canvas, |canvas| {
            for choice in &choices {
                let Some(at) = pixel_of(choice.cell, viewport) else { continue };
                let circle = [Shape::Circle(at, 0.47 * scale)];
                if choice.forbidden.is_some() {
                    edged(palette.skipped, (0.05 * scale).max(1.0)).barred_circle(at, 0.4 * scale, canvas);
                    continue;
                } else if !choice.is_open {
                    if is_trapped {
                        edged(palette.text, (0.06 * scale).max(1.0)).draw(&circle, canvas);
                    }
                    edged(palette.trap, (0.075 * scale).max(1.5)).cross(at, 0.15 * scale, canvas);
                    continue;
                }
                let is_next = next == Some(choice.cell);
                let line = LineStyle::plain(palette.highlight, (scale * if is_next { 0.075 } else { 0.04 }).max(1.0));
                line.draw(&circle, canvas);
                if let Some(from) = pixel_of(piece, viewport).filter(|_| is_next) {
                    line.arrow(from, at, (0.4 * scale, 0.2 * scale), canvas);
                }
            }
        });
    }

    /// A dot, and close up a disc with its glyph, which leaves room for the label below.
    pub(super) fn mark_piece(&self, moves: u64, viewport: &Viewport, canvas: &mut dyn Canvas) {
        let WalkScene { route, theme, .. } = self;
        let palette = &theme.palette;
        let scale = viewport.scale;
        let Some((x, y)) = route.cell_after(moves).and_then(|piece| pixel_of(piece, viewport)) else { return };
        let is_trapped = route.is_trapped_after(moves);
        let dot_size = dot_size(viewport);
        if is_trapped {
            self.dot((x, y), palette.trap, 1.4 * dot_size, canvas);
            LineStyle::plain(Colour([255; 3]), dot_size / 3.0).cross((x, y), 0.6 * dot_size, canvas);
        } else {
            self.dot((x, y), palette.highlight, dot_size, canvas);
        }
        theme.detail(viewport, ROOMY, canvas, |canvas| {
            let colour = if is_trapped { palette.trap } else { palette.text };
            let (rise, radius) = if theme.has_labels(viewport) { (0.15, 0.3) } else { (0.0, 0.42) };
            let at = (x, y - rise * scale);
            canvas.fill(Shape::Circle(at, (radius + 0.035) * scale), palette.margin);
            canvas.fill(Shape::Circle(at, radius * scale), colour);
            let glyph = route.walker.plan.rules.piece.glyph();
            canvas.text(&glyph, at, radius * scale * if glyph.is_ascii() { 1.1 } else { 1.6 }, palette.ink_on(colour));
        });
    }
}
