//! Adds lines ahead of the armies, and drops them behind.
//!
//! A new line takes the layout of the last on its side, so that a leap between them is a plain shift. When the legs
//! have outgrown that layout, its folds are found afresh.

use super::active_board::ActiveBoard;
use super::folding::{self, ROOM_TO_GROW};
use super::layout::{FoldLayout, PeriodicRun};
use super::line::BitLine;
use crate::place::engine::Halt;

/// Adds every line that a piece on a leg could attack, while the lines fit in `memory`.
#[inline(always)]
pub fn add_lines_around(board: &mut ActiveBoard, leg: u64, memory: u64) -> Result<(), Halt> {
    while board.lines.legs().end <= leg + board.geometry.farthest_leg_offset() {
        // One line of a wide strip takes megabytes. The next is like the last, and the first has no folds.
        let slots = board.lines.last().map_or(board.next_leg.len as usize / 64, |last| last.layout.slots);
        if board.bytes + BitLine::bytes_for(board.armies.len(), slots) > memory {
            return Err(Halt::OutOfMemory);
        }
        add_line(board);
    }
    Ok(())
}

/// Adds a line in the layout of the last on its side, if there is one.
fn add_line(board: &mut ActiveBoard) {
    let number = board.lines.legs().end;
    let kind = board.geometry.kind_index(number);
    // A strip never outgrows its layout, so its folds are found afresh every so many rows.
    let is_due = board.geometry.board.is_strip() && number.is_multiple_of(ROOM_TO_GROW as u64);
    if is_due || !next_line_fits(board, kind) {
        let side = board.geometry.kind(kind).side;
        if let Some(last) = board.lines.legs().rev().find(|&leg| board.kind(leg).side == side) {
            folding::refold_group(board, last);
        }
        if !next_line_fits(board, kind) {
            add_line_with(board, Vec::new());
            return;
        }
    }
    push_line(board, kind);
}

/// Adds a line in a new layout that folds these runs, and returns its leg's number.
pub fn add_line_with(board: &mut ActiveBoard, runs: Vec<PeriodicRun>) -> u64 {
    let number = board.lines.legs().end;
    let kind = board.geometry.kind_index(number);
    let columns = folding::columns_for(&board.geometry, board.next_leg.places(), ROOM_TO_GROW);
    let mut layout = FoldLayout::new(columns, runs);
    if board.geometry.kind(kind).is_clockwise {
        layout = layout.mirrored();
    }
    let side = board.geometry.kind(kind).side;
    board.newest_layouts[side] = Some(board.share(layout));
    push_line(board, kind);
    number
}

/// Whether the newest layout of its side has room for the next leg.
#[inline(always)]
fn next_line_fits(board: &ActiveBoard, kind: usize) -> bool {
    let kind = board.geometry.kind(kind);
    let Some(newest) = &board.newest_layouts[kind.side] else { return false };
    let held = &newest.for_leg(kind.is_clockwise).columns;
    let needed = folding::columns_for(&board.geometry, board.next_leg.places(), 0);
    held.start <= needed.start && needed.end <= held.end
}

#[inline(always)]
fn push_line(board: &mut ActiveBoard, kind: usize) {
    debug_assert!(next_line_fits(board, kind));
    let leg = board.next_leg;
    let leg_kind = board.geometry.kind(kind);
    let newest = board.newest_layouts[leg_kind.side].as_ref().expect("the side has a layout by now");
    let layout = newest.for_leg(leg_kind.is_clockwise).clone();
    let mut line = match board.spare_lines.pop() {
        Some(spare) => BitLine { layout, layout_id: newest.id, ..spare },
        None => BitLine::blank(board.armies.len(), layout, newest.id),
    };
    line.reset(leg, kind);
    board.bytes += line.bytes();
    board.work += 64 + (line.layout.slots * board.armies.len()) as u64 / 2;
    board.lines.push(line);
    board.next_leg = board.geometry.leg_after(&leg);
}

/// Lets go of the first line, which every army has left.
pub fn drop_line(board: &mut ActiveBoard) {
    let line = board.lines.pop_first();
    board.bytes -= line.bytes();
    if board.spare_lines.len() < 2 * board.geometry.legs_per_ring as usize {
        board.spare_lines.push(line);
    }
}
