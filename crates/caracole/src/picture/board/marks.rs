//! What explains a placement game: the newest move, the cells that it skipped, and who is kept out of each empty cell.

use crate::board::Cell;
use crate::error::Result;
use crate::picture::canvas::drawing::{Canvas, Shape, Spot};
use crate::picture::layout::frame::Frame;
use crate::picture::layout::look::Look;
use crate::picture::layout::pen::{Pen, with_cell_shape};
use crate::picture::style::CLOSE;
use crate::rules::Game;
use crate::shading::PaletteName;
use crate::source::MoveHistory;
use num_bigint::BigInt;

/// The newest move, in one frame.
pub struct MoveMarks<'a> {
    pub game: &'a Game,
    pub look: &'a Look,
    pub frame: &'a Frame,
    pub story: &'a MoveHistory,
    /// Cells from this label on are not shown.
    pub end: Option<&'a BigInt>,
}

impl MoveMarks<'_> {
    /// From afar, there is only a ring round its piece.
    pub fn paint(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let MoveMarks { look, frame, .. } = *self;
        let Some(piece) = frame.block_of(&self.story.piece.point) else { return Ok(()) };
        let from_afar = 1.0 - look.opacity(frame, CLOSE);
        if from_afar > 0.0 && frame.holds(piece) {
            canvas.layer(frame.area, from_afar, &mut |canvas| {
                self.gold(2.5).draw(&[Shape::Circle(frame.middle_of(piece), 7.0)], canvas);
                Ok(())
            })?;
        }
        look.detail(frame, CLOSE, canvas, &mut |canvas| {
            self.ring_attacked(piece, canvas);
            if frame.holds(piece) {
                with_cell_shape(frame, piece, 0.04, |shape| {
                    self.gold((0.1 * frame.scale).max(1.5)).draw(&[shape], canvas)
                });
            }
            self.point_to_blockers(canvas);
            Ok(())
        })
    }

    fn gold(&self, width: f64) -> Pen {
        let palette = &self.look.palette;
        // Grey alone would vanish on the pieces.
        Pen { colour: palette.highlight, width, edge: (palette.name == PaletteName::Grey).then_some(palette.margin) }
    }

    fn ring_attacked(&self, piece: Cell, canvas: &mut dyn Canvas) {
        let (frame, moves) = (self.frame, self.story.piece.moves(self.game));
        let attacked: Vec<Cell> = match moves.rides[..] {
            [] => moves.leaps.iter().map(|&leap| piece + leap).filter(|&cell| frame.holds(cell)).collect(),
            _ => frame
                .blocks_behind(&frame.area.rows())
                .filter(|&cell| self.story.attacks(self.game, cell - piece))
                .collect(),
        };
        let is_shown =
            |cell: &Cell| frame.cell(*cell).label(frame.board).is_some_and(|it| self.end.is_none_or(|end| it < *end));
        let ring = |cell: Cell| Shape::Circle(frame.middle_of(cell), 0.42 * frame.scale);
        let rings: Vec<Shape> = attacked.into_iter().filter(is_shown).map(ring).collect();
        self.gold((0.065 * frame.scale).max(1.0)).draw(&rings, canvas);
    }

    /// Rings each cell that was skipped, with an arrow to its attacker.
    fn point_to_blockers(&self, canvas: &mut dyn Canvas) {
        let (frame, palette, scale) = (self.frame, &self.look.palette, self.frame.scale);
        let blue = Pen { colour: palette.skipped, width: (0.045 * scale).max(1.0), edge: Some(palette.margin) };
        let spot = |point| frame.block_of(point).map(|block| frame.middle_of(block));
        for (cell, blocker) in self.story.skipped.iter().filter_map(|it| spot(&it.point).zip(spot(&it.blocker.point))) {
            blue.arrow(cell, blocker, (0.31 * scale, 0.3 * scale), canvas);
            blue.draw(&[Shape::Circle(cell, 0.31 * scale)], canvas);
        }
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
