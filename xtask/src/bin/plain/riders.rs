//! What riders attack, kept for each line instead of each cell.

use super::board::Point;
use std::ops::{BitOrAssign, Not};

/// A set of armies.
pub trait Mask: Copy + Default + BitOrAssign + Not<Output = Self> + Into<u32> + TryFrom<u32> {}
impl Mask for u16 {}
impl Mask for u32 {}

/// All the lines of one ride.
pub struct Lines<M> {
    pub ride: Point,
    /// A ride that skips cells has several lines through the same points, which a remainder by this tells apart.
    strands: i64,
    pub closed: Vec<M>,
}

impl<M: Mask> Lines<M> {
    pub fn new(ride @ (dx, dy): Point, farthest: Point) -> Lines<M> {
        let skips = (2..=dx.abs().max(dy.abs())).any(|factor| dx % factor == 0 && dy % factor == 0);
        let strands = if skips { dx.abs().max(dy.abs()) } else { 1 };
        let half = (farthest.0 * dy.abs() + farthest.1 * dx.abs() + 1) * strands;
        Lines { ride, strands, closed: vec![M::default(); 2 * half as usize] }
    }

    pub fn index(&self, (x, y): Point) -> usize {
        let (dx, dy) = self.ride;
        let mut line = x * dy - y * dx;
        if self.strands > 1 {
            let along = if dx.abs() == self.strands { x } else { y };
            line = line * self.strands + along.rem_euclid(self.strands);
        }
        (self.closed.len() / 2).wrapping_add_signed(line as isize)
    }
}

/// All the lines of a ride that goes one way. Each is closed to an army from some cell on.
pub struct Rays<M> {
    /// It only numbers the lines.
    pub lines: Lines<M>,
    /// For each line and army, the distance from the first closed cell to `edge`, or 0.
    lengths: Vec<u32>,
    armies: usize,
    /// Beyond every coordinate.
    edge: i64,
}

impl<M: Mask> Rays<M> {
    pub fn new(ride: Point, farthest: Point, armies: usize) -> Rays<M> {
        let lines = Lines::new(ride, farthest);
        let lengths = vec![0; lines.closed.len() * armies];
        Rays { lines, lengths, armies, edge: farthest.0.max(farthest.1) + 1 }
    }

    fn to_edge(&self, (x, y): Point) -> u32 {
        let (dx, dy) = self.lines.ride;
        let along = if dx != 0 { x * dx.signum() } else { y * dy.signum() };
        (self.edge - along) as u32
    }

    pub fn is_open(&self, cell: Point, army: usize) -> bool {
        self.to_edge(cell) > self.lengths[self.lines.index(cell) * self.armies + army]
    }

    pub fn close(&mut self, cell: Point, victims: M) {
        let length = self.to_edge(cell);
        let first = self.lines.index(cell) * self.armies;
        for (army, closed) in self.lengths[first..first + self.armies].iter_mut().enumerate() {
            if victims.into() >> army & 1 == 1 {
                *closed = length.max(*closed);
            }
        }
    }
}
