//! The guards of every picture, and writing it.

use super::document::{Document, PictureFormat};
use super::sheet::{Scene, Sheet};
use super::viewport::Viewport;
use crate::budget::{Budget, Reservation};
use crate::error::{Result, refuse, setting};
use crate::format::{LinkView, Play};
use crate::picture::canvas::bitmap::BYTES_PER_PIXEL;
use std::io::Write;

/// Pixels to a strip, which is all of a bitmap that is ever in memory.
const STRIP_PIXELS: u64 = 1 << 21;
/// Programs that show an SVG hold its bitmap whole...
const WIDEST_BITMAP_AMONG_SHAPES: u32 = 8192;
/// ...and slow to a crawl with more shapes than this.
const MOST_CELLS_AS_SHAPES: usize = 1_100_000;
/// Nobody wants a PDF of so few pixels.
const MOST_INCHES_MEANT: u32 = 120;
const PDF_BYTES_PER_CELL: u64 = 40;

/// What the panels of a sheet are made of, besides a limited number of lines.
#[derive(Clone, Copy)]
pub struct PanelContents {
    pub has_bitmap: bool,
    /// A shape or more for each cell.
    pub has_cells: bool,
}

/// Leave to write a sheet.
pub struct Admission {
    format: PictureFormat,
    /// Otherwise it is drawn as pixels, a strip at a time.
    has_shapes: bool,
    memory: Reservation,
}

impl Sheet {
    /// The guards of every picture.
    pub fn admit(&self, contents: PanelContents, format: PictureFormat, budget: &Budget) -> Result<Admission> {
        if format != PictureFormat::Svg {
            self.check_words()?;
        }
        let (width, height) = self.size;
        if format == PictureFormat::Pdf
            && width.max(height) <= MOST_INCHES_MEANT
            && self.theme.style.paper.is_none()
            && self.theme.style.height.is_some()
        {
            refuse!(
                "that {} is in pixels, and would make a tiny page; write {width}x{height}cm or {width}x{height}in",
                setting("size")
            );
        }
        let Viewport { area, grid, .. } = self.viewport();
        let cells = if contents.has_cells { grid.columns * grid.rows * self.viewports.len() } else { 0 };
        let is_too_wide = contents.has_bitmap && area.width.max(area.height) > WIDEST_BITMAP_AMONG_SHAPES;
        let is_too_large = is_too_wide || cells > MOST_CELLS_AS_SHAPES;
        if format == PictureFormat::Svg && is_too_large {
            refuse!(
                "an SVG may be 8,192 pixels wide and high, and draw about a million cells as shapes; write a PNG or a \
                 PDF instead"
            );
        } else if format == PictureFormat::Png || is_too_large {
            let memory = budget.reserve_cache(STRIP_PIXELS * BYTES_PER_PIXEL);
            return Ok(Admission { format, has_shapes: false, memory });
        }
        let pixels = if contents.has_bitmap { u64::from(area.width) * u64::from(area.height) } else { 0 };
        let memory = match format {
            PictureFormat::Svg => budget.reserve("an SVG that large", 3 * pixels)?,
            // It holds all that it has compressed.
            _ => budget.reserve("a PDF that large", 6 * pixels + PDF_BYTES_PER_CELL * cells as u64)?,
        };
        Ok(Admission { format, has_shapes: true, memory })
    }
}

/// A sheet that has been admitted, ready to write.
pub struct Page<'a> {
    pub sheet: Sheet,
    pub scene: Box<dyn Scene + 'a>,
    /// The game or the walk that it is of, if it is of one.
    pub play: Option<Play>,
    /// What it shows of that.
    pub view: Option<LinkView>,
    /// Looking hard for repeats in those would take longer than drawing them, and gain little.
    pub has_gradients: bool,
    pub admission: Admission,
}

impl Page<'_> {
    pub fn write(self, budget: &Budget, output: &mut dyn Write) -> Result<()> {
        let Page { sheet, mut scene, play, view, has_gradients, admission } = self;
        let Admission { format, has_shapes, memory } = admission;
        let strip = (memory.bytes() / BYTES_PER_PIXEL / u64::from(sheet.size.0)).max(1) as u32;
        let document = Document {
            format,
            size: sheet.size,
            inches: sheet.theme.style.inches(sheet.size),
            pages: sheet.pages(),
            strip: (!has_shapes).then_some(strip),
            title: sheet.theme.style.title.clone(),
            play,
            view,
            has_gradients,
        };
        document.write(&mut |page, rows, canvas| sheet.paint(&mut *scene, page, rows, canvas), budget, output)
    }
}
