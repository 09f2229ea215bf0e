//! Draws a strip of a scene as pixels.

use super::canvas::{Canvas, Ink, Shape, Spot};
use crate::colour::Colour;
use crate::error::{Error, Result};
use std::ops::Range;
use std::sync::LazyLock;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// It is built in, so that a picture is the same on every machine, and it has the chess pieces.
static FONT: LazyLock<Face> = LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is built in"));
/// From the middle of a digit down to the baseline, as a share of the font's size.
pub const BASELINE: f64 = 0.36;

fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f64)> {
    let glyphs = text.chars().map(|character| FONT.glyph_index(character).unwrap_or_default());
    glyphs.map(|glyph| (glyph, f64::from(FONT.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(FONT.units_per_em())))
}

/// The width of text whose size is 1.
pub fn text_width(text: &str) -> f64 {
    glyphs(text).map(|(_, advance)| advance).sum()
}

/// What drawing takes for each pixel: the canvas, an image to put on it, and the result.
pub const BYTES_PER_PIXEL: u64 = 10;

/// Some rows of whatever `paint` draws, as RGB.
pub fn rgb(width: u32, rows: Range<u32>, paint: impl FnOnce(&mut dyn Canvas) -> Result<()>) -> Result<Vec<u8>> {
    let pixmap = Pixmap::new(width, rows.len() as u32).ok_or(Error::Failed("the picture has no size".into()))?;
    let mut bitmap = Bitmap { pixmap, top: rows.start };
    paint(&mut bitmap)?;
    let mut pixels = vec![[0; 3]; width as usize * rows.len()];
    for (pixel, &[red, green, blue, _]) in pixels.iter_mut().zip(bitmap.pixmap.data().as_chunks().0) {
        *pixel = [red, green, blue];
    }
    Ok(pixels.into_flattened())
}

struct Bitmap {
    pixmap: Pixmap,
    top: u32,
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

impl Bitmap {
    fn local(&self, (x, y): Spot) -> (f32, f32) {
        (x as f32, (y - f64::from(self.top)) as f32)
    }

    fn fill_pixels(&mut self, from: Spot, to: Spot, Colour([red, green, blue]): Colour) {
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let column = |x: f64| (x.round() as usize).min(width);
        let row = |y: f64| ((y.round() - f64::from(self.top)) as usize).min(height);
        for row in row(from.1)..row(to.1) {
            self.pixmap.data_mut().as_chunks_mut().0[row * width..][column(from.0)..column(to.0)]
                .fill([red, green, blue, 255]);
        }
    }
}

impl Canvas for Bitmap {
    fn shape(&mut self, shape: Shape, ink: Ink) {
        let mut path = PathBuilder::new();
        match (shape, ink) {
            (Shape::Rectangle(from, to), Ink::Fill(colour)) => return self.fill_pixels(from, to, colour),
            (Shape::Rectangle(from, to), _) => {
                let ((left, top), (right, bottom)) = (self.local(from), self.local(to));
                Rect::from_ltrb(left, top, right, bottom).into_iter().for_each(|rect| path.push_rect(rect));
            }
            (Shape::Circle(centre, radius), _) => {
                path.push_circle(self.local(centre).0, self.local(centre).1, radius as f32)
            }
            (Shape::Polygon(spots) | Shape::Line(spots), _) => {
                for (index, (x, y)) in spots.iter().map(|&spot| self.local(spot)).enumerate() {
                    if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
                }
                if matches!(shape, Shape::Polygon(_)) {
                    path.close();
                }
            }
        }
        let Some(path) = path.finish() else { return };
        match ink {
            Ink::Fill(colour) => {
                self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None)
            }
            Ink::Stroke(colour, width) => {
                let stroke = Stroke {
                    width: width as f32,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
            }
        }
    }

    fn text(&mut self, text: &str, centre: Spot, size: f64, colour: Colour) {
        let (mut left, scale) =
            (centre.0 - size * text_width(text) / 2.0, size as f32 / f32::from(FONT.units_per_em()));
        for (glyph, advance) in glyphs(text) {
            let mut outline = Outline(PathBuilder::new());
            FONT.outline_glyph(glyph, &mut outline);
            if let Some(path) = outline.0.finish() {
                let (x, y) = self.local((left, centre.1 + BASELINE * size));
                let place = Transform::from_row(scale, 0.0, 0.0, -scale, x, y);
                self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, place, None);
            }
            left += size * advance;
        }
    }

    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]) {
        let stride = self.pixmap.width() as usize;
        let rows =
            self.pixmap.data_mut().as_chunks_mut().0.chunks_mut(stride).skip(top.saturating_sub(self.top) as usize);
        for (target, source) in
            rows.zip(pixels.as_chunks().0.chunks(width as usize).skip(self.top.saturating_sub(top) as usize))
        {
            for (target, &[red, green, blue]) in target[left as usize..].iter_mut().zip(source) {
                *target = [red, green, blue, 255];
            }
        }
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
