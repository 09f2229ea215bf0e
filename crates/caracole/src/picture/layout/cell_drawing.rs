//! What boards and walks both draw on their cells, where a viewport's blocks are single cells.

use super::theme::Theme;
use super::viewport::{HEX_ROW, Viewport};
use crate::board::{Cell, Point};
use crate::colour::Colour;
use crate::picture::canvas::{Canvas, Ink, Shape, text_width};
use num_bigint::BigInt;

impl Viewport {
    /// `None` if it is off the board.
    pub fn label(&self, cell: Cell) -> Option<BigInt> {
        debug_assert_eq!(self.grid.level, 0);
        self.grid.origin.offset(cell).label(self.board)
    }

    /// A circle in a cell. Its radius is in cell widths.
    pub fn circle(&self, cell: Cell, radius: f64) -> Shape<'static> {
        Shape::Circle(self.middle_of(cell), radius * self.scale)
    }

    /// Draws the shape of a cell, `inset` of its width in from its edges.
    pub fn draw_cell(&self, cell: Cell, inset: f64, ink: Ink, canvas: &mut dyn Canvas) {
        let (x, y) = self.middle_of(cell);
        let half = self.scale * (0.5 - inset);
        let (left, right) = (x - half, x + half);
        if !self.board.is_hex() {
            // Cells that touch keep to whole pixels, so that they have no seams.
            let is_apart = inset > 0.0 && matches!(ink, Ink::Fill(_));
            let rectangle = if is_apart { Shape::SoftRectangle } else { Shape::Rectangle };
            return canvas.shape(rectangle((left, y - half), (right, y + half)), ink);
        }
        let tip = half / HEX_ROW;
        let (upper, lower) = (y - tip / 2.0, y + tip / 2.0);
        let corners = [(x, y - tip), (right, upper), (right, lower), (x, y + tip), (left, lower), (left, upper)];
        canvas.shape(Shape::Polygon(&corners), ink);
    }

    /// Writes a label as large as fits. `drop` moves it down, in cell widths.
    pub fn write_label(&self, cell: Cell, text: &str, drop: f64, colour: Colour, canvas: &mut dyn Canvas) {
        let (x, y) = self.middle_of(cell);
        let largest = if drop == 0.0 { 0.32 } else { 0.23 };
        canvas.text(text, (x, y + drop * self.scale), self.scale * (0.8 / text_width(text)).min(largest), colour);
    }

    /// A piece, on a cell of its own colour. It stands on a disc so that it can keep that colour, or Black's would be white.
    pub fn draw_piece(&self, cell: Cell, glyph: &str, colour: Colour, theme: &Theme, canvas: &mut dyn Canvas) {
        let (x, y) = self.middle_of(cell);
        let (rise, radius) = if theme.has_labels(self) { (0.13, 0.28) } else { (0.0, 0.31) };
        let centre = (x, y - rise * self.scale);
        canvas.fill(Shape::Circle(centre, radius * self.scale), theme.palette.ink_on(colour));
        let size = if glyph.is_ascii() { 1.3_f64.min(1.6 / text_width(glyph)) } else { 1.85 };
        canvas.text(glyph, centre, size * radius * self.scale, colour);
    }

    /// Joins a cell to the next on its line.
    pub fn draw_spiral_step(&self, cell: Cell, colour: Colour, canvas: &mut dyn Canvas) {
        let label_and_step = self.label(cell).zip(self.board.labels_per_step());
        let next = label_and_step.and_then(|(label, step)| Point::of_label(self.board, &(label + step)).ok());
        let is_adjacent = |next: &Cell| self.holds(*next) && (*next - cell).reach() <= 1;
        if let Some(next) = next.and_then(|next| self.block_of(&next)).filter(is_adjacent) {
            let ends = [self.middle_of(cell), self.middle_of(next)];
            canvas.shape(Shape::Line(&ends), Ink::Stroke(colour, (self.scale * 0.05).max(1.0)));
        }
    }
}
