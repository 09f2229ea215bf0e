//! How much there is to see in a patch, to choose between shares and grain.

use super::light::linear;
use super::palette::Palette;
use crate::colour::Colour;
use crate::source::Patch;

/// Blocks are averaged in squares of this side first, so that speckle counts for little.
const SQUARE: usize = 4;
/// Shares are easier to read, so grain has to show this many times as much...
const GRAIN_MARGIN: f32 = 1.25;
/// ...and more than the least difference that can be seen.
const JUST_NOTICEABLE: f32 = 0.02;

impl Palette {
    /// How varied a patch looks when it is [shaded](Self::shade): the root mean square distance of its parts from their
    /// mean colour, in Oklab. One flat colour has 0, and halves of red and black have about 0.2.
    pub fn variety(&self, patch: &Patch) -> f32 {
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
        let colours: Vec<[f32; 4]> = corners.filter_map(mean_colour).collect();
        let mean =
            |value: &dyn Fn(&[f32; 4]) -> f32| colours.iter().map(value).sum::<f32>() / colours.len().max(1) as f32;
        let variance = |axis: usize| {
            let middle = mean(&|colour| colour[axis]);
            mean(&|colour| (colour[axis] - middle).powi(2))
        };
        (0..3).map(variance).sum::<f32>().sqrt()
    }

    /// Whether the grain of a [patch that has it](crate::Source::grain_patch) shows clearly more than its shares do.
    pub fn grain_shows_more(&self, patch: &Patch) -> bool {
        self.variety(patch) > GRAIN_MARGIN * self.variety(&patch.clone().without_grain()) + JUST_NOTICEABLE
    }
}
