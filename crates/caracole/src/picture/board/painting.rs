//! Paints the board of a placement game: its blocks, its cells if they are close, and then its marks.

use super::scene::BoardScene;
use crate::board::Cell;
use crate::error::Result;
use crate::measure::Measure;
use crate::picture::canvas::Canvas;
use crate::picture::layout::{Scene, Viewport, filter::Edges};
use crate::picture::style::CLOSE;
use std::ops::Range;

impl Scene for BoardScene<'_> {
    fn paint(&mut self, panel: usize, viewport: &Viewport, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let area = viewport.area;
        if viewport.is_close() && !self.theme.is_moving && self.measure == Measure::Shares {
            canvas.fill(area.shape(), self.theme.palette.margin);
        } else if let Some(pixels) = self.ready_pixels.take() {
            canvas.image(area.left, rows.start, area.width, &pixels);
        } else {
            let edges = if self.theme.is_moving { Edges::Soft } else { Edges::Sharp };
            canvas.image(area.left, rows.start, area.width, &self.pixels(panel, viewport, edges, rows.clone())?);
        }
        if self.theme.opacity(viewport, CLOSE) > 0.0 {
            let behind = viewport.rows_behind(&rows);
            let patch = self.patch(panel, viewport, behind.clone(), Measure::Shares)?;
            let lifted: Vec<Cell> =
                self.panels[panel].lifted.iter().filter_map(|piece| viewport.block_of(&piece.point)).collect();
            let with_owner = |cell: Cell| {
                let (column, row) = (cell.x as usize, cell.y as usize - behind.start);
                patch
                    .is_shown(column, row)
                    .then(|| (cell, patch.leader(column, row).filter(|_| !lifted.contains(&cell))))
            };
            let mut shown: Vec<_> = viewport.blocks_behind(&rows).filter_map(with_owner).collect();
            // An SVG is smaller if the cells of one owner come together.
            shown.sort_by_key(|&(_, owner)| owner);
            self.paint_cells(&shown, viewport, canvas);
        }
        if let Some(marked) = &self.panels[panel].marked {
            self.mark_move(marked, viewport, canvas);
        }
        self.mark_closed(panel, viewport, &rows, canvas)
    }
}
