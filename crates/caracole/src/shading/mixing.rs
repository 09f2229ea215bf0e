//! The colour of a block is the mix of its cells, in linear light. With grain, it is the colour of their weave.

use super::light::{encode, linear};
use super::palette::Palette;
use super::ripples;
use super::sparseness::{self, Gains};
use super::weaves::Spectrum;
use crate::cpu::Cpu;
use crate::measure::{Patch, Shares};
use num_bigint::BigInt;
use num_integer::Integer;

/// A strengthened block may count for this many pixels. A line has to be wider than one to stay dark wherever it falls.
const LINE_PIXELS: f64 = 2.0;

/// The light of one row of blocks: its red, green and blue, each from left to right.
#[derive(Default)]
pub struct LightRow {
    pub channels: [Vec<f32>; 3],
    /// The share of each block that holds a piece.
    filled: Vec<f32>,
    /// Where blocks are strengthened, how many full ones each counts for. Otherwise it is empty.
    pub strengths: Vec<f32>,
}

/// Mixes the rows of one patch.
pub struct Mixer {
    patch: Patch,
    empty: [f32; 3],
    margin: [f32; 3],
    /// For each army, what one step of its share adds to an empty block.
    steps: Vec<[f32; 3]>,
    gains: Option<Gains>,
    /// A strengthened block may count for this many.
    fullest: f32,
    spectrum: Spectrum,
}

impl Palette {
    /// A pixel for each block, top row first, as red, green, blue and opacity. Blocks that are not shown are clear.
    ///
    /// ```
    /// use caracole::measure::{Grid, Measure};
    /// use caracole::source::{Cutoff, Source};
    /// use caracole::{Game, board::Point, shading::Palette};
    ///
    /// let (game, grid) = (Game::default(), Grid { origin: Point::new(0, 0), level: 0, columns: 2, rows: 1 });
    /// let patch = Source::live(&game, &Default::default()).patch(&grid, Cutoff::default(), Measure::Shares)?;
    /// let pixels = Palette::new(Default::default(), Some(&game)).shade(&patch);
    /// assert_eq!(pixels, [[0x1b, 0x1b, 0x1f, 255], [0xd7, 0x26, 0x3d, 255]]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn shade(&self, patch: &Patch) -> Vec<[u8; 4]> {
        let mixer = self.mixer(patch.clone(), 1.0);
        let encode = encode();
        let mut pixels = Vec::with_capacity(patch.shown.len());
        let mut light = LightRow::default();
        for row in (0..patch.rows()).rev() {
            mixer.mix(row, &mut light);
            let shown = patch.shown_in(row);
            let [reds, greens, blues] = &light.channels;
            pixels.extend(shown.iter().zip(reds).zip(greens).zip(blues).map(|(((&shown, &red), &green), &blue)| {
                let [red, green, blue] = encode([red, green, blue]);
                [red, green, blue, 255 * u8::from(shown)]
            }));
        }
        pixels
    }

    /// The blocks around a patch that have an effect on how it is mixed.
    #[cfg(feature = "picture")]
    pub(crate) fn reach(&self) -> usize {
        if self.strengthens { sparseness::REACH + ripples::REACH } else { ripples::REACH }
    }

    /// For a patch whose blocks are each this many pixels wide.
    pub(crate) fn mixer(&self, mut patch: Patch, pixels_per_block: f64) -> Mixer {
        let level = patch.grid.level;
        // Whole pixels show single cells exactly, and grain takes the place of any fine pattern.
        let is_exact = level == 0 && (pixels_per_block.fract() == 0.0 || pixels_per_block >= 2.0);
        if !is_exact && patch.changes.is_none() {
            ripples::even_out(&mut patch.shares, level, pixels_per_block);
        }
        let within_square = |block: &BigInt| block.mod_floor(&sparseness::SIDE.into()).try_into().expect("it is small");
        let offset = (within_square(&patch.grid.origin.x), within_square(&patch.grid.origin.y));
        let gains = (self.strengthens && !is_exact).then(|| Gains::of(&patch.shares, &patch.shown, offset));

        let empty = linear(self.empty);
        let step = |light: [f32; 3]| [0, 1, 2].map(|channel| (light[channel] - empty[channel]) / 255.0);
        let steps = self.armies.iter().map(|&colour| step(linear(colour))).collect();
        let fullest = if pixels_per_block < 1.0 { LINE_PIXELS / pixels_per_block } else { 1.0 } as f32;
        Mixer { patch, empty, margin: linear(self.margin), steps, gains, fullest, spectrum: self.spectrum() }
    }
}

impl Mixer {
    /// Fills `light` with a row. Blocks that are not shown get the margin's colour.
    pub fn mix(&self, row: usize, light: &mut LightRow) {
        let patch = &self.patch;
        let LightRow { channels, filled, strengths } = light;
        strengths.clear();
        for sums in channels.iter_mut().chain([&mut *filled]) {
            sums.clear();
            sums.resize(patch.columns(), 0.0);
        }
        let shown = patch.shown_in(row);
        Cpu::best().run(
            #[inline(always)]
            || {
                for (army, step) in self.steps.iter().enumerate().take(patch.shares.planes()) {
                    let shares = patch.shares.row(army, row);
                    add_shares(filled, shares, 1.0 / 255.0);
                    for (sums, &step) in channels.iter_mut().zip(step) {
                        add_shares(sums, shares, step);
                    }
                }
                // From here on it is what to divide by. Rounding can make shares add up to a little more than 1.
                match &self.gains {
                    None => filled.iter_mut().for_each(|filled| *filled = filled.max(1.0)),
                    Some(gains) => {
                        for (part, gain) in gains.along(row, filled) {
                            strengths.extend(part.iter().map(|filled| (filled.min(1.0) * gain).min(self.fullest)));
                            for filled in part {
                                *filled = (filled.max(1.0) / gain).max(*filled / self.fullest);
                            }
                        }
                    }
                }
                for (sums, empty) in channels.iter_mut().zip(self.empty) {
                    sums.iter_mut().zip(&*filled).for_each(|(sum, whole)| *sum = empty + *sum / whole);
                }
                if let Some(changes) = &patch.changes {
                    self.add_grain(changes, row, channels);
                }
                for (lights, margin) in channels.iter_mut().zip(self.margin) {
                    for (light, &shown) in lights.iter_mut().zip(shown) {
                        *light = if shown { *light } else { margin };
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn add_grain(&self, changes: &Shares, row: usize, channels: &mut [Vec<f32>; 3]) {
        // Slices of one known length let the loop vectorise.
        let (columns, spectrum) = (changes.columns, self.spectrum);
        let [reds, greens, blues] = channels;
        let (reds, greens, blues) = (&mut reds[..columns], &mut greens[..columns], &mut blues[..columns]);
        let rows = [changes.row(0, row), changes.row(1, row), changes.row(2, row), changes.row(3, row)];
        for column in 0..columns {
            let share = |direction: usize| f32::from(rows[direction][column]) * (1.0 / 255.0);
            let (light, woven) = spectrum.light([share(0), share(1), share(2), share(3)]);
            reds[column] += woven * (light[0] - reds[column]);
            greens[column] += woven * (light[1] - greens[column]);
            blues[column] += woven * (light[2] - blues[column]);
        }
    }
}

#[inline(always)]
fn add_shares(sums: &mut [f32], shares: &[u8], step: f32) {
    for (sum, &share) in sums.iter_mut().zip(shares) {
        *sum += f32::from(share) * step;
    }
}
