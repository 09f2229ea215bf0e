//! Armies that run towards each other on neighbouring legs, as they do on the quadrant. They cannot be swept together,
//! so each plans as if the other stood still, and the plans hold until they meet.

use super::army::{Clock, NEVER, ROUND};
use super::field::Field;

/// The first time at which two opposing armies may have planned pieces within `range` of each other, going by plans
/// that have no past. It is `NEVER` if they have passed already.
pub fn meeting(field: &Field, one: usize, other: usize, range: i64) -> Clock {
    let (a, b) = (&field.armies[one], &field.armies[other]);
    // In `one`'s places, `other` comes down from here. Its place p is -1 - p there.
    let other_start = -1 - b.start.place;
    if other_start + range < a.start.place {
        return NEVER;
    }
    // Any place will do as a border that neither may cross. The later they reach it, the longer the plans hold.
    let (mut low, mut high) = (a.start.place, other_start + range + 1);
    let planned = |army: usize, from: i64, to: i64| {
        let state = &field.armies[army];
        ROUND * field.line_of(army).count(army, from.max(state.start.place)..to.min(state.front.place))
    };
    // These are the times at which `one` reaches `low`, and `other` comes within range of the places below `high`.
    let (mut time_at_low, mut time_at_high) = (a.start.clock, b.start.clock);
    let mut latest = time_at_low.min(time_at_high);
    while low < high {
        let border = low + (high - low + 1) / 2;
        let one_arrives = time_at_low + planned(one, low, border);
        let other_arrives = time_at_high + planned(other, -high - range, -border - range);
        latest = latest.max(one_arrives.min(other_arrives));
        if one_arrives < other_arrives {
            (low, time_at_low) = (border, one_arrives);
        } else {
            (high, time_at_high) = (border - 1, other_arrives + planned(other, -border - range, 1 - border - range));
        }
    }
    // The very next move is always right, since all before it are committed.
    latest.max(a.start.clock.min(b.start.clock) + 1)
}
