//! The boards, and a cursor that steps through their cells.

pub type Point = (i64, i64);

#[derive(Clone, Copy, PartialEq)]
pub enum Board {
    Square,
    Hex,
    Diamond,
    Quadrant,
    Antidiagonal,
    HalfPlane,
    Hilbert,
    Rows(i64),
    Snake(i64),
    /// Its rings here are its frames, from the outside in.
    Inward(i64),
}

/// Cells in a straight line: the first, the step, and how many.
type Leg = (Point, Point, i64);

impl Board {
    /// A leg of ring `k`, if it has that many.
    fn leg(self, k: i64, index: usize) -> Option<Leg> {
        let pick = |legs: &[Leg]| legs.get(index).copied();
        match self {
            Board::Square => polygon(&[(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)], 2, k, index),
            Board::Hex => polygon(&[(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)], 1, k, index),
            Board::Diamond => polygon(&[(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)], 1, k, index),
            Board::Quadrant if k % 2 == 1 => pick(&[((k, 0), (0, 1), k), ((k, k), (-1, 0), k + 1)]),
            Board::Quadrant => pick(&[((0, k), (1, 0), k), ((k, k), (0, -1), k + 1)]),
            Board::Antidiagonal => pick(&[((k, 0), (-1, 1), k + 1)]),
            Board::HalfPlane => pick(&[((k, 0), (0, 1), k), ((k, k), (-1, 0), 2 * k), ((-k, k), (0, -1), k + 1)]),
            // The cursor finds each later cell from the one before.
            Board::Hilbert => Some(((0, 0), (0, 0), 1)),
            Board::Snake(width) if k % 2 == 1 => pick(&[((width - 1, -k), (-1, 0), width)]),
            Board::Rows(width) | Board::Snake(width) => pick(&[((0, -k), (1, 0), width)]),
            Board::Inward(side) if side <= 2 * k + 1 => pick(&[((k, -k), (0, 0), 1)]),
            Board::Inward(side) => {
                let far = side - 1 - k;
                let starts = [((k, -k), (1, 0)), ((far, -k), (0, -1)), ((far, -far), (-1, 0)), ((k, -far), (0, 1))];
                starts.get(index).map(|&(first, step)| (first, step, far - k))
            }
        }
    }

    /// The least and the greatest coordinates in rings 0 to `k`.
    pub fn corners(self, k: i64) -> (Point, Point) {
        match self {
            Board::Square | Board::Hex | Board::Diamond => ((-k, -k), (k, k)),
            Board::Quadrant | Board::Antidiagonal => ((0, 0), (k, k)),
            Board::HalfPlane => ((-k, 0), (k, k)),
            Board::Hilbert => ((0, 0), (1 << k, 1 << k)),
            Board::Rows(width) | Board::Snake(width) => ((0, -k), (width - 1, 0)),
            Board::Inward(side) => ((0, 1 - side), (side - 1, 0)),
        }
    }
}

/// A side runs from just after one corner to the next. Those of ring 1 have `length` cells.
fn polygon(corners: &[Point], length: i64, k: i64, index: usize) -> Option<Leg> {
    if k == 0 {
        return (index == 0).then_some(((0, 0), (0, 0), 1));
    }
    let to = corners.get(index + 1)?;
    let from = corners[index];
    let step = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    Some(((k * from.0 + step.0, k * from.1 + step.1), step, k * length))
}

/// The step from a label to the next. In base 4, the lowest digit that is not 3 gives it. Each 0 above that digit mirrors
/// it in one diagonal, and each 3 in the other.
fn hilbert_step(label: u64) -> Point {
    const LOW_BITS: u64 = u64::MAX / 3;
    let shift = label.trailing_ones() & !1;
    let above = LOW_BITS << shift << 2;
    let zeros = (!(label | label >> 1) & above).count_ones();
    let threes = (label & label >> 1 & above).count_ones();
    let (x, y) = [(0, 1), (1, 0), (0, -1)][(label >> shift & 3) as usize];
    let sign = if threes % 2 == 1 { -1 } else { 1 };
    if (zeros + threes) % 2 == 1 { (sign * y, sign * x) } else { (sign * x, sign * y) }
}

/// The directions in which a spiral lays the x and the y of the ordinary one.
pub type Axes = [Point; 2];
pub const EAST: Axes = [(1, 0), (0, 1)];

#[derive(Clone, Copy)]
pub struct Cursor {
    pub cell: Point,
    pub label: u64,
    pub ring: i64,
    axes: Axes,
    next_leg: usize,
    step: Point,
    left_in_leg: i64,
}

impl Cursor {
    pub fn new(board: Board, axes: Axes) -> Cursor {
        let mut cursor = Cursor { cell: (0, 0), label: 0, ring: 0, axes, next_leg: 0, step: (0, 0), left_in_leg: 0 };
        cursor.turn(board);
        cursor
    }

    /// Steps on until it is on an open cell, or past the last ring.
    #[inline(always)]
    pub fn seek(&mut self, board: Board, last_ring: i64, mut is_open: impl FnMut(Point) -> bool) -> bool {
        while self.ring <= last_ring {
            let mut cell = self.cell;
            for steps in 0..self.left_in_leg {
                if is_open(cell) {
                    self.cell = cell;
                    self.label += steps as u64;
                    self.left_in_leg -= steps;
                    return true;
                }
                cell.0 += self.step.0;
                cell.1 += self.step.1;
            }
            self.label += self.left_in_leg as u64;
            self.left_in_leg = 0;
            self.turn(board);
        }
        false
    }

    /// Starts the next leg that has cells.
    fn turn(&mut self, board: Board) {
        if board == Board::Hilbert && self.label > 0 {
            let (dx, dy) = hilbert_step(self.label - 1);
            self.cell = (self.cell.0 + dx, self.cell.1 + dy);
            self.ring = i64::from(self.label.ilog2() / 2 + 1);
            self.left_in_leg = 1;
            return;
        }
        let [across, up] = self.axes;
        let lay = |(x, y): Point| (x * across.0 + y * up.0, x * across.1 + y * up.1);
        while self.left_in_leg == 0 {
            if let Some((first, step, cells)) = board.leg(self.ring, self.next_leg) {
                self.cell = lay(first);
                self.step = lay(step);
                self.left_in_leg = cells;
                self.next_leg += 1;
            } else {
                self.ring += 1;
                self.next_leg = 0;
            }
        }
    }
}
