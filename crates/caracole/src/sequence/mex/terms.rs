//! Integer sequences read off a colouring.

use super::colourer::Colourer;
use super::colouring::{Colouring, ColouringView};
use crate::board::{Board, Cell, Point};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result, refuse, setting};
use crate::rules::FirstLabel;
use crate::sequence::batches::{Emit, emit_all};
use crate::sequence::reshaping::{Shortcut, reshaped};
use crate::sequence::selection::{Ending, Selection};
use crate::source::out_of_reach;
use crate::text::grouped;

/// Every board has labels for so many, and no value is above its cell's label, so values fit 32 bits.
pub const MOST_COLOURED_CELLS: u64 = 1_000_000_000;
/// Cells between handing out terms.
const BATCH: u64 = 1 << 10;

impl Colouring {
    /// Hands `emit` terms of the colouring. If the selection's effort comes first, it fails with [`ErrorKind::OutOfReach`].
    pub fn each_batch(
        &self,
        view: ColouringView,
        selection: &Selection,
        budget: &Budget,
        emit: Emit,
    ) -> Result<Ending> {
        let board = self.board;
        let colourer = Colourer::new(board, &self.moves, budget);
        let limit = selection.effort.min(MOST_COLOURED_CELLS);
        let mut reader = ValueReader { colourer, board, first: self.first, limit };
        let mut list = |part: &Selection, emit: Emit| match (view, part.along) {
            (ColouringView::Values, None) => reader.each_value(part, emit),
            (ColouringView::Values, Some(step)) => reader.spoke(step, part, emit),
            (ColouringView::CellsOf(value), None) => reader.cells_of(value, part, emit),
            (ColouringView::CellsOf(_), Some(_)) => refuse!("{} reads values, not a list of cells", setting("along")),
        };
        reshaped(selection, Shortcut::default(), &mut list, emit)
    }
}

struct ValueReader<'a> {
    colourer: Colourer<'a>,
    board: Board,
    first: FirstLabel,
    /// The most cells to colour.
    limit: u64,
}

impl ValueReader<'_> {
    fn each_value(&mut self, selection: &Selection, emit: Emit) -> Result<Ending> {
        let skip = u64::try_from(&selection.skip).unwrap_or(u64::MAX);
        let mut start = skip;
        let mut left = selection.count;
        let goal = skip.saturating_add(left).min(self.end());
        while left > 0 {
            if start >= goal {
                return self.ending_at(start);
            }
            let end = goal.min(start + BATCH);
            let values = self.colourer.values(start..end, goal)?;
            emit_all(values.iter().map(|&value| (u64::from(value) + self.first).into()), emit)?;
            left -= end - start;
            start = end;
        }
        Ok(Ending::Complete)
    }

    fn cells_of(&mut self, value: u64, selection: &Selection, emit: Emit) -> Result<Ending> {
        let mut skip = u64::try_from(&selection.skip).unwrap_or(u64::MAX);
        let mut left = selection.count;
        let goal = self.end();
        if skip >= goal && left > 0 {
            // No term is below the number of those before it.
            return self.ending_at(skip);
        }
        let mut start = 0;
        while left > 0 {
            if start == goal {
                return self.ending_at(start);
            }
            let end = goal.min(start + BATCH);
            let cells = (start..).zip(self.colourer.values(start..end, goal)?);
            let found: Vec<u64> = cells.filter(|(_, own)| u64::from(**own) == value).map(|(label, _)| label).collect();
            let skipped = skip.min(found.len() as u64);
            let taken = left.min(found.len() as u64 - skipped);
            let wanted = &found[skipped as usize..][..taken as usize];
            emit_all(wanted.iter().map(|&label| (label + self.first).into()), emit)?;
            skip -= skipped;
            left -= taken;
            start = end;
        }
        Ok(Ending::Complete)
    }

    fn spoke(&mut self, step: Cell, selection: &Selection, emit: Emit) -> Result<Ending> {
        selection.check_spoke_moves()?;
        let Selection { skip, count, .. } = selection;
        let point = |n: u64| Point::new((skip + n) * step.x, (skip + n) * step.y);
        let label_of_last = point(count.saturating_sub(1)).to_cell().and_then(|cell| self.board.label(cell));
        let goal = label_of_last.map_or(self.end(), |label| self.end().min(label + 1));
        for n in 0..*count {
            let label = match point(n).label(self.board) {
                Some(label) => u64::try_from(label).unwrap_or(u64::MAX),
                None if point(n).is_too_far_for(self.board) => u64::MAX,
                None => return Ok(Ending::Over),
            };
            if label >= self.end() {
                return self.ending_at(label);
            }
            let value = self.colourer.values(label..label + 1, goal)?[0];
            emit(&[(u64::from(value) + self.first).into()])?;
        }
        Ok(Ending::Complete)
    }

    /// The first label that is off the board or over the limit.
    fn end(&self) -> u64 {
        self.board.cells().map_or(self.limit, |cells| cells.min(self.limit))
    }

    /// What becomes of a sequence whose next term needs a cell that cannot be coloured.
    fn ending_at(&self, label: u64) -> Result<Ending> {
        assert!(label >= self.end());
        if self.board.cells().is_some_and(|cells| label >= cells) {
            return Ok(Ending::Over);
        } else if self.limit < MOST_COLOURED_CELLS {
            return Err(out_of_reach(&self.limit.into()));
        }
        let message = format!("stopped at the limit of any colouring, which is {} cells", grouped(self.limit));
        Err(Error::new(ErrorKind::OutOfReach { limit: None }, message))
    }
}
