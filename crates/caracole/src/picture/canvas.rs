//! What a scene can draw. Coordinates are pixels, with y running down.

use crate::colour::Colour;

pub type Spot = (f64, f64);

#[derive(Clone, Copy)]
pub enum Ink {
    Fill(Colour),
    /// A colour and a width.
    Stroke(Colour, f64),
}

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    /// The top left and bottom right corners. Its edges are kept sharp, so that neighbours leave no seam.
    Rectangle(Spot, Spot),
    Circle(Spot, f64),
    Polygon(&'a [Spot]),
    Line(&'a [Spot]),
}

pub trait Canvas {
    fn shape(&mut self, shape: Shape, ink: Ink);

    /// One line of text, centred on a spot.
    fn text(&mut self, text: &str, centre: Spot, size: f64, colour: Colour);

    /// Rows of RGB pixels.
    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]);
}
