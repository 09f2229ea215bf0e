//! Lays out a title, a briefing, panels with their axes and captions, and a key.

use super::briefing::{Briefing, BriefingLayout};
use super::framing::Room;
use super::legend::Legend;
use super::rulers::{self, with_short_numbers};
use super::slots::{PanelGrid, PanelSlot, SheetContents};
use super::theme::Theme;
use super::viewport::Viewport;
use crate::error::{Result, refuse, setting};
use crate::picture::canvas::{Area, Canvas, Paragraph, bitmap, check_glyphs, overlap};
use crate::picture::style::LARGEST_SIDE;
use std::ops::Range;

/// Printers cannot reach the edge, so words on paper keep this share of its shorter side away from it.
const PAPER_MARGIN: f64 = 0.05;

/// What goes in the panels of a sheet.
pub trait Scene {
    /// Paints at least these rows of pixels, which lie within the panel's viewport.
    fn paint(&mut self, panel: usize, viewport: &Viewport, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()>;
}

pub struct Sheet {
    pub theme: Theme,
    pub size: (u32, u32),
    /// Around everything.
    margin: u32,
    title: Paragraph,
    briefing: Option<(Briefing, BriefingLayout)>,
    /// One for each panel, on whichever page.
    pub viewports: Vec<Viewport>,
    per_page: usize,
    captions: Vec<String>,
    questions: Vec<Vec<String>>,
    slot: PanelSlot,
    legend: Legend,
    legend_area: Area,
    legend_size: f64,
}

impl Sheet {
    /// `viewport_in` makes the viewport that every panel has, to fit a room.
    pub fn new(mut contents: SheetContents, viewport_in: impl FnOnce(Room) -> Viewport) -> Result<Sheet> {
        let style = &contents.theme.style;
        let whole_width = style.width.unwrap_or_else(|| contents.usual_width());
        let has_margin = style.paper.is_some() && contents.has_words();
        let shorter_side = f64::from(whole_width.min(style.height.unwrap_or(whole_width)));
        let margin = if has_margin { (PAPER_MARGIN * shorter_side) as u32 } else { 0 };
        let width = whole_width - 2 * margin;
        let side = f64::from(style.height.map_or(width, |height| width.min(height.saturating_mul(5) / 4)));
        // Words on paper are as large whichever way up it is.
        let side = if has_margin { shorter_side - f64::from(2 * margin) } else { side };

        let usual_title = contents.briefing.as_ref().map(|briefing| &*briefing.title);
        let title = style.title.as_deref().or(usual_title).unwrap_or_default();
        let title = Paragraph::fit(title, width.into(), (side / 28.0).max(10.0), 2.0);
        let title_height = if title.lines.is_empty() { 0.0 } else { 0.85 * title.size + title.height() };
        let mut top = margin + title_height as u32;
        let briefing = contents.briefing.take().map(|briefing| {
            let layout = briefing.layout(Area { left: margin, top, width, height: 0 }, (side / 46.0).max(9.0));
            top += layout.area.height;
            (briefing, layout)
        });
        let legend = if style.legend { std::mem::take(&mut contents.legend) } else { Legend::default() };
        let legend_size = (side / 52.0 / f64::from(contents.usual_columns()).cbrt()).max(9.0);
        let legend_size = legend.size(width.into(), legend_size);
        let legend_height = legend.height(width.into(), legend_size) as u32;

        let height_left = style.height.map(|height| height.saturating_sub(top + legend_height + margin));
        let PanelGrid { columns, rows, gap, slot } = PanelGrid::within(&contents, width, height_left);
        if slot.room.height.is_some_and(|height| height.min(slot.room.width) < 8)
            || style.axes && !contents.is_natural() && slot.room.width < 8
        {
            refuse!("that size leaves no room for the board beside its words; choose a larger one");
        }
        let viewport = viewport_in(if contents.is_natural() { contents.natural } else { slot.room });
        // A board that is narrower than it was asked to be has a margin all round.
        let spare_width = slot.room.width.saturating_sub(viewport.area.width);
        let room_height = viewport.area.height + if contents.is_natural() { 0 } else { spare_width };
        let room_height = slot.room.height.unwrap_or(room_height);
        // A page that is read from its top keeps any spare height for its foot.
        let room_height =
            if briefing.is_some() || contents.has_thumbnails { viewport.area.height } else { room_height };

        let row_height = slot.above + room_height + slot.below + slot.caption + gap / 2;
        let column_width = slot.left + slot.room.width + slot.right + gap;
        let first_left = margin + gap + slot.left + spare_width / 2;
        let first_top = top + gap + slot.above + room_height.saturating_sub(viewport.area.height) / 2;
        let per_page = contents.per_page();
        let placed = |panel: u32| {
            let left = first_left + panel % per_page % columns * column_width;
            let top = first_top + panel % per_page / columns * row_height;
            Viewport { area: Area { left, top, ..viewport.area }, ..viewport.clone() }
        };
        let needed_height = u64::from(top + gap + legend_height + margin) + u64::from(rows) * u64::from(row_height);
        if style.height.is_none() && viewport.area.height > LARGEST_SIDE || needed_height > (2 * LARGEST_SIDE).into() {
            refuse!("that window would be over 50,000 pixels high; give {} a height too", setting("size"));
        }
        let height = style.height.unwrap_or(needed_height as u32);
        Ok(Sheet {
            theme: contents.theme.clone(),
            size: (whole_width, height),
            margin,
            title,
            briefing,
            viewports: (0..contents.panels()).map(placed).collect(),
            per_page: per_page as usize,
            captions: contents.captions,
            questions: contents.questions,
            slot,
            legend,
            legend_area: Area { left: margin, top: height - margin - legend_height, width, height: legend_height },
            legend_size,
        })
    }

    /// Refuses a title or a name that the built-in font cannot draw.
    pub fn check_words(&self) -> Result<()> {
        let words = self.theme.style.title.iter().chain(&self.captions).chain(self.questions.iter().flatten());
        words.chain(self.legend.texts()).map(String::as_str).try_for_each(check_glyphs)
    }

    /// The viewport of the first panel. The others differ only in where they are.
    pub fn viewport(&self) -> &Viewport {
        &self.viewports[0]
    }

    pub fn pages(&self) -> usize {
        self.viewports.len().div_ceil(self.per_page)
    }

    /// Some rows of the first page, as RGB.
    pub fn rgb(&self, scene: &mut dyn Scene, rows: Range<u32>) -> Result<Vec<u8>> {
        bitmap::rgb(self.size.0, rows.clone(), &mut |canvas| self.paint(scene, 0, rows.clone(), canvas))
    }

    /// Paints at least these rows of pixels of a page.
    pub fn paint(&self, scene: &mut dyn Scene, page: usize, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let palette = &self.theme.palette;
        let (width, height) = self.size;
        canvas.fill(Area::of_size(width, height).shape(), palette.margin);
        self.title.write_centred((f64::from(width) / 2.0, self.margin.into()), palette.text, canvas);
        if let Some((briefing, layout)) = &self.briefing {
            briefing.paint(layout, &self.theme, canvas);
        }
        for (panel, viewport) in self.viewports.iter().enumerate().skip(page * self.per_page).take(self.per_page) {
            let own_rows = overlap(viewport.area.rows(), rows.clone());
            if !own_rows.is_empty() {
                canvas
                    .layer(viewport.area, 1.0, &mut |canvas| scene.paint(panel, viewport, own_rows.clone(), canvas))?;
            }
            self.paint_around(panel, viewport, canvas);
        }
        self.legend.paint(self.legend_area, self.legend_size, palette, canvas);
        Ok(())
    }

    /// A panel's axes, scale bar, caption and questions.
    fn paint_around(&self, panel: usize, viewport: &Viewport, canvas: &mut dyn Canvas) {
        let Theme { style, palette, is_moving, .. } = &self.theme;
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
        let Some(caption) = self.captions.get(panel) else { return };
        let under = (viewport.area.centre().0, caption_top);
        let PanelSlot { room, caption_size, caption_lines, questions, .. } = self.slot;
        match questions {
            Some(grid) => grid.paint(caption, &self.questions[panel], under, palette, canvas),
            None => Paragraph::fit(&with_short_numbers(caption), room.width.into(), caption_size, caption_lines)
                .write_centred(under, palette.text, canvas),
        }
    }
}
