//! What can be drawn, and the three things that it is drawn on: a bitmap, an SVG and a PDF.

pub mod bitmap;
mod drawing;
mod font;
mod line_style;
mod pdf;
mod pdf_font;
mod svg;

pub use drawing::{Area, Canvas, Coords, Ink, Shape, overlap};
pub use font::{LINE, Paragraph, check_glyphs, text_width, write_from};
pub use line_style::LineStyle;
pub use pdf::Pdf;
pub use svg::Svg;
