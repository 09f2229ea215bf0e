//! Armies that run towards each other on neighbouring legs, as they do on the quadrant. They cannot be swept together,
//! so each plans as if the other stood still, and the plans hold until they meet.
//!
//! ```text
//! one     ------------------->|
//!                             |  reach  |<-------------------   other
//!                           border
//! ```
//!
//! Any place will do as a *border*: the plans hold until `one` comes to it, or `other` comes within reach of it.

use super::active_board::ActiveBoard;
use super::army::{Clock, NEVER, ROUND};
use super::column::{Place, intersection, mirror_place};
use std::ops::Range;

/// How far ahead of one army another stands that runs the other way. It is negative once they have passed.
pub fn gap(board: &ActiveBoard, one: usize, other: usize) -> Place {
    mirror_place(board.armies[other].plan_start.place) - board.armies[one].plan_start.place
}

/// The first time at which two opposing armies may have planned pieces within `reach` of each other, going by plans
/// that have no past. It is `NEVER` if they have passed already.
pub fn meeting_time(board: &ActiveBoard, one: usize, other: usize, reach: Place) -> Clock {
    let gap = gap(board, one, other);
    if gap < -reach {
        return NEVER;
    }
    // The time that an army's plan takes over some of its own places.
    let time_on = |army: usize, places: Range<Place>| {
        let state = &board.armies[army];
        let planned = intersection(&places, &(state.plan_start.place..state.plan_end.place));
        ROUND * board.line_of(army).count(army, planned)
    };
    // The place of `other` from which it is within reach of the places of `one` before a border.
    let near = |border: Place| -border - reach;

    // Bisect for the border that holds longest, which is where the two arrive together.
    let mut low = board.armies[one].plan_start.place;
    let mut high = low + gap + reach + 1;
    let mut one_at_low = board.armies[one].plan_start.clock;
    let mut other_at_high = board.armies[other].plan_start.clock;
    let next_move = one_at_low.min(other_at_high);
    // The very next move is always right, since all before it are committed.
    let mut latest = next_move + 1;
    while low < high {
        let border = low + (high - low + 1) / 2;
        let one_arrives = one_at_low + time_on(one, low..border);
        let other_arrives = other_at_high + time_on(other, near(high)..near(border));
        latest = latest.max(one_arrives.min(other_arrives));
        if one_arrives < other_arrives {
            low = border;
            one_at_low = one_arrives;
        } else {
            high = border - 1;
            other_at_high = other_arrives + time_on(other, near(border)..near(high));
        }
    }
    latest
}
