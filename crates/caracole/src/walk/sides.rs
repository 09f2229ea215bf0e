//! A short cut for a walker that is away from the spiral's corners.
//!
//! On one side of the rings, a leap changes the label by an amount that is linear in the ring, and the leaps always
//! rank in the same order. So the walker can try them lowest first, at one multiplication each.

use crate::board::{Cell, Numbering};

#[derive(Clone, Copy, Debug)]
pub struct Leap {
    pub step: Cell,
    /// It changes the label by `fixed + per_ring * ring`.
    fixed: i64,
    per_ring: i64,
}

impl Leap {
    #[inline(always)]
    pub fn lands_on(&self, label: u64, ring: i64) -> u64 {
        label.wrapping_add_signed(self.fixed + self.per_ring * ring)
    }
}

#[derive(Debug)]
pub struct Sides {
    reach: i64,
    /// For each side, the leaps in the order of the labels that they land on.
    ranked: Vec<Vec<Leap>>,
}

impl Sides {
    pub fn new(board: impl Numbering, leaps: &[Cell]) -> Sides {
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(1) as i64;
        let mut ranked = Vec::new();
        // Some of the eight directions lead to the middle of each side.
        for sample in (0..9).map(|at| Cell::new(at % 3 - 1, at / 3 - 1) * (8 * reach)) {
            let Some((side, ring)) = board.side(sample, reach) else { continue };
            let label = |cell: Cell| board.label(cell).unwrap_or(0) as i64;
            let leap = |&step: &Cell| {
                let change_from = |cell: Cell| label(cell + step) - label(cell);
                let near = change_from(sample);
                let far = change_from(sample * 2);
                Leap { step, fixed: 2 * near - far, per_ring: (far - near) / ring }
            };
            ranked.resize(ranked.len().max(side + 1), Vec::new());
            ranked[side] = leaps.iter().map(leap).collect();
            ranked[side].sort_by_key(|leap: &Leap| label(sample + leap.step));
        }
        Sides { reach, ranked }
    }

    /// The leaps from a cell, lowest label first, and its ring. `None` near a corner.
    #[inline(always)]
    pub fn from(&self, board: impl Numbering, cell: Cell) -> Option<(&[Leap], i64)> {
        board.side(cell, self.reach).map(|(side, ring)| (&self.ranked[side][..], ring))
    }
}
