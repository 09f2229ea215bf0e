//! The key below a picture.

use crate::colour::Colour;
use crate::picture::canvas::{Area, Canvas, Coords, Ink, LineStyle, Shape, text_width};
use crate::shading::{Palette, WeaveSwatch};

/// From one row to the next, in units of the text's size.
const ROW: f64 = 1.7;

pub enum Symbol {
    Disc(Colour),
    Circle(Colour),
    Outline(Colour),
    Arrow(Colour),
    /// A circle, with an arrow from it.
    Skip(Colour),
    Cross(Colour),
    BarredCircle(Colour),
    /// A sample of it, beside its colour.
    Weave(WeaveSwatch),
    Nothing,
}

struct LegendEntry {
    symbol: Symbol,
    text: String,
}

impl LegendEntry {
    fn symbol_width(&self) -> f64 {
        match self.symbol {
            Symbol::Nothing => 0.0,
            Symbol::Weave(_) => 3.0,
            Symbol::Skip(_) => 2.6,
            _ => 1.4,
        }
    }

    /// With the space on both sides, in units of the text's size.
    fn width(&self) -> f64 {
        self.symbol_width() + text_width(&self.text) + 1.4
    }
}

/// Its entries, in groups that each start a row.
#[derive(Default)]
pub struct Legend(Vec<Vec<LegendEntry>>);

impl Legend {
    pub fn add<T: Into<String>>(&mut self, group: impl IntoIterator<Item = (Symbol, T)>) {
        self.0.push(group.into_iter().map(|(symbol, text)| LegendEntry { symbol, text: text.into() }).collect());
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flatten().map(|entry| &entry.text)
    }

    /// Its rows, if they may be this wide in units of the text's size.
    fn rows(&self, width: f64) -> Vec<Vec<&LegendEntry>> {
        let mut rows: Vec<Vec<&LegendEntry>> = Vec::new();
        for (index, entry) in self.0.iter().flat_map(|group| group.iter().enumerate()) {
            let fits = |row: &&mut Vec<&LegendEntry>| index > 0 && row_width(row) + entry.width() <= width;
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

    pub fn paint(&self, area: Area, size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let (left, top) = area.top_left();
        let width = f64::from(area.width);
        for (index, row) in self.rows(width / size).iter().enumerate() {
            let y = top + size * (1.3 + ROW * index as f64);
            let mut x = left + (width - size * row_width(row)) / 2.0;
            for entry in row {
                paint_symbol(&entry.symbol, (x + 1.2 * size, y), size, palette, canvas);
                let middle = x + size * (entry.width() + entry.symbol_width()) / 2.0;
                canvas.text(&entry.text, (middle, y), size, palette.text);
                x += size * entry.width();
            }
        }
    }
}

fn row_width(row: &[&LegendEntry]) -> f64 {
    row.iter().map(|entry| entry.width()).sum()
}

fn paint_symbol(symbol: &Symbol, (x, y): Coords, size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
    let disc = Shape::Circle((x, y), size / 2.0);
    match symbol {
        Symbol::Disc(colour) => {
            canvas.fill(disc, *colour);
            canvas.shape(disc, Ink::Stroke(palette.lines, size / 16.0));
        }
        Symbol::Circle(colour) => canvas.shape(disc, Ink::Stroke(*colour, size / 7.0)),
        Symbol::Outline(colour) => {
            let square = Shape::SoftRectangle((x - size / 2.0, y - size / 2.0), (x + size / 2.0, y + size / 2.0));
            canvas.shape(square, Ink::Stroke(*colour, size / 5.0));
        }
        Symbol::Arrow(colour) => {
            LineStyle::plain(*colour, size / 7.0).arrow((x - 0.6 * size, y), (x + 0.6 * size, y), (0.0, 0.0), canvas);
        }
        Symbol::Skip(colour) => {
            let line = LineStyle::plain(*colour, size / 9.0);
            line.draw(&[disc], canvas);
            line.arrow((x, y), (x + 1.7 * size, y), (size / 2.0, 0.0), canvas);
        }
        Symbol::Cross(colour) => LineStyle::plain(*colour, size / 6.0).cross((x, y), size / 3.0, canvas),
        Symbol::BarredCircle(colour) => LineStyle::plain(*colour, size / 8.0).barred_circle((x, y), size / 2.0, canvas),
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
                    canvas.fill(square(column as f64, row as f64, 1.0), colour);
                }
            }
            canvas.fill(square(6.5, 0.0, 6.0), weave.colour);
        }
        Symbol::Nothing => {}
    }
}
