//! The questions under a panel, each with a line to answer on.

use super::rulers::with_short_numbers;
use crate::picture::canvas::{Canvas, Coords, Ink, Shape, text_width};
use crate::shading::Palette;

/// Lengths in units of the text's size: from one row to the next, which leaves room for handwriting...
const ROW: f64 = 2.1;
/// ...of the line to answer on, and of the space after it.
const ANSWER: f64 = 5.0;
const GAP: f64 = 1.0;

#[derive(Clone, Copy)]
pub struct QuestionGrid {
    columns: usize,
    rows: usize,
    /// Of the text.
    size: f64,
    /// Of the longest question, in units of that.
    longest: f64,
}

impl QuestionGrid {
    /// One that holds the questions of any panel, if there are any.
    pub fn new(panels: &[Vec<String>], width: f64, wanted_size: f64) -> Option<QuestionGrid> {
        let most = panels.iter().map(Vec::len).max().filter(|&most| most > 0)?;
        let columns = (most as f64 / 5.0).sqrt().ceil() as usize;
        let lengths = panels.iter().flatten().map(|question| text_width(&with_short_numbers(question)));
        let longest = lengths.fold(0.0, f64::max);
        let size = wanted_size.min(width / columns as f64 / (longest + ANSWER + GAP));
        Some(QuestionGrid { columns, rows: most.div_ceil(columns), size, longest })
    }

    /// With a row for an instruction.
    pub fn height(&self) -> f64 {
        self.size * ROW * (self.rows + 1) as f64
    }

    /// Centred under a point.
    pub fn paint(
        &self,
        instruction: &str,
        questions: &[String],
        under: Coords,
        palette: &Palette,
        canvas: &mut dyn Canvas,
    ) {
        let QuestionGrid { columns, size, longest, .. } = *self;
        let rows = questions.len().div_ceil(columns);
        let column_width = size * (longest + ANSWER + GAP);
        let width = column_width * questions.len().div_ceil(rows) as f64 - size * GAP;
        let left = under.0 - width / 2.0;
        let mut top = under.1 + 1.3 * size;
        if !instruction.is_empty() {
            let instruction = with_short_numbers(instruction);
            let size = size.min(width / text_width(&instruction));
            canvas.text(&instruction, (left + size * text_width(&instruction) / 2.0, top), size, palette.text);
            top += 0.9 * ROW * self.size;
        }
        for (index, question) in questions.iter().map(|it| with_short_numbers(it)).enumerate() {
            let x = left + column_width * (index / rows) as f64;
            let y = top + size * ROW * (index % rows) as f64;
            canvas.text(&question, (x + size * text_width(&question) / 2.0, y), size, palette.text);
            let line = [longest + 0.5, longest + ANSWER].map(|along| (x + size * along, y + 0.5 * size));
            canvas.shape(Shape::Line(&line), Ink::Stroke(palette.text, size / 20.0));
        }
    }
}
