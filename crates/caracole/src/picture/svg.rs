//! Draws a scene as SVG.

use super::bitmap::BASELINE;
use super::canvas::{Canvas, Ink, Shape, Spot};
use crate::colour::Colour;
use crate::text::escaped;
use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};
use std::io::{self, Write};

pub struct Svg<'a> {
    output: &'a mut dyn Write,
    /// Nothing is written after the first failure.
    written: io::Result<()>,
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl<'a> Svg<'a> {
    pub fn new(output: &'a mut dyn Write, (width, height): (u32, u32), description: &str) -> Svg<'a> {
        let mut svg = Svg { output, written: Ok(()) };
        svg.add(&format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<metadata>{}</metadata>\n",
            escaped(description)
        ));
        svg
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.add("</svg>\n");
        self.written
    }

    fn add(&mut self, text: &str) {
        if self.written.is_ok() {
            self.written = self.output.write_all(text.as_bytes());
        }
    }

    fn add_png(&mut self, (width, height): (u32, u32), pixels: &[u8]) -> io::Result<()> {
        let mut base64 = EncoderWriter::new(&mut *self.output, &STANDARD);
        let mut encoder = png::Encoder::new(&mut base64, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 18)?;
        stream.write_all(pixels)?;
        stream.finish()?;
        writer.finish()?;
        base64.finish().map(drop)
    }
}

impl Canvas for Svg<'_> {
    fn shape(&mut self, shape: Shape, ink: Ink) {
        let points = |spots: &[Spot]| {
            spots.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(" ")
        };
        let shape = match shape {
            Shape::Rectangle((left, top), (right, bottom)) => {
                let [x, y, width, height] = [left, top, right - left, bottom - top].map(short);
                format!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}" shape-rendering="crispEdges""#)
            }
            Shape::Circle((x, y), radius) => {
                format!(r#"circle cx="{}" cy="{}" r="{}""#, short(x), short(y), short(radius))
            }
            Shape::Polygon(spots) => format!(r#"polygon points="{}""#, points(spots)),
            Shape::Line(spots) => format!(r#"polyline points="{}""#, points(spots)),
        };
        self.add(&match ink {
            Ink::Fill(colour) => format!("<{shape} fill=\"{colour}\"/>\n"),
            Ink::Stroke(colour, width) => {
                format!("<{shape} fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"/>\n", short(width))
            }
        });
    }

    fn text(&mut self, text: &str, (x, y): Spot, size: f64, colour: Colour) {
        let [x, y, size] = [x, y + BASELINE * size, size].map(short);
        self.add(&format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\">{}</text>\n",
            escaped(text)
        ));
    }

    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]) {
        let height = (pixels.len() / 3) as u32 / width;
        self.add(&format!(r#"<image x="{left}" y="{top}" width="{width}" height="{height}" "#));
        self.add(r#"xlink:href="data:image/png;base64,"#);
        if self.written.is_ok() {
            self.written = self.add_png((width, height), pixels);
        }
        self.add("\"/>\n");
    }
}
