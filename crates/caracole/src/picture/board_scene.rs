//! Paints the board of a placement game.

use super::canvas::{Canvas, Ink, Shape};
use super::cells::{self, Look};
use super::filter;
use super::frame::Frame;
use super::sheet::Scene;
use super::supply;
use crate::board::{Board, Cell};
use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::history::{Moment, MoveHistory};
use crate::source::{Patch, Source};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::Zero;
use std::ops::Range;

/// The memory for the blocks behind the rows that are being painted.
const PATCH_BYTES: u64 = 32 << 20;

/// What one panel shows. The default is the finished board.
#[derive(Default)]
pub struct Panel {
    pub moment: Option<Moment>,
    /// The move to mark in gold.
    pub story: Option<MoveHistory>,
}

impl Panel {
    /// The board just after a move.
    pub fn after(source: &mut Source, moves: &BigInt, is_marked: bool) -> Result<Panel> {
        let story = (is_marked && !moves.is_zero()).then(|| source.one_move(moves.clone())).transpose()?;
        Ok(Panel { moment: Some(source.moment(moves.clone())?), story })
    }

    /// The marked move in words.
    pub fn caption(&self, look: &Look) -> Option<String> {
        let story = self.story.as_ref()?;
        Some(format!("Move {}: {}", grouped(&story.piece.on_move), story.sentence(&look.game, look.first_label())))
    }
}

pub struct BoardScene<'a> {
    pub source: &'a mut Source,
    pub look: Look,
    /// Cells from this label on are left out.
    pub end: Option<BigInt>,
    pub panels: Vec<Panel>,
    pub budget: Budget,
}

impl BoardScene<'_> {
    /// The blocks behind some rows of pixels, and the frame's row of the lowest.
    fn patch(&mut self, panel: usize, frame: &Frame, pixels: &Range<u32>) -> Result<(Patch, usize)> {
        let rows = frame.rows_behind(pixels);
        let moment = self.panels[panel].moment.as_ref();
        let mut patch = self.source.patch_before(self.end.as_ref(), &frame.grid(rows.clone()), moment)?;
        if frame.board == Board::Hex {
            for (shown, row) in patch.shown.chunks_exact_mut(frame.columns).zip(rows.start as i64..) {
                shown.iter_mut().zip(0..).for_each(|(shown, column)| *shown &= frame.holds(Cell::new(column, row)));
            }
        }
        Ok((patch, rows.start))
    }

    fn paint_shades(&mut self, panel: usize, frame: &Frame, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        // A proof works out each share in five bytes.
        let bytes_per_row = frame.columns * (3 + 5 * self.look.game.armies().len());
        let memory = self.budget.reserve_cache(PATCH_BYTES);
        let step = (frame.scale * memory.bytes() as f64 / bytes_per_row as f64).max(2.0) as u32;
        let palette = &self.look.palette.clone();
        let has_riders_to_widen = palette.sparse_share > 0.0 && (frame.block.bits() > 1 || frame.scale < 1.0);
        let mut pixels = Vec::with_capacity(3 * frame.width as usize * rows.len());
        for start in rows.clone().step_by(step as usize) {
            self.budget.report(Unit::Rows, (start - frame.top).into(), frame.height.into())?;
            let part = start..rows.end.min(start.saturating_add(step));
            let (mut patch, first_row) = self.patch(panel, frame, &part)?;
            if has_riders_to_widen {
                filter::widen_sparse_blocks(&mut patch, palette);
            }
            filter::add_pixels(&mut pixels, frame, palette, (&patch, first_row), part);
        }
        canvas.image(frame.left, rows.start, frame.width, &pixels);
        Ok(())
    }
}

impl Scene for BoardScene<'_> {
    fn prepare(&mut self, frame: &Frame) -> Result<()> {
        supply::make_ready(self.source, &frame.grid(0..frame.rows), self.end.as_ref())
    }

    fn paint(&mut self, panel: usize, frame: &Frame, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        if frame.is_close() {
            let (top_left, bottom_right) = frame.corners();
            canvas.shape(Shape::Rectangle(top_left, bottom_right), Ink::Fill(self.look.palette.margin));
            let (patch, first_row) = self.patch(panel, frame, &rows)?;
            cells::paint(&self.look, frame, &patch, first_row, canvas);
        } else {
            self.paint_shades(panel, frame, rows, canvas)?;
        }
        if let Some(story) = &self.panels[panel].story {
            cells::mark_move(&self.look, frame, story, canvas);
        }
        Ok(())
    }
}
