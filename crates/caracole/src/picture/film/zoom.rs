//! A camera that zooms from one window to another.

use super::timing::FrameTiming;
use crate::board::Point;
use crate::picture::layout::magnitude::{log2_of_growth, scaled, shifted};
use crate::picture::layout::{Camera, Framing};
use num_bigint::BigInt;

/// It gathers speed over this share of its time, and loses it over the same.
const RAMP: f64 = 0.15;
/// Its centre moves in steps of 2^-this of a cell.
const FRACTION_BITS: u32 = 16;

#[derive(Clone, Debug)]
pub struct Zoom {
    pub from: Camera,
    pub to: Camera,
}

impl Zoom {
    pub fn framings(&self, frames: &[FrameTiming]) -> Vec<Framing> {
        frames.iter().map(|timing| Framing::Around(self.camera(timing.time))).collect()
    }

    /// `time` is from 0 to 1. The radius changes by a steady factor. The centre moves in step with the radius, so that
    /// the nearer view stays in one place on the screen and the rest opens out around it.
    fn camera(&self, time: f64) -> Camera {
        let Zoom { from, to } = self;
        let (near, far, outwards) =
            if from.zoom < to.zoom { (from, to, eased(time)) } else { (to, from, 1.0 - eased(time)) };
        let way = log2_of_growth(far.zoom - near.zoom, outwards);
        let along = |near: &BigInt, far: &BigInt| {
            let moved = scaled(&(far - near), way + f64::from(FRACTION_BITS));
            let cells = &moved >> FRACTION_BITS;
            (near + &cells, shifted(&(moved - (cells << FRACTION_BITS)), FRACTION_BITS))
        };
        let (x, right) = along(&near.centre.x, &far.centre.x);
        let (y, up) = along(&near.centre.y, &far.centre.y);
        let between = |near: f64, far: f64| near + outwards * (far - near);
        let (zoom, tallness) = (between(near.zoom, far.zoom), between(near.tallness, far.tallness));
        let nudged = |near: f64, far: f64| near + way.exp2() * (far - near);
        let nudge = (right + nudged(near.nudge.0, far.nudge.0), up + nudged(near.nudge.1, far.nudge.1));
        Camera { centre: Point { x, y }, nudge, zoom, tallness }
    }
}

/// The share of the way that is covered at a steady speed, but for a ramp at each end.
fn eased(time: f64) -> f64 {
    let first_half =
        |time: f64| if time < RAMP { time * time / (2.0 * RAMP) } else { time - RAMP / 2.0 } / (1.0 - RAMP);
    if time < 0.5 { first_half(time) } else { 1.0 - first_half(1.0 - time) }
}
