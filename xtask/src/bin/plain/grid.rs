//! What is closed to whom. Each cell, and each line of a rider, has a mask of the armies that it is closed to.

use super::board::Point;
use super::game::{Game, Piece};
use super::riders::{Lines, Mask, Rays};
use std::collections::BTreeSet;

/// A piece, as offsets in the grid and indices of lines and rays.
pub struct Attacks {
    offsets: Vec<isize>,
    lines: Vec<usize>,
    rays: Vec<usize>,
}

/// Without `RARE`, a game pays nothing for one-way riders or `--without prime`.
pub struct Grid<M, const RARE: bool> {
    closed: Vec<M>,
    width: i64,
    origin: i64,
    lines: Vec<Lines<M>>,
    rays: Vec<Rays<M>>,
    /// A leap that is wider than the board lands nowhere.
    widest_leap: i64,
}

impl<M: Mask, const RARE: bool> Grid<M, RARE> {
    /// It has a margin, so that no leap needs a test.
    pub fn new(game: &Game, last_ring: i64) -> Self {
        let ((left, bottom), (right, top)) = game.board.corners(last_ring);
        let leaps = || game.pieces().flat_map(|piece| &piece.leaps);
        let widest_leap = leaps().map(|leap| leap.0.abs()).filter(|&dx| dx <= right - left).max().unwrap_or(0);
        let tallest_leap = leaps().map(|leap| leap.1.abs()).max().unwrap_or(0);
        // An odd width keeps the cells of a column out of each other's cache sets.
        let width = (right - left + 1 + 2 * widest_leap) | 1;
        let height = top - bottom + 1 + 2 * tallest_leap;
        let farthest = (right.max(-left), top.max(-bottom));
        let rides: BTreeSet<Point> = game.pieces().flat_map(|piece| piece.rides.clone()).collect();
        let one_way_rides: BTreeSet<Point> = game.pieces().flat_map(|piece| piece.one_way_rides.clone()).collect();
        Grid {
            closed: vec![M::default(); (width * height) as usize],
            width,
            origin: (tallest_leap - bottom) * width + widest_leap - left,
            lines: rides.into_iter().map(|ride| Lines::new(ride, farthest)).collect(),
            rays: one_way_rides.into_iter().map(|ride| Rays::new(ride, farthest, game.armies.len())).collect(),
            widest_leap,
        }
    }

    pub fn attacks(&self, piece: &Piece) -> Attacks {
        let leaps = piece.leaps.iter().filter(|leap| leap.0.abs() <= self.widest_leap);
        Attacks {
            offsets: leaps.map(|(dx, dy)| (dy * self.width + dx) as isize).collect(),
            lines: (0..self.lines.len()).filter(|&index| piece.rides.contains(&self.lines[index].ride)).collect(),
            rays: (0..self.rays.len())
                .filter(|&index| piece.one_way_rides.contains(&self.rays[index].lines.ride))
                .collect(),
        }
    }

    fn index(&self, (x, y): Point) -> usize {
        (self.origin + y * self.width + x) as usize
    }

    pub fn is_open(&self, cell: Point, army: usize) -> bool {
        if RARE && !self.rays.iter().all(|rays| rays.is_open(cell, army)) {
            return false;
        }
        let mut by_lines = M::default();
        for lines in &self.lines {
            by_lines |= lines.closed[lines.index(cell)];
        }
        // Asking the lines first spares the grid most reads where riders have closed much.
        by_lines.into() >> army & 1 == 0 && self.closed[self.index(cell)].into() >> army & 1 == 0
    }

    #[inline(always)]
    pub fn place(&mut self, cell: Point, attacks: &Attacks, victims: M) {
        let index = self.index(cell);
        let closed = self.closed.as_mut_slice();
        closed[index] = !M::default();
        for &offset in &attacks.offsets {
            closed[index.wrapping_add_signed(offset)] |= victims;
        }
        for &ride in &attacks.lines {
            let line = self.lines[ride].index(cell);
            self.lines[ride].closed[line] |= victims;
        }
        if RARE {
            for &ride in &attacks.rays {
                self.rays[ride].close(cell, victims);
            }
        }
    }

    pub fn remove(&mut self, cell: Point) {
        let index = self.index(cell);
        self.closed[index] = !M::default();
    }
}
