//! The pixels of a placement game's board, read a strip of blocks at a time.

use super::filter::{self, Edges};
use super::frame::Frame;
use crate::board::Cell;
use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::history::Moment;
use crate::shading::{Palette, linear};
use crate::source::{Measure, Patch, Source};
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

/// Whether a frame shows riders as more than they are.
pub fn exaggerates(palette: &Palette, frame: &Frame) -> bool {
    palette.sparse_share > 0.0 && frame.cell_pixels() < 1.0
}

impl Shades<'_> {
    /// Some rows of a frame's blocks.
    pub fn patch(&mut self, frame: &Frame, rows: Range<usize>, measure: Measure) -> Result<Patch> {
        let mut patch = self.source.patch_before(self.end, &frame.strip(rows.clone()), self.moment, measure)?;
        if frame.hexagon.is_some() {
            for (shown, row) in patch.shown.chunks_exact_mut(frame.grid.columns).zip(rows.start as i64..) {
                shown.iter_mut().zip(0..).for_each(|(shown, column)| *shown &= frame.holds(Cell::new(column, row)));
            }
        }
        Ok(patch)
    }

    /// Some rows of a frame's pixels, as RGB.
    pub fn pixels(&mut self, frame: &Frame, edges: Edges, rows: Range<u32>) -> Result<Vec<u8>> {
        let bytes_per_row = frame.grid.columns as u64 * self.measure.bytes_per_block(self.palette.armies.len());
        let memory = self.budget.reserve_cache(PATCH_BYTES);
        let step = (frame.scale * memory.bytes() as f64 / bytes_per_row as f64).max(2.0) as u32;
        let (mixer, margin) = (self.palette.mixer(), linear(self.palette.margin));
        let mut pixels = Vec::with_capacity(3 * frame.area.width as usize * rows.len());
        for start in rows.clone().step_by(step as usize) {
            self.budget.report(Unit::Rows, (start - frame.area.top).into(), frame.area.height.into())?;
            let part = start..rows.end.min(start.saturating_add(step));
            let behind = frame.rows_behind(&part);
            let mut patch = self.patch(frame, behind.clone(), self.measure)?;
            // A line has to be wider than a pixel to stay dark wherever it falls.
            let widenings = if frame.scale <= 0.5 { 2 } else { 1 };
            for _ in (0..widenings).filter(|_| exaggerates(self.palette, frame)) {
                widen_sparse_blocks(&mut patch, self.palette);
            }
            let light = &mut |row: usize, light: &mut _| mixer.mix(&patch, row - behind.start, light);
            filter::add_pixels(&mut pixels, frame, edges, filter::Blocks { rows: behind.clone(), light, margin }, part);
        }
        Ok(pixels)
    }
}

/// Copies each block with few pieces into the empty ones to its right and above it.
fn widen_sparse_blocks(patch: &mut Patch, palette: &Palette) {
    let (columns, blocks) = (patch.columns(), patch.shown.len());
    let values = &mut patch.shares.values;
    let most = 255.0 * (palette.sparse_share + 0.01);
    let mut totals = vec![0u16; blocks];
    for shares in values.chunks_exact(blocks.max(1)) {
        totals.iter_mut().zip(shares).for_each(|(total, &share)| *total += u16::from(share));
    }
    for (step, is_sideways) in [(1, true), (columns, false)] {
        for index in (step..blocks).rev() {
            let from = index - step;
            let spreads = totals[from] > 0 && totals[index] == 0 && f32::from(totals[from]) < most;
            if spreads && !(is_sideways && index % columns == 0) {
                totals[index] = totals[from];
                values.chunks_exact_mut(blocks).for_each(|shares| shares[index] = shares[from]);
            }
        }
    }
}
