//! Cursors, which step through the cells of a board in the order of their labels.

use super::board::{Board, Point, hilbert_step};

pub trait Cursor: Copy {
    fn cell(&self) -> Point;
    fn label(&self) -> u64;
    /// Steps on until it is on an open cell, or past the last ring.
    fn seek(&mut self, board: Board, last_ring: i64, is_open: impl FnMut(Point) -> bool) -> bool;
}

/// The directions in which a spiral lays the x and the y of the ordinary one.
pub type Axes = [Point; 2];
pub const EAST: Axes = [(1, 0), (0, 1)];

#[derive(Clone, Copy)]
pub struct LegCursor {
    cell: Point,
    label: u64,
    ring: i64,
    axes: Axes,
    next_leg: usize,
    step: Point,
    left_in_leg: i64,
}

impl LegCursor {
    pub fn new(board: Board, axes: Axes) -> LegCursor {
        let mut cursor = LegCursor { cell: (0, 0), label: 0, ring: 0, axes, next_leg: 0, step: (0, 0), left_in_leg: 0 };
        cursor.turn(board);
        cursor
    }

    /// Starts the next leg that has cells. On the Hilbert curve each cell is a leg, so that case is inlined.
    #[inline(always)]
    fn turn(&mut self, board: Board) {
        if board == Board::Hilbert && self.label > 0 {
            let (dx, dy) = hilbert_step(self.label - 1);
            self.cell = (self.cell.0 + dx, self.cell.1 + dy);
            self.ring = i64::from(self.label.ilog2() / 2 + 1);
            self.left_in_leg = 1;
        } else {
            self.start_leg(board);
        }
    }

    #[inline(never)]
    fn start_leg(&mut self, board: Board) {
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

impl Cursor for LegCursor {
    fn cell(&self) -> Point {
        self.cell
    }

    fn label(&self) -> u64 {
        self.label
    }

    #[inline(always)]
    fn seek(&mut self, board: Board, last_ring: i64, mut is_open: impl FnMut(Point) -> bool) -> bool {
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
}

/// It follows the first arm, and at each cell of that visits all the arms.
#[derive(Clone, Copy)]
pub struct ArmsCursor<const ARMS: u64> {
    first_arm: LegCursor,
    arm: u64,
}

impl<const ARMS: u64> ArmsCursor<ARMS> {
    pub fn new() -> Self {
        // The arms share the centre, so only the last visits it.
        ArmsCursor { first_arm: LegCursor::new(Board::Arms(ARMS), EAST), arm: ARMS - 1 }
    }

    fn on_arm((x, y): Point, arm: u64) -> Point {
        let quarter_turns = arm * (4 / ARMS);
        match quarter_turns {
            0 => (x, y),
            1 => (-y, x),
            2 => (-x, -y),
            _ => (y, -x),
        }
    }
}

impl<const ARMS: u64> Cursor for ArmsCursor<ARMS> {
    fn cell(&self) -> Point {
        Self::on_arm(self.first_arm.cell, self.arm)
    }

    fn label(&self) -> u64 {
        self.first_arm.label * ARMS + self.arm + 1 - ARMS
    }

    #[inline(always)]
    fn seek(&mut self, board: Board, last_ring: i64, mut is_open: impl FnMut(Point) -> bool) -> bool {
        self.first_arm.seek(board, last_ring, |cell| {
            for arm in 0..ARMS {
                if arm >= self.arm && is_open(Self::on_arm(cell, arm)) {
                    self.arm = arm;
                    return true;
                }
            }
            self.arm = 0;
            false
        })
    }
}
