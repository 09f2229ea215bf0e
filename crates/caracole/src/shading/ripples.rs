//! Evens out the patterns that are too fine for the pixels.
//!
//! Stripes 7 cells apart, counted in blocks of 4, give shares that repeat every 7 *blocks*: a ripple four times as wide as
//! anything on the board. No filter can tell that from a true one afterwards, but its exact repeating gives it away. So
//! wherever a row or a column of shares repeats exactly, and the pattern behind it is too fine to show, it becomes its
//! mean. Noise, edges and single lines never repeat, and stay as they are.

use crate::bits;
use crate::measure::Shares;

/// In blocks.
const LONGEST_PERIOD: usize = 15;
/// A repeat has this many blocks more than its period. Shorter ones come about by chance.
const LEAST_EXCESS: usize = 24;
/// Nothing farther from a block than this has any effect on it.
#[cfg(feature = "picture")]
pub const REACH: usize = LONGEST_PERIOD + LEAST_EXCESS;
/// Looking at this many blocks, this far apart, finds every repeat.
const PROBE: usize = 16;
const STRIDE: usize = LEAST_EXCESS - PROBE;
/// A pattern whose period is up to the first number of pixels is evened out wholly, and from the second not at all.
const FADE: (f64, f64) = (2.6, 3.4);
/// Columns are turned into rows this many at a time.
const COLUMNS_AT_ONCE: usize = 64;

#[derive(Clone, Copy)]
struct RippleScale {
    /// The logarithm, to base 2, of the cells along a block.
    level: u32,
    pixels_per_block: f64,
}

pub fn even_out(shares: &mut Shares, level: u32, pixels_per_block: f64) {
    let Shares { columns, rows, .. } = *shares;
    let scale = RippleScale { level, pixels_per_block };
    let mut turned = vec![0; COLUMNS_AT_ONCE * rows];
    let mut original = Vec::new();
    for plane in shares.values.chunks_exact_mut((columns * rows).max(1)) {
        for row in plane.chunks_exact_mut(columns) {
            even_line(row, scale, &mut original);
        }
        for first in (0..columns).step_by(COLUMNS_AT_ONCE) {
            let part = first..columns.min(first + COLUMNS_AT_ONCE);
            if plane.chunks_exact(columns).all(|row| row[part.clone()] == plane[part.clone()]) {
                continue;
            }
            for (y, row) in plane.chunks_exact(columns).enumerate() {
                for (x, &share) in row[part.clone()].iter().enumerate() {
                    turned[x * rows + y] = share;
                }
            }
            for (x, column) in part.zip(turned.chunks_exact_mut(rows)) {
                if even_line(column, scale, &mut original) {
                    for (y, &share) in column.iter().enumerate() {
                        plane[y * columns + x] = share;
                    }
                }
            }
        }
    }
}

/// Returns whether it changed anything. `original` is only room to work in.
fn even_line(line: &mut [u8], scale: RippleScale, original: &mut Vec<u8>) -> bool {
    original.clear();
    original.extend_from_slice(line);
    // So that a probe can look past the end.
    original.extend([0; LONGEST_PERIOD]);
    let (mut at, mut has_changed) = (0, false);
    while let Some(probed) = original[at..].first_chunk() {
        let repeat = bits::members(periods_of(probed)).find_map(|period| {
            let repeats = |block: &usize| original[*block] == original[block + period];
            let start = at - (0..at).rev().take_while(repeats).count();
            let end = at + period + (at..line.len() - period).take_while(repeats).count();
            (end - start >= period + LEAST_EXCESS && end <= line.len()).then_some((start..end, period))
        });
        let Some((blocks, period)) = repeat else {
            at += STRIDE;
            continue;
        };
        let word = evened(&original[blocks.start..][..period], scale);
        if word[..period] != original[blocks.start..][..period] {
            line[blocks.clone()].iter_mut().zip(word[..period].iter().cycle()).for_each(|(to, from)| *to = *from);
            has_changed = true;
        }
        at = blocks.end - period;
    }
    has_changed
}

/// As a set of bits, the periods after which the first blocks come again, unless those are all alike.
#[inline(always)]
fn periods_of(blocks: &[u8; PROBE + LONGEST_PERIOD]) -> u32 {
    let half = |start: usize| u64::from_le_bytes(*blocks[start..].first_chunk().expect("it is within the blocks"));
    let comes_again = |period: usize| half(period) == half(0) && half(period + PROBE / 2) == half(PROBE / 2);
    if half(0) == half(1) && half(PROBE / 2) == half(0) {
        return 0;
    }
    let mut periods = 0;
    for period in 2..LONGEST_PERIOD + 1 {
        if comes_again(period) {
            periods |= 1 << period;
        }
    }
    periods
}

/// One period of a repeat, as far towards its mean as the pixels call for.
fn evened(word: &[u8], scale: RippleScale) -> [u8; LONGEST_PERIOD] {
    let mean = word.iter().map(|&share| f64::from(share)).sum::<f64>() / word.len() as f64;
    // The period on the board is the word's length in cells, or twice that, and so on up to that length in blocks. An
    // even length can only be the last. Otherwise, a pattern strays from its mean by at most a quarter of its period.
    let mut stray = 0.0;
    let (mut low, mut high) = (0.0f64, 0.0f64);
    for &share in word {
        stray += (f64::from(share) - mean) / 255.0;
        low = low.min(stray);
        high = high.max(stray);
    }
    let halvings = if word.len().is_multiple_of(2) { 0 } else { scale.level.min(60) };
    let periods = (0..=halvings).map(|halving| word.len() as f64 / (1u64 << halving) as f64);
    let period = periods.take_while(|&period| period >= 4.0 * (high - low) - 0.1).last().unwrap_or(word.len() as f64);

    let kept = ((period * scale.pixels_per_block - FADE.0) / (FADE.1 - FADE.0)).clamp(0.0, 1.0);
    let share = |share: u8| ((mean + kept * (f64::from(share) - mean)).round() as u8).max(u8::from(kept == 0.0));
    std::array::from_fn(|index| word.get(index).copied().map_or(0, share))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    /// One row of blocks, and the same as one column.
    fn evened_both_ways(line: &[u8], level: u32, pixels_per_block: f64) -> Vec<u8> {
        let [row, column] = [(line.len(), 1), (1, line.len())].map(|(columns, rows)| {
            let mut shares = Shares { columns, rows, values: line.to_vec() };
            even_out(&mut shares, level, pixels_per_block);
            shares.values
        });
        assert_eq!(row, column);
        row
    }

    fn stripes(period: usize, width: usize, level: u32) -> Vec<u8> {
        let share = |block: usize| (block << level..(block + 1) << level).filter(|cell| cell % period < width).count();
        (0..200).map(|block| Shares::quantise(share(block) as f32 / (1 << level) as f32)).collect()
    }

    #[test]
    fn stripes_are_level_where_they_are_too_fine_and_whole_where_they_are_not() {
        for (period, level) in (2..=15).flat_map(|period| (0..8).map(move |level| (period, level))) {
            for (width, pixels_per_block) in (1..period).flat_map(|width| [0.3, 0.6, 1.0].map(|it| (width, it))) {
                let line = stripes(period, width, level);
                let (evened, mean) = (evened_both_ways(&line, level, pixels_per_block), 255 * width / period);
                match period as f64 * pixels_per_block / f64::from(1 << level) {
                    ..2.6 => assert!(evened.iter().all(|&it| it == evened[0] && mean.abs_diff(it.into()) <= 1)),
                    3.4.. if level == 0 || (period / 2).abs_diff(width) <= 1 => {
                        assert_eq!(evened, line, "{period} {level}")
                    }
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn noise_an_edge_and_a_line_stay_as_they_are() {
        let mut random = SmallRng::seed_from_u64(1);
        let mut line: Vec<u8> = (0..3000).map(|_| 255 * u8::from(random.random_bool(0.5))).collect();
        line.extend([[255; 50], [0; 50]].concat().into_iter().chain([60]).chain([0; 50]));
        assert_eq!(evened_both_ways(&line, 0, 0.3), line);
    }
}
