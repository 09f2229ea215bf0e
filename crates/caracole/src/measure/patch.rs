//! Part of a board, ready to draw.

use super::grid::Grid;
use super::shares::Shares;
use super::{grain, rim};
use crate::board::{Board, Cell, FirstCells, MAX_LABEL, Point};
use num_bigint::BigInt;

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
        // The first label of the first ring that is not shown whole.
        let unsure = earliest.map(|label| board.big_ring(label).and_then(|ring| board.big_ring_start(&ring)));
        let unsure = unsure.map(|label| label.unwrap_or_else(|_| MAX_LABEL.into()));
        let edges = |origin: &BigInt, blocks: usize| (0..=blocks).map(|index| (origin + index) << grid.level).collect();
        let xs: Vec<BigInt> = edges(&grid.origin.x, grid.columns);
        let ys: Vec<BigInt> = edges(&grid.origin.y, grid.rows);
        if board.is_classic() && cuts.iter().chain(end).any(|limit| *limit > MAX_LABEL.into()) {
            let innermost = |edges: &[BigInt], at: usize| BigInt::ZERO.clamp(edges[at].clone(), &edges[at + 1] - 1);
            let label_at = |column, row| Point::new(innermost(&xs, column), innermost(&ys, row)).label(board);
            let limits = Cuts { unsure, end: end.cloned(), cuts: cuts.to_vec() };
            patch.mask(&limits, label_at, |label, limit| limit.is_none_or(|limit| label.as_ref() < Some(limit)));
        } else {
            // Every far cell is beyond the limits, so it need not be numbered.
            const FAR: i64 = 1 << 40;
            let near = |edge: &BigInt| i64::try_from(edge.clamp(&(-FAR).into(), &FAR.into())).expect("it is near");
            let xs: Vec<i64> = xs.iter().map(near).collect();
            let ys: Vec<i64> = ys.iter().map(near).collect();
            let innermost = |column: usize, row: usize| {
                let low = Cell::new(xs[column], ys[row]);
                board.innermost(low, Cell::new(xs[column + 1] - 1, ys[row + 1] - 1).highest(low))
            };
            let first = |cells: &BigInt| FirstCells::new(board, cells.try_into().unwrap_or(u64::MAX));
            let limits = Cuts {
                unsure: unsure.as_ref().map(first),
                end: end.map(first),
                cuts: cuts.iter().map(first).collect(),
            };
            let all = FirstCells::new(board, u64::MAX);
            patch.mask(&limits, innermost, |&cell, limit| match limit {
                Some(limit) => limit.holds(cell),
                None => board.is_classic() || all.holds(cell),
            });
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
    fn mask<Start, Limit>(
        &mut self,
        limits: &Cuts<Limit>,
        start_of: impl Fn(usize, usize) -> Start,
        is_below: impl Fn(&Start, Option<&Limit>) -> bool,
    ) {
        let columns = self.columns();
        for row in 0..self.rows() {
            let mut is_inside_after_masking = |column: usize| {
                let start = start_of(column, row);
                let is_below = |limit: Option<&Limit>| is_below(&start, limit);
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
