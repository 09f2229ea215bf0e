//! How much there is to see in a patch, to choose between shares and grain, and to rank games.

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
    /// The mean colour of each square of so many blocks, in Oklab, row by row. One that is not shown whole has none.
    fn square_colours(&self, patch: &Patch, side: usize) -> Vec<Option<[f32; 4]>> {
        let pixels = self.shade(patch);
        let columns = patch.columns();
        let corners = (0..patch.rows() / side).flat_map(|y| (0..columns / side).map(move |x| side * (y * columns + x)));
        let mean_colour = |corner: usize| {
            let mut sum = [0.0; 3];
            for index in 0..side * side {
                let [red, green, blue, 255] = pixels[corner + index / side * columns + index % side] else {
                    return None;
                };
                sum.iter_mut().zip(linear(Colour([red, green, blue]))).for_each(|(sum, light)| *sum += light);
            }
            let [red, green, blue] = sum.map(|sum| sum / (side * side) as f32);
            Some(csscolorparser::Color::from_linear_rgba(red, green, blue, 1.0).to_oklaba())
        };
        corners.map(mean_colour).collect()
    }

    /// How much a patch shows from afar: 1, plus the length of its borders in widths of the patch, each weighted by its
    /// contrast. So one flat colour or even noise has 1, and n stripes of red and black have n.
    #[cfg(feature = "picture")]
    pub(crate) fn shades(&self, patch: &Patch) -> f64 {
        /// So few squares across it average away all but large shapes.
        const SQUARES: usize = 24;
        /// Squares are compared across a third, which a border may cut in two.
        const APART: usize = 2;
        /// A contrast counts from the first, and fully from the second, which red and black exceed.
        const FAINT: f32 = 4.0 * JUST_NOTICEABLE;
        const STRONG: f32 = 0.35;
        /// The hue of grain tells which way it runs, and even noise runs along the sides of the spiral.
        const HUE_OF_GRAIN: f32 = 0.3;

        let width = patch.columns().max(patch.rows());
        let side = (width / SQUARES).max(SQUARE);
        let columns = patch.columns() / side;
        let colours = self.square_colours(patch, side);
        let hue = if patch.changes.is_some() { HUE_OF_GRAIN } else { 1.0 };
        let contrast = |one: usize, other: usize| {
            let one = colours[one]?;
            let other = (*colours.get(other)?)?;
            let distance = (one[0] - other[0]).hypot(hue * (one[1] - other[1]).hypot(one[2] - other[2]));
            Some(((distance - FAINT) / (STRONG - FAINT)).clamp(0.0, 1.0))
        };
        let along_rows =
            (0..colours.len()).filter(|at| at % columns + APART < columns).map(|at| contrast(at, at + APART));
        let along_columns = (0..colours.len()).map(|at| contrast(at, at + APART * columns));
        let borders: f32 = along_rows.chain(along_columns).flatten().sum();
        1.0 + f64::from(borders) / (APART * (width / side).max(1)) as f64
    }

    /// How varied a patch looks when it is [shaded](Self::shade): the root mean square distance of its parts from their
    /// mean colour, in Oklab. One flat colour has 0, and halves of red and black have about 0.2.
    pub fn variety(&self, patch: &Patch) -> f32 {
        let colours: Vec<[f32; 4]> = self.square_colours(patch, SQUARE).into_iter().flatten().collect();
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
