//! A walk, and how far to take it.

use super::walker::Walk;
use crate::board::{Cell, Window};
use crate::budget::Budget;
use crate::decimal::CsvWriter;
use crate::error::Result;
#[cfg(feature = "picture")]
use crate::measure::Array;
use crate::rules::WalkRules;
use std::io::Write;

/// A walk, and how far to take it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkPlan {
    /// What is walked.
    pub rules: WalkRules,
    /// It stops after this many moves, unless it is trapped first.
    pub most_moves: u64,
}

/// A cell on a walk's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The moves made to get there.
    pub moves: u64,
    /// As people see it.
    pub label: u64,
    /// Where it is.
    pub cell: Cell,
}

/// With the [usual effort](WalkRules::usual_effort).
impl From<WalkRules> for WalkPlan {
    fn from(rules: WalkRules) -> WalkPlan {
        WalkPlan { most_moves: rules.usual_effort(), rules }
    }
}

impl WalkPlan {
    /// The same walk, cut short after some moves if it has more.
    pub fn up_to(&self, moves: u64) -> WalkPlan {
        WalkPlan { rules: self.rules.clone(), most_moves: self.most_moves.min(moves) }
    }

    /// The walk at its end.
    pub fn run(&self, budget: &Budget) -> Result<Walk> {
        let mut walk = Walk::new(&self.rules)?;
        walk.skip(self.most_moves, budget)?;
        Ok(walk)
    }

    /// Hands `sink` the start and the cell after each move, and returns the walk at its end.
    pub fn each_visit(&self, budget: &Budget, mut sink: impl FnMut(Visit) -> Result<()>) -> Result<Walk> {
        let mut walk = Walk::new(&self.rules)?;
        let mut moves = 0;
        sink(Visit { moves, label: self.rules.shown(walk.label()), cell: walk.cell() })?;
        walk.advance(self.most_moves, budget, |step| {
            moves += 1;
            sink(Visit { moves, label: self.rules.shown(step.label), cell: step.cell })
        })?;
        Ok(walk)
    }

    /// Writes `move,label,x,y` for each cell of the path, or for those in a window.
    pub fn write_csv(&self, window: Option<&Window>, budget: &Budget, output: &mut dyn Write) -> Result<()> {
        let mut table = CsvWriter::new(output, "move,label,x,y")?;
        let write = |Visit { moves, label, cell }| {
            if window.is_some_and(|window| !window.holds_point(&cell.into())) {
                return Ok(());
            }
            table.field(&moves);
            table.field(&label);
            table.field(&cell.x);
            table.last_field(&cell.y)
        };
        self.each_visit(budget, write).map(drop)
    }

    /// 1 for each cell of a near window that it visits.
    #[cfg(feature = "picture")]
    pub(crate) fn array(&self, window: Window, budget: &Budget) -> Result<Array> {
        let mut array = Array::blank(window, budget)?;
        let corner = array.top_left();
        let rows = array.rows().len() as i64;
        let columns = array.values().len() as i64 / rows;
        self.each_visit(budget, |Visit { cell, .. }| {
            if (0..columns).contains(&(cell.x - corner.x)) && (0..rows).contains(&(corner.y - cell.y)) {
                array.set(cell - corner, 1);
            }
            Ok(())
        })?;
        array.leave_out(self.rules.board(), None);
        Ok(array)
    }
}
