//! The lines that riders attack along, and the pieces that stand on them.

use crate::board::Cell;
use crate::rules::{Moves, Rules};

/// A piece, as one of its lines sees it.
#[derive(Clone, Copy, Debug)]
struct Stop {
    /// It grows along the line.
    position: i64,
    /// The armies that it keeps off the line.
    victims: u32,
}

#[derive(Clone, Debug, Default)]
struct Line {
    /// The armies that any of its pieces keeps off it.
    victims: u32,
    /// In order. They are kept only if they block.
    stops: Vec<Stop>,
}

/// The lines of one ride and its opposite.
#[derive(Clone, Debug)]
struct Family {
    ride: Cell,
    /// A ride such as (2,4) lands on every other cell, so this many lines share each straight line of cells.
    strands: i64,
    lines: Vec<Line>,
}

impl Family {
    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        // The first term is a multiple of the strands.
        let mut number = cell.across(self.ride);
        if self.strands > 1 {
            number +=
                (cell.dot(self.ride) * self.strands).div_euclid(self.ride.dot(self.ride)).rem_euclid(self.strands);
        }
        (if number < 0 { -2 * number - 1 } else { 2 * number }) as usize
    }
}

/// Cells that a new piece has shielded from a rider.
#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    /// They lie this way from the piece, as far as the next one.
    pub step: Cell,
    pub victims: u32,
}

#[derive(Clone, Debug)]
pub struct Lines {
    families: Vec<Family>,
    blocking: bool,
    stops: u64,
}

impl Lines {
    pub fn new(rules: &Rules) -> Lines {
        let mut rides: Vec<Cell> = rules.kinds().flat_map(|moves| moves.rides.iter().copied()).collect();
        rides.retain(|&ride| ride > Cell::default());
        rides.sort_unstable();
        rides.dedup();
        let family = |ride: Cell| Family { ride, strands: ride.steps(), lines: Vec::new() };
        Lines { families: rides.into_iter().map(family).collect(), blocking: rules.blocking, stops: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.families.is_empty()
    }

    /// Whether some rider keeps any of these armies out of an empty cell.
    #[inline(always)]
    pub fn keep_out(&self, cell: Cell, armies: u32) -> bool {
        self.families.iter().any(|family| {
            let Some(line) = family.lines.get(family.index(cell)).filter(|it| it.victims & armies != 0) else {
                return false;
            };
            if line.stops.len() < 2 {
                return true;
            }
            let next = line.stops.partition_point(|stop| stop.position < cell.dot(family.ride));
            line.stops[next.saturating_sub(1)..line.stops.len().min(next + 1)].iter().any(|it| it.victims & armies != 0)
        })
    }

    /// Adds a piece that keeps out `victims`, and tells `shielded` of each shadow that it casts.
    pub fn add(&mut self, cell: Cell, moves: &Moves, victims: u32, mut shielded: impl FnMut(Shadow)) {
        for family in &mut self.families {
            let victims = if moves.rides.contains(&family.ride) { victims } else { 0 };
            let (index, position) = (family.index(cell), cell.dot(family.ride));
            if index >= family.lines.len() {
                family.lines.resize_with(index + 1, Line::default);
            }
            let line = &mut family.lines[index];
            line.victims |= victims;
            if !self.blocking {
                continue;
            }
            let next = line.stops.partition_point(|stop| stop.position < position);
            let victims_of = |stop: Option<&Stop>| stop.map_or(0, |stop| stop.victims);
            let (behind, ahead) = (victims_of(line.stops[..next].last()), victims_of(line.stops.get(next)));
            for (step, freed) in [(family.ride, behind & !ahead & !victims), (-family.ride, ahead & !behind & !victims)]
            {
                if freed != 0 {
                    shielded(Shadow { step, victims: freed });
                }
            }
            line.stops.insert(next, Stop { position, victims });
            self.stops += 1;
        }
    }

    pub fn bytes(&self) -> u64 {
        let lines: usize = self.families.iter().map(|family| family.lines.capacity() * size_of::<Line>()).sum();
        lines as u64 + 4 * self.stops * size_of::<Stop>() as u64
    }
}
