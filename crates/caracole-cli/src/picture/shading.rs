//! Far out, a pixel is the mix of the cells under it, in linear light. Sampling one cell would turn fine textures
//! into moiré.

use super::board::{BoardScene, Strip};
use super::palette::{ENCODE, linear};
use caracole::__private::game::moves;
use caracole::Game;
use std::ops::Range;

type Light = [f32; 3];

/// Blocks that hold less than this are drawn as if full: a few riders among millions of cells would vanish.
fn sparse_share(game: &Game) -> f32 {
    match game.armies().iter().filter(|army| !moves(army).rides.is_empty()).count() {
        0 => 0.0,
        riders if riders == game.armies().len() => 1.0,
        // The leapers' textures should keep their true shades.
        _ => 0.2,
    }
}

pub fn pixels(scene: &BoardScene, strip: &Strip, rows: Range<u32>) -> Vec<u8> {
    let (frame, lights, margin) = (&scene.frame, lights(scene, strip), linear(scene.palette().margin));
    let (left, encode) = (f64::from(frame.left), &*ENCODE);
    let per_pixel = 1.0 / frame.scale;
    let mut pixels = Vec::with_capacity(3 * frame.width as usize * rows.len());
    let (mut line, mut across, mut first_u) = (vec![[0.0; 3]; frame.columns], Vec::new(), f64::NAN);
    for y in rows.map(f64::from) {
        let ((u, v), above) = (frame.block_space((left + 0.5, y + 0.5)), frame.block_space((left, y - 0.5)).1);
        line.fill([0.0; 3]);
        for (row, weight) in weights(v, above - v, strip.rows.clone()) {
            let source = &lights[(row - strip.rows.start) * frame.columns..][..frame.columns];
            line.as_flattened_mut()
                .iter_mut()
                .zip(source.as_flattened())
                .for_each(|(sum, light)| *sum += weight * light);
        }
        if u != first_u {
            first_u = u;
            across =
                (0..frame.width).map(|x| weights(u + f64::from(x) * per_pixel, per_pixel, 0..frame.columns)).collect();
        }
        for weights in &across {
            let light = weights
                .iter()
                .fold([0.0; 3], |sum: Light, &(column, weight)| [0, 1, 2].map(|c| sum[c] + weight * line[column][c]));
            let light = if weights.is_empty() { margin } else { light };
            pixels.extend(light.map(|channel| encode[usize::from((channel * 65535.0 + 0.5) as u16)]));
        }
    }
    pixels
}

fn lights(scene: &BoardScene, strip: &Strip) -> Vec<Light> {
    let palette = scene.palette();
    let (empty, margin) = (linear(palette.empty), linear(palette.margin));
    let mut sums = vec![[0.0f32; 4]; strip.shown.len()];
    for (shares, &colour) in strip.shares.values.chunks(sums.len().max(1)).zip(&palette.armies) {
        let [red, green, blue] = linear(colour);
        let change = [red - empty[0], green - empty[1], blue - empty[2], 1.0].map(|change| change / 255.0);
        for (sum, &share) in sums.iter_mut().zip(shares) {
            *sum = [0, 1, 2, 3].map(|c| sum[c] + f32::from(share) * change[c]);
        }
    }
    let sparse = sparse_share(&scene.game);
    if sparse > 0.0 && (scene.frame.block.bits() > 1 || scene.frame.scale < 1.0) {
        // A line two blocks wide fills some pixel wherever it falls.
        for step in [1, scene.frame.columns] {
            for index in (step..sums.len()).rev().filter(|index| step > 1 || index % scene.frame.columns > 0) {
                if sums[index][3] == 0.0 && sums[index - step][3] < sparse + 0.01 {
                    sums[index] = sums[index - step];
                }
            }
        }
    }
    let light = |(sum, &shown): (&[f32; 4], &bool)| {
        let total = if sum[3] > 0.0 && sum[3] < sparse { sum[3] } else { sum[3].max(1.0) };
        if shown { [0, 1, 2].map(|c| empty[c] + sum[c] / total) } else { margin }
    };
    sums.iter().zip(&strip.shown).map(light).collect()
}

/// The blocks under a pixel `width` blocks wide, and how much each counts. Large blocks keep sharp edges; small ones
/// go through a tent filter.
fn weights(centre: f64, width: f64, blocks: Range<usize>) -> Vec<(usize, f32)> {
    let weight = |block: usize| {
        let distance = (block as f64 + 0.5 - centre).abs();
        if width > 1.05 { 1.0 - distance / width } else { (0.5 + width / 2.0 - distance).min(width) }
    };
    let near = ((centre - width - 1.0) as usize).max(blocks.start)..((centre + width + 1.0) as usize).min(blocks.end);
    let found: Vec<(usize, f64)> =
        near.map(|block| (block, weight(block))).filter(|&(_, weight)| weight > 1e-6).collect();
    let total: f64 = found.iter().map(|(_, weight)| weight).sum();
    found.into_iter().map(|(block, weight)| (block, (weight / total) as f32)).collect()
}
