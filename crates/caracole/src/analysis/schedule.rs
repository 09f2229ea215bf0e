//! Which rings are measured.

use std::ops::RangeInclusive;

/// A rim is this many rings and one more, unless that is over a fifth of them.
const RIM: u64 = 64;
/// Most weaves repeat after this many rings, so measurements this far apart see the same part of them.
const COMMON_PERIOD: u64 = 12;

pub fn rim_of(radius: u64) -> RangeInclusive<u64> {
    radius - RIM.min(radius / 5)..=radius
}

/// The rings from one measurement to the next. A border that swings like √r gets some two dozen in each swing.
pub fn spacing(ring: u64) -> u64 {
    (ring.isqrt() / 6).max((ring / 16).clamp(1, 2 * COMMON_PERIOD))
}

/// The ring about `step` beyond one, a whole number of common periods from the rim if it can be, and no further than that.
pub fn ring_after(ring: u64, step: u64, radius: u64) -> u64 {
    let left = radius.saturating_sub(ring + step);
    radius - if step < COMMON_PERIOD { left } else { left / COMMON_PERIOD * COMMON_PERIOD }
}
