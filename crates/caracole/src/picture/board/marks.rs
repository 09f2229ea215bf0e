//! What explains a placement game: the newest move, the cells that it skipped, and who is kept out of each empty cell.

use super::scene::BoardScene;
use crate::board::Cell;
use crate::error::Result;
use crate::picture::canvas::{Canvas, Coords, LineStyle, Shape};
use crate::picture::layout::Viewport;
use crate::picture::style::{CLOSE, LEGIBLE};
use crate::shading::PaletteName;
use crate::source::{Cutoff, MoveHistory};
use std::ops::Range;

impl BoardScene<'_> {
    /// From afar, there is only a circle round its piece.
    pub(super) fn mark_move(&self, marked: &MoveHistory, viewport: &Viewport, canvas: &mut dyn Canvas) {
        let Some(piece) = viewport.block_of(&marked.piece.point) else { return };
        let palette = &self.theme.palette;
        let scale = viewport.scale;
        // Grey alone would vanish on the pieces.
        let edge = (palette.name == PaletteName::Grey).then_some(palette.margin);
        let gold = |width: f64| LineStyle { colour: palette.highlight, width, edge };
        let blue = LineStyle { colour: palette.skipped, width: (0.045 * scale).max(1.0), edge: Some(palette.margin) };

        let from_afar = 1.0 - self.theme.opacity(viewport, CLOSE);
        if from_afar > 0.0 && viewport.holds(piece) {
            let circle = Shape::Circle(viewport.middle_of(piece), 7.0);
            canvas.faded(viewport.area, from_afar, &|canvas| gold(2.5).draw(&[circle], canvas));
        }
        self.theme.detail(viewport, CLOSE, canvas, |canvas| {
            let attacked = self.attacked_cells(marked, piece, viewport).into_iter();
            let circles: Vec<Shape> = attacked.map(|cell| viewport.circle(cell, 0.42)).collect();
            gold((0.065 * scale).max(1.0)).draw(&circles, canvas);
            if viewport.holds(piece) {
                gold((0.1 * scale).max(1.5)).inks().for_each(|ink| viewport.draw_cell(piece, 0.04, ink, canvas));
            }
            for skipped in &marked.skipped {
                let [cell, blocker] = [&skipped.point, &skipped.blocker.point].map(|point| viewport.block_of(point));
                let Some((cell, blocker)) = cell.zip(blocker) else { continue };
                blue.arrow(viewport.middle_of(cell), viewport.middle_of(blocker), (0.31 * scale, 0.3 * scale), canvas);
                blue.draw(&[viewport.circle(cell, 0.31)], canvas);
            }
        });
    }

    /// Those that are shown. `piece` is where the move's piece lies in the viewport.
    fn attacked_cells(&self, marked: &MoveHistory, piece: Cell, viewport: &Viewport) -> Vec<Cell> {
        let moves = marked.piece.moves(&self.game);
        let mut cells: Vec<Cell> = if moves.rides.is_empty() {
            moves.leaps.iter().map(|&leap| piece + leap).filter(|&cell| viewport.holds(cell)).collect()
        } else {
            let is_attacked = |&cell: &Cell| marked.attacks(&self.game, cell - piece);
            viewport.blocks_behind(&viewport.area.rows()).filter(is_attacked).collect()
        };
        cells.retain(|&cell| viewport.label(cell).is_some_and(|label| self.end.iter().all(|end| label < *end)));
        cells
    }

    /// If the style asks for it, crosses each empty cell once for each army that is kept out of it.
    pub(super) fn mark_closed(
        &mut self,
        panel: usize,
        viewport: &Viewport,
        rows: &Range<u32>,
        canvas: &mut dyn Canvas,
    ) -> Result<()> {
        let BoardScene { source, theme, end, panels, .. } = self;
        if !theme.style.attacked || theme.opacity(viewport, LEGIBLE) == 0.0 {
            return Ok(());
        }
        let behind = viewport.rows_behind(rows);
        let cutoff = Cutoff { cells: end.as_ref(), moment: panels[panel].moment.as_ref() };
        let closed =
            source.closures_without(&viewport.strip(behind.clone()).window(), cutoff, &panels[panel].lifted)?;
        let kept_out = |cell: Cell| closed[(cell.y as usize - behind.start) * viewport.grid.columns + cell.x as usize];
        let cells: Vec<Cell> = viewport.blocks_behind(rows).collect();

        let scale = viewport.scale;
        let (places, arm) = arrangement(theme.palette.armies.len(), theme.has_labels(viewport));
        theme.detail(viewport, LEGIBLE, canvas, |canvas| {
            for (army, (right, down)) in places.iter().enumerate() {
                let line = LineStyle::plain(theme.palette.armies[army], (0.55 * scale * arm).max(1.2));
                for &cell in cells.iter().filter(|&&cell| kept_out(cell) >> army & 1 == 1) {
                    let (x, y) = viewport.middle_of(cell);
                    line.cross((x + scale * right, y + scale * down), scale * arm, canvas);
                }
            }
        });
        Ok(())
    }
}

/// Where each army's cross goes, in cell widths from the middle, and half a cross's width. Each army keeps its place,
/// so that they can be told apart in grey.
fn arrangement(armies: usize, has_labels: bool) -> (Vec<Coords>, f64) {
    let per_row = if armies <= 3 { armies } else { armies.div_ceil(2) };
    let pitch = (0.82 / per_row as f64).min(if has_labels { 0.26 } else { 0.44 });
    let top = if has_labels || armies > 3 { -0.27 } else { 0.0 };
    let place = |army: usize| {
        (pitch * ((army % per_row) as f64 - (per_row - 1) as f64 / 2.0), if army < per_row { top } else { 0.27 })
    };
    ((0..armies).map(place).collect(), 0.32 * pitch)
}
