//! Grain: how often a cell differs from its neighbour, in each of four directions. Weaves that mix to the same colour
//! differ in this.

use super::grid::Grid;
use super::shares::{DIRECTIONS, Shares};
use crate::board::Cell;
use crate::cpu::Cpu;

/// The two cells that are compared, as steps from the cell whose block counts the *change*: along a row, along a
/// column, along a rising diagonal and along a falling one.
pub const PAIRS: [[Cell; 2]; DIRECTIONS] = [
    [Cell::new(0, 0), Cell::new(1, 0)],
    [Cell::new(0, 0), Cell::new(0, 1)],
    [Cell::new(0, 0), Cell::new(1, 1)],
    [Cell::new(1, 0), Cell::new(0, 1)],
];

/// The widths, in blocks, of the running means that smooth the changes at a level. A weave whose period does not divide
/// the blocks would otherwise ripple from one to the next. A mean of n blocks takes out every ripple of period n.
fn means_at(level: u32) -> &'static [usize] {
    match level {
        0 => &[4, 5, 6, 7],
        1 => &[2, 3, 4, 5],
        2 => &[2, 3, 4],
        3 => &[2, 2, 3],
        4..=6 => &[2, 2],
        _ => &[],
    }
}

/// The weights that those means come to. There is an odd number of them.
fn kernel(level: u32) -> Vec<f32> {
    means_at(level).iter().fold(vec![1.0], |weights, &width| {
        let mean = |end: usize| weights.iter().take(end).skip(end.saturating_sub(width)).sum::<f32>() / width as f32;
        (1..weights.len() + width).map(mean).collect()
    })
}

/// The blocks that are read around a grid: those that smoothing reaches, and one to tell whether they are whole.
fn border(level: u32) -> usize {
    kernel(level).len() / 2 + 1
}

impl Grid {
    /// The blocks that its grain is made from.
    pub(crate) fn with_border(&self) -> Grid {
        self.widened(border(self.level))
    }
}

/// Splits what was measured [with a border](Grid::with_border) into the shares and the smoothed changes of the grid
/// itself. `settled` says which of the measured blocks start among the cells that are final.
pub fn split(mut measured: Shares, settled: &[bool], grid: &Grid) -> (Shares, Shares) {
    let armies = measured.planes() - DIRECTIONS;
    let mut shares = Shares::empty(armies, grid.columns, grid.rows);
    shares.paste(&measured, Cell::new(-1, -1) * border(grid.level) as i64);
    let whole = whole_blocks(settled, measured.columns);
    let changes = &mut measured.values[armies * settled.len()..];
    for plane in changes.chunks_exact_mut(settled.len()) {
        plane.iter_mut().zip(&whole).for_each(|(change, whole)| *change *= whole);
    }
    let mut smoothed = Cpu::best().run(
        #[inline(always)]
        || smooth(changes, &whole, grid),
    );
    clear_unsettled(&mut smoothed, settled, grid);
    (shares, smoothed)
}

/// Smoothing carries the grain over ground that is still to be played, which has none.
fn clear_unsettled(changes: &mut Shares, settled: &[bool], grid: &Grid) {
    let border = border(grid.level);
    let stride = grid.columns + 2 * border;
    for row in 0..grid.rows {
        let settled = &settled[(row + border) * stride + border..];
        for direction in 0..DIRECTIONS {
            for (change, &is_settled) in changes.row_mut(direction, row).iter_mut().zip(settled) {
                *change *= u8::from(is_settled);
            }
        }
    }
}

/// 1 for each block whose eight neighbours are settled too. In any other, the end of the board would pass for a change.
fn whole_blocks(settled: &[bool], columns: usize) -> Vec<u8> {
    let mut whole: Vec<u8> = settled.iter().map(|&settled| settled.into()).collect();
    for step in [1, columns] {
        let before = whole.clone();
        let neighbours = before.iter().zip(&before[2 * step..]);
        whole[step..].iter_mut().zip(neighbours).for_each(|(whole, (one, other))| *whole &= one & other);
    }
    whole
}

/// The weighted mean of the whole blocks around each block. With none around, it has no changes.
#[inline(always)]
fn smooth(changes: &[u8], whole: &[u8], grid: &Grid) -> Shares {
    let kernel = kernel(grid.level);
    let stride = grid.columns + 2 * border(grid.level);
    let mut smoothed = Shares::empty(DIRECTIONS, grid.columns, grid.rows);
    let mut line = vec![0.0; stride];
    let mut weights = vec![0.0; grid.columns];
    let mut sums = vec![0.0; grid.columns];
    for row in 0..grid.rows {
        let first = (row + 1) * stride;
        // The edge of a square board is in the same place on most rows.
        if row == 0 || whole[first..][..kernel.len() * stride] != whole[first - stride..][..kernel.len() * stride] {
            blur_row(&whole[first..], &kernel, &mut line, &mut weights);
            weights.iter_mut().for_each(|weight| *weight = 1.0 / weight.max(1e-9));
        }
        for (direction, plane) in changes.chunks_exact(whole.len()).enumerate() {
            blur_row(&plane[first..], &kernel, &mut line, &mut sums);
            for ((mean, sum), weight) in smoothed.row_mut(direction, row).iter_mut().zip(&sums).zip(&weights) {
                *mean = Shares::round(sum * weight);
            }
        }
    }
    smoothed
}

/// Blurs the first few rows of `blocks` into one. They are as long as `line`, which is scratch space.
#[inline(always)]
fn blur_row(blocks: &[u8], kernel: &[f32], line: &mut [f32], sums: &mut [f32]) {
    let stride = line.len();
    // Territories have no changes at all.
    if blocks[..kernel.len() * stride].iter().fold(0, |any, block| any | block) == 0 {
        return sums.fill(0.0);
    }
    convolve(blocks, stride, kernel, line);
    convolve(&line[1..], 1, kernel, sums);
}

/// Makes each sum from the values that start at its own index and lie `stride` apart.
#[inline(always)]
fn convolve<T: Copy + Into<f32>>(values: &[T], stride: usize, kernel: &[f32], sums: &mut [f32]) {
    // So many sums stay in registers.
    const LANES: usize = 32;
    let (whole, rest) = sums.as_chunks_mut::<LANES>();
    let first_of_rest = whole.len() * LANES;
    for (index, sums) in whole.iter_mut().enumerate() {
        let mut lanes = [0.0; LANES];
        for (tap, weight) in kernel.iter().enumerate() {
            let values = &values[index * LANES + tap * stride..][..LANES];
            (0..LANES).for_each(|lane| lanes[lane] += weight * values[lane].into());
        }
        *sums = lanes;
    }
    for (index, sum) in (first_of_rest..).zip(rest) {
        let taps = kernel.iter().enumerate();
        *sum = taps.fold(0.0, |sum, (tap, weight)| sum + weight * values[index + tap * stride].into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    #[test]
    fn a_settled_block_has_the_weighted_mean_of_the_whole_blocks_around() {
        let mut random = SmallRng::seed_from_u64(2);
        for level in 0..8 {
            let grid = Grid { origin: Default::default(), level, columns: 45, rows: 30 };
            let (wider, kernel) = (grid.with_border(), kernel(level));
            let mut measured = Shares::empty(1 + DIRECTIONS, wider.columns, wider.rows);
            random.fill(&mut measured.values[..]);
            // A board with a slanting edge and a level one.
            let is_settled = |column: usize, row: usize| column < 20 + row && row < wider.rows - 9 || row < 4;
            let settled: Vec<bool> =
                (0..wider.columns * wider.rows).map(|it| is_settled(it % wider.columns, it / wider.columns)).collect();
            let is_whole = |x: usize, y: usize| (0..9).all(|it| is_settled(x + it % 3 - 1, y + it / 3 - 1));
            let (_, smoothed) = split(measured.clone(), &settled, &grid);
            for (index, &found) in smoothed.values.iter().enumerate() {
                let (column, row, direction) = (index % 45, index / 45 % 30, index / (45 * 30));
                let taps = (0..kernel.len().pow(2)).map(|it| (it % kernel.len(), it / kernel.len()));
                let (mut sum, mut total) = (0.0, 1e-12);
                for (x, y) in taps.filter(|(x, y)| is_whole(column + 1 + x, row + 1 + y)) {
                    sum += kernel[x] * kernel[y] * f32::from(measured.row(1 + direction, row + 1 + y)[column + 1 + x]);
                    total += kernel[x] * kernel[y];
                }
                let expected = if is_settled(column + border(level), row + border(level)) { sum / total } else { 0.0 };
                assert!((f32::from(found) - expected).abs() < 0.51, "level {level} at {column},{row}");
            }
        }
    }
}
