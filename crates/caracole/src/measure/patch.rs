//! Part of a board, ready to draw.

use super::grid::Grid;
use super::shares::Shares;
use super::{grain, rim};
use crate::board::{Board, Cell, MAX_LABEL, Point};
use num_bigint::BigInt;
use num_traits::Signed;

/// The blocks of a [`Grid`]: each army's share of each, and which of them are part of the board. Columns count from
/// the left, and rows from the bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub(crate) grid: Grid,
    pub(crate) shares: Shares,
    pub(crate) shown: Vec<bool>,
    /// The smoothed changes in each direction, if it has grain.
    pub(crate) changes: Option<Shares>,
}

impl Patch {
    /// The blocks of a board whose cells stop at `end`, and whose armies' pieces each stop at a cut.
    pub(crate) fn new(board: Board, grid: &Grid, shares: Shares, end: Option<&BigInt>, cuts: &[BigInt]) -> Patch {
        let mut patch = Patch::masked(board, grid, shares, end, cuts);
        if let Some(end) = end.and_then(|end| u64::try_from(end).ok()).filter(|_| !patch.shown.is_empty()) {
            rim::mend(board, grid, end, &patch.shown, &mut patch.shares);
        }
        patch
    }

    /// Hides the blocks that are off the board or start at or after `end`, and those of each army's shares that
    /// start at or after its cut. A block starts at its innermost cell.
    fn masked(board: Board, grid: &Grid, shares: Shares, end: Option<&BigInt>, cuts: &[BigInt]) -> Patch {
        let mut patch =
            Patch { grid: grid.clone(), shown: vec![true; grid.columns * grid.rows], shares, changes: None };
        let earliest = cuts.iter().chain(end).min();
        if earliest.is_none() && board.is_classic() {
            return patch;
        }
        let innermost = |origin: &BigInt, index: usize| {
            let edge = |index: usize| (origin + index) << grid.level;
            BigInt::ZERO.clamp(edge(index), edge(index + 1) - 1)
        };
        let xs: Vec<BigInt> = (0..grid.columns).map(|column| innermost(&grid.origin.x, column)).collect();
        let ys: Vec<BigInt> = (0..grid.rows).map(|row| innermost(&grid.origin.y, row)).collect();
        // The first label of the first ring that is not shown whole.
        let unsure = earliest.map(|label| board.big_ring(label).and_then(|ring| board.big_ring_start(&ring)));
        let unsure = unsure.map(|label| label.unwrap_or_else(|_| MAX_LABEL.into()));
        if cuts.iter().chain(end).all(|limit| *limit <= MAX_LABEL.into()) {
            // Every far cell is beyond the limits, so it need not be numbered.
            let near =
                |value: &BigInt| i64::try_from(value).unwrap_or(if value.is_negative() { i64::MIN } else { i64::MAX });
            let (xs, ys): (Vec<i64>, Vec<i64>) = (xs.iter().map(near).collect(), ys.iter().map(near).collect());
            let far_label = board.is_classic().then_some(u64::MAX);
            let small = |label: &BigInt| u64::try_from(label).expect("the limits are labels");
            let cuts = cuts.iter().map(small).collect();
            let limits = Cuts { unsure: unsure.as_ref().map(small), end: end.map(small), cuts };
            patch.mask(&limits, |column, row| board.label(Cell::new(xs[column], ys[row])).or(far_label));
        } else {
            let limits = Cuts { unsure, end: end.cloned(), cuts: cuts.to_vec() };
            patch.mask(&limits, |column, row| Point::new(xs[column].clone(), ys[row].clone()).label(board));
        }
        patch
    }

    /// Like [`new`](Self::new), from the grain of the grid [with its border](Grid::with_border). Only cells that every
    /// army has passed count towards the grain.
    pub(crate) fn with_grain(
        board: Board,
        grid: &Grid,
        measured: Shares,
        end: Option<&BigInt>,
        cuts: &[BigInt],
    ) -> Patch {
        let wider = grid.with_border();
        let final_cells = cuts.iter().chain(end).min();
        let settled = Patch::masked(board, &wider, Shares::empty(0, wider.columns, wider.rows), final_cells, &[]).shown;
        let (shares, changes) = grain::split(measured, &settled, grid);
        Patch { changes: Some(changes), ..Patch::new(board, grid, shares, end, cuts) }
    }

    /// Along a row, the rings fall and then rise. So it looks at blocks from each end only until one is well inside.
    fn mask<Label: Ord>(&mut self, limits: &Cuts<Label>, label_at: impl Fn(usize, usize) -> Option<Label>) {
        let columns = self.columns();
        for row in 0..self.rows() {
            let mut is_inside_after_masking = |column: usize| {
                let label = label_at(column, row);
                let is_below =
                    |limit: Option<&Label>| label.as_ref().is_some_and(|label| limit.is_none_or(|limit| label < limit));
                self.shown[row * columns + column] = is_below(limits.end.as_ref());
                for (army, _) in limits.cuts.iter().enumerate().filter(|(_, cut)| !is_below(Some(cut))) {
                    self.shares.row_mut(army, row)[column] = 0;
                }
                is_below(limits.unsure.as_ref())
            };
            if (0..columns).any(&mut is_inside_after_masking) {
                (0..columns).rev().any(is_inside_after_masking);
            }
        }
    }

    /// Its width in blocks.
    pub fn columns(&self) -> usize {
        self.shares.columns
    }

    /// Its height in blocks.
    pub fn rows(&self) -> usize {
        self.shares.rows
    }

    /// Whether a block is on the board, and among the cells that its source has.
    ///
    /// # Panics
    /// Like the next three, if there is no such block.
    pub fn is_shown(&self, column: usize, row: usize) -> bool {
        self.shown_in(row)[column]
    }

    pub(crate) fn shown_in(&self, row: usize) -> &[bool] {
        &self.shown[row * self.columns()..][..self.columns()]
    }

    /// An army's share of a block, from 0 to 255. An army that is present never rounds to 0.
    pub fn share(&self, army: usize, column: usize, row: usize) -> u8 {
        self.shares.row(army, row)[column]
    }

    /// The army with the largest share of a block. For blocks of one cell, that is its owner.
    pub fn leader(&self, column: usize, row: usize) -> Option<usize> {
        // A source may hold more of the board than was asked for.
        self.shares.leader(column, row).filter(|_| self.is_shown(column, row))
    }

    /// For a patch of [grain](super::Measure::Grain), how often a cell in or near a block differs from the next
    /// along a row, a column, a rising diagonal and a falling one. Each is from 0 for never to 255 for always.
    pub fn grain(&self, column: usize, row: usize) -> Option<[u8; 4]> {
        self.changes.as_ref().map(|changes| std::array::from_fn(|direction| changes.row(direction, row)[column]))
    }

    /// The same blocks, to be coloured by their shares alone.
    pub fn without_grain(self) -> Patch {
        Patch { changes: None, ..self }
    }
}

/// The labels at which a patch is cut off.
struct Cuts<Label> {
    /// Every label in an earlier ring than this one's is below all the other limits.
    unsure: Option<Label>,
    end: Option<Label>,
    cuts: Vec<Label>,
}
