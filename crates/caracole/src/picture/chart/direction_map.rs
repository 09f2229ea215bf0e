//! The pixels of the chart that shows who holds each direction on each ring.

use super::plot::Axis;
use crate::analysis::MapRow;
use crate::shading::{Light, Palette, encode, linear};
use std::f64::consts::PI;

/// Rows are too far apart to follow a stripe, so each degree is mixed with this many cells on either side.
const BLURRED_CELLS: f64 = 14.0;

/// As RGB, top row first. `x` has the degrees and `y` the rings.
pub fn pixels(map: &[MapRow], palette: &Palette, (width, height): (u32, u32), x: Axis, y: Axis) -> Vec<u8> {
    let rows: Vec<Vec<Light>> = map.iter().map(|row| lights(row, palette)).collect();
    let encode = encode();
    let mut pixels = Vec::new();
    for line in (0..height).rev() {
        let share = (f64::from(line) + 0.5) / f64::from(height);
        let above = map.partition_point(|row| y.share(row.ring) < share).clamp(1, map.len() - 1);
        let [from, to] = [above - 1, above].map(|row| y.share(map[row].ring));
        let part = ((share - from) / (to - from)) as f32;
        for degree in (0..width).map(|column| (column * x.high as u32 / width) as usize) {
            let [low, high] = [above - 1, above].map(|row| rows[row][degree]);
            pixels.extend(encode([0, 1, 2].map(|channel| low[channel] + part * (high[channel] - low[channel]))));
        }
    }
    pixels
}

/// The light of each degree.
fn lights(row: &MapRow, palette: &Palette) -> Vec<Light> {
    let letters: Vec<Light> = [palette.empty].iter().chain(&palette.armies).map(|&colour| linear(colour)).collect();
    let reach = (BLURRED_CELLS / row.cells_per_degree).clamp(1.0, 90.0);
    let light = |degree: i64| {
        let (mut sum, mut cells) = ([0.0; 3], 0.0);
        for step in -(reach as i64)..=reach as i64 {
            let closeness = (PI / 2.0 * step as f64 / reach).cos().powi(2);
            for (light, &weight) in letters.iter().zip(&row.degrees[(degree + step).rem_euclid(360) as usize]) {
                cells += closeness * weight;
                sum = [0, 1, 2].map(|channel| sum[channel] + closeness * weight * f64::from(light[channel]));
            }
        }
        if cells > 0.0 { sum.map(|channel| (channel / cells) as f32) } else { letters[0] }
    };
    (0..360).map(light).collect()
}
