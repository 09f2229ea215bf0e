//! A sheet of small pictures that were drawn before, each with a caption.

use super::canvas::{Canvas, overlap};
use super::layout::filter::{self, BlockLights, Edges};
use super::layout::{
    BlockSize, Framing, Legend, Page, PanelContents, PictureFormat, Room, Scene, Sheet, SheetContents, Theme, Viewport,
};
use super::style::Style;
use crate::board::{Board, Cell, Window};
use crate::budget::Budget;
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::rules::Game;
use crate::shading::{LightRow, linear};
use crate::text::quoted;
use std::io::{self, Cursor, Write};
use std::ops::Range;

const THUMBNAILS_ON_A4: u32 = 30;
/// Of one that has a sheet to itself.
const LONE_WIDTH: u32 = 480;

pub struct Thumbnail {
    /// Without one, its place is left empty.
    pub png: Option<Vec<u8>>,
    pub caption: String,
}

struct ContactScene<'a> {
    thumbnails: &'a [Thumbnail],
    margin: Colour,
}

/// A PDF is on A4, unless it has a size.
pub fn write_contact_sheet(
    thumbnails: &[Thumbnail],
    style: &Style,
    format: PictureFormat,
    budget: &Budget,
    output: &mut dyn Write,
) -> Result<()> {
    style.check()?;
    let style = if format == PictureFormat::Pdf { style.or_on_a4() } else { style.in_pixels() };
    let theme = Theme::of_game(&Game::default(), &style, false);
    let captions = thumbnails.iter().map(|thumbnail| thumbnail.caption.clone()).collect();
    let contents = SheetContents {
        most_per_page: format.most_per_page(&style, THUMBNAILS_ON_A4),
        has_thumbnails: true,
        natural: Room { width: LONE_WIDTH, height: None },
        ..SheetContents::new(&theme, captions, Legend::default())
    };
    let sheet = Sheet::new(contents, |room| fitted((1, 1), room))?;
    let admission = sheet.admit(PanelContents { has_bitmap: true, has_cells: false }, format, budget)?;
    let scene = Box::new(ContactScene { thumbnails, margin: theme.palette.margin });
    Page { sheet, scene, play: None, view: None, has_gradients: true, admission }.write(budget, output)
}

/// A viewport whose blocks are the pixels of a picture.
fn fitted((width, height): (u32, u32), room: Room) -> Viewport {
    let window = Window::between(Cell::new(0, 0), Cell::new(i64::from(width) - 1, i64::from(height) - 1));
    Framing::Exactly(window).viewport(Board::Square, room, BlockSize::Level(0))
}

/// Its width, its height and its pixels.
fn decoded(png: &[u8]) -> io::Result<(u32, u32, Vec<u8>)> {
    let mut reader = png::Decoder::new(Cursor::new(png));
    reader.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = reader.read_info()?;
    let is_ours = |&size: &usize| size <= 1 << 24 && reader.output_color_type().0 == png::ColorType::Rgb;
    let mut pixels =
        vec![0; reader.output_buffer_size().filter(is_ours).ok_or(io::Error::other("it has been altered"))?];
    let frame = reader.next_frame(&mut pixels)?;
    Ok((frame.width, frame.height, pixels))
}

impl Scene for ContactScene<'_> {
    fn paint(&mut self, panel: usize, viewport: &Viewport, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let Thumbnail { png: Some(png), caption } = &self.thumbnails[panel] else { return Ok(()) };
        let unreadable = |cause| Error::input(format!("cannot read the picture of {}", quoted(caption))).because(cause);
        let (width, height, pixels) = decoded(png).map_err(unreadable)?;
        let square = viewport.area;
        let mut own = fitted((width, height), Room { width: square.width, height: Some(square.height) });
        own.area.left = square.left + (square.width - own.area.width) / 2;
        own.area.top = square.top + (square.height - own.area.height) / 2;
        // They are mixes already, so they are not to be filtered as single cells would be.
        own.grid.level = 1;

        let lights: Vec<f32> = (0..=u8::MAX).map(|byte| linear(Colour([byte; 3]))[0]).collect();
        let light = &mut |from_bottom: usize, row: &mut LightRow| {
            let line = pixels.rchunks(3 * width as usize).nth(from_bottom).expect("the grid has the picture's rows");
            let channel =
                |first: usize| line[first..].iter().step_by(3).map(|&byte| lights[usize::from(byte)]).collect();
            row.channels = [0, 1, 2].map(channel);
        };
        let margin = linear(self.margin);
        let rows = overlap(rows, own.area.rows());
        let mut resized = Vec::new();
        let blocks = BlockLights { rows: 0..height as usize, light, margin, empty: margin };
        filter::add_pixels(&mut resized, &own, Edges::Sharp, blocks, rows.clone());
        if !rows.is_empty() {
            canvas.image(own.area.left, rows.start, own.area.width, &resized);
        }
        Ok(())
    }
}
