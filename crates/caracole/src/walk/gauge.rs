//! Measures one quantity at the cells that a walker compares.

use super::sieve::Sieve;
use super::visits::Visits;
use super::written::Written;
use crate::board::{Arena, Cell};
use crate::error::Result;
use crate::rules::{Quantity, WalkRules};

/// A cell, with its label counting from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub label: u64,
    pub cell: Cell,
}

#[derive(Debug)]
pub struct Gauge {
    quantity: Quantity,
    board: Arena,
    /// The label shown for the first cell.
    first: u64,
    table: Table,
}

#[derive(Debug)]
enum Table {
    None,
    Sieve(Sieve),
    Written(Written),
    Leaps(Vec<Cell>),
}

impl Gauge {
    pub fn new(quantity: Quantity, rules: &WalkRules) -> Gauge {
        let table = match quantity {
            Quantity::Factors(asked) => Table::Sieve(Sieve::new(asked)),
            Quantity::Written(writing) => Table::Written(Written::new(writing)),
            Quantity::Crowd(_) => Table::Leaps(rules.piece.moves(rules.board).leaps),
            _ => Table::None,
        };
        Gauge { quantity, board: rules.board(), first: rules.first_label() as u64, table }
    }

    pub fn bytes(&self) -> u64 {
        match &self.table {
            Table::Sieve(sieve) => sieve.bytes(),
            Table::Written(written) => written.bytes(),
            _ => 0,
        }
    }

    /// The value at a spot, for a piece that comes from the label `from`.
    #[inline(always)]
    pub fn at(&mut self, spot: Spot, from: u64, visits: &Visits) -> Result<u64> {
        match &mut self.table {
            Table::Sieve(sieve) => Ok(sieve.value(spot.label + self.first)),
            _ => self.without_sieve(spot, from, visits),
        }
    }

    fn without_sieve(&mut self, Spot { label, cell }: Spot, from: u64, visits: &Visits) -> Result<u64> {
        let (board, shown) = (self.board, label + self.first);
        let digits = std::iter::successors(Some(shown), |rest| Some(rest / 10).filter(|&it| it > 0)).map(|it| it % 10);
        Ok(match (self.quantity, &mut self.table) {
            (_, Table::Written(written)) => written.value(label)?,
            (Quantity::Crowd(floor), Table::Leaps(leaps)) => {
                let around = leaps.iter().filter_map(|&leap| board.label(cell + leap));
                floor.max(around.filter(|&label| visits.has_visited(label)).count() as u64)
            }
            (Quantity::Gap, _) => label.abs_diff(from),
            (Quantity::Norm(norm), _) => norm.of(cell, board.is_hex()),
            (Quantity::DigitSum, _) => digits.sum(),
            (Quantity::DigitProduct, _) => digits.product(),
            _ => shown,
        })
    }
}
