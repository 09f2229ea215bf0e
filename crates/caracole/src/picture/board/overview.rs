//! Judges a whole frame from a coarse look at it.

use crate::board::Point;
use crate::error::Result;
use crate::measure::{Grid, Measure, Patch};
use crate::picture::layout::frame::Frame;
use crate::shading::Palette;
use crate::source::{Cutoff, Source};
use num_bigint::BigInt;

/// Shares and grain are compared on about this many blocks a side.
const COMPARED_BLOCKS: usize = 256;

/// Whichever shows more in a frame. Close up, the cells speak for themselves.
pub fn most_telling(source: &mut Source, frame: &Frame, end: Option<&BigInt>, palette: &Palette) -> Result<Measure> {
    if frame.is_close() {
        return Ok(Measure::Shares);
    }
    let patch = overview(source, frame, end, Measure::Grain)?;
    Ok(if palette.grain_shows_more(&patch) { Measure::Grain } else { Measure::Shares })
}

/// Nearly all of a frame, in few enough blocks to judge it by.
pub fn overview(source: &mut Source, frame: &Frame, end: Option<&BigInt>, measure: Measure) -> Result<Patch> {
    source.expect(&frame.grid, end, measure)?;
    let Grid { origin, level, columns, rows } = &frame.grid;
    let coarser = (columns.max(rows) / COMPARED_BLOCKS).max(1).ilog2();
    // With its border it has to stay within what was played for.
    let inset = if coarser == 0 { 0 } else { 10 };
    let [columns, rows] = [columns, rows].map(|blocks| (blocks >> coarser).saturating_sub(2 * inset));
    let origin = Point { x: (&origin.x >> coarser) + inset, y: (&origin.y >> coarser) + inset };
    let grid = Grid { origin, level: level + coarser, columns, rows };
    source.unchecked_patch(&grid, Cutoff { cells: end, moment: None }, measure)
}
