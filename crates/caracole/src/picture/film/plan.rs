//! What a film is asked to do, and the camera that draws back as a game goes on.

use super::lengths::Timing;
use super::timing::{FrameTiming, Phase, count};
use super::zoom::Zoom;
use crate::board::{Board, Cell, Window};
use crate::error::Result;
use crate::picture::aim::Aim;
use crate::picture::layout::{Camera, Framing};
use crate::picture::style::Style;
use num_bigint::BigInt;
use std::ops::RangeInclusive;

/// The camera is steadied over this many seconds.
const STEADYING: f64 = 0.2;

#[derive(Clone, Debug)]
pub struct FilmPlan {
    pub board: Board,
    /// That of the camera.
    pub aim: Aim,
    /// It has a width.
    pub style: Style,
    pub zoom: Option<Zoom>,
    pub timing: Timing,
    pub has_captions: bool,
}

impl FilmPlan {
    /// Whether a film of these moves zooms over something that does not change. It then has no captions.
    pub fn is_frozen(&self, moves: &RangeInclusive<BigInt>) -> bool {
        self.timing.is_frozen(count(moves))
    }

    /// Whether more cells fill its frame than are asked for, since it has a height and the board has no edge.
    pub fn fills_frame(&self) -> bool {
        let has_cell = |(x, y)| self.board.label(Cell::new(x, y)).is_some();
        let is_endless = self.board.cells().is_none() && self.board.width() == 0;
        self.style.height.is_some() && is_endless && [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().all(has_cell)
    }

    /// What a camera that stands still shows. `usual_radius` is for when the aim has no size.
    pub fn still_framing(&self, usual_radius: u64) -> Result<Framing> {
        let shown = self.aim.framed(self.board, usual_radius, &self.style)?;
        let is_filled = self.fills_frame() && self.aim.window.is_none() && shown.framing.camera().is_none();
        Ok(if is_filled { Framing::Around(Camera::on(self.board, &shown.window)) } else { shown.framing })
    }

    /// A camera for each frame, that stands still during the slow moves and then draws back smoothly to show all of
    /// `whole`. Each frame `needs` some share of that camera's width, around the point that `start` looks at.
    pub fn drawing_back(&self, frames: &[FrameTiming], needs: &[f64], start: &Camera, whole: &Camera) -> Vec<Framing> {
        debug_assert_eq!(frames.len(), needs.len());
        let mut most = 0.0f64;
        let mut logarithms = Vec::new();
        for (timing, need) in frames.iter().zip(needs) {
            most = if timing.phase >= Phase::Pause { 1.0 } else { most.max(need.min(1.0)) };
            logarithms.push(most.log2());
        }
        let last = frames.len() - 1;
        let last_slow = frames.iter().rposition(|timing| timing.phase == Phase::Slow).unwrap_or(0);
        // If no move follows the slow ones, it never moves.
        let still_until = if frames[last_slow].moves == frames[last].moves { last } else { last_slow };
        let steadied = (STEADYING * self.timing.rate).ceil() as usize;
        let ((left, low), (right, high)) = (start.near_centre(), whole.near_centre());
        let camera = |frame: usize| {
            // Later needs are never less, so their mean is enough.
            let ahead = (frame.max(still_until)..).take(steadied).map(|frame| logarithms[frame.min(last)]);
            let share = (ahead.sum::<f64>() / steadied as f64).exp2();
            let nudge = (left + share * (right - left), low + share * (high - low));
            Framing::Around(Camera { centre: Default::default(), nudge, zoom: whole.zoom + share.log2(), ..*whole })
        };
        (0..frames.len()).map(camera).collect()
    }
}

/// A camera on one cell.
pub fn on_cell(board: Board, cell: Cell) -> Camera {
    Camera::on(board, &Window::around(cell, 0))
}
