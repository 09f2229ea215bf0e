//! Far out, a pixel is the mix of the blocks under it, in linear light. Sampling one cell would turn fine textures
//! into moiré.
//!
//! ```text
//!               .-"""-.               The kernel of one pixel. Each block counts for the area
//!           _.-'       '-._           of the curve that lies over it.
//!   |     |     |     |     |     |   blocks
//! ```
//!
//! That is done twice for each row of pixels: down, to mix the rows of blocks under it into one line, and then across.

use super::viewport::Viewport;
use crate::cpu::Cpu;
use crate::shading::{Light, LightRow, encode};
use std::collections::VecDeque;
use std::ops::Range;

/// The channel after red, green and blue. With it, a block is one vector.
const STRENGTH: usize = 3;

/// What the edges of blocks that are larger than a pixel look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// A pixel that lies within a block has just its colour.
    Sharp,
    /// They are spread over a pixel or two, so that they look the same wherever they fall as the camera moves.
    Soft,
}

/// The blocks to make pixels from.
pub struct BlockLights<'a> {
    /// Those of the viewport's rows that it has.
    pub rows: Range<usize>,
    /// Gives the light of one of them.
    pub light: &'a mut dyn FnMut(usize, &mut LightRow),
    /// The light beyond the viewport's blocks.
    pub margin: Light,
    /// That of an empty block, from which any others have been strengthened.
    pub empty: Light,
}

/// The light of the rows of blocks that the pixels going down still touch, so that each is asked for only once.
#[derive(Default)]
struct RecentRows(VecDeque<(usize, LightRow)>);

impl RecentRows {
    /// The rows from `passed` up are no longer needed, and their memory is used again.
    fn get(&mut self, row: usize, passed: usize, light: &mut dyn FnMut(usize, &mut LightRow)) -> &LightRow {
        if let Some(index) = self.0.iter().position(|held| held.0 == row) {
            return &self.0[index].1;
        }
        let spare = self.0.iter().position(|held| held.0 >= passed).and_then(|index| self.0.remove(index));
        let (_, mut lights) = spare.unwrap_or_default();
        light(row, &mut lights);
        self.0.push_back((row, lights));
        &self.0[self.0.len() - 1].1
    }
}

/// Appends these rows of pixels as RGB.
pub fn add_pixels(pixels: &mut Vec<u8>, viewport: &Viewport, edges: Edges, blocks: BlockLights, rows: Range<u32>) {
    debug_assert!(blocks.rows.end <= viewport.grid.rows);
    let left = f64::from(viewport.area.left);
    let blocks_per_pixel = 1.0 / viewport.scale;
    let rows_per_pixel = viewport.block_space((left, 0.0)).1 - viewport.block_space((left, 1.0)).1;
    let kernel = |width: f64| Kernel::new(width, viewport.grid.level == 0, edges);
    let mut recent = RecentRows::default();
    let mut line = [(); 4].map(|()| vec![0.0f32; viewport.grid.columns]);
    let mut interleaved = vec![[0.0f32; 4]; viewport.grid.columns];
    let (mut across, mut down) = (Weights::default(), Weights::default());
    let mut across_from = f64::NAN;
    for y in rows.map(f64::from) {
        let (u, v) = viewport.block_space((left + 0.5, y + 0.5));
        down.set([v], kernel(rows_per_pixel), blocks.rows.clone());
        let (lowest, weights) = down.iter().next().expect("it was set for one pixel");
        for (channel, margin) in line.iter_mut().zip(blocks.margin) {
            channel.fill(if weights.is_empty() { margin } else { 0.0 });
        }
        line[STRENGTH].fill(0.0);
        for (row, &weight) in (lowest..).zip(weights) {
            add_row(&mut line, recent.get(row, lowest + weights.len(), blocks.light), weight);
        }
        // Only on `hex` do the columns move from row to row.
        if u != across_from {
            across_from = u;
            let centres = (0..viewport.area.width).map(|x| u + f64::from(x) * blocks_per_pixel);
            across.set(centres, kernel(blocks_per_pixel), 0..viewport.grid.columns);
        }
        let [reds, greens, blues, strengths] = &line;
        let columns = reds.iter().zip(greens).zip(blues).zip(strengths);
        for (light, (((&red, &green), &blue), &strength)) in interleaved.iter_mut().zip(columns) {
            *light = [red, green, blue, strength];
        }
        add_line(pixels, &interleaved, &across, &blocks);
    }
}

/// Adds a row of blocks to the line under a row of pixels.
fn add_row(line: &mut [Vec<f32>; 4], row: &LightRow, weight: f32) {
    Cpu::best().run(
        #[inline(always)]
        || {
            for (sums, lights) in line.iter_mut().zip(row.channels.iter().chain([&row.strengths])) {
                for (sum, light) in sums.iter_mut().zip(lights) {
                    *sum += weight * light;
                }
            }
        },
    );
}

/// Appends the row of pixels over a line.
fn add_line(pixels: &mut Vec<u8>, line: &[[f32; 4]], across: &Weights, blocks: &BlockLights) {
    let BlockLights { margin, empty, .. } = *blocks;
    let encode = encode();
    for (first, weights) in across.iter() {
        let mut sum = [0.0; 4];
        for (light, weight) in line[first..][..weights.len()].iter().zip(weights) {
            sum = std::array::from_fn(|channel| sum[channel] + weight * light[channel]);
        }
        // No pixel is more than full, so none is stronger than its army's colour.
        if sum[STRENGTH] > 1.0 {
            for channel in 0..3 {
                sum[channel] = empty[channel] + (sum[channel] - empty[channel]) / sum[STRENGTH];
            }
        }
        pixels.extend_from_slice(&encode(if weights.is_empty() { margin } else { [sum[0], sum[1], sum[2]] }));
    }
}

/// How much a block counts for a pixel: the part of the pixel's curve that lies over the block.
#[derive(Clone, Copy)]
struct Kernel {
    /// The curve is a box of this many blocks, or else a bell three times as wide.
    width: f64,
    is_bell: bool,
    /// The width that a block is taken to have.
    block: f64,
}

impl Kernel {
    /// For pixels that are this many blocks wide.
    fn new(pixel: f64, blocks_are_cells: bool, edges: Edges) -> Kernel {
        if edges == Edges::Sharp && pixel < 1.0 + 1e-9 {
            return Kernel { width: pixel, is_bell: false, block: 1.0 };
        }
        // Blocks of about a pixel blur enough by themselves to allow a narrower bell.
        let width = pixel * (0.5 + pixel / 4.0).clamp(0.75, 1.0);
        // Stripes and checks of single cells are everywhere. Taking cells two wide cancels them exactly.
        // That costs nothing in sharpness wherever a pixel has two blocks.
        let block = if blocks_are_cells || pixel >= 2.0 { (2.0 * pixel).clamp(1.0, 2.0) } else { 1.0 };
        Kernel { width, is_bell: true, block }
    }

    /// From the middle of a pixel to that of the farthest block that counts.
    fn reach(self) -> f64 {
        (if self.is_bell { 3.0 * self.width } else { self.width } + self.block) / 2.0
    }

    /// The part of the curve that lies before a point, less a half. The bell is a quadratic B-spline.
    fn before(self, offset: f64) -> f64 {
        let t = (offset / self.width).abs();
        let half = match self.is_bell {
            false => t.min(0.5),
            true if t < 0.5 => t * (0.75 - t * t / 3.0),
            true => 0.5 - (1.5 - t).max(0.0).powi(3) / 6.0,
        };
        half.copysign(offset)
    }

    fn weight(self, offset: f64) -> f64 {
        self.before(offset + self.block / 2.0) - self.before(offset - self.block / 2.0)
    }
}

/// For each of a line of pixels, the blocks under it and how much each counts.
#[derive(Default)]
struct Weights {
    /// Each pixel's first block, and where its weights are.
    pixels: Vec<(usize, Range<usize>)>,
    weights: Vec<f32>,
}

impl Weights {
    fn set(&mut self, centres: impl IntoIterator<Item = f64>, kernel: Kernel, blocks: Range<usize>) {
        self.pixels.clear();
        self.weights.clear();
        let reach = kernel.reach() - 1e-6;
        for centre in centres {
            let from = ((centre - 0.5 - reach).ceil() as usize).clamp(blocks.start, blocks.end);
            let to = ((centre + 0.5 + reach).floor() as usize).min(blocks.end);
            let start = self.weights.len();
            self.weights.extend((from..to).map(|block| kernel.weight(block as f64 + 0.5 - centre) as f32));
            let total: f32 = self.weights[start..].iter().sum();
            self.weights[start..].iter_mut().for_each(|weight| *weight /= total);
            if total < 1e-6 {
                self.weights.truncate(start);
            }
            self.pixels.push((from, start..self.weights.len()));
        }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.pixels.iter().map(|(first, range)| (*first, &self.weights[range.clone()]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Cell, Window};
    use crate::colour::Colour;
    use crate::picture::layout::{BlockSize, Camera, Framing, Room};
    use crate::shading::linear;

    /// The light of the middle pixels of a picture of upright stripes, of which one cell in each period is white.
    fn stripes(period: i64, framing: &Framing, width: u32, edges: Edges) -> Vec<f32> {
        let viewport = framing.viewport(Board::Square, Room { width, height: None }, BlockSize::Fine);
        let (first, side) = (viewport.grid.origin.to_cell().unwrap().x, 1 << viewport.grid.level);
        let share =
            |block: i64| (block * side..(block + 1) * side).filter(|x| x % period == 0).count() as f32 / side as f32;
        let row: Vec<f32> = (first..).take(viewport.grid.columns).map(share).collect();
        let light = &mut |_, light: &mut LightRow| light.channels = [row.clone(), row.clone(), row.clone()];
        let mut pixels = Vec::new();
        let blocks = BlockLights { rows: 0..viewport.grid.rows, light, margin: [0.0; 3], empty: [0.0; 3] };
        add_pixels(&mut pixels, &viewport, edges, blocks, 8..9);
        pixels[12..pixels.len() - 12].iter().step_by(3).map(|&value| linear(Colour([value; 3]))[0]).collect()
    }

    #[test]
    fn a_fine_stripe_averages_to_its_true_mix_at_every_size() {
        let window = Window::around(Cell::new(7, 0), 600);
        let framings = [
            (Framing::Around(Camera::on(Board::Square, &window)), Edges::Soft),
            (Framing::Exactly(window), Edges::Sharp),
        ];
        for (framing, edges) in &framings {
            for (period, width) in (2..=6).flat_map(|period| (30..1500).step_by(7).map(move |width| (period, width))) {
                let (lights, mix) = (stripes(period, framing, width, *edges), 1.0 / period as f32);
                let mean = lights.iter().sum::<f32>() / lights.len() as f32;
                assert!((mean - mix).abs() < 0.006, "period {period} at {width}: {mean}");
                // Stripes of single cells vanish as soon as a pixel is wider than a cell, and others once it spans most of one.
                let period_in_pixels = period as f32 * width as f32 / 1201.0;
                let ripple = match period {
                    2 if width < 1201 => 0.006,
                    _ if period_in_pixels < 1.25 => 0.05,
                    _ => continue,
                };
                assert!(
                    lights.iter().all(|light| (light - mix).abs() < ripple),
                    "period {period} at {width}: {lights:?}"
                );
            }
        }
    }
}
