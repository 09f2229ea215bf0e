//! Strengthens riders where they are too few to be seen.
//!
//! Two queens fill two lines of an empty plane, and a true mix of a thousand cells shows nothing of them. Other riders fill
//! half of the board. So the density is measured, in squares of blocks, and only a part of the board that is fainter than
//! [`FAINTEST`] is strengthened, and only up to that.

use crate::measure::Shares;

/// The share of pieces that can just be seen.
const FAINTEST: f32 = 0.08;
/// In blocks. Even where two lines cross, each comes out at full strength.
pub const SIDE: usize = 128;
/// Nothing farther from a block than this has any effect on it.
#[cfg(feature = "picture")]
pub const REACH: usize = 2 * SIDE;

/// How many times stronger each square of a patch is drawn.
#[derive(Clone, Debug)]
pub struct Gains {
    /// Where the patch's first block lies in its square. Squares lie alike on the board for every patch.
    offset: (usize, usize),
    columns: usize,
    values: Vec<f32>,
}

impl Gains {
    pub fn of(shares: &Shares, shown: &[bool], offset: (usize, usize)) -> Gains {
        let (columns, rows) = ((offset.0 + shares.columns).div_ceil(SIDE), (offset.1 + shares.rows).div_ceil(SIDE));
        // The pieces and the blocks of each square.
        let mut sums = vec![(0u32, 0u32); columns * rows];
        for row in 0..shares.rows {
            let squares = &mut sums[(offset.1 + row) / SIDE * columns..][..columns];
            for (square, (pieces, blocks)) in squares.iter_mut().enumerate() {
                let part = (square * SIDE).saturating_sub(offset.0)..shares.columns.min((square + 1) * SIDE - offset.0);
                let shown = &shown[row * shares.columns..][part.clone()];
                *blocks += 255 * shown.iter().map(|&is_shown| u32::from(is_shown)).sum::<u32>();
                for army in 0..shares.planes() {
                    let own = shares.row(army, row)[part.clone()].iter().zip(shown);
                    *pieces += own.map(|(&share, &is_shown)| u32::from(share * u8::from(is_shown))).sum::<u32>();
                }
            }
        }
        let density = |square: usize| sums[square].0 as f32 / sums[square].1.max(255 * (SIDE * SIDE / 2) as u32) as f32;
        // The densest neighbour decides, so that the fringe of a territory is not taken for a line.
        let gain = |square: usize| {
            let near = |at: usize, end: usize| at.saturating_sub(1)..end.min(at + 2);
            let squares = near(square / columns, rows)
                .flat_map(|y| near(square % columns, columns).map(move |x| y * columns + x));
            (FAINTEST / squares.map(density).fold(f32::MIN_POSITIVE, f32::max)).max(1.0)
        };
        Gains { offset, columns, values: (0..columns * rows).map(gain).collect() }
    }

    /// Cuts a row of values, one for each block, at the squares' edges, and gives each part its square's gain.
    pub fn along<'a>(&self, row: usize, values: &'a mut [f32]) -> impl Iterator<Item = (&'a mut [f32], f32)> {
        let squares = &self.values[(self.offset.1 + row) / SIDE * self.columns..][..self.columns];
        let (first, rest) = values.split_at_mut(values.len().min(SIDE - self.offset.0));
        std::iter::once(first).chain(rest.chunks_mut(SIDE)).zip(squares.iter().copied())
    }
}
