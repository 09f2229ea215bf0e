//! The course of a film: the first moves one by one, then a rush, and then a pause on the end.

/// A GIF counts time in hundredths of a second, and this divides it.
pub const TICKS_PER_SECOND: u16 = 20;
const OPENING_TICKS: u16 = 18;
const FINAL_TICKS: u16 = 60;

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The moves shown one by one.
    pub opening: u64,
    /// How long the rush takes.
    pub seconds: u16,
}

impl Timing {
    /// The length of each frame.
    pub fn ticks(self) -> Vec<u16> {
        let rush = std::iter::repeat_n(1, usize::from(self.seconds * TICKS_PER_SECOND));
        std::iter::repeat_n(OPENING_TICKS, self.opening as usize).chain(rush).chain([FINAL_TICKS]).collect()
    }

    pub fn is_last(self, frame: usize) -> bool {
        frame as u64 == self.opening + u64::from(self.seconds * TICKS_PER_SECOND)
    }

    /// Grows from `from` to `to` by a steady factor, with a gentle start and end. `None` during the opening.
    pub fn growth(self, frame: usize, from: f64, to: f64) -> Option<f64> {
        let into_rush = (frame as u64).checked_sub(self.opening)? + 1;
        let time = into_rush as f64 / f64::from(self.seconds * TICKS_PER_SECOND + 1);
        Some(from * (to / from).powf(time * time * (3.0 - 2.0 * time)))
    }
}
