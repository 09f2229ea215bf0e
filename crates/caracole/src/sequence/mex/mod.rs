//! Least-excluded colourings: each cell in turn gets the least value that no earlier cell which attacks it has.

mod colourer;
mod colouring;
mod lines;
mod terms;
#[cfg(test)]
mod tests;
mod value_set;

pub(crate) use colouring::{Colouring, ColouringView};
pub(crate) use terms::MOST_COLOURED_CELLS;
