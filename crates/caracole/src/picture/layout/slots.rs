//! Shares a sheet's room among its panels.

use super::briefing::Briefing;
use super::framing::Room;
use super::legend::Legend;
use super::questions::QuestionGrid;
use super::rulers;
use super::theme::Theme;
use crate::picture::canvas::LINE;

/// The width of each of several panels, unless a size is given.
const PANEL_WIDTH: u32 = 520;
const THUMBNAIL_WIDTH: u32 = 342;
/// Words need this much, however narrow a window is.
const NARROWEST_WITH_WORDS: u32 = 480;
/// Around a caption's lines, in units of its size.
const CAPTION_PADDING: f64 = 0.8;

/// What a sheet is to hold.
pub struct SheetContents<'a> {
    pub theme: &'a Theme,
    /// One for each panel, or none for a single panel with no caption.
    pub captions: Vec<String>,
    /// For each panel, the questions or the answers that are listed under it. It may be empty.
    pub questions: Vec<Vec<String>>,
    pub briefing: Option<Briefing>,
    pub legend: Legend,
    /// Any more panels than this go on further pages.
    pub most_per_page: u32,
    /// Whether its panels are small pictures, beside which captions have to be large.
    pub has_thumbnails: bool,
    /// The room that suits a single panel, unless a size is given.
    pub natural: Room,
}

impl<'a> SheetContents<'a> {
    /// One page, with no briefing and no questions.
    pub fn new(theme: &'a Theme, captions: Vec<String>, legend: Legend) -> SheetContents<'a> {
        SheetContents {
            theme,
            captions,
            questions: Vec::new(),
            briefing: None,
            legend,
            most_per_page: u32::MAX,
            has_thumbnails: false,
            natural: Room::default(),
        }
    }

    pub(super) fn panels(&self) -> u32 {
        self.captions.len().max(1) as u32
    }

    pub(super) fn per_page(&self) -> u32 {
        self.panels().min(self.most_per_page)
    }

    pub(super) fn usual_columns(&self) -> u32 {
        if self.per_page() <= 3 { self.per_page() } else { f64::from(self.per_page()).sqrt().ceil() as u32 }
    }

    pub(super) fn has_words(&self) -> bool {
        let style = &self.theme.style;
        style.title.is_some() || style.legend || style.axes || style.scale_bar || !self.captions.is_empty()
    }

    /// Whether each panel has its natural room, for want of a size.
    pub(super) fn is_natural(&self) -> bool {
        let style = &self.theme.style;
        style.width.is_none() && style.height.is_none() && (self.panels() == 1 || style.cell_size.is_some())
    }

    /// The width of the sheet, if none is given.
    pub(super) fn usual_width(&self) -> u32 {
        if !self.is_natural() && self.panels() > 1 {
            return self.usual_columns() * if self.has_thumbnails { THUMBNAIL_WIDTH } else { PANEL_WIDTH };
        }
        let least = self.natural.width.max(if self.has_words() { NARROWEST_WITH_WORDS } else { 1 });
        // The axes grow with the sheet.
        let room = |width| PanelGrid::new(self, self.usual_columns(), width, None).slot.room;
        (least..).find(|&width| room(width).width >= self.natural.width).expect("some width will do")
    }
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
pub struct PanelSlot {
    pub room: Room,
    pub left: u32,
    pub right: u32,
    pub above: u32,
    /// For the axes and the scale bar. The caption comes under that.
    pub below: u32,
    /// With any questions.
    pub caption: u32,
    pub caption_size: f64,
    pub caption_lines: f64,
    pub ruler_size: f64,
    pub questions: Option<QuestionGrid>,
}

impl PanelSlot {
    /// One of this size, for a viewport with no height unless it is given one.
    fn new(contents: &SheetContents, width: u32, height: Option<u32>) -> PanelSlot {
        let side = f64::from(height.map_or(width, |height| width.min(height)));
        let ruler_size = (side / 56.0).max(9.0);
        let caption_size = match contents.theme.style.paper {
            _ if contents.theme.is_moving => side / 30.0,
            _ if contents.has_thumbnails => side / 15.0,
            None if contents.panels() == 1 => side / 36.0,
            None => side / 30.0,
            Some(_) if contents.panels() == 1 => (f64::from(width) / 44.0).min(side / 34.0),
            // Print cannot be zoomed.
            Some(_) => (f64::from(width) / 26.0).min(side / 18.0),
        };
        let caption_size = caption_size.max(7.0);
        let margin = |size: f64| if contents.theme.style.axes { (size * ruler_size) as u32 } else { 0 };
        let rulers::Margins { left, right, top, bottom } = rulers::MARGINS;
        let [left, right, above, below] = [left, right, top, bottom].map(margin);
        // A film fills its frame, and in a picture no cell should be hidden.
        let has_bar_below = contents.theme.style.scale_bar && !contents.theme.is_moving;
        let below = below + if has_bar_below { ((rulers::SCALE_BAR_HEIGHT + 0.3) * ruler_size) as u32 } else { 0 };
        let caption_lines =
            contents.captions.iter().map(|caption| caption.lines().count().max(2)).max().unwrap_or(0) as f64;
        let caption =
            if caption_lines == 0.0 { 0 } else { ((caption_lines * LINE + CAPTION_PADDING) * caption_size) as u32 };
        let width = width.saturating_sub(left + right).max(1);
        let questions =
            QuestionGrid::new(&contents.questions, contents.theme.style.blank, Room { width, height }, caption_size);
        let caption = questions.map_or(caption, |questions| questions.height() as u32);
        let room = Room { width, height: height.map(|height| height.saturating_sub(above + below + caption)) };
        PanelSlot { room, left, right, above, below, caption, caption_size, caption_lines, ruler_size, questions }
    }
}

/// Rows of equal panels.
#[derive(Clone, Copy)]
pub struct PanelGrid {
    pub columns: u32,
    pub rows: u32,
    pub gap: u32,
    pub slot: PanelSlot,
}

impl PanelGrid {
    /// The best one of this size.
    pub fn within(contents: &SheetContents, width: u32, height: Option<u32>) -> PanelGrid {
        if height.is_none() {
            return PanelGrid::new(contents, contents.usual_columns(), width, None);
        }
        let grids = (1..=contents.per_page()).map(|columns| PanelGrid::new(contents, columns, width, height));
        grids.max_by(|one, other| one.merit(contents).total_cmp(&other.merit(contents))).expect("there is a panel")
    }

    fn new(contents: &SheetContents, columns: u32, width: u32, height: Option<u32>) -> PanelGrid {
        let rows = contents.per_page().div_ceil(columns);
        let gap = if contents.panels() > 1 { width / columns / 16 } else { 0 };
        let slot_width = ((width - gap) / columns).saturating_sub(gap);
        let slot_height = height.map(|height| (height.saturating_sub(gap) / rows).saturating_sub(gap / 2));
        PanelGrid { columns, rows, gap, slot: PanelSlot::new(contents, slot_width, slot_height) }
    }

    /// Large panels are best, and then few places left over.
    fn merit(&self, contents: &SheetContents) -> f64 {
        let Room { width, height } = self.slot.room;
        // Pupils need words that are large enough, and those take width.
        let width = if contents.theme.style.has_rule() { width * 3 / 4 } else { width };
        let filled = f64::from(contents.per_page()) / f64::from(self.columns * self.rows);
        f64::from(width.min(height.unwrap_or(width))) * filled.powf(0.25)
    }
}
