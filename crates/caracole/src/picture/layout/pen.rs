//! Small things that boards and walks both draw on their cells.

use super::frame::Frame;
use crate::board::{Cell, Point};
use crate::colour::Colour;
use crate::picture::canvas::drawing::{Canvas, Ink, Shape, Spot};
use crate::picture::canvas::font::text_width;
use num_bigint::BigInt;

/// Hands `draw` the shape of a cell, `inset` of its width in from its edges.
pub fn with_cell_shape(frame: &Frame, cell: Cell, inset: f64, draw: impl FnOnce(Shape)) {
    let corners = frame.outline(cell, inset);
    draw(if frame.board.is_hex() { Shape::Polygon(&corners) } else { Shape::Rectangle(corners[0], corners[2]) });
}

/// Writes a label as large as fits, cut to its last digits if it is very long. `drop` moves it down, in cell widths.
pub fn write_label(frame: &Frame, cell: Cell, label: &BigInt, drop: f64, colour: Colour, canvas: &mut dyn Canvas) {
    let digits = label.to_string();
    let text = if digits.len() > 10 { format!("…{}", &digits[digits.len() - 6..]) } else { digits };
    let ((x, y), largest) = (frame.middle_of(cell), if drop == 0.0 { 0.32 } else { 0.23 });
    canvas.text(&text, (x, y + drop * frame.scale), frame.scale * (0.8 / text_width(&text)).min(largest), colour);
}

/// Joins a cell to the one labelled next.
pub fn spiral_step(frame: &Frame, cell: Cell, colour: Colour, canvas: &mut dyn Canvas) {
    let next = frame.cell(cell).label(frame.board).and_then(|label| Point::of_label(frame.board, &(label + 1)).ok());
    let adjacent = |next: &Cell| frame.holds(*next) && (*next - cell).reach() <= 1;
    if let Some(next) = next.and_then(|next| frame.block_of(&next)).filter(adjacent) {
        let ends = [frame.middle_of(cell), frame.middle_of(next)];
        canvas.shape(Shape::Line(&ends), Ink::Stroke(colour, (frame.scale * 0.05).max(1.0)));
    }
}

/// A line, with an edge of another colour if it has to show on anything.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub edge: Option<Colour>,
}

impl Pen {
    pub fn draw(self, shapes: &[Shape], canvas: &mut dyn Canvas) {
        let edge = self.edge.map(|edge| Ink::Stroke(edge, self.width + (0.6 * self.width).max(1.2)));
        for ink in edge.into_iter().chain([Ink::Stroke(self.colour, self.width)]) {
            shapes.iter().for_each(|&shape| canvas.shape(shape, ink));
        }
    }

    pub fn cross(self, (x, y): Spot, arm: f64, canvas: &mut dyn Canvas) {
        let [falling, rising] = [arm, -arm].map(|drop| [(x - arm, y - drop), (x + arm, y + drop)]);
        self.draw(&[Shape::Line(&falling), Shape::Line(&rising)], canvas);
    }

    /// From one spot to another, stopping `gaps` short of each.
    pub fn arrow(self, from: Spot, to: Spot, gaps: (f64, f64), canvas: &mut dyn Canvas) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at = |along: f64, aside: f64| (from.0 + along * dx - aside * dy, from.1 + along * dy + aside * dx);
        let (tip, head) = (length - gaps.1, 3.5 * self.width);
        let shaft = [at(gaps.0, 0.0), at(tip, 0.0)];
        let barbs = [at(tip - head, 0.6 * head), at(tip, 0.0), at(tip - head, -0.6 * head)];
        self.draw(&[Shape::Line(&shaft), Shape::Line(&barbs)], canvas);
    }
}
