//! The trapped knight, and its variants.

pub mod file;
pub mod reference;
mod rules;
mod sides;
pub mod terms;
mod visits;

pub use rules::{Preference, WalkRules};

use crate::Cell;
use crate::board::{MAX_COORDINATE, Numbering, with_numbering};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::piece::MAX_LEAP;
use crate::text::grouped;
use sides::Sides;
use visits::Visits;

/// One move of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where it lands, counting from 1.
    pub label: u64,
    /// Where it lands.
    pub cell: Cell,
    /// Whether it retraces the path because no cell was open.
    pub back: bool,
}

/// A walk in progress. As in the OEIS, its labels count from 1.
///
/// ```
/// use caracole::{Walk, WalkRules};
/// let mut walk = Walk::new(&WalkRules::new("knight".parse()?))?;
/// walk.advance(1_000_000, |_| {})?;
/// assert!(walk.is_trapped());
/// assert_eq!((walk.moves(), walk.label(), walk.highest()), (2015, 2084, 3199));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct Walk {
    rules: WalkRules,
    leaps: Vec<Cell>,
    sides: Sides,
    visits: Visits,
    /// The labels to go back through, if it may step back.
    trail: Vec<u64>,
    cell: Cell,
    /// Inside the engine labels count from 0.
    label: u64,
    highest: u64,
    moves: u64,
}

impl Walk {
    /// The piece on its first cell.
    ///
    /// # Errors
    /// If the piece is a rider or has no meaning on the board, or a rule is out of range.
    pub fn new(rules: &WalkRules) -> Result<Walk> {
        let (leaps, label) = (rules.leaps()?, rules.start - 1);
        // A piece whose every leap goes the same general way can never come back, and needs no memory.
        let drift = leaps.iter().fold(Cell::default(), |sum, &leap| sum + leap);
        let returns = leaps.iter().any(|leap| leap.x * drift.x + leap.y * drift.y <= 0);
        let mut visits = Visits::new(rules.visits, returns || rules.step_back);
        visits.add(label, 0);
        let cell = rules.board.cell(label);
        let sides = with_numbering!(rules.board, board => Sides::new(board, &leaps));
        Ok(Walk {
            rules: rules.clone(),
            leaps,
            sides,
            visits,
            trail: Vec::new(),
            cell,
            label,
            highest: label,
            moves: 0,
        })
    }

    /// Makes up to `steps` more moves, and hands each to `sink`.
    ///
    /// # Errors
    /// If the walk needs more than 4 GiB (256 MiB on a 32-bit target), or goes 1.5 billion cells from the centre.
    pub fn advance(&mut self, steps: u64, mut sink: impl FnMut(Step)) -> Result<()> {
        /// Moves between looks at the limits.
        const BATCH: u64 = 4096;
        let mut left = steps;
        while left > 0 && !self.is_trapped() {
            let moves = grouped(self.moves);
            if self.visits.bytes() + 8 * self.trail.len() as u64 > visits::MEMORY_LIMIT {
                let megabytes = grouped(visits::MEMORY_LIMIT >> 20);
                return Err(Error::Failed(format!("after {moves} moves the walk needs more than {megabytes} MB")));
            } else if self.cell.reach() > (MAX_COORDINATE - (BATCH as i64 + 1) * MAX_LEAP) as u64 {
                return Err(Error::Failed(format!("after {moves} moves the piece is too far out to number its cells")));
            }
            let batch = left.min(BATCH);
            with_numbering!(self.rules.board, board => Cpu::best().run(#[inline(always)] || self.run(board, batch, &mut sink)));
            left -= batch;
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, board: impl Numbering, steps: u64, sink: &mut impl FnMut(Step)) {
        // Locals stay in registers.
        let Walk { mut label, mut cell, mut highest, mut moves, .. } = *self;
        for _ in 0..steps {
            let open = self.choose(board, label, cell);
            if let Some(next) = open {
                if self.rules.step_back {
                    self.trail.push(label);
                }
                (label, cell, highest) = (next.0, next.1, highest.max(next.0));
                self.visits.add(label, moves);
            } else if let Some(previous) = self.trail.pop() {
                (label, cell) = (previous, self.rules.board.cell(previous));
            } else {
                break;
            }
            moves += 1;
            sink(Step { label: label + 1, cell, back: open.is_none() });
        }
        (self.label, self.cell, self.highest, self.moves) = (label, cell, highest, moves);
    }

    #[inline(always)]
    fn choose(&self, board: impl Numbering, label: u64, from: Cell) -> Option<(u64, Cell)> {
        let targets = self.leaps.iter().map(|&leap| from + leap);
        if self.rules.preference == Preference::Label {
            if let Some((leaps, ring)) = self.sides.from(board, from) {
                for leap in leaps {
                    if self.visits.is_open(leap.lands_on(label, ring)) {
                        return Some((leap.lands_on(label, ring), from + leap.step));
                    }
                }
                return None;
            }
            // Which leap wins is hard to predict, so take the least of keys that hold the label and the leap.
            let (mut lowest, mut all_near) = (u64::MAX, true);
            for (index, cell) in targets.clone().enumerate() {
                let Some(label) = board.label(cell) else { continue };
                let Some(open) = self.visits.is_open_near(label) else {
                    all_near = false;
                    break;
                };
                lowest = lowest.min(label << 16 | index as u64 | u64::from(!open) << 63);
            }
            if all_near {
                return (lowest >> 63 == 0).then(|| (lowest >> 16, from + self.leaps[usize::from(lowest as u16)]));
            }
        }
        let open = targets.filter_map(|cell| Some((board.label(cell)?, cell)));
        let open = open.filter(|&(label, _)| self.visits.is_open(label));
        open.min_by_key(|&(label, cell)| (self.rules.distance(cell), label))
    }

    /// Whether the piece has no move.
    pub fn is_trapped(&self) -> bool {
        self.trail.is_empty()
            && with_numbering!(self.rules.board, board => self.choose(board, self.label, self.cell)).is_none()
    }

    /// The moves made so far. The walk has one more square than moves.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The label that the piece stands on.
    pub fn label(&self) -> u64 {
        self.label + 1
    }

    /// The cell that the piece stands on.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The highest label visited.
    pub fn highest(&self) -> u64 {
        self.highest + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, place::tests::random_piece};
    use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

    #[test]
    fn agrees_with_the_reference() {
        let mut random = SmallRng::seed_from_u64(1);
        for board in Board::all().flat_map(|board| [board; 60]) {
            let reach = *[2, 4, 30, 10_000].choose(&mut random).unwrap();
            let mut rules = WalkRules::new(random_piece(&mut random, board, reach).parse().unwrap());
            rules.board = board;
            rules.start = *[1, 1, 77, 1 << 40].choose(&mut random).unwrap();
            rules.visits = *[1, 1, 1, 2, 3, 9, 200].choose(&mut random).unwrap();
            rules.step_back = random.random_bool(0.2);
            if random.random_bool(0.3) {
                rules.preference = ["euclidean", "taxicab", "sup"].choose(&mut random).unwrap().parse().unwrap();
            }
            let (mut walk, mut path) = (Walk::new(&rules).unwrap(), vec![rules.start]);
            let pause = random.random_range(0..6000);
            for steps in [pause, 6000 - pause] {
                walk.advance(steps, |step| path.push(step.label)).unwrap();
            }
            let expected = reference::reference_walk(&rules, 6001).unwrap();
            assert_eq!(path, expected[..expected.len().min(6001)], "{rules:?}");
            assert_eq!(walk.is_trapped(), expected.len() <= 6001, "{rules:?}");
            assert_eq!(Some(&walk.highest()), path.iter().max());
        }
    }

    #[test]
    fn a_runaway_piece_is_stopped() {
        let mut walk = Walk::new(&WalkRules::new("@10000,0".parse().unwrap())).unwrap();
        assert!(walk.advance(u64::MAX, |_| {}).unwrap_err().to_string().contains("too far out"));
    }
}
