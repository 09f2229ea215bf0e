//! Lays out panels with their captions, and a legend.

use super::bitmap::{self, text_width};
use super::canvas::{Canvas, Ink, Shape};
use super::frame::Frame;
use super::style::Style;
use crate::colour::Colour;
use crate::error::Result;
use crate::rules::Game;
use crate::shading::Palette;
use std::ops::Range;

const LINE: f64 = 1.35;
const CAPTION_LINES: usize = 2;

/// What goes in the panels of a sheet.
pub trait Scene {
    /// Does whatever is best done once for all panels, whose frames show the same window.
    fn prepare(&mut self, _frame: &Frame) -> Result<()> {
        Ok(())
    }

    /// Paints at least these rows of pixels, which lie within the panel's frame.
    fn paint(&mut self, panel: usize, frame: &Frame, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()>;
}

pub struct Sheet {
    width: u32,
    columns: u32,
    gap: u32,
    captioned: bool,
    palette: Palette,
    panels: Vec<(Frame, String)>,
    legend: Vec<(Colour, String)>,
}

impl Sheet {
    /// A sheet for `count` panels of equal size.
    pub fn new(width: u32, count: usize, captioned: bool, style: &Style, game: Option<&Game>) -> Sheet {
        let columns = if count <= 3 { count as u32 } else { (count as f64).sqrt().ceil() as u32 };
        let gap = if count > 1 { width / columns / 16 } else { 0 };
        let palette = Palette::new(style.palette, game);
        let legend = match game {
            _ if !style.legend => Vec::new(),
            Some(game) => {
                let names = game.armies().iter().map(|army| format!("{}: {}", army.name(), army.piece()));
                palette.armies.iter().copied().zip(names).chain([(palette.empty, "empty".into())]).collect()
            }
            None => {
                let path =
                    [("early", 0.0), ("midway", 0.5), ("late", 1.0)].map(|(name, time)| (palette.path(time), name));
                let entries = [(palette.start, "start")].into_iter().chain(path).chain([(palette.trap, "trap")]);
                entries.map(|(colour, name)| (colour, name.into())).collect()
            }
        };
        Sheet { width, columns, gap, captioned, palette, panels: Vec::new(), legend }
    }

    pub fn panel_width(&self) -> u32 {
        ((self.width - self.gap) / self.columns).saturating_sub(self.gap).max(1)
    }

    fn caption_size(&self) -> f64 {
        (f64::from(self.panel_width()) / 30.0).max(7.0)
    }

    fn row_height(&self, frame: &Frame) -> u32 {
        let caption = if self.captioned { (CAPTION_LINES as f64 * LINE + 0.8) * self.caption_size() } else { 0.0 };
        frame.height + caption as u32 + self.gap / 2
    }

    /// Adds a panel, and moves its frame to the next free place.
    pub fn add(&mut self, mut frame: Frame, caption: String) {
        let index = self.panels.len() as u32;
        frame.left = self.gap + index % self.columns * (self.panel_width() + self.gap);
        frame.top = self.gap + index / self.columns * self.row_height(&frame);
        self.panels.push((frame, caption));
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.panels.iter().map(|(frame, _)| frame)
    }

    fn panels_bottom(&self) -> u32 {
        self.frames().last().map_or(0, |frame| frame.top + self.row_height(frame))
    }

    fn legend_size(&self) -> f64 {
        (f64::from(self.width) / 48.0).max(9.0)
    }

    /// The legend's entries in rows, each with its width.
    fn legend_rows(&self) -> Vec<Vec<(&(Colour, String), f64)>> {
        let mut rows: Vec<Vec<_>> = Vec::new();
        for entry in &self.legend {
            let width = (text_width(&entry.1) + 2.8) * self.legend_size();
            let fits = |row: &&mut Vec<(_, f64)>| row.iter().map(|it| it.1).sum::<f64>() + width <= self.width.into();
            match rows.last_mut().filter(fits) {
                Some(row) => row.push((entry, width)),
                None => rows.push(vec![(entry, width)]),
            }
        }
        rows
    }

    fn paint_legend(&self, canvas: &mut dyn Canvas) {
        let size = self.legend_size();
        for (index, row) in self.legend_rows().iter().enumerate() {
            let y = f64::from(self.panels_bottom()) + size * (1.3 + 1.7 * index as f64);
            let mut x = (f64::from(self.width) - row.iter().map(|it| it.1).sum::<f64>()) / 2.0;
            for ((colour, text), width) in row {
                let swatch = Shape::Circle((x + 1.2 * size, y), size / 2.0);
                canvas.shape(swatch, Ink::Fill(*colour));
                canvas.shape(swatch, Ink::Stroke(self.palette.lines, size / 16.0));
                canvas.text(text, (x + (width + 1.4 * size) / 2.0, y), size, self.palette.text);
                x += width;
            }
        }
    }
}

/// Breaks text into lines of at most `width`, in units of the font's size.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| text_width(&format!("{line} {word}")) <= width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

impl Sheet {
    pub fn size(&self) -> (u32, u32) {
        let rows = self.legend_rows().len() as f64;
        let legend = if rows > 0.0 { self.legend_size() * (0.9 + 1.7 * rows) } else { 0.0 };
        (self.width, self.panels_bottom() + legend as u32)
    }

    /// Some rows, as RGB.
    pub fn rgb(&self, scene: &mut dyn Scene, rows: Range<u32>) -> Result<Vec<u8>> {
        bitmap::rgb(self.width, rows.clone(), |canvas| self.paint(scene, rows, canvas))
    }

    /// Paints at least these rows of pixels.
    pub fn paint(&self, scene: &mut dyn Scene, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let ((width, height), margin) = (self.size(), Ink::Fill(self.palette.margin));
        canvas.shape(Shape::Rectangle((0.0, 0.0), (width.into(), height.into())), margin);
        let caption_size = self.caption_size();
        for (panel, (frame, caption)) in self.panels.iter().enumerate() {
            let own_rows = frame.clip(rows.clone());
            if !own_rows.is_empty() {
                scene.paint(panel, frame, own_rows, canvas)?;
            }
            // This also covers whatever the panel drew past its edge.
            let (left, top, room) =
                (f64::from(frame.left), f64::from(frame.top + frame.height), f64::from(frame.width));
            canvas.shape(
                Shape::Rectangle((left, top + f64::from(self.gap.min(1))), (left + room, height.into())),
                margin,
            );
            let fits = |size: &f64| {
                wrapped(caption, room / size - 1.0).len() as f64 * size <= CAPTION_LINES as f64 * caption_size
            };
            let size = (0..20).map(|step| caption_size * 0.9f64.powi(step)).find(fits).unwrap_or(1.0);
            for (index, line) in wrapped(caption, room / size - 1.0).iter().enumerate() {
                canvas.text(
                    line,
                    (left + room / 2.0, top + size * (1.1 + LINE * index as f64)),
                    size,
                    self.palette.text,
                );
            }
        }
        self.paint_legend(canvas);
        Ok(())
    }
}
