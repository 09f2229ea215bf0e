//! Lines that stand out, and the crosses and arrows that are drawn with them.

use super::drawing::{Canvas, Coords, Ink, Shape};
use crate::colour::Colour;

/// A line, with an edge of another colour if it has to show on anything.
#[derive(Clone, Copy)]
pub struct LineStyle {
    pub colour: Colour,
    pub width: f64,
    pub edge: Option<Colour>,
}

impl LineStyle {
    pub fn plain(colour: Colour, width: f64) -> LineStyle {
        LineStyle { colour, width, edge: None }
    }

    /// Those to draw with, one over the other.
    pub fn inks(self) -> impl Iterator<Item = Ink> {
        let edge = self.edge.map(|edge| Ink::Stroke(edge, self.width + (0.6 * self.width).max(1.2)));
        edge.into_iter().chain([Ink::Stroke(self.colour, self.width)])
    }

    pub fn draw(self, shapes: &[Shape], canvas: &mut dyn Canvas) {
        for ink in self.inks() {
            shapes.iter().for_each(|&shape| canvas.shape(shape, ink));
        }
    }

    pub fn cross(self, (x, y): Coords, arm: f64, canvas: &mut dyn Canvas) {
        let [falling, rising] = [arm, -arm].map(|drop| [(x - arm, y - drop), (x + arm, y + drop)]);
        self.draw(&[Shape::Line(&falling), Shape::Line(&rising)], canvas);
    }

    /// The sign for what is not allowed.
    pub fn barred_circle(self, (x, y): Coords, radius: f64, canvas: &mut dyn Canvas) {
        let arm = radius * std::f64::consts::FRAC_1_SQRT_2;
        let bar = [(x - arm, y - arm), (x + arm, y + arm)];
        self.draw(&[Shape::Circle((x, y), radius), Shape::Line(&bar)], canvas);
    }

    /// From one point to another, stopping `gaps` short of each.
    pub fn arrow(self, from: Coords, to: Coords, gaps: (f64, f64), canvas: &mut dyn Canvas) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at = |along: f64, aside: f64| (from.0 + along * dx - aside * dy, from.1 + along * dy + aside * dx);
        let tip = length - gaps.1;
        let head = 3.5 * self.width;
        let shaft = [at(gaps.0, 0.0), at(tip, 0.0)];
        let barbs = [at(tip - head, 0.6 * head), at(tip, 0.0), at(tip - head, -0.6 * head)];
        self.draw(&[Shape::Line(&shaft), Shape::Line(&barbs)], canvas);
    }
}
