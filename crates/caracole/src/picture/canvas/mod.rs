//! What can be drawn, and the two things that it is drawn on: a bitmap and an SVG.

pub mod bitmap;
pub mod drawing;
pub mod font;
pub mod svg;
