//! The lines that riders attack along, and the pieces that stand on them.
//!
//! Where pieces block, a cell is attacked only by the nearest piece on each side. So a new piece casts a *shadow*:
//!
//! ```text
//! before   R x x x x x x P . .      The rider R closes each x.
//! after    R x x N . . . P . .      The new piece N reopens the cells up to P.
//! ```

use crate::bits::ArmySet;
use crate::board::Cell;
use crate::rules::{Moves, Rules};

/// A piece, as one of its lines sees it.
#[derive(Clone, Copy, Debug, Default)]
struct PieceOnLine {
    /// It grows along the line.
    position: i64,
    /// The armies that it keeps off the line at higher positions, and at lower ones.
    forwards: ArmySet,
    backwards: ArmySet,
}

#[derive(Clone, Debug, Default)]
struct RideLine {
    /// The armies that any of its pieces keeps off it.
    victims: ArmySet,
    /// In order. They are kept only if they block, or if some piece rides only one way.
    pieces: Vec<PieceOnLine>,
}

/// A ride and its opposite, which share their lines, or a ride that goes only one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ride {
    pub step: Cell,
    /// A ride such as (2,4) lands on every other cell, so this many lines share each straight line of cells.
    pub strands: i64,
    pub is_one_way: bool,
}

impl Ride {
    /// Each that any of some pieces has.
    pub fn all_of<'a>(kinds: impl Iterator<Item = &'a Moves>) -> Vec<Ride> {
        let mut rides = Vec::new();
        for moves in kinds {
            for &step in &moves.rides {
                let ride = Ride { step, strands: step.steps(), is_one_way: moves.is_one_way(step) };
                if (ride.is_one_way || step > Cell::default()) && !rides.contains(&ride) {
                    rides.push(ride);
                }
            }
        }
        rides
    }

    /// Lines are numbered both ways from the centre.
    #[inline(always)]
    pub fn line_through(self, cell: Cell) -> i64 {
        // The first term is a multiple of the strands.
        let mut number = cell.across(self.step);
        if self.strands > 1 {
            let cells_along = (cell.dot(self.step) * self.strands).div_euclid(self.step.dot(self.step));
            number += cells_along.rem_euclid(self.strands);
        }
        number
    }

    /// Where that line is stored: they come as 0, -1, 1, -2 and so on.
    #[inline(always)]
    pub fn index_of(self, cell: Cell) -> usize {
        let number = self.line_through(cell);
        (if number < 0 { -2 * number - 1 } else { 2 * number }) as usize
    }
}

#[derive(Clone, Debug)]
struct ParallelLines {
    ride: Ride,
    lines: Vec<RideLine>,
}

/// Cells that a new piece has shielded from a rider.
#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    /// They lie this way from the piece, as far as the next one.
    pub step: Cell,
    pub victims: ArmySet,
}

#[derive(Clone, Debug)]
pub struct Lines {
    by_ride: Vec<ParallelLines>,
    blocking: bool,
    keeps_pieces: bool,
    pieces: u64,
}

impl Lines {
    pub fn new(rules: &Rules) -> Lines {
        let rides = Ride::all_of(rules.kinds());
        let keeps_pieces = rules.blocking || rides.iter().any(|ride| ride.is_one_way);
        let by_ride = rides.into_iter().map(|ride| ParallelLines { ride, lines: Vec::new() }).collect();
        Lines { by_ride, blocking: rules.blocking, keeps_pieces, pieces: 0 }
    }

    /// Whether some rider keeps any of these armies out of an empty cell.
    #[inline(always)]
    pub fn keep_out(&self, cell: Cell, armies: u32) -> bool {
        let armies = ArmySet::from_bits(armies);
        self.by_ride.iter().any(|parallel| {
            let Some(line) = parallel.lines.get(parallel.ride.index_of(cell)).filter(|it| it.victims.overlaps(armies))
            else {
                return false;
            };
            if !self.keeps_pieces {
                return true;
            }
            let next = line.pieces.partition_point(|piece| piece.position < cell.dot(parallel.ride.step));
            let (behind, ahead) = line.pieces.split_at(next);
            let seen = if self.blocking { 1 } else { usize::MAX };
            behind.iter().rev().take(seen).any(|piece| piece.forwards.overlaps(armies))
                || ahead.iter().take(seen).any(|piece| piece.backwards.overlaps(armies))
        })
    }

    /// Adds a piece that keeps out `victims`, and tells `shielded` of each shadow that it casts.
    pub fn add(&mut self, cell: Cell, moves: &Moves, victims: u32, mut shielded: impl FnMut(Shadow)) {
        for parallel in &mut self.by_ride {
            let step = parallel.ride.step;
            let victims_along = |step| ArmySet::from_bits(if moves.rides.contains(&step) { victims } else { 0 });
            let piece = PieceOnLine {
                position: cell.dot(step),
                forwards: victims_along(step),
                backwards: victims_along(-step),
            };
            let index = parallel.ride.index_of(cell);
            if index >= parallel.lines.len() {
                parallel.lines.resize_with(index + 1, RideLine::default);
            }
            let line = &mut parallel.lines[index];
            line.victims |= piece.forwards | piece.backwards;
            if !self.keeps_pieces {
                continue;
            }
            let next = line.pieces.partition_point(|other| other.position < piece.position);
            let from_behind = line.pieces[..next].last().copied().unwrap_or_default();
            let from_ahead = line.pieces.get(next).copied().unwrap_or_default();
            let forwards = Shadow { step, victims: from_behind.forwards - from_ahead.backwards - piece.forwards };
            let backwards =
                Shadow { step: -step, victims: from_ahead.backwards - from_behind.forwards - piece.backwards };
            for shadow in [forwards, backwards] {
                if !shadow.victims.is_empty() {
                    shielded(shadow);
                }
            }
            line.pieces.insert(next, piece);
            self.pieces += 1;
        }
    }

    pub fn bytes(&self) -> u64 {
        let lines: usize = self.by_ride.iter().map(|parallel| parallel.lines.capacity() * size_of::<RideLine>()).sum();
        lines as u64 + 4 * self.pieces * size_of::<PieceOnLine>() as u64
    }
}
