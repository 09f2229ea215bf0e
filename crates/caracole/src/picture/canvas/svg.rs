//! Draws a scene as SVG.

use super::drawing::{Area, Canvas, Coords, Drawing, Ink, Shape};
use super::font::BASELINE;
use crate::colour::Colour;
use crate::error::Result;
use crate::text::escaped;
use base64::{Engine, engine::general_purpose::STANDARD};
use std::io::{self, Write};

/// XML parsers refuse an attribute of 10 MB, so a bitmap whose PNG is larger than this is cut into strips.
const MOST_PNG_BYTES: usize = 2 << 20;
/// Each strip runs under the next by this many rows, or a seam would show at other sizes.
const STRIP_OVERLAP: usize = 8;
/// libxml2 lets go of what it has read only in text between elements, and gives up if it holds 10 MB.
const SPACE_AFTER_A_STRIP: usize = 8192;
/// librsvg loads a million elements. After this many, shapes of one ink are joined into paths...
const MOST_LONE_SHAPES: u64 = 100_000;
/// ...of about this many bytes.
const PATH_BYTES: usize = 1 << 15;

pub struct Svg<'a> {
    output: &'a mut dyn Write,
    /// Nothing is written after the first failure.
    written: io::Result<()>,
    shapes: u64,
    layers: u64,
    /// Shapes that wait to be written as one.
    path: Option<(SvgPaint, String)>,
}

/// How a shape is painted.
#[derive(Clone, Copy, PartialEq)]
struct SvgPaint {
    ink: Ink,
    is_crisp: bool,
}

impl SvgPaint {
    fn attributes(self) -> String {
        let edges = if self.is_crisp { r#"shape-rendering="crispEdges" "# } else { "" };
        match self.ink {
            Ink::Fill(colour) => format!(r#"{edges}fill="{colour}""#),
            Ink::Stroke(colour, width) => {
                format!(r#"{edges}fill="none" stroke="{colour}" stroke-width="{}""#, short(width))
            }
        }
    }
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl<'a> Svg<'a> {
    /// `inches` is its size on paper, if it has one.
    pub fn new(output: &'a mut dyn Write, size: (u32, u32), inches: Option<Coords>, description: &str) -> Svg<'a> {
        let (width, height) = size;
        let [outer_width, outer_height] = match inches {
            Some((across, down)) => [across, down].map(|inches| format!("{}mm", short(25.4 * inches))),
            None => [width, height].map(|pixels| pixels.to_string()),
        };
        let mut svg = Svg { output, written: Ok(()), shapes: 0, layers: 0, path: None };
        svg.add(&format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{outer_width}\" height=\"{outer_height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" text-anchor=\"middle\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\">\n<metadata>{}</metadata>\n",
            escaped(description)
        ));
        svg
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.add("</svg>\n");
        self.written
    }

    fn end_path(&mut self) {
        if let Some((paint, data)) = self.path.take() {
            self.add(&format!("<path d=\"{data}\" {}/>\n", paint.attributes()));
        }
    }

    fn add(&mut self, text: &str) {
        self.end_path();
        if self.written.is_ok() {
            self.written = self.output.write_all(text.as_bytes());
        }
    }

    fn add_png(&mut self, Area { left, top, width, height }: Area, png: &[u8]) {
        self.add(&format!(r#"<image x="{left}" y="{top}" width="{width}" height="{height}" "#));
        self.add(&format!("xlink:href=\"data:image/png;base64,{}\"/>\n", STANDARD.encode(png)));
    }

    fn add_image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]) -> io::Result<()> {
        let row_bytes = 3 * width as usize;
        let whole = Area { left, top, width, height: (pixels.len() / row_bytes) as u32 };
        if let Some(png) = png_of(width, pixels, MOST_PNG_BYTES)? {
            self.add_png(whole, &png);
            return Ok(());
        }
        let rows = MOST_PNG_BYTES / row_bytes;
        for first in (0..whole.height as usize).step_by(rows) {
            let strip = &pixels[first * row_bytes..pixels.len().min((first + rows + STRIP_OVERLAP) * row_bytes)];
            let png = png_of(width, strip, usize::MAX)?.expect("it has no limit");
            self.add_png(Area { top: top + first as u32, height: (strip.len() / row_bytes) as u32, ..whole }, &png);
            self.add(&" ".repeat(SPACE_AFTER_A_STRIP));
        }
        Ok(())
    }
}

/// `None` if it would take more than `most_bytes`.
fn png_of(width: u32, pixels: &[u8], most_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    // Deflate adds little to what it cannot compress.
    let mut buffer = vec![0; most_bytes.min(pixels.len() * 2 + 4096)];
    let mut cursor = io::Cursor::new(&mut buffer[..]);
    let encode = |output| -> io::Result<()> {
        let mut encoder = png::Encoder::new(output, width, (pixels.len() / 3) as u32 / width);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 18)?;
        stream.write_all(pixels)?;
        stream.finish()?;
        Ok(writer.finish()?)
    };
    let outcome = encode(&mut cursor);
    let len = cursor.position() as usize;
    if len == most_bytes {
        return Ok(None);
    }
    buffer.truncate(len);
    outcome.map(|()| Some(buffer))
}

fn point_list(points: &[Coords]) -> String {
    points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(" ")
}

fn element(shape: Shape) -> String {
    match shape {
        Shape::Rectangle((left, top), (right, bottom)) | Shape::SoftRectangle((left, top), (right, bottom)) => {
            let [x, y, width, height] = [left, top, right - left, bottom - top].map(short);
            format!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}""#)
        }
        Shape::Circle((x, y), radius) => format!(r#"circle cx="{}" cy="{}" r="{}""#, short(x), short(y), short(radius)),
        Shape::Polygon(points) => format!(r#"polygon points="{}""#, point_list(points)),
        Shape::Line(points) => format!(r#"polyline points="{}""#, point_list(points)),
    }
}

fn path_data(shape: Shape) -> String {
    match shape {
        Shape::Rectangle(from, (right, bottom)) | Shape::SoftRectangle(from, (right, bottom)) => {
            format!("M{}H{}V{}H{}z", point_list(&[from]), short(right), short(bottom), short(from.0))
        }
        Shape::Circle((x, y), radius) => {
            let (r, across) = (short(radius), 2.0 * short(radius));
            format!("M{}a{r},{r} 0 0 0 {across},0a{r},{r} 0 0 0-{across},0", point_list(&[(x - r, y)]))
        }
        Shape::Polygon(points) => format!("M{}z", point_list(points)),
        Shape::Line(points) => format!("M{}", point_list(points)),
    }
}

impl Canvas for Svg<'_> {
    fn shape(&mut self, shape: Shape, ink: Ink) {
        let paint = SvgPaint { ink, is_crisp: matches!(shape, Shape::Rectangle(..)) };
        self.shapes += 1;
        match &mut self.path {
            _ if self.shapes <= MOST_LONE_SHAPES => {
                self.add(&format!("<{} {}/>\n", element(shape), paint.attributes()))
            }
            Some((own, data)) if *own == paint && data.len() < PATH_BYTES => *data += &path_data(shape),
            _ => {
                self.end_path();
                self.path = Some((paint, path_data(shape)));
            }
        }
    }

    fn text(&mut self, text: &str, (x, y): Coords, size: f64, colour: Colour) {
        let [x, y, size] = [x, y + BASELINE * size, size].map(short);
        let text = escaped(text);
        self.add(&format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\">{text}</text>\n"));
    }

    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]) {
        if let Err(error) = self.add_image(left, top, width, pixels) {
            self.written = Err(error);
        }
    }

    fn layer(&mut self, area: Area, opacity: f64, drawing: Drawing) -> Result<()> {
        self.layers += 1;
        let (id, outline) = (self.layers, element(area.shape()));
        self.add(&format!("<clipPath id=\"area{id}\"><{outline}/></clipPath>\n"));
        self.add(&format!("<g clip-path=\"url(#area{id})\" opacity=\"{}\">\n", short(opacity)));
        drawing(self)?;
        self.add("</g>\n");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_description_is_in_the_metadata_element() {
        let mut bytes = Vec::new();
        Svg::new(&mut bytes, (16, 16), None, "1 < 2").finish().unwrap();
        assert!(String::from_utf8(bytes).unwrap().contains("<metadata>1 &lt; 2</metadata>"));
    }
}
