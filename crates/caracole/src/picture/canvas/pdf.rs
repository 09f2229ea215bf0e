//! Draws a scene as the pages of a PDF.

use super::drawing::{Area, Canvas, Coords, Drawing, Ink, Shape};
use super::font::{BASELINE, glyphs, own_advance};
use super::pdf_font::{PdfFont, UNITS};
use crate::colour::Colour;
use crate::error::Result;
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Dict, Filter, Finish, Name, Rect, Ref, Str, TextStr};
use std::io::Write;

const CATALOGUE: Ref = Ref::new(1);
const PAGE_LIST: Ref = Ref::new(2);
const FONT: Ref = Ref::new(3);
const FONT_NAME: Name = Name(b"F");
const POINTS_PER_INCH: f64 = 72.0;
/// Some readers refuse a larger page.
const MOST_INCHES: f64 = 200.0;
/// The commands of a page are compressed in parts of about this many bytes.
const PART_BYTES: usize = 1 << 20;
/// A cubic curve is nearest to a quarter of a circle with its handles this long, in radii.
const HANDLE: f64 = 0.552_284_75;

pub struct Pdf {
    file: pdf_writer::Pdf,
    next: Ref,
    font: PdfFont,
    pages: Vec<Ref>,
    /// The page that is being drawn: its finished parts, the commands after those, its bitmaps and its opacities.
    parts: Vec<Ref>,
    content: Content,
    images: Vec<Ref>,
    fades: Vec<Ref>,
    /// The ink that the page was last set to.
    ink: Option<Ink>,
    /// Whether there are rectangles that have yet to be filled. Filled as one shape, neighbours have no seams.
    has_rectangles: bool,
}

/// Compresses bytes as they come.
pub type Packer = ZlibEncoder<Vec<u8>>;

fn short(value: f64) -> f32 {
    ((value * 100.0).round() / 100.0) as f32
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = Pdf::packer();
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory can be written to")
}

/// What a page's commands call an object.
fn name_of(object: Ref) -> String {
    format!("R{}", object.get())
}

impl Pdf {
    pub fn new() -> Pdf {
        Pdf {
            file: pdf_writer::Pdf::new(),
            next: FONT.next(),
            font: PdfFont::default(),
            pages: Vec::new(),
            parts: Vec::new(),
            content: Content::new(),
            images: Vec::new(),
            fades: Vec::new(),
            ink: None,
            has_rectangles: false,
        }
    }

    pub fn packer() -> Packer {
        Packer::new(Vec::new(), Compression::new(3))
    }

    /// Adds a page of this many pixels, which measures this many inches.
    pub fn page(&mut self, size: (u32, u32), inches: Coords, draw: impl FnOnce(&mut Pdf) -> Result<()>) -> Result<()> {
        let points = POINTS_PER_INCH * (MOST_INCHES / inches.0.max(inches.1)).min(1.0);
        let [width, height] = [inches.0, inches.1].map(|inches| (points * inches) as f32);
        // A PDF's y runs up.
        self.content.transform([width / size.0 as f32, 0.0, 0.0, -height / size.1 as f32, 0.0, height]);
        self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        self.ink = None;
        draw(self)?;
        self.end_part();

        let id = self.next.bump();
        self.pages.push(id);
        let mut page = self.file.page(id);
        page.parent(PAGE_LIST).media_box(Rect::new(0.0, 0.0, width, height)).contents_array(self.parts.drain(..));
        let mut resources = page.resources();
        resources.fonts().pair(FONT_NAME, FONT);
        let list = |mut named: Dict, objects: &mut Vec<Ref>| {
            for object in objects.drain(..) {
                named.pair(Name(name_of(object).as_bytes()), object);
            }
        };
        list(resources.x_objects(), &mut self.images);
        list(resources.ext_g_states(), &mut self.fades);
        Ok(())
    }

    pub fn finish(mut self, title: Option<&str>, output: &mut dyn Write) -> Result<()> {
        self.font.write(FONT, &mut self.next, &mut self.file)?;
        self.file.catalog(CATALOGUE).pages(PAGE_LIST);
        self.file.pages(PAGE_LIST).count(self.pages.len() as i32).kids(self.pages);
        let mut about = self.file.document_info(self.next);
        about.creator(TextStr("Caracole"));
        if let Some(title) = title {
            about.title(TextStr(title));
        }
        about.finish();
        Ok(output.write_all(&self.file.finish())?)
    }

    /// Draws rows of RGB pixels that have been through a [`packer`](Self::packer).
    pub fn packed_image(&mut self, Area { left, top, width, height }: Area, pixels: &[u8]) {
        self.end_rectangles();
        let id = self.next.bump();
        self.images.push(id);
        let mut image = self.file.image_xobject(id, pixels);
        image.width(width as i32).height(height as i32).bits_per_component(8).filter(Filter::FlateDecode);
        image.color_space().device_rgb();
        image.finish();
        let place = [width as f32, 0.0, 0.0, -(height as f32), left as f32, (top + height) as f32];
        self.content.save_state().transform(place).x_object(Name(name_of(id).as_bytes())).restore_state();
    }

    fn end_part(&mut self) {
        self.end_rectangles();
        let id = self.next.bump();
        self.parts.push(id);
        self.file.stream(id, &packed(self.content.as_bytes())).filter(Filter::FlateDecode);
        self.content = Content::new();
    }

    fn end_rectangles(&mut self) {
        if std::mem::take(&mut self.has_rectangles) {
            self.content.fill_nonzero();
        }
    }

    /// Makes ready to draw something with an ink.
    fn take_up(&mut self, ink: Ink) {
        self.end_rectangles();
        if self.content.len() > PART_BYTES {
            self.end_part();
        }
        if self.ink.replace(ink) == Some(ink) {
            return;
        }
        let (Ink::Fill(Colour(channels)) | Ink::Stroke(Colour(channels), _)) = ink;
        let [red, green, blue] = channels.map(|channel| f32::from(channel) / 255.0);
        match ink {
            Ink::Fill(_) => self.content.set_fill_rgb(red, green, blue),
            Ink::Stroke(_, width) => self.content.set_stroke_rgb(red, green, blue).set_line_width(short(width)),
        };
    }

    fn trace(&mut self, shape: Shape) {
        let content = &mut self.content;
        match shape {
            Shape::Rectangle(from, to) | Shape::SoftRectangle(from, to) => {
                let [left, top, right, bottom] = [from.0, from.1, to.0, to.1].map(short);
                content.rect(left, top, short((right - left).into()), short((bottom - top).into()));
            }
            Shape::Circle((x, y), radius) => {
                content.move_to(short(x + radius), short(y));
                for (dx, dy) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
                    let at = |out: f64, aside: f64| [x + out * dx - aside * dy, y + out * dy + aside * dx].map(short);
                    let [[x1, y1], [x2, y2], [x3, y3]] = [at(1.0, HANDLE), at(HANDLE, 1.0), at(0.0, 1.0)];
                    content.cubic_to(x1, y1, x2, y2, x3, y3);
                }
            }
            Shape::Polygon(points) | Shape::Line(points) => {
                for (index, &(x, y)) in points.iter().enumerate() {
                    if index == 0 {
                        content.move_to(short(x), short(y))
                    } else {
                        content.line_to(short(x), short(y))
                    };
                }
                if matches!(shape, Shape::Polygon(_)) {
                    content.close_path();
                }
            }
        }
    }
}

impl Canvas for Pdf {
    fn shape(&mut self, shape: Shape, ink: Ink) {
        let is_filled_rectangle = matches!((shape, ink), (Shape::Rectangle(..), Ink::Fill(_)));
        if !(is_filled_rectangle && self.has_rectangles && self.ink == Some(ink)) {
            self.take_up(ink);
        }
        self.trace(shape);
        match ink {
            _ if is_filled_rectangle => self.has_rectangles = true,
            Ink::Fill(_) => _ = self.content.fill_nonzero(),
            Ink::Stroke(..) => _ = self.content.stroke(),
        }
    }

    fn text(&mut self, text: &str, (x, y): Coords, size: f64, colour: Colour) {
        self.take_up(Ink::Fill(colour));
        let glyphs = glyphs(text);
        let left = x - size * glyphs.iter().map(|glyph| glyph.advance).sum::<f64>() / 2.0;
        let content = self.content.begin_text().set_font(FONT_NAME, size as f32);
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, short(left), short(y + BASELINE * size)]);
        for run in glyphs.chunk_by(|one, other| one.offset.1 == other.offset.1) {
            content.set_rise(short(size * run[0].offset.1));
            let mut shown = content.show_positioned();
            let mut items = shown.items();
            for glyph in run {
                // Each of these moves the pen back.
                let before = -glyph.offset.0;
                let after = glyph.offset.0 + own_advance(glyph.id) - glyph.advance;
                let code = self.font.code(glyph);
                if (before, after) == (0.0, 0.0) {
                    items.show(Str(&code));
                } else {
                    items.adjust(short(UNITS * before)).show(Str(&code)).adjust(short(UNITS * after));
                }
            }
        }
        content.end_text();
    }

    fn image(&mut self, left: u32, top: u32, width: u32, pixels: &[u8]) {
        let height = (pixels.len() / 3 / width as usize) as u32;
        self.packed_image(Area { left, top, width, height }, &packed(pixels));
    }

    fn layer(&mut self, area: Area, opacity: f64, drawing: Drawing) -> Result<()> {
        self.end_rectangles();
        self.content.save_state();
        self.trace(area.shape());
        self.content.clip_nonzero().end_path();
        if opacity < 1.0 {
            let id = self.next.bump();
            self.fades.push(id);
            self.file.ext_graphics(id).stroking_alpha(opacity as f32).non_stroking_alpha(opacity as f32);
            self.content.set_parameters(Name(name_of(id).as_bytes()));
        }
        drawing(self)?;
        self.end_rectangles();
        self.content.restore_state();
        self.ink = None;
        Ok(())
    }
}
