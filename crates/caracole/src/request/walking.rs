//! How a walk ends.

use crate::budget::Budget;
use crate::error::Result;
use crate::json;
use crate::sequence::oeis::Entry;
use crate::walk::WalkPlan;
use serde::Serialize;

const FIRST_TERMS: u64 = 20;

/// How a walk ends. Its JSON has these fields, in this order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WalkReport {
    /// Whether the piece has no move left.
    pub trapped: bool,
    /// Whether it is trapped with every cell of a bounded board visited. The JSON leaves it out.
    #[serde(skip)]
    pub is_whole_tour: bool,
    /// The length of its path, counting each visit.
    pub squares: u64,
    /// One less.
    pub moves: u64,
    /// The label that it ends on.
    pub last: u64,
    /// The highest label that it has been on.
    pub highest: u64,
    /// The column that it ends on.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The piece.
    pub piece: String,
    /// The board's name.
    pub board: String,
    /// The walk, as arguments of the command line.
    pub walk: String,
    /// The first 20 labels of its path.
    pub first_terms: Vec<u64>,
    /// Its sequences in the OEIS.
    pub oeis: Vec<&'static str>,
}

impl WalkReport {
    /// Takes a walk to its end.
    pub fn of(plan: &WalkPlan, budget: &Budget) -> Result<WalkReport> {
        let mut first_terms = Vec::new();
        let mut walk = plan.up_to(FIRST_TERMS - 1).each_visit(budget, |visit| {
            first_terms.push(visit.label);
            Ok(())
        })?;
        walk.skip(plan.most_moves - walk.moves(), budget)?;
        let rules = &plan.rules;
        Ok(WalkReport {
            trapped: walk.is_trapped(),
            is_whole_tour: walk.is_whole_tour(),
            squares: walk.moves() + 1,
            moves: walk.moves(),
            last: rules.shown(walk.label()),
            highest: rules.shown(walk.highest()),
            x: walk.cell().x,
            y: walk.cell().y,
            piece: rules.piece().to_string(),
            board: rules.board().to_string(),
            walk: rules.to_string(),
            first_terms,
            oeis: Entry::of_walk(rules).into_iter().map(Entry::id).collect(),
        })
    }

    /// It, on one line.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}
