//! The guards of every picture, and writing it as a PNG or an SVG.

use super::sheet::{Scene, Sheet};
use super::viewport::Viewport;
use crate::budget::{Budget, Reservation, Unit};
use crate::error::{Error, Result, refuse};
use crate::format::{LinkView, Play};
use crate::output::OutputFile;
use crate::picture::canvas::{Svg, bitmap::BYTES_PER_PIXEL};
use std::io::{self, Write};
use std::path::Path;

/// Pixels to a strip, which is all of a PNG that is ever in memory.
const STRIP_PIXELS: u64 = 1 << 21;
/// Programs that show an SVG hold its bitmap whole...
const WIDEST_SVG_BITMAP: u32 = 8192;
/// ...and slow to a crawl with more shapes than this.
const MOST_SVG_CELLS: usize = 1_100_000;

/// The kind of file that a picture is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// It carries its game or walk, so it can be opened as one.
    Png,
    /// Shapes close up, and an embedded bitmap far out.
    Svg,
}

impl PictureFormat {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<PictureFormat> {
        Ok(if OutputFile::kind(path, &["png", "svg"])? == "svg" { PictureFormat::Svg } else { PictureFormat::Png })
    }
}

#[doc(hidden)]
impl From<png::EncodingError> for Error {
    fn from(error: png::EncodingError) -> Error {
        io::Error::from(error).into()
    }
}

/// What the panels of a sheet are made of, besides a limited number of lines.
#[derive(Clone, Copy)]
pub struct PanelContents {
    pub has_bitmap: bool,
    /// A shape or more for each cell.
    pub has_cells: bool,
}

impl Sheet {
    /// The guards of every picture. It returns the memory that writing it holds.
    pub fn admit(&self, contents: PanelContents, format: PictureFormat, budget: &Budget) -> Result<Reservation> {
        if format == PictureFormat::Png {
            self.check_words()?;
            return Ok(budget.reserve_cache(STRIP_PIXELS * BYTES_PER_PIXEL));
        }
        let Viewport { area, grid, .. } = self.viewport();
        if contents.has_bitmap && area.width.max(area.height) > WIDEST_SVG_BITMAP
            || contents.has_cells && grid.columns * grid.rows * self.viewports.len() > MOST_SVG_CELLS
        {
            refuse!(
                "an SVG may be 8,192 pixels wide and high, and draw about a million cells as shapes; write a PNG instead"
            );
        }
        let pixels = if contents.has_bitmap { u64::from(area.width) * u64::from(area.height) } else { 0 };
        budget.reserve("an SVG that large", 3 * pixels)
    }
}

/// A sheet that has been admitted, ready to write.
pub struct Page<'a> {
    pub sheet: Sheet,
    pub scene: Box<dyn Scene + 'a>,
    pub play: Play,
    /// What it shows of its game.
    pub view: LinkView,
    /// Looking hard for repeats in those would take longer than drawing them, and gain little.
    pub has_gradients: bool,
    pub format: PictureFormat,
    pub memory: Reservation,
}

impl Page<'_> {
    pub fn write(mut self, budget: &Budget, output: &mut dyn Write) -> Result<()> {
        let (width, height) = self.sheet.size;
        if self.format == PictureFormat::Svg {
            let mut svg = Svg::new(output, (width, height), &self.play.text());
            self.sheet.paint(&mut *self.scene, 0..height, &mut svg)?;
            return Ok(svg.finish()?);
        }
        let mut encoder = self.play.png_encoder(output, (width, height), Some(self.view))?;
        if self.has_gradients {
            encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        }
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 18)?;
        let strip = (self.memory.bytes() / BYTES_PER_PIXEL / u64::from(width)).max(1) as u32;
        for top in (0..height).step_by(strip as usize) {
            budget.report(Unit::Rows, top.into(), height.into())?;
            stream.write_all(&self.sheet.rgb(&mut *self.scene, top..height.min(top + strip))?)?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }
}
