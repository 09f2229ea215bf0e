//! The colour of a weave, from its grain alone. As in a slice of rock under polarised light, the hue tells which way it
//! runs. The lightness tells how fine it is.
//!
//! Colours are chosen in Björn Ottosson's Oklab, where equal steps look equal.

use super::light::{Light, blend, encode};
use crate::board::Cell;
use crate::colour::Colour;
use crate::measure::{DIRECTIONS, PAIRS};
use std::f32::consts::TAU;

/// A lean of this size gets 70% of the full hue. It is small, since even noise leans a little, and that is worth seeing.
const TELLING_LEAN: f32 = 0.2;
/// Most weaves change about this often...
const USUAL_CHANGES: f32 = 0.59;
/// ...so the lightness is spent near there.
const CONTRAST: f32 = 5.5;
/// How much lighter it is to change along rows and columns, as checks do, than along diagonals.
const CHECKS: f32 = 0.8;
/// With fewer changes than this, a block is territory, and has its armies' colour. A lone border has no more...
const SOLID_BELOW: f32 = 0.06;
/// ...and with this many it has its weave's alone.
const WOVEN_FROM: f32 = 0.26;

/// Oklab's lightness, its green to red, and its blue to yellow.
type Lab = [f32; 3];

/// Where the weaves lie in Oklab: the middle, and the steps to the extremes. Their opposites are the same steps back.
#[derive(Clone, Copy, Debug)]
pub struct Spectrum {
    middle: Lab,
    rows: Lab,
    rising: Lab,
    fine: Lab,
}

/// A simple weave and its colour, for a key to the grain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WeaveSwatch {
    /// Such as "rows".
    pub name: &'static str,
    /// Its colour.
    pub colour: Colour,
    /// A square of it, top row first. The cells that are `true` hold one army, and the rest another.
    pub sample: [[bool; 6]; 6],
}

/// Whether a cell is of one army or the other. Each repeats after 12 cells.
type Pattern = fn(Cell) -> bool;

const SIMPLE_WEAVES: [(&str, Pattern); 6] = [
    ("rows", |cell| cell.y % 2 == 0),
    ("columns", |cell| cell.x % 2 == 0),
    ("rising", |cell| (cell.x - cell.y) % 3 == 0),
    ("falling", |cell| (cell.x + cell.y) % 3 == 0),
    ("fine", |cell| (cell.x + cell.y) % 2 == 0),
    ("coarse", |cell| (cell.x / 3 + cell.y / 3) % 2 == 0),
];

impl Spectrum {
    pub const FULL: Spectrum = Spectrum {
        middle: [0.67, 0.008, -0.012],
        rows: [0.06, 0.12, 0.105],
        rising: [0.05, -0.11, 0.115],
        fine: [0.23, -0.04, 0.065],
    };
    /// It leans on blue against yellow, and on lightness.
    pub const COLOURBLIND: Spectrum = Spectrum {
        middle: [0.64, 0.0, -0.005],
        rows: [0.05, 0.025, 0.145],
        rising: [0.15, -0.05, 0.02],
        fine: [0.22, -0.01, 0.025],
    };
    pub const GREY: Spectrum =
        Spectrum { middle: [0.6, 0.0, 0.0], rows: [0.2, 0.0, 0.0], rising: [0.09, 0.0, 0.0], fine: [0.2, 0.0, 0.0] };

    /// One that keeps to some colours. They stand round a circle, and a weave takes those that lie the way that it runs.
    /// If there are too few for a circle, the ground and then a darker first colour make up the number.
    pub fn through(colours: &[Colour], ground: Colour) -> Spectrum {
        let darker = blend(colours[0], ground.legible_ink(), 0.6);
        let corners = colours.iter().copied().chain([ground, darker]).take(colours.len().max(3));
        let corners: Vec<[f32; 4]> = corners.map(|it| csscolorparser::Color::from(it.0).to_oklaba()).collect();
        let count = corners.len() as f32;
        let weighted = |weight: &dyn Fn(f32) -> f32| -> Lab {
            let angles = (0..).map(|index| TAU * index as f32 / count);
            let term = |axis: usize| angles.clone().zip(&corners).map(move |(angle, it)| weight(angle) * it[axis]);
            [0, 1, 2].map(|axis| term(axis).sum::<f32>() / count)
        };
        Spectrum {
            middle: weighted(&|_| 1.0),
            rows: weighted(&|angle| 2.0 * angle.cos()),
            rising: weighted(&|angle| 2.0 * angle.sin()),
            fine: [0.2, 0.0, 0.0],
        }
    }

    /// The light of a weave, and how much of a block's light that is. `changes` are from 0 to 1.
    #[inline(always)]
    pub fn light(&self, [along_rows, along_columns, rising, falling]: [f32; DIRECTIONS]) -> (Light, f32) {
        let mean = (along_rows + along_columns + rising + falling) / 4.0;
        // A weave runs the way that it changes least.
        let (to_rows, to_rising) = (along_columns - along_rows, falling - rising);
        let per_lean = 1.0 / (to_rows * to_rows + to_rising * to_rising + TELLING_LEAN * TELLING_LEAN).sqrt();
        let fine = CONTRAST * (mean - USUAL_CHANGES) + CHECKS * (along_rows + along_columns - 2.0 * mean);
        let fine = fine / (fine * fine + 1.0).sqrt();
        let (to_rows, to_rising) = (to_rows * per_lean, to_rising * per_lean);
        let axis = |axis: usize| {
            self.middle[axis] + to_rows * self.rows[axis] + to_rising * self.rising[axis] + fine * self.fine[axis]
        };
        let woven = ((mean - SOLID_BELOW) / (WOVEN_FROM - SOLID_BELOW)).clamp(0.0, 1.0);
        (light_of([axis(0), axis(1), axis(2)]), woven * woven * (3.0 - 2.0 * woven))
    }

    pub fn key(&self) -> Vec<WeaveSwatch> {
        let weave = |(name, pattern): (&'static str, Pattern)| {
            let cells = || (0..144).map(|index| Cell::new(index % 12, index / 12));
            let differ =
                |[one, other]: [Cell; 2]| cells().filter(|&at| pattern(at + one) != pattern(at + other)).count();
            let colour = Colour(encode()(self.light(PAIRS.map(|pair| differ(pair) as f32 / 144.0)).0));
            let sample =
                std::array::from_fn(|row| std::array::from_fn(|x| pattern(Cell::new(x as i64, 5 - row as i64))));
            WeaveSwatch { name, colour, sample }
        };
        SIMPLE_WEAVES.map(weave).into()
    }
}

/// It is written out so that it vectorises. What a screen cannot show is clipped.
#[inline(always)]
fn light_of([lightness, red, yellow]: Lab) -> Light {
    let cube = |value: f32| value * value * value;
    let long = cube(lightness + 0.396_337_78 * red + 0.215_803_76 * yellow);
    let medium = cube(lightness - 0.105_561_346 * red - 0.063_854_17 * yellow);
    let short = cube(lightness - 0.089_484_18 * red - 1.291_485_5 * yellow);
    // Each channel's weights add up to 1. In this form, grey comes out exactly grey.
    let channel = |of_medium: f32, of_short: f32| {
        (long + of_medium * (medium - long) + of_short * (short - long)).clamp(0.0, 1.0)
    };
    [channel(-3.307_711_6, 0.230_969_94), channel(2.609_757_4, -0.341_319_38), channel(-0.703_418_6, 1.707_614_7)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lab_of(colour: Colour) -> [f32; 4] {
        csscolorparser::Color::from(colour.0).to_oklaba()
    }

    #[test]
    fn oklab_agrees_with_css() {
        for colour in [0xd7263d, 0x1e74d8, 0x2a9d55, 0x858992, 0xf0d22e].map(Colour::hex) {
            let [lightness, red, yellow, _] = lab_of(colour);
            assert_eq!(Colour(encode()(light_of([lightness, red, yellow]))), colour);
        }
    }

    #[test]
    fn the_weaves_of_the_key_look_unlike() {
        let key = Spectrum::FULL.key();
        for (index, one) in key.iter().enumerate() {
            for other in &key[..index] {
                let steps = lab_of(one.colour).into_iter().zip(lab_of(other.colour)).map(|(a, b)| (a - b).powi(2));
                assert!(steps.sum::<f32>().sqrt() > 0.1, "{} and {}", one.name, other.name);
            }
        }
    }
}
