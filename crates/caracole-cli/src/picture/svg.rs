//! Draws a scene as SVG.

use super::bitmap::BASELINE;
use super::canvas::{Canvas, Ink, Shape, Spot};
use base64::Engine;
use caracole::__private::game::colour::Colour;

pub struct Svg(String);

/// Text that stays text in an element or an attribute, of SVG or HTML.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl Svg {
    pub fn new(width: u32, height: u32, description: &str) -> Svg {
        Svg(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<metadata>{}</metadata>\n",
            escaped(description)
        ))
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

impl Canvas for Svg {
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
        self.0 += &match ink {
            Ink::Fill(colour) => format!("<{shape} fill=\"{colour}\"/>\n"),
            Ink::Stroke(colour, width) => {
                format!("<{shape} fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"/>\n", short(width))
            }
        };
    }

    fn text(&mut self, text: &str, (x, y): Spot, size: f64, colour: Colour) {
        let [x, y, size] = [x, y + BASELINE * size, size].map(short);
        self.0 +=
            &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\">{}</text>\n", escaped(text));
    }

    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]) {
        let (mut png, height) = (Vec::new(), pixels.len() as u32 / 3 / width);
        let mut encoder = png::Encoder::new(&mut png, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels)).expect("memory takes any PNG");
        let data = base64::engine::general_purpose::STANDARD.encode(png);
        self.0 += &format!(
            "<image x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" xlink:href=\"data:image/png;base64,{data}\"/>\n"
        );
    }
}
