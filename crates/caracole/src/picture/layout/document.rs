//! Writes whatever can be painted as a PNG, an SVG or a PDF.

use crate::budget::{Budget, Unit};
use crate::error::{Error, Result};
use crate::format::{LinkView, Play};
use crate::output::OutputFile;
use crate::picture::canvas::{Area, Canvas, Coords, Pdf, Svg, bitmap};
use crate::picture::paper::Paper;
use crate::picture::style::Style;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

/// A PDF that is not meant for print is as large as a browser would show its pixels.
const SCREEN_DPI: f64 = 96.0;
const METRES_PER_INCH: f64 = 0.0254;

/// The kind of file that a picture is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// It carries its game or walk, so it can be opened as one.
    Png,
    /// Shapes close up, and an embedded bitmap far out.
    Svg,
    /// The same, with its font, and on paper as many pages as its panels need.
    Pdf,
}

impl PictureFormat {
    /// The endings of their files.
    pub const KINDS: [&str; 3] = ["png", "svg", "pdf"];

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<PictureFormat> {
        Ok(match OutputFile::kind(path, &PictureFormat::KINDS)? {
            "svg" => PictureFormat::Svg,
            "pdf" => PictureFormat::Pdf,
            _ => PictureFormat::Png,
        })
    }

    /// The panels that a page takes, if A4 takes this many. Only a PDF on paper has more pages than one.
    pub(crate) fn most_per_page(self, style: &Style, on_a4: u32) -> u32 {
        let area = |paper: Paper| paper.inches().1.map(|height| height * paper.inches().0);
        match style.paper.and_then(area).zip(area(Paper::A4)) {
            Some((own, a4)) if self == PictureFormat::Pdf => (f64::from(on_a4) * own / a4).round().max(1.0) as u32,
            _ => u32::MAX,
        }
    }
}

#[doc(hidden)]
impl From<png::EncodingError> for Error {
    fn from(error: png::EncodingError) -> Error {
        io::Error::from(error).into()
    }
}

/// Paints at least some rows of a page.
type Painter<'a> = &'a mut dyn FnMut(usize, Range<u32>, &mut dyn Canvas) -> Result<()>;
type StripSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

pub struct Document {
    pub format: PictureFormat,
    pub size: (u32, u32),
    /// Its size in print, if it has one.
    pub inches: Option<Coords>,
    pub pages: usize,
    /// The rows to draw at a time. A PDF that has this is drawn as pixels too.
    pub strip: Option<u32>,
    pub title: Option<String>,
    /// What it is of, and what it shows of that.
    pub play: Option<Play>,
    pub view: Option<LinkView>,
    pub has_gradients: bool,
}

impl Document {
    pub fn write(&self, paint: Painter, budget: &Budget, output: &mut dyn Write) -> Result<()> {
        debug_assert!(self.pages == 1 || self.format == PictureFormat::Pdf);
        match self.format {
            PictureFormat::Png => self.write_png(paint, budget, output),
            PictureFormat::Pdf => self.write_pdf(paint, budget, output),
            PictureFormat::Svg => {
                let description = self.play.as_ref().map(Play::text).unwrap_or_default();
                let mut svg = Svg::new(output, self.size, self.inches, &description);
                paint(0, 0..self.size.1, &mut svg)?;
                Ok(svg.finish()?)
            }
        }
    }

    fn write_pixels(&self, page: usize, paint: Painter, budget: &Budget, take: StripSink) -> Result<()> {
        let (width, height) = self.size;
        let strip = self.strip.unwrap_or(height);
        for top in (0..height).step_by(strip as usize) {
            budget.report(Unit::Rows, top.into(), height.into())?;
            let rows = top..height.min(top + strip);
            take(&bitmap::rgb(width, rows.clone(), &mut |canvas| paint(page, rows.clone(), canvas))?)?;
        }
        Ok(())
    }

    fn write_png(&self, paint: Painter, budget: &Budget, output: &mut dyn Write) -> Result<()> {
        let mut encoder = bitmap::png_encoder(output, self.size);
        if let Some(play) = &self.play {
            play.add_to(&mut encoder, self.view.clone())?;
        }
        if self.has_gradients {
            encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        }
        if let Some((inches, _)) = self.inches {
            let per_metre = (f64::from(self.size.0) / (inches * METRES_PER_INCH)).round() as u32;
            let unit = png::Unit::Meter;
            encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
        }
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 18)?;
        self.write_pixels(0, paint, budget, &mut |strip| Ok(stream.write_all(strip)?))?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    fn write_pdf(&self, paint: Painter, budget: &Budget, output: &mut dyn Write) -> Result<()> {
        let (width, height) = self.size;
        let inches = self.inches.unwrap_or((f64::from(width) / SCREEN_DPI, f64::from(height) / SCREEN_DPI));
        let mut pdf = Pdf::new();
        for page in 0..self.pages {
            pdf.page(self.size, inches, |pdf| {
                if self.strip.is_none() {
                    return paint(page, 0..height, pdf);
                }
                let mut packer = Pdf::packer();
                let mut memory = None;
                self.write_pixels(page, paint, budget, &mut |strip| {
                    // A PDF is put together in memory, where each of its bytes may be three times over.
                    memory = None;
                    memory = Some(budget.reserve("a PDF that large", 3 * packer.total_out())?);
                    Ok(packer.write_all(strip)?)
                })?;
                pdf.packed_image(Area::of_size(width, height), &packer.finish()?);
                Ok(())
            })?;
        }
        pdf.finish(self.title.as_deref(), output)
    }
}
