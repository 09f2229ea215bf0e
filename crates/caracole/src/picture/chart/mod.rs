//! The charts of an analysis.

pub mod direction_map;
pub mod plot;
pub mod sheet;
