//! Lays out a title, panels with their axes and captions, and a key.

use super::framing::Room;
use super::legend::Legend;
use super::rulers;
use super::theme::Theme;
use super::viewport::Viewport;
use crate::error::{Result, refuse, setting};
use crate::picture::canvas::{Area, Canvas, Coords, LINE, Paragraph, bitmap, check_glyphs, overlap};
use crate::picture::style::LARGEST_SIDE;
use std::ops::Range;

/// The width of each of several panels, unless a size is given.
const PANEL_WIDTH: u32 = 520;
/// Words need this much, however narrow a window is.
const NARROWEST_WITH_WORDS: u32 = 480;
/// In units of a caption's size.
const CAPTION_HEIGHT: f64 = 2.0 * LINE + 0.8;

/// What goes in the panels of a sheet.
pub trait Scene {
    /// Paints at least these rows of pixels, which lie within the panel's viewport.
    fn paint(&mut self, panel: usize, viewport: &Viewport, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()>;
}

/// What a sheet is to hold.
pub struct SheetContents<'a> {
    pub theme: &'a Theme,
    /// One for each panel, or none for a single panel with no caption.
    pub captions: Vec<String>,
    pub legend: Legend,
    /// The room that suits a single panel, unless a size is given.
    pub natural: Room,
}

impl SheetContents<'_> {
    fn panels(&self) -> u32 {
        self.captions.len().max(1) as u32
    }
}

pub struct Sheet {
    theme: Theme,
    pub size: (u32, u32),
    title: Paragraph,
    /// One for each panel.
    pub viewports: Vec<Viewport>,
    captions: Vec<String>,
    slot: PanelSlot,
    legend: Legend,
    legend_top: u32,
    legend_size: f64,
}

/// The part of a sheet that each panel has: its viewport's room, and the pixels around that.
///
/// ```text
///            above
///         +--------+
///    left |  room  | right
///         +--------+
///            below
///           caption
/// ```
#[derive(Clone, Copy)]
struct PanelSlot {
    room: Room,
    left: u32,
    right: u32,
    above: u32,
    /// For the axes and the scale bar. The caption comes under that.
    below: u32,
    caption: u32,
    caption_size: f64,
    ruler_size: f64,
}

impl PanelSlot {
    /// One of this size, for a viewport with no height unless it is given one.
    fn new(contents: &SheetContents, width: u32, height: Option<u32>) -> PanelSlot {
        let side = f64::from(height.map_or(width, |height| width.min(height)));
        let ruler_size = (side / 56.0).max(9.0);
        let caption_size =
            (side / if contents.captions.len() > 1 || contents.theme.is_moving { 30.0 } else { 36.0 }).max(7.0);
        let margin = |size: f64| if contents.theme.style.axes { (size * ruler_size) as u32 } else { 0 };
        let rulers::Margins { left, right, top, bottom } = rulers::MARGINS;
        let [left, right, above, below] = [left, right, top, bottom].map(margin);
        // A film fills its frame, and in a picture no cell should be hidden.
        let has_bar_below = contents.theme.style.scale_bar && !contents.theme.is_moving;
        let below = below + if has_bar_below { ((rulers::SCALE_BAR_HEIGHT + 0.3) * ruler_size) as u32 } else { 0 };
        let caption = if contents.captions.is_empty() { 0 } else { (CAPTION_HEIGHT * caption_size) as u32 };
        let height = height.map(|height| height.saturating_sub(above + below + caption));
        let room = Room { width: width.saturating_sub(left + right).max(1), height };
        PanelSlot { room, left, right, above, below, caption, caption_size, ruler_size }
    }
}

/// Rows of equal panels.
#[derive(Clone, Copy)]
struct PanelGrid {
    columns: u32,
    rows: u32,
    gap: u32,
    slot: PanelSlot,
}

impl PanelGrid {
    fn new(contents: &SheetContents, columns: u32, width: u32, height: Option<u32>) -> PanelGrid {
        let rows = contents.panels().div_ceil(columns);
        let gap = if contents.panels() > 1 { width / columns / 16 } else { 0 };
        let slot_width = ((width - gap) / columns).saturating_sub(gap);
        let slot_height = height.map(|height| (height.saturating_sub(gap) / rows).saturating_sub(gap / 2));
        PanelGrid { columns, rows, gap, slot: PanelSlot::new(contents, slot_width, slot_height) }
    }

    /// Large panels are best, and then few places left over.
    fn merit(&self, panels: u32) -> f64 {
        let Room { width, height } = self.slot.room;
        let filled = f64::from(panels) / f64::from(self.columns * self.rows);
        f64::from(width.min(height.unwrap_or(width))) * filled.powf(0.25)
    }
}

impl Sheet {
    /// `viewport_in` makes the viewport that every panel has, to fit a room.
    pub fn new(mut contents: SheetContents, viewport_in: impl FnOnce(Room) -> Viewport) -> Result<Sheet> {
        let style = &contents.theme.style;
        let count = contents.panels();
        let usual_columns = if count <= 3 { count } else { f64::from(count).sqrt().ceil() as u32 };
        let is_natural = style.width.is_none() && style.height.is_none() && count == 1;
        let width =
            style.width.unwrap_or(if count > 1 { PANEL_WIDTH * usual_columns } else { natural_width(&contents) });
        let side = f64::from(style.height.map_or(width, |height| width.min(height.saturating_mul(5) / 4)));

        let title = Paragraph::fit(style.title.as_deref().unwrap_or_default(), width.into(), (side / 28.0).max(10.0));
        let title_height =
            if title.lines.is_empty() { 0.0 } else { title.size * (0.85 + LINE * title.lines.len() as f64) };
        let legend = if style.legend { std::mem::take(&mut contents.legend) } else { Legend::default() };
        let legend_size = legend.size(width.into(), (side / 52.0 / f64::from(usual_columns).cbrt()).max(9.0));
        let top = title_height as u32;
        let legend_height = legend.height(width.into(), legend_size) as u32;

        let PanelGrid { columns, rows, gap, slot } = match style
            .height
            .map(|height| height.saturating_sub(top + legend_height))
        {
            None => PanelGrid::new(&contents, usual_columns, width, None),
            Some(height) => {
                let grids = (1..=count).map(|columns| PanelGrid::new(&contents, columns, width, Some(height)));
                grids.max_by(|one, other| one.merit(count).total_cmp(&other.merit(count))).expect("there is a panel")
            }
        };
        if slot.room.height.is_some_and(|height| height.min(slot.room.width) < 8)
            || style.axes && !is_natural && slot.room.width < 8
        {
            refuse!("that size leaves no room for the board beside its words; choose a larger one");
        }
        let viewport = viewport_in(if is_natural { contents.natural } else { slot.room });
        if viewport.area.height > LARGEST_SIDE {
            refuse!("that window would be over 50,000 pixels high; give {} a height too", setting("size"));
        }

        let room_height = slot.room.height.unwrap_or(viewport.area.height);
        let row_height = slot.above + room_height + slot.below + slot.caption + gap / 2;
        let column_width = slot.left + slot.room.width + slot.right + gap;
        let first_left = gap + slot.left + slot.room.width.saturating_sub(viewport.area.width) / 2;
        let first_top = top + gap + slot.above + room_height.saturating_sub(viewport.area.height) / 2;
        let placed = |index: u32| {
            let left = first_left + index % columns * column_width;
            let top = first_top + index / columns * row_height;
            Viewport { area: Area { left, top, ..viewport.area }, ..viewport.clone() }
        };
        let viewports = (0..count).map(placed).collect();
        let height = style.height.unwrap_or(top + gap + rows * row_height + legend_height);
        let size = (width, height);
        let legend_top = height - legend_height;
        let SheetContents { theme, captions, .. } = contents;
        Ok(Sheet { theme: theme.clone(), size, title, viewports, captions, slot, legend, legend_top, legend_size })
    }

    /// Refuses a title or a name that a bitmap cannot draw.
    pub fn check_words(&self) -> Result<()> {
        let words = self.theme.style.title.iter().chain(&self.captions).chain(self.legend.texts());
        words.map(String::as_str).try_for_each(check_glyphs)
    }

    /// The viewport of the first panel. The others differ only in where they are.
    pub fn viewport(&self) -> &Viewport {
        &self.viewports[0]
    }

    /// Some rows, as RGB.
    pub fn rgb(&self, scene: &mut dyn Scene, rows: Range<u32>) -> Result<Vec<u8>> {
        bitmap::rgb(self.size.0, rows.clone(), &mut |canvas| self.paint(scene, rows.clone(), canvas))
    }

    /// Paints at least these rows of pixels.
    pub fn paint(&self, scene: &mut dyn Scene, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let Theme { style, palette, is_moving, .. } = &self.theme;
        let (width, height) = self.size;
        canvas.fill(Area::of_size(width, height).shape(), palette.margin);
        self.write(&self.title, (f64::from(width) / 2.0, 0.0), canvas);
        for (panel, viewport) in self.viewports.iter().enumerate() {
            let own_rows = overlap(viewport.area.rows(), rows.clone());
            if !own_rows.is_empty() {
                canvas
                    .layer(viewport.area, 1.0, &mut |canvas| scene.paint(panel, viewport, own_rows.clone(), canvas))?;
            }
            if style.axes {
                rulers::paint_axes(viewport, self.slot.ruler_size, palette, canvas);
            }
            let caption_top = f64::from(viewport.area.rows().end + self.slot.below);
            if style.scale_bar {
                let size = self.slot.ruler_size;
                let (left, bottom) = (viewport.area.top_left().0, viewport.area.bottom_right().1);
                let corner = if *is_moving { (left + size, bottom - size) } else { (left, caption_top) };
                rulers::paint_scale_bar(viewport, corner, size, palette, canvas);
            }
            if let Some(caption) = self.captions.get(panel) {
                let caption =
                    Paragraph::fit(&with_short_numbers(caption), self.slot.room.width.into(), self.slot.caption_size);
                self.write(&caption, (viewport.area.centre().0, caption_top), canvas);
            }
        }
        self.legend.paint(width.into(), self.legend_top.into(), self.legend_size, palette, canvas);
        Ok(())
    }

    /// Centred under a point.
    fn write(&self, paragraph: &Paragraph, (x, top): Coords, canvas: &mut dyn Canvas) {
        for (index, line) in paragraph.lines.iter().enumerate() {
            let y = top + paragraph.size * (1.1 + LINE * index as f64);
            canvas.text(line, (x, y), paragraph.size, self.theme.palette.text);
        }
    }
}

/// Far out, a label or a move has too many digits to read.
fn with_short_numbers(caption: &str) -> String {
    let shortened = |word: &str| {
        let number = word.trim_end_matches([',', '.', ':']);
        match number.replace(',', "").parse() {
            Ok(value) if number.len() >= 27 => rulers::abridged(&value) + &word[number.len()..],
            _ => word.into(),
        }
    };
    caption.split(' ').map(shortened).collect::<Vec<_>>().join(" ")
}

/// The width of a sheet around a single panel of its natural size.
fn natural_width(contents: &SheetContents) -> u32 {
    let style = &contents.theme.style;
    let has_words =
        style.title.is_some() || style.legend || style.axes || style.scale_bar || !contents.captions.is_empty();
    let least = contents.natural.width.max(if has_words { NARROWEST_WITH_WORDS } else { 1 });
    // The axes grow with the sheet.
    (least..)
        .find(|&width| PanelSlot::new(contents, width, None).room.width >= contents.natural.width)
        .expect("some width will do")
}
