//! The moves that land in a view, so that Play can pass over all the others.

use crate::page_board::PageBoard;
use crate::protocol::{Decimal, Schedule};
use caracole::board::{Point, Window};
use caracole::walk::{Bounds, WalkPath};
use caracole::{BigInt, Board, Result};

/// A larger view is filled so fast that a wait for the next ring is not noticed.
const MOST_LISTED: usize = 40_000;
/// Far out, each move has many digits, so fewer are listed. This is for all their bits.
const MOST_BITS: u64 = 64 * MOST_LISTED as u64;
/// The labels of a large view are judged from this many steps along each side.
const SAMPLES: u32 = 32;
const NO_MOVES: Schedule = Schedule { moves: Vec::new(), complete: true };

pub fn of_game(board: &mut PageBoard, view: &Window) -> Result<Schedule> {
    let numbering = board.game().board();
    let edge = board.edge();
    let Some(view) = board.played_part(view)? else { return Ok(NO_MOVES) };
    let labels = sampled_labels(numbering, &view);
    let bits = labels.iter().map(BigInt::bits).fold(64, u64::max);
    if view.columns() * view.rows() * bits <= MOST_BITS.into() {
        let moves = board.source().moves_in(&view, edge.as_ref())?;
        return Ok(Schedule { moves: moves.iter().map(Decimal::of).collect(), complete: true });
    }
    let labels = labels.into_iter().map(|label| edge.iter().cloned().fold(label, BigInt::min));
    let Some((lowest, highest)) = labels.clone().min().zip(labels.max()) else {
        return Ok(NO_MOVES);
    };
    // The lowest label of all may lie between two samples, earlier on the same ring.
    let first = board.source().moves_within(numbering.big_ring_start(&numbering.big_ring(&lowest)?)?)?;
    let last = move_that_settles(board, &highest)?;
    Ok(Schedule { moves: vec![Decimal::of(first), Decimal::of(last)], complete: false })
}

pub fn of_walk(path: &WalkPath, view: Bounds) -> Schedule {
    let lands_in_view = |&moves: &usize| moves > 0 && view.overlaps(Bounds::of(path.cells()[moves]));
    let mut landings = path.near(view).filter(lands_in_view);
    let listed: Vec<usize> = landings.by_ref().take(MOST_LISTED).collect();
    match landings.last() {
        None => Schedule { moves: listed.iter().map(Decimal::of).collect(), complete: true },
        Some(last) => Schedule { moves: vec![Decimal::of(listed[0] - 1), Decimal::of(last)], complete: false },
    }
}

/// Labels from all over a view, among them those nearest to the axes, where most boards have their lowest.
fn sampled_labels(board: Board, view: &Window) -> Vec<BigInt> {
    let along = |low: &BigInt, high: &BigInt| {
        let mut places: Vec<BigInt> = (0..=SAMPLES).map(|step| low + (high - low) * step / SAMPLES).collect();
        places.push(BigInt::ZERO.clamp(low.clone(), high.clone()));
        places
    };
    let columns = along(&view.low().x, &view.high().x);
    let rows = along(&view.low().y, &view.high().y);
    let points = rows.iter().flat_map(|y| columns.iter().map(|x| Point::new(x.clone(), y.clone())));
    points.filter_map(|point| point.label(board)).collect()
}

/// A move by which the slowest army has passed a label, and not long before. It is at most the board's last.
fn move_that_settles(board: &mut PageBoard, label: &BigInt) -> Result<BigInt> {
    let end = board.edge().map(|cells| board.source().moves_within(cells)).transpose()?;
    let mut moves = board.source().moves_within(label.clone())?;
    // The slowest army is seldom more than a few rings behind, but it may lag by a share of the whole board.
    let mut stride: BigInt = label.sqrt() + 1;
    let mut doublings = 1u32;
    loop {
        if let Some(end) = end.as_ref().filter(|&end| moves >= *end) {
            return Ok(end.clone());
        }
        if board.source().moment(moves.clone())?.final_cells() > label {
            return Ok(moves);
        }
        moves += &stride;
        stride = (stride << doublings).min(&moves / 4u8 + 1u8);
        doublings += 1;
    }
}
