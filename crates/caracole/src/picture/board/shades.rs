//! The pixels of a placement game's board, read a strip of blocks at a time.

use crate::board::Cell;
use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::measure::{Measure, Patch};
use crate::picture::layout::filter::{self, Edges};
use crate::picture::layout::frame::Frame;
use crate::shading::{Palette, linear};
use crate::source::Moment;
use crate::source::{Cutoff, Source};
use num_bigint::BigInt;
use std::ops::Range;

/// The memory for the blocks behind the rows that are being painted.
const PATCH_BYTES: u64 = 32 << 20;

/// A board as one panel shows it.
pub struct Shades<'a> {
    pub source: &'a mut Source,
    /// Cells from this label on are left out.
    pub end: Option<&'a BigInt>,
    pub moment: Option<&'a Moment>,
    pub measure: Measure,
    pub palette: &'a Palette,
    pub budget: &'a Budget,
}

/// Whether a frame draws riders more strongly where they are few.
pub fn strengthens(palette: &Palette, frame: &Frame) -> bool {
    palette.strengthens && frame.cell_pixels() < 1.0
}

impl Shades<'_> {
    /// Some rows of a frame's blocks.
    pub fn patch(&mut self, frame: &Frame, rows: Range<usize>, measure: Measure) -> Result<Patch> {
        let mut patch = self.source.unchecked_patch(
            &frame.strip(rows.clone()),
            Cutoff { cells: self.end, moment: self.moment },
            measure,
        )?;
        if frame.hexagon.is_some() {
            for (shown, row) in patch.shown.chunks_exact_mut(frame.grid.columns).zip(rows.start as i64..) {
                shown.iter_mut().zip(0..).for_each(|(shown, column)| *shown &= frame.holds(Cell::new(column, row)));
            }
        }
        Ok(patch)
    }

    /// Some rows of a frame's pixels, as RGB.
    pub fn pixels(&mut self, frame: &Frame, edges: Edges, rows: Range<u32>) -> Result<Vec<u8>> {
        let bytes_per_block = self.measure.bytes_per_block(self.palette.armies.len());
        let bytes_per_row = frame.grid.columns as u64 * bytes_per_block;
        let memory = self.budget.reserve_cache(PATCH_BYTES);
        let step = (frame.scale * memory.bytes() as f64 / bytes_per_row as f64).max(2.0) as u32;
        // With these rows above and below, a picture is the same however it is cut into strips.
        let reach = if self.measure == Measure::Grain && !self.palette.strengthens { 0 } else { self.palette.reach() };
        let extra_blocks = (frame.grid.rows.min(2 * reach) * frame.grid.columns) as u64;
        // Only a proof needs room to work its shares out in.
        let kept_bytes = self.measure.planes(self.palette.armies.len()) as u64 + 1;
        let bytes = if self.source.is_endless() { bytes_per_block } else { kept_bytes };
        let _extra = self.budget.reserve("a picture that wide", extra_blocks * bytes)?;
        let (margin, empty) = (linear(self.palette.margin), linear(self.palette.empty));
        let mut pixels = Vec::with_capacity(3 * frame.area.width as usize * rows.len());
        for start in rows.clone().step_by(step as usize) {
            self.budget.report(Unit::Rows, (start - frame.area.top).into(), frame.area.height.into())?;
            let part = start..rows.end.min(start.saturating_add(step));
            let behind = frame.rows_behind(&part);
            let read = behind.start.saturating_sub(reach)..frame.grid.rows.min(behind.end + reach);
            let mixer = self.palette.mixer(self.patch(frame, read.clone(), self.measure)?, frame.scale);
            let light = &mut |row: usize, light: &mut _| mixer.mix(row - read.start, light);
            let blocks = filter::BlockRange { rows: behind.clone(), light, margin, empty };
            filter::add_pixels(&mut pixels, frame, edges, blocks, part);
        }
        Ok(pixels)
    }
}
