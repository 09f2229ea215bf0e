//! What can be drawn, and the two things that it is drawn on: a bitmap and an SVG.

pub mod bitmap;
mod drawing;
mod font;
mod line_style;
mod svg;

pub use drawing::{Area, Canvas, Coords, Ink, Shape, overlap};
pub use font::{LINE, Paragraph, check_glyphs, text_width};
pub use line_style::LineStyle;
pub use svg::Svg;
