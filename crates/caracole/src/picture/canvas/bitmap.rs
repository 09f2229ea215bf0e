//! Draws a strip of a scene as pixels.

use super::drawing::{Area, Canvas, Coords, Drawing, Ink, Shape, overlap};
use super::font::{BASELINE, FONT, glyphs, text_width};
use crate::colour::Colour;
use crate::error::{Error, Result};
use std::io::Write;
use std::ops::Range;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::OutlineBuilder;

/// What drawing takes for each pixel: the canvas, a layer and an image to put on it, and the result.
pub const BYTES_PER_PIXEL: u64 = 14;

/// Some rows of a drawing, as RGB.
pub fn rgb(width: u32, rows: Range<u32>, drawing: Drawing) -> Result<Vec<u8>> {
    let mut bitmap = Bitmap::new(Area { left: 0, top: rows.start, width, height: rows.len() as u32 })?;
    drawing(&mut bitmap)?;
    let mut pixels = vec![[0; 3]; width as usize * rows.len()];
    for (pixel, &[red, green, blue, _]) in pixels.iter_mut().zip(bitmap.pixmap.data().as_chunks().0) {
        *pixel = [red, green, blue];
    }
    Ok(pixels.into_flattened())
}

/// For rows of RGB.
pub fn png_encoder<W: Write>(output: W, (width, height): (u32, u32)) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(output, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(if width > 4096 { 2 } else { 6 }));
    encoder
}

/// Moves bytes towards others, by a share of the way.
pub fn blend(bytes: &mut [u8], others: &[u8], share: f64) {
    let weight = (256.0 * share).round() as u16;
    for (byte, &other) in bytes.iter_mut().zip(others) {
        *byte = ((u16::from(*byte) * (256 - weight) + u16::from(other) * weight + 128) >> 8) as u8;
    }
}

/// The pixels of part of a picture.
struct Bitmap {
    pixmap: Pixmap,
    area: Area,
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

impl Bitmap {
    fn new(area: Area) -> Result<Bitmap> {
        let pixmap = Pixmap::new(area.width, area.height).ok_or(Error::failed("the picture has no size"))?;
        Ok(Bitmap { pixmap, area })
    }

    fn local(&self, (x, y): Coords) -> (f32, f32) {
        ((x - f64::from(self.area.left)) as f32, (y - f64::from(self.area.top)) as f32)
    }

    /// Some of its own pixels.
    fn run(&mut self, row: u32, columns: Range<u32>) -> &mut [[u8; 4]] {
        let first =
            (row - self.area.top) as usize * self.area.width as usize + (columns.start - self.area.left) as usize;
        &mut self.pixmap.data_mut().as_chunks_mut().0[first..][..columns.len()]
    }

    fn fill_pixels(&mut self, from: Coords, to: Coords, Colour([red, green, blue]): Colour) {
        let columns = overlap(from.0.round() as u32..to.0.round() as u32, self.area.columns());
        let rows = overlap(from.1.round() as u32..to.1.round() as u32, self.area.rows());
        for row in rows.filter(|_| !columns.is_empty()) {
            self.run(row, columns.clone()).fill([red, green, blue, 255]);
        }
    }

    /// Each pixel takes as much of the colour as the rectangle covers of it. A path's edges would move in quarter pixels.
    fn fill_softly(&mut self, from: Coords, to: Coords, Colour([red, green, blue]): Colour) {
        let covered = |pixel: u32, from: f64, to: f64| to.min(f64::from(pixel + 1)) - from.max(pixel.into());
        let columns = overlap(from.0 as u32..to.0.ceil() as u32, self.area.columns());
        let rows = overlap(from.1 as u32..to.1.ceil() as u32, self.area.rows());
        for row in rows.filter(|_| !columns.is_empty()) {
            for (column, pixel) in columns.clone().zip(self.run(row, columns.clone())) {
                blend(pixel, &[red, green, blue, 255], covered(column, from.0, to.0) * covered(row, from.1, to.1));
            }
        }
    }
}

impl Canvas for Bitmap {
    fn shape(&mut self, shape: Shape, ink: Ink) {
        let mut path = PathBuilder::new();
        match (shape, ink) {
            (Shape::Rectangle(from, to), Ink::Fill(colour)) => return self.fill_pixels(from, to, colour),
            (Shape::SoftRectangle(from, to), Ink::Fill(colour)) => return self.fill_softly(from, to, colour),
            (Shape::Rectangle(from, to) | Shape::SoftRectangle(from, to), _) => {
                let ((left, top), (right, bottom)) = (self.local(from), self.local(to));
                let Some(rectangle) = Rect::from_ltrb(left, top, right, bottom) else { return };
                path.push_rect(rectangle);
            }
            (Shape::Circle(centre, radius), _) => {
                let (x, y) = self.local(centre);
                path.push_circle(x, y, radius as f32);
            }
            (Shape::Polygon(points) | Shape::Line(points), _) => {
                for (index, (x, y)) in points.iter().map(|&point| self.local(point)).enumerate() {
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
                let round = Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                let stroke = Stroke { width: width as f32, ..round };
                self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
            }
        }
    }

    fn text(&mut self, text: &str, centre: Coords, size: f64, colour: Colour) {
        let mut left = centre.0 - size * text_width(text) / 2.0;
        let scale = size as f32 / f32::from(FONT.units_per_em());
        for glyph in glyphs(text) {
            let mut outline = Outline(PathBuilder::new());
            FONT.outline_glyph(glyph.id, &mut outline);
            if let Some(path) = outline.0.finish() {
                let (x, y) = self.local((left + size * glyph.offset.0, centre.1 + size * (BASELINE - glyph.offset.1)));
                let place = Transform::from_row(scale, 0.0, 0.0, -scale, x, y);
                self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, place, None);
            }
            left += size * glyph.advance;
        }
    }

    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]) {
        let own_rows = self.area.rows();
        let rows = (top..).zip(pixels.as_chunks().0.chunks(width as usize));
        for (row, source) in rows.filter(|(row, _)| own_rows.contains(row)) {
            for (target, &[red, green, blue]) in self.run(row, left..left + width).iter_mut().zip(source) {
                *target = [red, green, blue, 255];
            }
        }
    }

    fn layer(&mut self, area: Area, opacity: f64, drawing: Drawing) -> Result<()> {
        let columns = overlap(area.columns(), self.area.columns());
        let rows = overlap(area.rows(), self.area.rows());
        let area =
            Area { left: columns.start, top: rows.start, width: columns.len() as u32, height: rows.len() as u32 };
        if area == self.area && opacity == 1.0 {
            return drawing(self);
        } else if columns.is_empty() || rows.is_empty() {
            return Ok(());
        }
        let mut layer = Bitmap::new(area)?;
        rows.clone().for_each(|row| layer.run(row, columns.clone()).copy_from_slice(self.run(row, columns.clone())));
        drawing(&mut layer)?;
        for row in rows {
            let drawn = layer.run(row, columns.clone()).as_flattened();
            blend(self.run(row, columns.clone()).as_flattened_mut(), drawn, opacity);
        }
        Ok(())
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
