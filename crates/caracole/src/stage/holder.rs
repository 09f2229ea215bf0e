//! Kinds of cell.

use num_bigint::BigInt;

/// A kind of cell, by who holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Army(usize),
    AnyArmy,
    Nobody,
}

impl Holder {
    /// How many of some cells are of this kind, given each army's pieces on them.
    pub fn among(self, cells: &BigInt, pieces: &[BigInt]) -> BigInt {
        match self {
            Holder::Army(army) => pieces[army].clone(),
            Holder::AnyArmy => pieces.iter().sum(),
            Holder::Nobody => cells - pieces.iter().sum::<BigInt>(),
        }
    }
}
