//! Paints the board of a placement game.

use super::cells::Cells;
use super::marks::{self, MoveMarks};
use super::shades::Shades;
use crate::board::Cell;
use crate::budget::Budget;
use crate::error::Result;
use crate::measure::Measure;
use crate::picture::canvas::drawing::{Canvas, Ink};
use crate::picture::layout::frame::Frame;
use crate::picture::layout::look::Look;
use crate::picture::layout::sheet::Scene;
use crate::picture::style::LEGIBLE;
use crate::rules::Game;
use crate::source::{Cutoff, Source};
use crate::source::{Moment, MoveHistory};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::Zero;
use std::ops::Range;

/// What one panel shows. The default is the finished board.
#[derive(Clone, Default)]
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
    pub fn caption(&self, game: &Game) -> Option<String> {
        let story = self.story.as_ref()?;
        Some(format!("Move {}: {}", grouped(&story.piece.on_move), story.sentence(game)))
    }
}

pub struct BoardScene<'a> {
    pub source: &'a mut Source,
    /// With the names that fit the palette.
    pub game: Game,
    pub look: Look,
    pub measure: Measure,
    /// Cells from this label on are left out.
    pub end: Option<BigInt>,
    pub panels: Vec<Panel>,
    pub budget: Budget,
    /// The shades of the one panel, if they are made already.
    pub pixels: Option<Vec<u8>>,
}

impl BoardScene<'_> {
    pub fn shades(&mut self, panel: usize) -> Shades<'_> {
        Shades {
            source: self.source,
            end: self.end.as_ref(),
            moment: self.panels[panel].moment.as_ref(),
            measure: self.measure,
            palette: &self.look.palette,
            budget: &self.budget,
        }
    }

    fn paint_cells(&mut self, panel: usize, frame: &Frame, rows: &Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let behind = frame.rows_behind(rows);
        let patch = self.shades(panel).patch(frame, behind.clone(), Measure::Shares)?;
        let with_owner = |cell: Cell| {
            let (column, row) = (cell.x as usize, cell.y as usize - behind.start);
            patch.is_shown(column, row).then(|| (cell, patch.leader(column, row)))
        };
        let mut shown: Vec<_> = frame.blocks_behind(rows).filter_map(with_owner).collect();
        shown.sort_by_key(|&(_, owner)| owner);
        let is_on_grain = self.measure == Measure::Grain;
        Cells { game: &self.game, look: &self.look, frame, shown, is_on_grain }.paint(canvas)
    }

    fn mark_closed(&mut self, panel: usize, frame: &Frame, rows: &Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let (behind, moment) = (frame.rows_behind(rows), self.panels[panel].moment.as_ref());
        self.look.detail(frame, LEGIBLE, canvas, &mut |canvas| {
            let closed = self
                .source
                .closures(&frame.strip(behind.clone()).window(), Cutoff { cells: self.end.as_ref(), moment })?;
            let index = |cell: Cell| (cell.y as usize - behind.start) * frame.grid.columns + cell.x as usize;
            let cells: Vec<_> = frame.blocks_behind(rows).map(|cell| (cell, closed[index(cell)])).collect();
            marks::mark_closed(&self.look, frame, &cells, canvas);
            Ok(())
        })
    }
}

impl Scene for BoardScene<'_> {
    fn paint(&mut self, panel: usize, frame: &Frame, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        if frame.is_close() && !self.look.is_moving && self.measure == Measure::Shares {
            canvas.shape(frame.area.shape(), Ink::Fill(self.look.palette.margin));
        } else {
            let edges = self.look.edges();
            let pixels =
                self.pixels.take().map_or_else(|| self.shades(panel).pixels(frame, edges, rows.clone()), Ok)?;
            canvas.image(frame.area.left, rows.start, frame.area.width, &pixels);
        }
        if frame.is_close() {
            self.paint_cells(panel, frame, &rows, canvas)?;
        }
        if let Some(story) = &self.panels[panel].story {
            MoveMarks { game: &self.game, look: &self.look, frame, story, end: self.end.as_ref() }.paint(canvas)?;
        }
        if self.look.style.attacked { self.mark_closed(panel, frame, &rows, canvas) } else { Ok(()) }
    }
}
