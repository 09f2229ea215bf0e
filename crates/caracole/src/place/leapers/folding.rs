//! Changes the [layout](super::layout) of lines: folds the columns that repeat, and unfolds those that stop repeating.
//! No cell changes.
//!
//! Lines that work on each other must share a layout, so they change together. They are a *group*: the lines on one
//! side, from just inside some armies to just outside them. An army that lags far behind has a group, and so folds, of
//! its own.
//!
//! Here places and columns are as a leg that runs counterclockwise numbers them. A clockwise line is reversed while it
//! is worked on.

use super::active_board::ActiveBoard;
use super::column::{Column, Place, hull, intersection, mirror_place};
use super::geometry::Geometry;
use super::layout::{FoldLayout, PeriodicRun};
use super::line::LayoutId;
use super::repeats::RepeatFinder;
use super::transfer::Transfer;
use crate::bits::{self, LANES};
use std::ops::Range;

/// A new layout has room for its legs to grow this many cells at each end.
pub const ROOM_TO_GROW: Place = 96;
/// Columns between a fold's guard and the end of its run, in which a border can move without a new layout.
const SLACK: usize = 1;
/// The work of looking through one word for repeats, and moving it.
const WORK_PER_WORD: u64 = 3;

/// The columns of a leg that has grown by some cells, with zeros on both sides for whole vectors to be read from.
#[inline(always)]
pub fn columns_for(geometry: &Geometry, places: Range<Place>, growth: Place) -> Range<Column> {
    let padding = geometry.guard + LANES + 2;
    let first = Column::of(places.start - growth);
    let last = Column::of(places.end - 1 + growth);
    first - padding..last + 1 + padding
}

/// Gives a leg's group one layout, with every fold that pays, and all of them guarded.
#[inline(never)]
pub fn refold_group(board: &mut ActiveBoard, leg: u64) {
    refold(board, &group_of(board, leg));
}

/// The same for some legs of one side, in order.
pub fn refold(board: &mut ActiveBoard, group: &[u64]) {
    change_layout(board, group, |board, common| {
        let mut on_any_leg = counterclockwise_places(board, group[0]);
        let mut on_every_leg = on_any_leg.clone();
        for &leg in &group[1..] {
            let places = counterclockwise_places(board, leg);
            on_any_leg = hull(&on_any_leg, &places);
            on_every_leg = intersection(&on_every_leg, &places);
        }
        let columns = columns_for(&board.geometry, on_any_leg, ROOM_TO_GROW);
        FoldLayout::new(columns, runs_to_fold(board, group, common, on_every_leg))
    });
}

/// Unfolds some columns, as a leg numbers them, in its group. See [`FoldLayout::unfolded`].
#[inline(never)]
pub fn unfold(board: &mut ActiveBoard, leg: u64, columns: Range<Column>, period: usize) {
    let is_clockwise = board.kind(leg).is_clockwise;
    change_layout(board, &group_of(board, leg), |_, common| {
        if is_clockwise {
            common.mirrored().unfolded(columns, period, least_saving(common)).mirrored()
        } else {
            common.unfolded(columns, period, least_saving(common))
        }
    });
}

/// Unfolds the columns around one, far enough for it to have guards and slack.
pub fn unfold_around(board: &mut ActiveBoard, leg: u64, column: Column) {
    let margin = 2 * (board.geometry.guard + SLACK);
    unfold(board, leg, column - margin..column + 1 + margin, 1);
}

/// The fewest columns that a fold must hide. Now and then it forces a new layout, which copies every slot.
fn least_saving(layout: &FoldLayout) -> usize {
    4 + layout.slots / 32
}

fn counterclockwise_places(board: &ActiveBoard, leg: u64) -> Range<Place> {
    let places = board.lines[leg].places.clone();
    if board.kind(leg).is_clockwise { -places.end..-places.start } else { places }
}

/// The legs of the group that holds a leg, in order.
fn group_of(board: &ActiveBoard, leg: u64) -> Vec<u64> {
    let geometry = &board.geometry;
    let margin = geometry.depth + 2;
    let rings_around = |leg: u64| geometry.ring(leg).saturating_sub(margin)..geometry.ring(leg) + margin;
    // The rings take in those around each army that they touch, until they stop growing.
    let mut rings = rings_around(leg);
    loop {
        let before = rings.clone();
        for army in &board.armies {
            let other = rings_around(army.leg);
            if other.start <= rings.end && rings.start <= other.end {
                rings = hull(&rings, &other);
            }
        }
        if rings == before {
            break;
        }
    }
    let legs = intersection(&geometry.legs_of_rings(rings.start, rings.end), &board.lines.legs());
    legs.filter(|&other| board.kind(other).side == board.kind(leg).side).collect()
}

/// The runs among `places` in which every plane of a group repeats, less a guard and slack at each end. The group's
/// lines are in `layout`.
fn runs_to_fold(board: &ActiveBoard, group: &[u64], layout: &FoldLayout, places: Range<Place>) -> Vec<PeriodicRun> {
    // Single cells are closed near the corners, and plans start and end at single cells, so those stay unfolded.
    let corner = board.geometry.corner_cells as Place;
    let between_corners = Column::of(places.start + corner) + 1..Column::of(places.end - 1 - corner);
    let mut plan_ends = Vec::new();
    for army in board.armies.iter().filter(|army| group.contains(&army.leg)) {
        for place in [army.plan_start.place, army.plan_end.place] {
            let column = Column::of(if board.kind(army.leg).is_clockwise { mirror_place(place) } else { place });
            if between_corners.contains(&column) {
                plan_ends.push(column);
            }
        }
    }
    plan_ends.sort_unstable();

    let margin = board.geometry.guard + SLACK;
    let least_excess = 2 * margin + least_saving(layout);
    let planes: Vec<&[u64]> = group.iter().flat_map(|&leg| board.lines[leg].planes()).collect();
    let finder = RepeatFinder::new(layout, &planes);
    let mut runs = Vec::new();
    let mut start = between_corners.start;
    for end in plan_ends.into_iter().chain([between_corners.end]) {
        finder.find(start..end, least_excess, &mut runs);
        start = end + 1;
    }
    for run in &mut runs {
        run.columns = run.columns.start + margin..run.columns.end - margin;
    }
    runs
}

/// Moves a group to a common layout that can hold all its lines, and from there to the one that `choose` makes of it.
fn change_layout(board: &mut ActiveBoard, group: &[u64], choose: impl FnOnce(&ActiveBoard, &FoldLayout) -> FoldLayout) {
    debug_assert!(group.is_sorted());
    for &leg in group {
        board.bytes -= board.lines[leg].bytes();
        reverse_if_clockwise(board, leg);
    }
    let mut scratch = Vec::new();
    let common = move_to_common_layout(board, group, &mut scratch);
    let chosen = choose(board, &common);
    let transfer = Transfer::new(&common, &chosen);
    let shared = board.share(chosen);
    for &leg in group {
        for plane in board.lines[leg].planes_mut() {
            transfer.apply(plane, &mut scratch);
        }
        reverse_if_clockwise(board, leg);
        let layout = shared.for_leg(board.kind(leg).is_clockwise).clone();
        let line = &mut board.lines[leg];
        line.layout = layout;
        line.layout_id = shared.id;
        line.locate_ends();
        board.bytes += line.bytes();
        board.work += WORK_PER_WORD * (line.planes().count() * (32 + common.slots)) as u64;
    }

    let last = *group.last().expect("a group has a leg");
    let side = board.kind(last).side;
    let is_outermost = (last + 1..board.lines.legs().end).all(|leg| board.kind(leg).side != side);
    if is_outermost {
        board.newest_layouts[side] = Some(shared);
    }
}

/// Moves the planes of a group to a layout that can hold them all, and returns it. The lines still name their old ones.
fn move_to_common_layout(board: &mut ActiveBoard, group: &[u64], scratch: &mut Vec<u64>) -> FoldLayout {
    let mut layouts: Vec<(LayoutId, FoldLayout)> = Vec::new();
    for &leg in group {
        let line = &board.lines[leg];
        if layouts.iter().all(|(id, _)| *id != line.layout_id) {
            let layout = if board.kind(leg).is_clockwise { line.layout.mirrored() } else { (*line.layout).clone() };
            layouts.push((line.layout_id, layout));
        }
    }
    let mut common = layouts[0].1.clone();
    for (_, layout) in &layouts[1..] {
        common = common.common_with(layout);
    }
    for (id, layout) in layouts.iter().filter(|(_, layout)| *layout != common) {
        let transfer = Transfer::new(layout, &common);
        for &leg in group {
            let line = &mut board.lines[leg];
            if line.layout_id == *id {
                line.planes_mut().for_each(|plane| transfer.apply(plane, scratch));
            }
        }
    }
    common
}

fn reverse_if_clockwise(board: &mut ActiveBoard, leg: u64) {
    if board.kind(leg).is_clockwise {
        board.lines[leg].planes_mut().for_each(|plane| bits::reverse(plane));
    }
}
