//! What a scene can draw. Coordinates are pixels, with y running down.

use crate::colour::Colour;
use crate::error::Result;
use std::ops::Range;

/// A point, or a step between two.
pub type Coords = (f64, f64);

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    /// In the top left corner of a picture.
    pub fn of_size(width: u32, height: u32) -> Area {
        Area { left: 0, top: 0, width, height }
    }

    pub fn columns(self) -> Range<u32> {
        self.left..self.left + self.width
    }

    pub fn rows(self) -> Range<u32> {
        self.top..self.top + self.height
    }

    pub fn top_left(self) -> Coords {
        (self.left.into(), self.top.into())
    }

    pub fn bottom_right(self) -> Coords {
        (self.columns().end.into(), self.rows().end.into())
    }

    pub fn centre(self) -> Coords {
        (f64::from(self.left) + f64::from(self.width) / 2.0, f64::from(self.top) + f64::from(self.height) / 2.0)
    }

    pub fn shape(self) -> Shape<'static> {
        Shape::Rectangle(self.top_left(), self.bottom_right())
    }
}

/// What two ranges of pixels have in common.
pub fn overlap(one: Range<u32>, other: Range<u32>) -> Range<u32> {
    one.start.max(other.start)..one.end.min(other.end)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Fill(Colour),
    /// A colour and a width.
    Stroke(Colour, f64),
}

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    /// The top left and bottom right corners. Its edges are kept sharp, so that neighbours leave no seam.
    Rectangle(Coords, Coords),
    /// Like a rectangle, but its edges may fall within pixels, so that it can move smoothly.
    SoftRectangle(Coords, Coords),
    Circle(Coords, f64),
    Polygon(&'a [Coords]),
    Line(&'a [Coords]),
}

pub type Drawing<'a> = &'a mut dyn FnMut(&mut dyn Canvas) -> Result<()>;

pub trait Canvas {
    fn shape(&mut self, shape: Shape, ink: Ink);

    fn fill(&mut self, shape: Shape, colour: Colour) {
        self.shape(shape, Ink::Fill(colour));
    }

    /// One line of text, centred on a point.
    fn text(&mut self, text: &str, centre: Coords, size: f64, colour: Colour);

    /// Rows of RGB pixels.
    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]);

    /// Draws something that is cut off at the edges of an area, and that shows as much as `opacity`.
    fn layer(&mut self, area: Area, opacity: f64, drawing: Drawing) -> Result<()>;

    /// A layer for a drawing that cannot fail.
    fn faded(&mut self, area: Area, opacity: f64, drawing: &dyn Fn(&mut dyn Canvas)) {
        let drawn = self.layer(area, opacity, &mut |canvas| {
            drawing(canvas);
            Ok(())
        });
        drawn.expect("a layer is no larger than its canvas");
    }
}
