//! A picture of a placement game.

use super::canvas::{Canvas, Ink, Shape};
use super::frame::Frame;
use super::palette::Palette;
use super::{Scene, Style, cells, shading};
use crate::failure::Result;
use caracole::__private::source::explain::{self, MoveStory};
use caracole::__private::source::{self, Point, Shares, Source};
use caracole::{Cell, Game};
use num_bigint::BigInt;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

pub type SharedSource = Rc<RefCell<Box<dyn Source>>>;

/// Where a picture's cells come from.
#[derive(Clone)]
pub enum Cells {
    /// Every block of the frame.
    Held(Rc<Shares>),
    /// Read a strip at a time.
    Read(SharedSource),
}

/// The board just after one move.
pub struct Moment {
    /// Each army's pieces lie below its label.
    pub cuts: Vec<BigInt>,
    /// The move to mark in gold.
    pub story: Option<MoveStory>,
}

impl Moment {
    pub fn after(source: &mut dyn Source, moves: &BigInt, marked: bool) -> Result<Moment> {
        let story = (marked && moves.bits() > 0).then(|| explain::one_move(source, moves)).transpose()?;
        Ok(Moment { cuts: source::cuts_after(source, moves)?, story })
    }
}

pub struct BoardScene {
    pub game: Game,
    pub frame: Frame,
    pub cells: Cells,
    pub style: Style,
    pub first: u8,
    /// Cells from this label on are left out.
    pub end: Option<BigInt>,
    pub moment: Option<Moment>,
}

/// Rows of blocks, as they stand at the scene's moment.
pub struct Strip {
    pub rows: Range<usize>,
    pub shares: Shares,
    /// Whether each block is part of the picture.
    pub shown: Vec<bool>,
}

impl BoardScene {
    pub fn palette(&self) -> Palette {
        Palette::new(self.style.palette, Some(&self.game))
    }

    fn strip(&self, rows: Range<usize>) -> Result<Strip> {
        let (frame, board) = (&self.frame, self.game.board());
        let mut shares = Shares::empty(self.game.armies().len(), frame.columns, rows.len());
        match &self.cells {
            Cells::Held(all) => shares.paste(all, Cell::new(0, -(rows.start as i64))),
            Cells::Read(source) => shares = source.borrow_mut().shares(&frame.grid(rows.clone()))?,
        }
        let cuts = self.moment.as_ref().map_or(&[][..], |moment| &moment.cuts);
        let limits: Vec<&BigInt> = cuts.iter().chain(&self.end).collect();
        let small_limits: Vec<u64> = limits.iter().map(|&limit| limit.try_into().unwrap_or(u64::MAX)).collect();
        let small = frame.small_bounds().map(|(low, _)| (low, i64::try_from(&frame.block).unwrap_or(0)));
        // A bit for each limit that the block's innermost cell is below; `None` off the board.
        let below = |block: Cell| match small {
            Some((low, size)) => {
                let corner = low + block * size;
                let label = board
                    .label(Cell::new(0.clamp(corner.x, corner.x + size - 1), 0.clamp(corner.y, corner.y + size - 1)))?;
                Some(small_limits.iter().rev().fold(0u64, |bits, &limit| bits << 1 | u64::from(label < limit)))
            }
            None if limits.is_empty() => Some(0),
            None => {
                let inner = |origin: &BigInt, index: i64| {
                    let corner = origin + &frame.block * index;
                    BigInt::ZERO.clamp(corner.clone(), corner + &frame.block - 1)
                };
                let label =
                    Point { x: inner(&frame.origin.x, block.x), y: inner(&frame.origin.y, block.y) }.label(board)?;
                Some(limits.iter().rev().fold(0, |bits, &limit| bits << 1 | u64::from(label < *limit)))
            }
        };
        let mut shown = Vec::with_capacity(frame.columns * rows.len());
        for (index, row) in rows.clone().enumerate() {
            for column in 0..frame.columns {
                let block = Cell::new(column as i64, row as i64);
                let bits = frame.holds(block).then(|| below(block)).flatten();
                shown.push(bits.is_some_and(|bits| self.end.is_none() || bits >> cuts.len() == 1));
                for army in (0..cuts.len()).filter(|army| bits.unwrap_or(0) >> army & 1 == 0) {
                    shares.row_mut(army, index)[column] = 0;
                }
            }
        }
        Ok(Strip { rows, shares, shown })
    }
}

impl Scene for BoardScene {
    fn size(&self) -> (u32, u32) {
        (self.frame.width, self.frame.height)
    }

    fn paint(&mut self, canvas: &mut dyn Canvas, rows: Range<u32>) -> Result<()> {
        let Frame { left, top, width, height, .. } = self.frame;
        let rows = rows.start.max(top)..rows.end.min(top + height);
        if rows.is_empty() {
            return Ok(());
        } else if self.frame.is_close() {
            let area = Shape::Rectangle((left.into(), top.into()), ((left + width).into(), (top + height).into()));
            canvas.shape(area, Ink::Fill(self.palette().margin));
            cells::paint(self, &self.strip(self.frame.rows_behind(&rows))?, canvas);
        } else {
            // A few rows at a time keep the blocks behind them small, however many armies there are.
            let step = (self.frame.scale * (1 << 24) as f64
                / (self.frame.columns * (12 + self.game.armies().len())) as f64)
                .max(8.0);
            let mut pixels = Vec::new();
            for start in rows.clone().step_by(step as usize) {
                let part = start..rows.end.min(start.saturating_add(step as u32));
                pixels.extend(shading::pixels(self, &self.strip(self.frame.rows_behind(&part))?, part));
            }
            canvas.image(left, rows.start, width, &pixels);
        }
        if let Some(story) = self.moment.as_ref().and_then(|moment| moment.story.as_ref()) {
            cells::mark_move(self, story, canvas);
        }
        Ok(())
    }
}
