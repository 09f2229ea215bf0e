//! The charts of an analysis.

mod direction_map;
mod plot;
mod sheet;
