//! The key below a picture.

use super::pen::Pen;
use crate::colour::Colour;
use crate::picture::canvas::drawing::{Canvas, Ink, Shape, Spot};
use crate::picture::canvas::font::text_width;
use crate::rules::Game;
use crate::shading::{Palette, WeaveSwatch};

/// From one row to the next, in units of the text's size.
const ROW: f64 = 1.7;

#[derive(Clone)]
enum Symbol {
    Disc(Colour),
    Ring(Colour),
    Cross(Colour),
    /// A sample of it, beside its colour.
    Weave(WeaveSwatch),
    Nothing,
}

#[derive(Clone)]
struct LegendItem {
    symbol: Symbol,
    text: String,
}

impl LegendItem {
    fn symbol_width(&self) -> f64 {
        match self.symbol {
            Symbol::Nothing => 0.0,
            Symbol::Weave(_) => 3.0,
            _ => 1.4,
        }
    }

    /// With the space on both sides, in units of the text's size.
    fn width(&self) -> f64 {
        self.symbol_width() + text_width(&self.text) + 1.4
    }
}

/// Its entries, in groups that each start a row.
#[derive(Clone, Default)]
pub struct Legend(Vec<Vec<LegendItem>>);

impl Legend {
    fn add<T: Into<String>>(&mut self, group: impl IntoIterator<Item = (Symbol, T)>) {
        self.0.push(group.into_iter().map(|(symbol, text)| LegendItem { symbol, text: text.into() }).collect());
    }

    pub fn add_armies(&mut self, game: &Game, palette: &Palette) {
        let names = game.armies().iter().map(|army| format!("{}: {}", army.name(), army.piece()));
        let armies = palette.armies.iter().map(|&colour| Symbol::Disc(colour)).zip(names);
        self.add(armies.chain([(Symbol::Disc(palette.empty), "empty".into())]));
    }

    pub fn add_closures(&mut self, game: &Game, palette: &Palette) {
        let names = game.armies().iter().map(|army| format!("{} is kept out", army.name()));
        self.add(palette.armies.iter().map(|&colour| Symbol::Cross(colour)).zip(names));
    }

    pub fn add_weaves(&mut self, palette: &Palette) {
        self.add(palette.weaves().into_iter().map(|weave| (Symbol::Weave(weave.clone()), weave.name)));
    }

    pub fn add_path(&mut self, palette: &Palette, has_trap: bool) {
        let path = [(0.0, "early"), (0.5, "midway"), (1.0, "late")].map(|(time, name)| (palette.path(time), name));
        let entries =
            [(palette.start, "start")].into_iter().chain(path).chain(has_trap.then_some((palette.trap, "trap")));
        self.add(entries.map(|(colour, name)| (Symbol::Disc(colour), name)));
    }

    pub fn add_choices(&mut self, palette: &Palette) {
        self.add([(Symbol::Ring(palette.highlight), "open"), (Symbol::Cross(palette.trap), "visited")]);
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flatten().map(|entry| &entry.text)
    }

    pub fn add_note(&mut self, text: &str) {
        self.add([(Symbol::Nothing, text)]);
    }

    /// Its rows, if they may be this wide in units of the text's size.
    fn rows(&self, width: f64) -> Vec<Vec<&LegendItem>> {
        let mut rows: Vec<Vec<&LegendItem>> = Vec::new();
        for (index, entry) in self.0.iter().flat_map(|group| group.iter().enumerate()) {
            let fits = |row: &&mut Vec<&LegendItem>| index > 0 && row_width(row) + entry.width() <= width;
            match rows.last_mut().filter(fits) {
                Some(row) => row.push(entry),
                None => rows.push(vec![entry]),
            }
        }
        rows
    }

    /// The size of its text: the one that is wanted, unless an entry would not fit.
    pub fn size(&self, width: f64, wanted: f64) -> f64 {
        self.0.iter().flatten().map(|entry| width / entry.width()).fold(wanted, f64::min)
    }

    pub fn height(&self, width: f64, size: f64) -> f64 {
        match self.rows(width / size).len() {
            0 => 0.0,
            rows => size * (0.9 + ROW * rows as f64),
        }
    }

    pub fn paint(&self, width: f64, top: f64, size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        for (index, row) in self.rows(width / size).iter().enumerate() {
            let y = top + size * (1.3 + ROW * index as f64);
            let mut x = (width - size * row_width(row)) / 2.0;
            for entry in row {
                paint_symbol(&entry.symbol, (x + 1.2 * size, y), size, palette, canvas);
                canvas.text(
                    &entry.text,
                    (x + size * (entry.width() + entry.symbol_width()) / 2.0, y),
                    size,
                    palette.text,
                );
                x += size * entry.width();
            }
        }
    }
}

fn row_width(row: &[&LegendItem]) -> f64 {
    row.iter().map(|entry| entry.width()).sum()
}

fn paint_symbol(symbol: &Symbol, (x, y): Spot, size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
    let disc = Shape::Circle((x, y), size / 2.0);
    match symbol {
        Symbol::Disc(colour) => {
            canvas.shape(disc, Ink::Fill(*colour));
            canvas.shape(disc, Ink::Stroke(palette.lines, size / 16.0));
        }
        Symbol::Ring(colour) => canvas.shape(disc, Ink::Stroke(*colour, size / 7.0)),
        Symbol::Cross(colour) => {
            Pen { colour: *colour, width: size / 6.0, edge: None }.cross((x, y), size / 3.0, canvas)
        }
        Symbol::Weave(weave) => {
            // Whole pixels keep the sample even.
            let cell = (size / 5.0).round().max(1.0);
            let (left, top) = ((x - 0.5 * size).round(), (y - 3.0 * cell).round());
            let square = |column: f64, row: f64, side: f64| {
                let (x, y) = (left + column * cell, top + row * cell);
                Shape::Rectangle((x, y), (x + side * cell, y + side * cell))
            };
            for (row, cells) in weave.sample.iter().enumerate() {
                for (column, &is_dark) in cells.iter().enumerate() {
                    let colour = if is_dark { palette.text } else { palette.lines };
                    canvas.shape(square(column as f64, row as f64, 1.0), Ink::Fill(colour));
                }
            }
            canvas.shape(square(6.5, 0.0, 6.0), Ink::Fill(weave.colour));
        }
        Symbol::Nothing => {}
    }
}
