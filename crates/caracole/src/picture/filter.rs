//! Far out, a pixel is the mix of the blocks under it, in linear light. Sampling one cell would turn fine textures
//! into moiré.

use super::frame::Frame;
use crate::cpu::Cpu;
use crate::shading::{LightRow, Palette, encode, linear};
use crate::source::Patch;
use std::collections::VecDeque;
use std::ops::Range;

/// Appends these rows of pixels as RGB. `patch` has the rows of blocks behind them, from the frame's row `first_row`.
pub fn add_pixels(
    pixels: &mut Vec<u8>,
    frame: &Frame,
    palette: &Palette,
    (patch, first_row): (&Patch, usize),
    rows: Range<u32>,
) {
    let (mixer, encode, margin) = (palette.mixer(), encode(), linear(palette.margin));
    let left = f64::from(frame.left);
    let blocks_per_pixel = 1.0 / frame.scale;
    // Each row of blocks is mixed once, and kept while the pixels going down still touch it.
    let mut mixed: VecDeque<(usize, LightRow)> = VecDeque::new();
    let mut line = [(); 3].map(|()| vec![0.0f32; frame.columns]);
    let (mut across, mut down) = (Weights::default(), Weights::default());
    let mut across_from = f64::NAN;
    for y in rows.map(f64::from) {
        let (u, v) = frame.block_space((left + 0.5, y + 0.5));
        let height = frame.block_space((left, y - 0.5)).1 - v;
        down.set([v], height, first_row..first_row + patch.rows());
        let (lowest, weights) = down.iter().next().expect("it was set for one pixel");
        line.iter_mut().for_each(|channel| channel.fill(0.0));
        for (row, &weight) in (lowest..).zip(weights) {
            let index = mixed.iter().position(|held| held.0 == row).unwrap_or_else(|| {
                let passed = mixed.iter().position(|held| held.0 >= lowest + weights.len());
                let mut light = passed.and_then(|index| mixed.remove(index)).unwrap_or_default().1;
                mixer.mix(patch, row - first_row, &mut light);
                mixed.push_back((row, light));
                mixed.len() - 1
            });
            add_row(&mut line, &mixed[index].1, weight);
        }
        // Only on `hex` do the columns move from row to row.
        if u != across_from {
            across_from = u;
            let centres = (0..frame.width).map(|x| u + f64::from(x) * blocks_per_pixel);
            across.set(centres, blocks_per_pixel, 0..frame.columns);
        }
        for (first, weights) in across.iter() {
            let [reds, greens, blues] = line.each_ref().map(|channel| &channel[first..][..weights.len()]);
            let mut light = if weights.is_empty() { margin } else { [0.0; 3] };
            for (index, weight) in weights.iter().enumerate() {
                light[0] += weight * reds[index];
                light[1] += weight * greens[index];
                light[2] += weight * blues[index];
            }
            pixels.extend_from_slice(&encode(light));
        }
    }
}

fn add_row(line: &mut [Vec<f32>; 3], row: &LightRow, weight: f32) {
    Cpu::best().run(
        #[inline(always)]
        || {
            for (sums, lights) in line.iter_mut().zip(&row.channels) {
                for (sum, light) in sums.iter_mut().zip(lights) {
                    *sum += weight * light;
                }
            }
        },
    );
}

/// For each of a line of pixels, the blocks under it and how much each counts.
#[derive(Default)]
struct Weights {
    /// Each pixel's first block, and where its weights are.
    pixels: Vec<(usize, Range<usize>)>,
    weights: Vec<f32>,
}

impl Weights {
    /// For pixels `width` blocks wide. Large blocks keep sharp edges; small ones go through a tent filter.
    fn set(&mut self, centres: impl IntoIterator<Item = f64>, width: f64, blocks: Range<usize>) {
        self.pixels.clear();
        self.weights.clear();
        for centre in centres {
            let weight = |block: usize| {
                let distance = (block as f64 + 0.5 - centre).abs();
                if width > 1.05 { 1.0 - distance / width } else { (0.5 + width / 2.0 - distance).min(width) }
            };
            let from = ((centre - width - 1.0) as usize).max(blocks.start);
            let to = ((centre + width + 1.0) as usize).min(blocks.end);
            let under = (from..to).filter(|&block| weight(block) > 1e-6);
            let total: f64 = under.clone().map(weight).sum();
            let start = self.weights.len();
            self.weights.extend(under.clone().map(|block| (weight(block) / total) as f32));
            self.pixels.push((under.min().unwrap_or(blocks.start), start..self.weights.len()));
        }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.pixels.iter().map(|(first, range)| (*first, &self.weights[range.clone()]))
    }
}

/// Copies each block with few pieces into the empty ones to its right and above it. A line two blocks wide fills some
/// pixel wherever it falls, so riders stay visible.
pub fn widen_sparse_blocks(patch: &mut Patch, palette: &Palette) {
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
