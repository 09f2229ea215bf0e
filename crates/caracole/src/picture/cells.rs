//! Close up, each cell is a shape, with its piece and its label.

use super::bitmap::text_width;
use super::canvas::{Canvas, Ink, Shape};
use super::frame::Frame;
use super::style::{ROOMY, Style};
use crate::board::{Board, Cell, Point};
use crate::colour::Colour;
use crate::history::MoveHistory;
use crate::rules::Game;
use crate::shading::{Palette, mix};
use crate::source::Patch;
use num_bigint::BigInt;

pub fn cell_shape(frame: &Frame, cell: Cell, inset: f64, ink: Ink, canvas: &mut dyn Canvas) {
    let corners = frame.outline(cell, inset);
    canvas.shape(
        if frame.board == Board::Hex { Shape::Polygon(&corners) } else { Shape::Rectangle(corners[0], corners[2]) },
        ink,
    );
}

/// Writes a label as large as fits, cut to its last digits if it is very long. `drop` moves it down, in cell widths.
pub fn write_label(frame: &Frame, cell: Cell, label: &BigInt, drop: f64, colour: Colour, canvas: &mut dyn Canvas) {
    let digits = label.to_string();
    let text = if digits.len() > 10 { format!("…{}", &digits[digits.len() - 6..]) } else { digits };
    let ((x, y), largest) = (frame.middle_of(cell), if drop == 0.0 { 0.32 } else { 0.23 });
    canvas.text(&text, (x, y + drop * frame.scale), frame.scale * (0.8 / text_width(&text)).min(largest), colour);
}

/// Joins a cell to the one labelled next.
pub fn spiral_step(frame: &Frame, cell: Cell, colour: Colour, canvas: &mut dyn Canvas) {
    let next =
        frame.origin.offset(cell).label(frame.board).and_then(|label| Point::of_label(frame.board, &(label + 1)).ok());
    let adjacent = |next: &Cell| frame.holds(*next) && (next.x - cell.x).abs().max((next.y - cell.y).abs()) <= 1;
    if let Some(next) = next.and_then(|next| frame.block_of(&next)).filter(adjacent) {
        let ends = [frame.middle_of(cell), frame.middle_of(next)];
        canvas.shape(Shape::Line(&ends), Ink::Stroke(colour, (frame.scale * 0.05).max(1.0)));
    }
}

/// How a game is drawn.
#[derive(Clone)]
pub struct Look {
    pub game: Game,
    pub style: Style,
    pub palette: Palette,
}

impl Look {
    pub fn new(game: &Game, style: &Style) -> Look {
        Look { game: game.clone(), style: style.clone(), palette: Palette::new(style.palette, Some(game)) }
    }

    pub fn first_label(&self) -> u8 {
        self.style.first_label.unwrap_or(0)
    }
}

/// Paints a patch whose lowest row is the frame's row `first_row`.
pub fn paint(look: &Look, frame: &Frame, patch: &Patch, first_row: usize, canvas: &mut dyn Canvas) {
    let Look { game, style, palette } = look;
    let (scale, columns) = (frame.scale, frame.columns);
    let cells = || {
        (0..patch.shown.len()).filter(|&index| patch.shown[index]).map(|index| {
            let (column, row) = (index % columns, index / columns);
            (Cell::new(column as i64, (first_row + row) as i64), patch.leader(column, row))
        })
    };
    // Hexagons overlap a little, or their soft edges would let the margin through.
    let bleed = if frame.board == Board::Hex { -0.5 / scale } else { 0.0 };
    for (cell, owner) in cells() {
        let colour = owner.filter(|_| !style.circles).map_or(palette.empty, |army| palette.armies[army]);
        cell_shape(frame, cell, bleed, Ink::Fill(colour), canvas);
    }
    for (cell, _) in cells().filter(|_| style.shows_grid(scale)) {
        cell_shape(frame, cell, 0.0, Ink::Stroke(palette.lines, (scale / 60.0).max(1.0).min(scale / 12.0)), canvas);
    }
    for (cell, _) in cells().filter(|_| style.spiral) {
        spiral_step(frame, cell, Colour::hex(0x8fa3b8), canvas);
    }
    let glyphs: Vec<String> = game.armies().iter().map(|army| army.piece().glyph()).collect();
    let labelled = style.shows_labels(scale);
    for (cell, owner) in cells() {
        let ((x, y), colour) = (frame.middle_of(cell), owner.map_or(palette.empty, |army| palette.armies[army]));
        if style.circles && owner.is_some() || style.spiral && labelled {
            let radius = if style.circles && owner.is_some() { 0.46 } else { 0.33 };
            canvas.shape(Shape::Circle((x, y), radius * scale), Ink::Fill(colour));
        }
        let shown = owner.filter(|_| scale >= ROOMY).map(|army| &glyphs[army]);
        if let Some(glyph) = shown {
            let size = if glyph.is_ascii() { 0.42 } else { 0.58 } * if labelled { 1.0 } else { 1.25 };
            canvas.text(glyph, (x, y - if labelled { 0.12 * scale } else { 0.0 }), size * scale, colour.legible_ink());
        }
        if let Some(label) = labelled.then(|| frame.origin.offset(cell).label(frame.board)).flatten() {
            let ink = if owner.is_some() { colour.legible_ink() } else { mix(palette.text, palette.empty, 0.15) };
            write_label(
                frame,
                cell,
                &(label + look.first_label()),
                if shown.is_some() { 0.26 } else { 0.0 },
                ink,
                canvas,
            );
        }
    }
}

/// Outlines the newest piece in gold, and rings the cells that it attacks.
pub fn mark_move(look: &Look, frame: &Frame, story: &MoveHistory, canvas: &mut dyn Canvas) {
    let gold = look.palette.highlight;
    let Some(at) = frame.block_of(&story.piece.point) else { return };
    if !frame.is_close() {
        if frame.holds(at) {
            canvas.shape(Shape::Circle(frame.middle_of(at), 7.0), Ink::Stroke(gold, 2.5));
        }
        return;
    }
    let moves = look.game.moves(story.piece.army);
    let cells =
        (0..frame.rows as i64).flat_map(|row| (0..frame.columns as i64).map(move |column| Cell::new(column, row)));
    let attacked: Vec<Cell> = match moves.rides[..] {
        [] => moves.leaps.iter().map(|&leap| at + leap).collect(),
        _ => cells.filter(|&cell| moves.attacks(cell - at)).collect(),
    };
    for cell in
        attacked.into_iter().filter(|&cell| frame.holds(cell) && frame.origin.offset(cell).label(frame.board).is_some())
    {
        canvas.shape(
            Shape::Circle(frame.middle_of(cell), 0.42 * frame.scale),
            Ink::Stroke(gold, (0.065 * frame.scale).max(1.0)),
        );
    }
    if frame.holds(at) {
        cell_shape(frame, at, 0.04, Ink::Stroke(gold, (0.1 * frame.scale).max(1.5)), canvas);
    }
}
