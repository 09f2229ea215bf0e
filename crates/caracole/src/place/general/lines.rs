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
#[derive(Clone, Copy, Debug)]
struct PieceOnLine {
    /// It grows along the line.
    position: i64,
    /// The armies that it keeps off the line.
    victims: ArmySet,
}

#[derive(Clone, Debug, Default)]
struct RideLine {
    /// The armies that any of its pieces keeps off it.
    victims: ArmySet,
    /// In order. They are kept only if they block.
    pieces: Vec<PieceOnLine>,
}

/// A ride and its opposite, which share their lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ride {
    pub step: Cell,
    /// A ride such as (2,4) lands on every other cell, so this many lines share each straight line of cells.
    pub strands: i64,
}

impl Ride {
    /// Each that any of some pieces has.
    pub fn all_of<'a>(kinds: impl Iterator<Item = &'a Moves>) -> Vec<Ride> {
        let mut steps: Vec<Cell> = kinds.flat_map(|moves| moves.rides.iter().copied()).collect();
        steps.retain(|&step| step > Cell::default());
        steps.sort_unstable();
        steps.dedup();
        steps.into_iter().map(|step| Ride { step, strands: step.steps() }).collect()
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
}

#[derive(Clone, Debug)]
struct ParallelLines {
    ride: Ride,
    lines: Vec<RideLine>,
}

impl ParallelLines {
    /// The index of the line through a cell. Lines are stored as 0, -1, 1, -2 and so on.
    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        let number = self.ride.line_through(cell);
        (if number < 0 { -2 * number - 1 } else { 2 * number }) as usize
    }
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
    pieces: u64,
}

impl Lines {
    pub fn new(rules: &Rules) -> Lines {
        let parallel = |ride: Ride| ParallelLines { ride, lines: Vec::new() };
        let by_ride = Ride::all_of(rules.kinds()).into_iter().map(parallel).collect();
        Lines { by_ride, blocking: rules.blocking, pieces: 0 }
    }

    /// Whether some rider keeps any of these armies out of an empty cell.
    #[inline(always)]
    pub fn keep_out(&self, cell: Cell, armies: u32) -> bool {
        let armies = ArmySet::from_bits(armies);
        self.by_ride.iter().any(|parallel| {
            let Some(line) = parallel.lines.get(parallel.index(cell)).filter(|it| it.victims.overlaps(armies)) else {
                return false;
            };
            if line.pieces.len() < 2 {
                return true;
            }
            let next = line.pieces.partition_point(|piece| piece.position < cell.dot(parallel.ride.step));
            let nearest = &line.pieces[next.saturating_sub(1)..line.pieces.len().min(next + 1)];
            nearest.iter().any(|piece| piece.victims.overlaps(armies))
        })
    }

    /// Adds a piece that keeps out `victims`, and tells `shielded` of each shadow that it casts.
    pub fn add(&mut self, cell: Cell, moves: &Moves, victims: u32, mut shielded: impl FnMut(Shadow)) {
        for parallel in &mut self.by_ride {
            let victims =
                if moves.rides.contains(&parallel.ride.step) { ArmySet::from_bits(victims) } else { ArmySet::EMPTY };
            let index = parallel.index(cell);
            if index >= parallel.lines.len() {
                parallel.lines.resize_with(index + 1, RideLine::default);
            }
            let line = &mut parallel.lines[index];
            line.victims |= victims;
            if !self.blocking {
                continue;
            }
            let position = cell.dot(parallel.ride.step);
            let next = line.pieces.partition_point(|piece| piece.position < position);
            let victims_of = |piece: Option<&PieceOnLine>| piece.map_or(ArmySet::EMPTY, |piece| piece.victims);
            let from_behind = victims_of(line.pieces[..next].last());
            let from_ahead = victims_of(line.pieces.get(next));
            let forwards = Shadow { step: parallel.ride.step, victims: from_behind - from_ahead - victims };
            let backwards = Shadow { step: -parallel.ride.step, victims: from_ahead - from_behind - victims };
            for shadow in [forwards, backwards] {
                if !shadow.victims.is_empty() {
                    shielded(shadow);
                }
            }
            line.pieces.insert(next, PieceOnLine { position, victims });
            self.pieces += 1;
        }
    }

    pub fn bytes(&self) -> u64 {
        let lines: usize = self.by_ride.iter().map(|parallel| parallel.lines.capacity() * size_of::<RideLine>()).sum();
        lines as u64 + 4 * self.pieces * size_of::<PieceOnLine>() as u64
    }
}
