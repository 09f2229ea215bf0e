//! The rings of a board, each read counterclockwise. A *position* is a distance in cells from a ring's first.

use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::error::Result;
use crate::place::Placement;
use crate::spelling::Repeat;
use num_integer::Integer;
use std::ops::Range;

/// A ring so far out that its corners are nothing to its length. It is even, as `quadrant` turns round on odd ones.
const FAR_RING: u64 = 1 << 28;

/// Where the cells of a board's rings lie. The board has no bound.
#[derive(Clone, Copy, Debug)]
pub struct RingShape(pub Board);

impl RingShape {
    /// `None` for a board whose rings are not lines round a centre.
    pub fn of(board: Board) -> Option<RingShape> {
        let has_rings = board.width() == 0 && board.has_long_legs();
        has_rings.then(|| RingShape(board.with_last_ring(None).expect("a bound can always be lifted")))
    }

    /// Whether a ring goes all the way round.
    pub fn is_closed(self) -> bool {
        self.0.ring_at(Cell::new(0, -1)).is_some()
    }

    pub fn labels(self, ring: u64) -> Range<u128> {
        let start = |ring: u64| match ring.checked_sub(1).filter(|_| self.0.is_classic()) {
            Some(inside) => self.0.far_cells_within(inside).expect("the spiral has every ring"),
            None => self.0.ring_start(ring).into(),
        };
        start(ring)..start(ring + 1)
    }

    pub fn len(self, ring: u64) -> i64 {
        let labels = self.labels(ring);
        (labels.end - labels.start) as i64
    }

    /// The cells by which each ring is longer than the last.
    pub fn growth(self) -> i64 {
        self.len(2) - self.len(1)
    }

    /// Whether it is a ring of the square spiral, other than the centre. Only those go beyond 64-bit labels.
    fn is_square(self, ring: u64) -> bool {
        self.0.is_classic() && ring > 0
    }

    fn is_reversed(self, ring: u64) -> bool {
        !self.is_square(ring) && {
            let first = self.0.ring_start(ring);
            self.0.cell(first).across(self.0.cell(first + 1)) < 0
        }
    }

    /// The positions of each straight part of a ring.
    pub fn legs(self, ring: u64) -> impl Iterator<Item = Range<i64>> {
        let mut lengths: Vec<i64> = match self.is_square(ring) {
            true => vec![2 * ring as i64; 4],
            false => {
                self.0.legs(self.0.ring_start(ring)..self.0.ring_start(ring + 1)).map(|leg| leg.len as i64).collect()
            }
        };
        if self.is_reversed(ring) {
            lengths.reverse();
        }
        lengths.into_iter().scan(0, |end, len| Some(std::mem::replace(end, *end + len)..*end))
    }

    /// A position beyond an end goes on round, or stops at the edge of the board.
    pub fn cell(self, ring: u64, position: i64) -> Cell {
        let len = self.len(ring);
        let position = if self.is_closed() { position.rem_euclid(len) } else { position.clamp(0, len - 1) };
        if self.is_square(ring) {
            let side = 2 * ring as i64;
            let on_first_leg = Cell::new(ring as i64, position % side + 1 - ring as i64);
            return (0..position / side).fold(on_first_leg, |cell, _| Cell::new(-cell.y, cell.x));
        }
        let along = if self.is_reversed(ring) { len - 1 - position } else { position };
        self.0.cell(self.0.ring_start(ring) + along as u64)
    }

    /// Counterclockwise from east, from 0 up to 360.
    pub fn degrees(self, cell: Cell) -> f64 {
        let (x, y) = (cell.x as f64, cell.y as f64);
        let (x, y) = if self.0.is_hex() { (x + y / 2.0, y * 0.75f64.sqrt()) } else { (x, y) };
        y.atan2(x).to_degrees().rem_euclid(360.0)
    }

    /// The direction of a line whose position grows by `slope` cells with each ring.
    pub fn angle(self, slope: f64) -> f64 {
        let at = |ring: u64| self.cell(ring, (slope * ring as f64).round() as i64);
        self.degrees(at(FAR_RING) - at(FAR_RING / 2))
    }

    /// The shortest step along a line whose position grows by `cells` in `rings` rings.
    pub fn ray(self, cells: i64, rings: i64) -> Cell {
        let at = |times: i64| self.cell((times * rings) as u64, times * cells);
        shortest(at(8) - at(4))
    }

    /// Plays on to the end of a ring, and returns its cells.
    pub fn read(self, placement: &mut Placement, ring: u64, budget: &Budget) -> Result<Vec<Repeat<'static>>> {
        let cells = placement.spell(self.labels(ring), budget)?;
        let len = self.len(ring);
        if !self.is_reversed(ring) {
            return Ok(cells);
        }
        let turned = |repeat: &Repeat| {
            let mut word: Vec<u8> = repeat.letters_from(repeat.cells.end).take(repeat.word.len()).collect();
            word.reverse();
            Repeat::new(len - repeat.cells.end..len - repeat.cells.start, word)
        };
        Ok(cells.iter().rev().map(turned).collect())
    }
}

/// The shortest step in the same direction.
pub fn shortest(step: Cell) -> Cell {
    let factor = step.x.gcd(&step.y);
    Cell::new(step.x / factor, step.y / factor)
}

/// Equal angles, and the part of any ring that lies in each.
#[derive(Debug)]
pub struct Directions {
    pub count: usize,
    /// Each direction in the order that a ring has them, and the share of the ring that has passed at its end.
    ends: Vec<(usize, f64)>,
}

impl Directions {
    /// They are exact on `ring`, and in proportion on any other.
    pub fn new(shape: RingShape, ring: u64, count: usize) -> Directions {
        // The nudge settles cells that lie exactly on a boundary alike on every machine.
        let direction = |at: i64| (shape.degrees(shape.cell(ring, at)) / 360.0 * count as f64 + 1e-6) as usize % count;
        let len = shape.len(ring);
        let mut ends = Vec::new();
        let mut start = 0;
        let mut last_width = 1;
        while start < len {
            // Angles are slow to work out, so it searches for the end, first where the last width would put it.
            let own = direction(start);
            let mut inside = start;
            let mut beyond = len.min(start + 8 * len / count as i64 + 2);
            let mut guesses = [0, -1, 1, -2].into_iter().map(|error| start + last_width + error);
            while beyond - inside > 1 {
                let guess = guesses.find(|guess| (inside + 1..beyond).contains(guess)).unwrap_or((inside + beyond) / 2);
                if direction(guess) == own {
                    inside = guess;
                } else {
                    beyond = guess;
                }
            }
            ends.push((own, beyond as f64 / len as f64));
            last_width = beyond - start;
            start = beyond;
        }
        Directions { count, ends }
    }

    /// For each direction, no cells of each of so many letters.
    pub fn blank(&self, letters: usize) -> Vec<Vec<u64>> {
        vec![vec![0; letters]; self.count]
    }

    /// How many of them a ring passes through.
    pub fn on_board(&self) -> usize {
        self.ends.len()
    }

    /// Hands `take` each direction, each repeat of a ring that reaches into it, and the cells that they share.
    pub fn each_part(&self, mut ring: &[Repeat], mut take: impl FnMut(usize, &Repeat, Range<i64>)) {
        let len = ring.last().map_or(0, |last| last.cells.end);
        let mut start = 0;
        for &(direction, share) in &self.ends {
            let end = (share * len as f64 + 0.5) as i64;
            ring = &ring[ring.iter().take_while(|repeat| repeat.cells.end <= start).count()..];
            for repeat in ring.iter().take_while(|repeat| repeat.cells.start < end && start < end) {
                take(direction, repeat, start.max(repeat.cells.start)..end.min(repeat.cells.end));
            }
            start = end;
        }
    }

    /// Adds a ring's cells to each direction's count of each letter.
    pub fn count(&self, ring: &[Repeat], counts: &mut [Vec<u64>]) {
        self.each_part(ring, |direction, repeat, part| repeat.count(part, &mut counts[direction]));
    }
}
