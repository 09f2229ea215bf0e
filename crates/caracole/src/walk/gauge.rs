//! Measures one quantity at the cells that a walker compares.

use super::sieve::Sieve;
use super::visits::Visits;
use super::written::Written;
use crate::board::{Board, Cell, LabelledCell};
use crate::error::Result;
use crate::rules::{Quantity, WalkRules};

#[derive(Debug)]
pub struct Gauge {
    quantity: Quantity,
    board: Board,
    /// The label shown for the first cell.
    first: u64,
    lookup: Lookup,
}

/// What a quantity needs besides the cell.
#[derive(Debug)]
enum Lookup {
    None,
    Sieve(Sieve),
    Written(Written),
    Leaps(Vec<Cell>),
}

impl Gauge {
    pub fn new(quantity: Quantity, rules: &WalkRules) -> Gauge {
        let lookup = match quantity {
            Quantity::Factors(asked) => Lookup::Sieve(Sieve::new(asked)),
            Quantity::Written(writing) => Lookup::Written(Written::new(writing)),
            Quantity::Crowd(_) => Lookup::Leaps(rules.piece.moves(rules.board).leaps),
            _ => Lookup::None,
        };
        Gauge { quantity, board: rules.board(), first: rules.first_label() as u64, lookup }
    }

    pub fn bytes(&self) -> u64 {
        match &self.lookup {
            Lookup::Sieve(sieve) => sieve.bytes(),
            Lookup::Written(written) => written.bytes(),
            _ => 0,
        }
    }

    /// The value at a spot, for a piece that comes from the label `from`.
    #[inline(always)]
    pub fn at(&mut self, spot: LabelledCell, from: u64, visits: &Visits) -> Result<u64> {
        match &mut self.lookup {
            Lookup::Sieve(sieve) => Ok(sieve.value(spot.label + self.first)),
            _ => self.without_sieve(spot, from, visits),
        }
    }

    fn without_sieve(&mut self, LabelledCell { label, cell }: LabelledCell, from: u64, visits: &Visits) -> Result<u64> {
        let board = self.board;
        let shown = label + self.first;
        Ok(match (self.quantity, &mut self.lookup) {
            (_, Lookup::Written(written)) => written.value(label)?,
            (Quantity::Crowd(floor), Lookup::Leaps(leaps)) => {
                let around = leaps.iter().filter_map(|&leap| board.label(cell + leap));
                floor.max(around.filter(|&label| visits.has_visited(label)).count() as u64)
            }
            (Quantity::Gap, _) => label.abs_diff(from),
            (Quantity::Norm(norm), _) => norm.of(cell, board.is_hex()),
            (Quantity::DigitSum, _) => digits(shown).sum(),
            (Quantity::DigitProduct, _) => digits(shown).product(),
            _ => shown,
        })
    }
}

/// In decimal, lowest first.
fn digits(number: u64) -> impl Iterator<Item = u64> {
    let shortened = std::iter::successors(Some(number), |&rest| (rest >= 10).then_some(rest / 10));
    shortened.map(|rest| rest % 10)
}
