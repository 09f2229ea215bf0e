//! What explains a walk: its start, its piece, the cells that it chooses among, and its trap.

use super::route::MOST_LINES;
use super::scene::{ChoiceMarks, WalkScene};
use crate::board::Cell;
use crate::colour::Colour;
use crate::picture::canvas::{Canvas, Coords, Ink, LineStyle, Shape};
use crate::picture::layout::Viewport;
use crate::picture::style::CLOSE;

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
        let looks_back = self.choices == ChoiceMarks::Last && !is_trapped && (1..=MOST_LINES).contains(&moves);
        let moves = moves - u64::from(looks_back);
        let Some(piece) = route.cell_after(moves).filter(|_| is_wanted) else { return };
        let mut choices = route.choices(moves);
        let is_hidden = |cell: Cell| self.left_out.iter().any(|&it| it <= moves && route.cell_after(it) == Some(cell));
        choices.iter_mut().for_each(|choice| choice.is_open |= is_hidden(choice.cell));
        let next = route.cell_after(moves + 1).filter(|_| looks_back || self.choices == ChoiceMarks::Next);
        // A cross has to reach out from under a label.
        let arm = scale * if theme.has_labels(viewport) { 0.33 } else { 0.15 };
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
                    edged(palette.trap, (0.075 * scale).max(1.5)).cross(at, arm, canvas);
                    continue;
                }
                let is_next = next == Some(choice.cell);
                let line = LineStyle::plain(palette.highlight, (scale * if is_next { 0.075 } else { 0.04 }).max(1.0));
                line.draw(&circle, canvas);
                if let Some(from) = pixel_of(piece, viewport).filter(|_| is_next) {
                    line.arrow(from, at, (0.4 * scale, if looks_back { 0.62 } else { 0.3 } * scale), canvas);
                }
            }
        });
    }

    /// Where some moves are left out, a cell may have no line to show that it has been visited.
    pub(super) fn shade_visited(&self, moves: u64, viewport: &Viewport, canvas: &mut dyn Canvas) {
        let shade = Ink::Fill(self.visited_shade());
        let shown = (0..=moves.min(MOST_LINES)).filter(|moves| !self.left_out.contains(moves));
        let cells = shown.filter_map(|moves| viewport.block_of(&self.route.cell_after(moves)?.into()));
        cells.filter(|&cell| viewport.holds(cell)).for_each(|cell| viewport.draw_cell(cell, 0.0, shade, canvas));
    }

    /// A dot, and close up its whole cell, with its glyph and its label.
    pub(super) fn mark_piece(&self, moves: u64, viewport: &Viewport, canvas: &mut dyn Canvas) {
        let WalkScene { route, theme, .. } = self;
        let palette = &theme.palette;
        let block = route.cell_after(moves).and_then(|piece| viewport.block_of(&piece.into()));
        let Some(cell) = block.filter(|&block| viewport.holds(block)) else { return };
        let (x, y) = viewport.middle_of(cell);
        let is_trapped = route.is_trapped_after(moves);
        let dot_size = dot_size(viewport);
        if is_trapped {
            self.dot((x, y), palette.trap, 1.4 * dot_size, canvas);
            LineStyle::plain(Colour([255; 3]), dot_size / 3.0).cross((x, y), 0.6 * dot_size, canvas);
        } else {
            self.dot((x, y), palette.highlight, dot_size, canvas);
        }
        theme.detail(viewport, theme.style.pieces_from(), canvas, |canvas| {
            let colour = if is_trapped { palette.trap } else { palette.highlight };
            viewport.draw_cell(cell, 0.0, Ink::Fill(colour), canvas);
            let glyph = route.walker.plan.rules.piece.glyph();
            let label = viewport.label(cell).filter(|_| theme.has_labels(viewport));
            viewport.draw_piece(cell, &glyph, colour, theme, canvas);
            if let Some(label) = label {
                viewport.write_label(cell, &theme.label_text(&label), 0.29, palette.ink_on(colour), canvas);
            }
        });
    }
}
