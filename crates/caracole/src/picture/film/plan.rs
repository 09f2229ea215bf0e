//! What a film is asked to do, and the camera that draws back as a game goes on.

use super::flight::Flight;
use super::timing::{FrameTiming, Phase, Timing};
use crate::board::{Board, Cell, Window};
use crate::picture::layout::framing::{Camera, Framing, Room};
use crate::picture::request::PictureRequest;

/// The moves that are shown one by one, if they would be seen.
pub const USUAL_OPENING: u64 = 10;
/// The camera is steadied over this many seconds.
const STEADYING: f64 = 0.2;

#[derive(Clone, Debug)]
pub struct FilmPlan {
    /// Its aim is that of the camera.
    pub request: PictureRequest,
    pub flight: Option<Flight>,
    pub width: u32,
    pub opening: Option<u64>,
    pub seconds: u16,
    pub rate: f64,
}

impl FilmPlan {
    /// `usual_opening` is for when none is asked for.
    pub fn timing(&self, usual_opening: u64) -> Timing {
        let usual_opening = if self.flight.is_some() { 0 } else { usual_opening };
        Timing { opening: self.opening.unwrap_or(usual_opening), seconds: self.seconds, rate: self.rate }
    }

    /// The framing of each frame of a flight, if the film is one.
    pub fn flown(&self, board: Board, frames: &[FrameTiming]) -> Option<Vec<Framing>> {
        let flight = self.flight.as_ref()?;
        Some(frames.iter().map(|timing| Framing::Around(flight.camera(board, timing.time))).collect())
    }

    /// A camera for each frame, that stands still during the opening and then draws back smoothly to show all of `whole`.
    /// Each frame `needs` some share of that window's width, around a point that `start` looks at.
    pub fn following(&self, frames: &[FrameTiming], needs: &[f64], start: &Camera, whole: &Camera) -> Vec<Framing> {
        let opening = frames.iter().filter(|timing| timing.part == Phase::Opening).count().max(1);
        let most_so_far = needs.iter().scan(0.0f64, |most, need| {
            *most = most.max(need.min(1.0));
            Some(*most)
        });
        let needs: Vec<f64> = most_so_far.collect();
        let camera = |index: usize| {
            // Later needs are never less, so their mean is enough.
            let ahead = (0..(STEADYING * self.rate).ceil() as usize).map(|step| index.max(opening - 1) + step);
            let ahead: Vec<f64> = ahead.map(|index| needs[index.min(needs.len() - 1)].log2()).collect();
            let share = (ahead.iter().sum::<f64>() / ahead.len() as f64).exp2();
            let along = |start: f64, whole: f64| start + share * (whole - start);
            let ((left, low), (right, high)) = (start.near_centre(), whole.near_centre());
            let nudge = (along(left, right), along(low, high));
            Framing::Around(Camera { centre: Default::default(), nudge, zoom: whole.zoom + share.log2(), ..*whole })
        };
        (0..frames.len()).map(camera).collect()
    }

    /// The room of a frame whose height is not given, so that it is the same throughout.
    pub fn steady(room: Room, last: &Framing) -> Room {
        match (room.height, last) {
            (None, Framing::Around(camera)) => {
                Room { height: Some(((f64::from(room.width) * camera.tallness).round() as u32).max(1)), ..room }
            }
            _ => room,
        }
    }
}

/// A camera on one cell.
pub fn on_cell(board: Board, cell: Cell) -> Camera {
    Camera::on(board, &Window::around(cell, 0))
}
