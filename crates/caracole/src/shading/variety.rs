//! How much there is to see in a patch, to choose between shares and grain.

use super::light::linear;
use super::palette::Palette;
use crate::colour::Colour;
use crate::measure::Patch;

/// Blocks are averaged in squares of this side first, so that speckle counts for little.
const SQUARE: usize = 4;
/// Shares are easier to read, so grain has to show this many times as much...
const GRAIN_MARGIN: f32 = 1.25;
/// ...and more than the least difference that can be seen.
const JUST_NOTICEABLE: f32 = 0.02;

impl Palette {
    /// The mean colour of each square that is shown whole, in Oklab.
    fn square_colours(&self, patch: &Patch) -> Vec<[f32; 4]> {
        let (pixels, columns) = (self.shade(patch), patch.columns());
        let corners =
            (0..patch.rows() / SQUARE).flat_map(|y| (0..columns / SQUARE).map(move |x| SQUARE * (y * columns + x)));
        let mean_colour = |corner: usize| {
            let mut sum = [0.0; 3];
            for index in 0..SQUARE * SQUARE {
                let [red, green, blue, 255] = pixels[corner + index / SQUARE * columns + index % SQUARE] else {
                    return None;
                };
                sum.iter_mut().zip(linear(Colour([red, green, blue]))).for_each(|(sum, light)| *sum += light);
            }
            let [red, green, blue] = sum.map(|sum| sum / (SQUARE * SQUARE) as f32);
            Some(csscolorparser::Color::from_linear_rgba(red, green, blue, 1.0).to_oklaba())
        };
        corners.filter_map(mean_colour).collect()
    }

    /// How many different shades a patch has, in effect: 1 for one flat colour or even noise, and 2 for halves of red and
    /// black. The colours of its parts are sorted into cubes of Oklab, and this is 2 to the power of their entropy.
    #[cfg(feature = "picture")]
    pub(crate) fn shades(&self, patch: &Patch) -> f64 {
        /// Colours that are this far apart can be told at a glance.
        const CUBE: f32 = 4.0 * JUST_NOTICEABLE;
        let cube = |colour: [f32; 4]| colour.map(|axis| (axis / CUBE).round() as i32);
        let mut cubes: Vec<[i32; 4]> = self.square_colours(patch).into_iter().map(cube).collect();
        cubes.sort_unstable();
        let shares = cubes.chunk_by(PartialEq::eq).map(|alike| alike.len() as f64 / cubes.len() as f64);
        shares.map(|share| -share * share.log2()).sum::<f64>().exp2()
    }

    /// How varied a patch looks when it is [shaded](Self::shade): the root mean square distance of its parts from their
    /// mean colour, in Oklab. One flat colour has 0, and halves of red and black have about 0.2.
    pub fn variety(&self, patch: &Patch) -> f32 {
        let colours = self.square_colours(patch);
        let mean =
            |value: &dyn Fn(&[f32; 4]) -> f32| colours.iter().map(value).sum::<f32>() / colours.len().max(1) as f32;
        let variance = |axis: usize| {
            let middle = mean(&|colour| colour[axis]);
            mean(&|colour| (colour[axis] - middle).powi(2))
        };
        (0..3).map(variance).sum::<f32>().sqrt()
    }

    /// Whether the grain of a [patch that has it](crate::measure::Measure::Grain) shows clearly more than its shares do.
    pub fn grain_shows_more(&self, patch: &Patch) -> bool {
        self.variety(patch) > GRAIN_MARGIN * self.variety(&patch.clone().without_grain()) + JUST_NOTICEABLE
    }
}
