//! The cells that a piece attacks.

use crate::board::Cell;

/// What a piece does on one board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    pub(crate) leaps: Vec<Cell>,
    pub(crate) rides: Vec<Cell>,
}

impl Moves {
    /// The offsets that it attacks by one leap, in increasing order.
    pub fn leaps(&self) -> &[Cell] {
        &self.leaps
    }

    /// The steps that it repeats without end. Each goes one way, so a rook has four and `@1,0-rider` has one.
    pub fn rides(&self) -> &[Cell] {
        &self.rides
    }

    /// Whether it attacks the cell `offset` away from it, if nothing blocks it.
    pub fn attacks(&self, offset: Cell) -> bool {
        self.leaps.binary_search(&offset).is_ok() || self.rides.iter().any(|&ride| offset.rides_of(ride).is_some())
    }

    pub(crate) fn is_rider(&self) -> bool {
        !self.rides.is_empty()
    }

    /// Whether it has one of its rides without the opposite one.
    pub(crate) fn is_one_way(&self, ride: Cell) -> bool {
        !self.rides.contains(&-ride)
    }

    /// The largest |dx| or |dy| of a leap.
    pub(crate) fn reach(&self) -> u64 {
        self.leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0)
    }
}
