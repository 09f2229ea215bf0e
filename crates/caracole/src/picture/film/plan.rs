//! What a film is asked to do, and the camera that draws back as a game goes on.

use super::timing::{FrameTiming, Phase, Timing};
use super::zoom::Zoom;
use crate::board::{Board, Cell, Window};
use crate::picture::aim::Aim;
use crate::picture::layout::{Camera, Framing};
use crate::picture::style::Style;
use num_bigint::BigInt;
use std::ops::RangeInclusive;

/// The moves that are shown one by one, if they would be seen.
pub const USUAL_SLOW_MOVES: u64 = 10;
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
    pub slow_moves: Option<u64>,
    pub seconds: u16,
    pub rate: f64,
}

impl FilmPlan {
    /// Whether a film of these moves zooms over something that does not change. It then has no captions.
    pub fn is_frozen(&self, moves: &RangeInclusive<BigInt>) -> bool {
        self.zoom.is_some() && moves.start() == moves.end()
    }

    /// The frames of some moves. Unless it is asked for slow moves, it has them only if it starts in view and does not
    /// zoom.
    pub fn frames(&self, moves: &RangeInclusive<BigInt>, starts_in_view: bool) -> Vec<FrameTiming> {
        let usual = if starts_in_view && self.zoom.is_none() { USUAL_SLOW_MOVES } else { 0 };
        let slow_moves = if self.is_frozen(moves) { 0 } else { self.slow_moves.unwrap_or(usual) };
        Timing { slow_moves, seconds: self.seconds, rate: self.rate }.frames(moves, self.zoom.is_none())
    }

    /// A camera for each frame, that stands still during the slow moves and then draws back smoothly to show all of
    /// `whole`. Each frame `needs` some share of that camera's width, around the point that `start` looks at.
    pub fn drawing_back(&self, frames: &[FrameTiming], needs: &[f64], start: &Camera, whole: &Camera) -> Vec<Framing> {
        debug_assert_eq!(frames.len(), needs.len());
        let mut most = 0.0f64;
        let mut logarithms = Vec::new();
        for (timing, need) in frames.iter().zip(needs) {
            most = if timing.phase == Phase::Pause { 1.0 } else { most.max(need.min(1.0)) };
            logarithms.push(most.log2());
        }
        let last_slow = frames.iter().rposition(|timing| timing.phase == Phase::Slow).unwrap_or(0);
        let steadied = (STEADYING * self.rate).ceil() as usize;
        let ((left, low), (right, high)) = (start.near_centre(), whole.near_centre());
        let camera = |frame: usize| {
            // Later needs are never less, so their mean is enough.
            let ahead = (frame.max(last_slow)..).take(steadied).map(|frame| logarithms[frame.min(frames.len() - 1)]);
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
