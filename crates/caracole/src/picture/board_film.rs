//! Films a placement game. The camera draws back as the board grows.

use super::board_scene::{BoardScene, Panel};
use super::cells::Look;
use super::frame::Frame;
use super::movie::{Reel, Shot};
use super::sheet::Sheet;
use super::style::Style;
use super::timing::Timing;
use crate::board::{Cell, Window};
use crate::error::Result;
use crate::metadata::Metadata;
use crate::source::Source;
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// Later moves come too fast for their marks to be followed.
const MARKED_MOVES: u32 = 256;

pub struct BoardReel<'a> {
    source: &'a mut Source,
    look: Look,
    width: u32,
    timing: Timing,
    cells: u64,
    /// The corners of the whole board.
    low: Cell,
    high: Cell,
    /// The cells that the opening moves use.
    opening_cells: f64,
}

impl<'a> BoardReel<'a> {
    /// `source` has the first `cells` cells without playing.
    pub fn new(source: &'a mut Source, cells: u64, style: &Style, width: u32, timing: Timing) -> Result<BoardReel<'a>> {
        let board = source.game().board();
        let (low, high) = board.bounds(board.shell(cells - 1));
        let opening = source.moves_within(cells)?.to_u64().map_or(timing.opening, |moves| moves.min(timing.opening));
        let opening_cells = source.moment(opening)?.used_cells().to_f64().map_or(1.0, |cells| cells.max(1.0));
        let (look, timing) = (Look::new(source.game(), style), Timing { opening, ..timing });
        Ok(BoardReel { source, look, width, timing, cells, low, high, opening_cells })
    }

    /// A frame with `reach` cells to each side of the first cell, or to one side on a quarter plane.
    fn camera(&self, reach: f64) -> Frame {
        let board = self.look.game.board();
        let corner = Cell::new(1, 1) * reach.ceil() as i64;
        let window = Window::between(self.low.highest(-corner), self.high.lowest(corner));
        let mut frame = Frame::of_blocks(board, &window, self.width);
        frame.height = Frame::of_blocks(board, &Window::between(self.low, self.high), self.width).height;
        frame.magnify(if corner.x > self.high.x { 1.0 } else { (reach.ceil() + 0.5) / (reach + 0.5) });
        frame
    }

    /// A frame's panel and its caption. `shown` is the cells that it has got to, once the opening is over.
    fn panel(&mut self, frame: usize, shown: Option<f64>) -> Result<(Panel, String)> {
        if self.timing.is_last(frame) {
            return Ok((Panel::default(), format!("{} cells", grouped(self.cells))));
        }
        let moves = match shown {
            Some(cells) => self.source.moves_within(self.cells.min(cells as u64))?.max(self.timing.opening.into()),
            None => BigInt::from(frame + 1),
        };
        let panel = Panel::after(self.source, &moves, moves < MARKED_MOVES.into())?;
        let sentence = panel.caption(&self.look).filter(|_| shown.is_none());
        Ok((panel, sentence.unwrap_or_else(|| format!("Move {}", grouped(moves)))))
    }
}

impl Reel for BoardReel<'_> {
    fn timing(&self) -> Timing {
        self.timing
    }

    fn metadata(&self) -> Metadata {
        Metadata::Game(self.look.game.clone())
    }

    fn shot(&mut self, frame: usize) -> Result<Shot> {
        let shown = self.timing.growth(frame, self.opening_cells, self.cells as f64);
        let (panel, caption) = self.panel(frame, shown)?;
        let extent = self.high.x as f64;
        let reach = extent * (shown.unwrap_or(self.opening_cells) / self.cells as f64).sqrt();
        let mut sheet = Sheet::new(self.width, 1, true, &self.look.style, Some(&self.look.game));
        sheet.add(self.camera((reach + 1.6).max(3.0).min(extent)), caption);
        // Progress is told in frames, and not in their rows.
        let budget = self.source.budget().part(u64::MAX);
        let (look, end) = (self.look.clone(), Some(self.cells.into()));
        let mut scene = BoardScene { source: self.source, look, end, panels: vec![panel], budget };
        Ok(Shot { size: sheet.size(), pixels: sheet.rgb(&mut scene, 0..sheet.size().1)? })
    }
}
