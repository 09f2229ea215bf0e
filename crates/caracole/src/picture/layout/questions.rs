//! The questions under a panel, each with a line to answer on, or their answers.

use super::framing::Room;
use super::rulers::with_short_numbers;
use crate::picture::canvas::{Canvas, Coords, Ink, Shape, text_width, write_from};
use crate::shading::Palette;

/// Lengths in units of the text's size: from one row to the next, which leaves room for handwriting...
const ROW: f64 = 2.1;
/// ...of the line to answer on, and of the space after it.
const ANSWER: f64 = 4.5;
const GAP: f64 = 1.0;
/// More rows than this...
const FEW_ROWS: usize = 3;
/// ...may take only this share of a panel's height.
const MOST_SHARE: f64 = 0.32;

#[derive(Clone, Copy)]
pub struct QuestionGrid {
    columns: usize,
    rows: usize,
    /// Of the text.
    size: f64,
    /// Of the longest question, in units of that.
    longest: f64,
    /// The room after it, in the same units.
    answer: f64,
    /// Whether that is a line to write on.
    is_blank: bool,
}

impl QuestionGrid {
    /// One that holds the lines of any panel, if there are any. It has columns enough to leave most of the room to the board.
    pub fn new(panels: &[Vec<String>], is_blank: bool, room: Room, wanted_size: f64) -> Option<QuestionGrid> {
        let most = panels.iter().map(Vec::len).max().filter(|&most| most > 0)?;
        let lengths = panels.iter().flatten().map(|question| text_width(&with_short_numbers(question)));
        let longest = lengths.fold(0.0, f64::max);
        let answer = if is_blank { ANSWER } else { GAP };
        let with_columns = |columns: usize| {
            let size = wanted_size.min(f64::from(room.width) / columns as f64 / (longest + answer + GAP));
            QuestionGrid { columns, rows: most.div_ceil(columns), size, longest, answer, is_blank }
        };
        let most_height = MOST_SHARE * f64::from(room.height.unwrap_or(2 * room.width));
        let fitting = (1..most).map(with_columns).find(|grid| grid.rows <= FEW_ROWS || grid.height() <= most_height);
        Some(fitting.unwrap_or(with_columns(most)))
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
        let QuestionGrid { columns, size, longest, answer, .. } = *self;
        let rows = questions.len().div_ceil(columns);
        let column_width = size * (longest + answer + GAP);
        let width = column_width * questions.len().div_ceil(rows) as f64 - size * GAP;
        let left = under.0 - width / 2.0;
        let mut top = under.1 + 1.3 * size;
        if !instruction.is_empty() {
            let instruction = with_short_numbers(instruction);
            let size = size.min(width / text_width(&instruction));
            write_from(&instruction, (left, top), size, palette.text, canvas);
            top += 0.9 * ROW * self.size;
        }
        for (index, question) in questions.iter().map(|it| with_short_numbers(it)).enumerate() {
            let x = left + column_width * (index / rows) as f64;
            let y = top + size * ROW * (index % rows) as f64;
            write_from(&question, (x, y), size, palette.text, canvas);
            if self.is_blank {
                let line = [longest + 0.5, longest + answer].map(|along| (x + size * along, y + 0.5 * size));
                canvas.shape(Shape::Line(&line), Ink::Stroke(palette.text, size / 20.0));
            }
        }
    }
}
