//! Lays out panels with their captions, and a legend.

use super::bitmap::text_width;
use super::canvas::{Canvas, Ink, Shape};
use super::frame::Frame;
use super::palette::Palette;
use super::{Scene, Style};
use crate::failure::Result;
use caracole::__private::game::colour::Colour;
use caracole::Game;
use std::ops::Range;

const LINE: f64 = 1.35;
const CAPTION_LINES: usize = 2;

pub struct Sheet {
    width: u32,
    columns: u32,
    gap: u32,
    captioned: bool,
    palette: Palette,
    panels: Vec<(Box<dyn Scene>, Frame, String)>,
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
            None => super::path::legend(style),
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

    /// Moves a frame to the next free place, and puts there the scene made from it.
    pub fn add<S: Scene + 'static>(&mut self, mut frame: Frame, caption: String, scene: impl FnOnce(Frame) -> S) {
        let index = self.panels.len() as u32;
        frame.left = self.gap + index % self.columns * (self.panel_width() + self.gap);
        frame.top = self.gap + index / self.columns * self.row_height(&frame);
        self.panels.push((Box::new(scene(frame.clone())), frame, caption));
    }

    fn panels_bottom(&self) -> u32 {
        self.panels.last().map_or(0, |(_, frame, _)| frame.top + self.row_height(frame))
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

impl Scene for Sheet {
    fn size(&self) -> (u32, u32) {
        let rows = self.legend_rows().len() as f64;
        let legend = if rows > 0.0 { self.legend_size() * (0.9 + 1.7 * rows) } else { 0.0 };
        (self.width, self.panels_bottom() + legend as u32)
    }

    fn paint(&mut self, canvas: &mut dyn Canvas, rows: Range<u32>) -> Result<()> {
        let ((width, height), margin) = (self.size(), Ink::Fill(self.palette.margin));
        canvas.shape(Shape::Rectangle((0.0, 0.0), (width.into(), height.into())), margin);
        let caption_size = self.caption_size();
        for (scene, frame, caption) in &mut self.panels {
            scene.paint(canvas, rows.clone())?;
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
