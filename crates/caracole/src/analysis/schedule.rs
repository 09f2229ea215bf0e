//! Which rings are measured.
//!
//! From ring 384, samples are 24 or √r/6 rings apart, whichever is more. The analyser spreads them to at most r/16
//! where spelling them would cost more than half of the playing.

use std::ops::RangeInclusive;

/// A rim is this many rings and one more, unless that is over a fifth of them.
const RIM: u64 = 64;
/// Most weaves repeat after this many rings, so measurements this far apart see the same part of them.
const COMMON_PERIOD: u64 = 12;
/// A larger board is *vast*.
const VAST_RADIUS: u64 = 1 << 21;

pub fn rim_of(radius: u64) -> RangeInclusive<u64> {
    radius - RIM.min(radius / 5)..=radius
}

/// The first ring from which a board is measured closely enough to follow a swing. On a vast board that leaves about a
/// hundred swings, since measuring them all would take far longer than leaping over them.
pub fn close_from(radius: u64) -> u64 {
    if radius <= VAST_RADIUS { 0 } else { radius - 400 * radius.isqrt() }
}

/// The rings from one measurement to the next. Close ones give a border that swings like √r some two dozen in each swing.
pub fn spacing(ring: u64, radius: u64) -> u64 {
    let close = (ring.isqrt() / 6).max((ring / 16).clamp(1, 2 * COMMON_PERIOD));
    // Lines are fitted mostly to the outer rings, and never to the first thirty-second.
    let sparse = match radius / ring.max(1) {
        32.. => ring / 32,
        8.. => ring / 512,
        _ => ring / 4096,
    };
    close.max(sparse.min(close_from(radius).saturating_sub(ring)))
}

/// The ring about `step` beyond one, a whole number of common periods from the rim if it can be, and no further than that.
pub fn ring_after(ring: u64, step: u64, radius: u64) -> u64 {
    let left = radius.saturating_sub(ring + step);
    radius - if step < COMMON_PERIOD { left } else { left / COMMON_PERIOD * COMMON_PERIOD }
}
