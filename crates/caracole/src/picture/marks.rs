//! What explains a placement game: the newest move, the cells that it skipped, and who is kept out of each empty cell.

use super::canvas::{Canvas, Shape, Spot};
use super::frame::Frame;
use super::look::Look;
use super::pen::{Pen, with_cell_shape};
use crate::board::Cell;
use crate::history::MoveHistory;
use crate::rules::Game;
use crate::shading::PaletteName;
use num_bigint::BigInt;

/// Outlines the newest piece in gold, and rings the cells before `end` that it attacks. Each cell that it skipped has an
/// arrow to the attacker.
pub fn mark_move(
    game: &Game,
    look: &Look,
    frame: &Frame,
    story: &MoveHistory,
    end: Option<&BigInt>,
    canvas: &mut dyn Canvas,
) {
    let (palette, scale) = (&look.palette, frame.scale);
    // Grey alone would vanish on the pieces.
    let edge = (palette.name == PaletteName::Grey).then_some(palette.margin);
    let gold = |width: f64| Pen { colour: palette.highlight, width, edge };
    let Some(at) = frame.block_of(&story.piece.point) else { return };
    if !frame.is_close() {
        if frame.holds(at) {
            gold(2.5).draw(&[Shape::Circle(frame.middle_of(at), 7.0)], canvas);
        }
        return;
    }
    let moves = game.moves(story.piece.army);
    let attacked: Vec<Cell> = match moves.rides[..] {
        [] => moves.leaps.iter().map(|&leap| at + leap).filter(|&cell| frame.holds(cell)).collect(),
        _ => frame.blocks_behind(&frame.area.rows()).filter(|&cell| moves.attacks(cell - at)).collect(),
    };
    let is_shown = |cell: &Cell| frame.cell(*cell).label(frame.board).is_some_and(|it| end.is_none_or(|end| it < *end));
    let ring = |cell: Cell| Shape::Circle(frame.middle_of(cell), 0.42 * scale);
    let rings: Vec<Shape> = attacked.into_iter().filter(is_shown).map(ring).collect();
    gold((0.065 * scale).max(1.0)).draw(&rings, canvas);
    if frame.holds(at) {
        with_cell_shape(frame, at, 0.04, |shape| gold((0.1 * scale).max(1.5)).draw(&[shape], canvas));
    }
    let blue = Pen { colour: palette.skipped, width: (0.045 * scale).max(1.0), edge: Some(palette.margin) };
    for skipped in &story.skipped {
        let Some((cell, blocker)) = frame.block_of(&skipped.point).zip(frame.block_of(&skipped.blocker.point)) else {
            continue;
        };
        blue.arrow(frame.middle_of(cell), frame.middle_of(blocker), (0.31 * scale, 0.3 * scale), canvas);
        blue.draw(&[Shape::Circle(frame.middle_of(cell), 0.31 * scale)], canvas);
    }
}

/// Crosses each cell once for each army in its set.
pub fn mark_closed(look: &Look, frame: &Frame, cells: &[(Cell, u32)], canvas: &mut dyn Canvas) {
    let (armies, scale) = (&look.palette.armies, frame.scale);
    let (places, arm) = arrangement(armies.len(), scale >= look.style.labels_from());
    for (army, (&colour, (right, down))) in armies.iter().zip(places).enumerate() {
        let pen = Pen { colour, width: (0.55 * scale * arm).max(1.2), edge: None };
        for &(cell, _) in cells.iter().filter(|(_, closed)| closed >> army & 1 == 1) {
            let (x, y) = frame.middle_of(cell);
            pen.cross((x + scale * right, y + scale * down), scale * arm, canvas);
        }
    }
}

/// Where each army's cross goes, in cell widths from the middle, and half a cross's width. Each army keeps its place,
/// so that they can be told apart in grey.
fn arrangement(armies: usize, has_labels: bool) -> (Vec<Spot>, f64) {
    let per_row = if armies <= 3 { armies } else { armies.div_ceil(2) };
    let pitch = (0.82 / per_row as f64).min(if has_labels { 0.26 } else { 0.44 });
    let top = if has_labels || armies > 3 { -0.27 } else { 0.0 };
    let place = |army: usize| {
        (pitch * ((army % per_row) as f64 - (per_row - 1) as f64 / 2.0), if army < per_row { top } else { 0.27 })
    };
    ((0..armies).map(place).collect(), 0.32 * pitch)
}
