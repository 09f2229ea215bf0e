//! The head of a worksheet: a line for a name, the rule, and how each piece moves.
//!
//! ```text
//! Name ____________
//! The rule, in a few      +---+ +---+
//! sentences.              |   | |   |    a PieceDiagram for each kind of piece
//!                         +---+ +---+
//!                         knight zebra
//! ```

use super::framing::{BlockSize, Framing, Room};
use super::theme::Theme;
use crate::board::{Board, Cell, Window};
use crate::colour::Colour;
use crate::picture::canvas::{Area, Canvas, Ink, Paragraph, Shape, text_width, write_from};
use crate::picture::style::{CLOSE, Style};
use crate::rules::Piece;

/// Lengths in units of the text's size: of the row for a name, of a diagram, of the row under it, and around them all.
const NAME_ROW: f64 = 2.6;
const DIAGRAM: f64 = 6.5;
const LABEL_ROW: f64 = 1.8;
const PADDING: f64 = 1.0;
/// The rule is made smaller if it would take more lines than this.
const MOST_LINES: f64 = 9.0;

pub struct PieceDiagram {
    pub piece: Piece,
    pub colour: Colour,
}

pub struct Briefing {
    /// For a sheet that has no other.
    pub title: String,
    pub board: Board,
    pub rule: String,
    pub pieces: Vec<PieceDiagram>,
    /// Whether the sheet has questions, or the answers to some.
    pub has_questions: bool,
    pub has_answers: bool,
}

/// Where the parts of a briefing go.
pub struct BriefingLayout {
    pub area: Area,
    size: f64,
    rule: Paragraph,
    diagram_side: f64,
}

impl Briefing {
    /// At the top of some room, with text of about this size.
    pub fn layout(&self, room: Area, size: f64) -> BriefingLayout {
        let padding = (PADDING * size) as u32;
        let width = room.width.saturating_sub(2 * padding);
        let count = self.pieces.len() as f64;
        let diagram_side = (DIAGRAM * size).min(0.5 * f64::from(width) / count / 1.1);
        let rule = Paragraph::fit(&self.rule, f64::from(width) - 1.1 * diagram_side * count, size, MOST_LINES);
        let height = self.name_row() * size + rule.height().max(diagram_side + LABEL_ROW * size) + 0.5 * size;
        let area = Area { left: room.left + padding, width, height: height as u32, ..room };
        BriefingLayout { area, size, rule, diagram_side }
    }

    fn name_row(&self) -> f64 {
        if self.has_questions || self.has_answers { NAME_ROW } else { 0.0 }
    }

    pub fn paint(&self, layout: &BriefingLayout, theme: &Theme, canvas: &mut dyn Canvas) {
        let BriefingLayout { area, size, ref rule, diagram_side } = *layout;
        let ink = theme.palette.text;
        let (left, top) = area.top_left();
        if self.has_questions {
            write_from("Name", (left, top + size), size, ink, canvas);
            let line = [3.4, 22.0].map(|along| (left + along * size, top + 1.5 * size));
            canvas.shape(Shape::Line(&line), Ink::Stroke(ink, size / 20.0));
        } else if self.has_answers {
            canvas.text("Answers", (area.centre().0, top + 0.5 * size), 1.3 * size, ink);
        }
        let top = top + self.name_row() * size;
        rule.write_from((left, top), ink, canvas);
        for (index, diagram) in self.pieces.iter().rev().enumerate() {
            let left = area.bottom_right().0 - diagram_side * (1.0 + 1.1 * index as f64);
            let side = diagram_side as u32;
            diagram.paint(
                self.board,
                Area { left: left as u32, top: top as u32, width: side, height: side },
                theme,
                canvas,
            );
            let name = diagram.piece.to_string();
            let under = (left + diagram_side / 2.0, top + diagram_side + 0.9 * size);
            canvas.text(&name, under, (0.9 * size).min(diagram_side / text_width(&name)), ink);
        }
    }
}

impl PieceDiagram {
    /// The piece in the middle of a square, with a dot on each cell in its reach.
    fn paint(&self, board: Board, square: Area, theme: &Theme, canvas: &mut dyn Canvas) {
        let palette = &theme.palette;
        let moves = self.piece.moves(board);
        // Three steps of a ride show that it goes on.
        let rides = moves.rides().iter().flat_map(|&ride| [ride, ride + ride, ride + ride + ride]);
        let targets: Vec<Cell> = moves.leaps().iter().copied().chain(rides).collect();
        let extent = |cell: &Cell| cell.reach().max(if board.is_hex() { (cell.x + cell.y).unsigned_abs() } else { 0 });
        let radius = targets.iter().map(extent).max().unwrap_or(1) as i64;

        let framing = Framing::Rings(Window::around(Cell::new(0, 0), radius));
        let room = Room { width: square.width.max(1), height: Some(square.height.max(1)) };
        let mut viewport = framing.viewport(board, room, BlockSize::Level(0));
        viewport.area = square;
        let middle = Cell::new(radius, radius);
        if viewport.scale < CLOSE {
            canvas.fill(square.shape(), palette.empty);
        } else {
            for ink in [Ink::Fill(palette.empty), Ink::Stroke(palette.lines, (viewport.scale / 40.0).max(1.0))] {
                viewport.blocks_behind(&square.rows()).for_each(|cell| viewport.draw_cell(cell, 0.0, ink, canvas));
            }
        }
        let dot = (0.22 * viewport.scale).max(f64::from(square.width) / 100.0);
        for target in targets {
            canvas.fill(Shape::Circle(viewport.middle_of(middle + target), dot), palette.text);
        }
        viewport.draw_cell(middle, 0.0, Ink::Fill(self.colour), canvas);
        let unlabelled = Theme { style: Style { labels: Some(false), ..Style::default() }, ..theme.clone() };
        viewport.draw_piece(middle, &self.piece.glyph(), self.colour, &unlabelled, canvas);
    }
}
