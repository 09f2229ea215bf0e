//! Counts the cells of a tile into blocks of up to 16 cells a side.

use super::changes::{self, Changes};
use super::tile::{ROW_WORDS, Row, SIDE, Tile};
use crate::bits;
use crate::cpu::Cpu;
use crate::measure::{DIRECTIONS, Measure, Shares};

impl Tile {
    /// Its blocks of 2^level cells a side. Its changes, if they are measured, are from this tile alone.
    pub fn shares(&self, armies: usize, level: u32, measure: Measure) -> Shares {
        let changes = (measure == Measure::Grain).then(|| changes::within(self));
        count(Some(self), armies, changes.as_deref(), level)
    }
}

/// Each army's share of each block of a tile, and then the share of its cells that change in each direction.
pub fn count(tile: Option<&Tile>, armies: usize, changes: Option<&Changes>, level: u32) -> Shares {
    let planes = armies + changes.map_or(0, |_| DIRECTIONS);
    let mut shares = Shares::empty(planes, SIDE >> level, SIDE >> level);
    let mut pieces = [[0; ROW_WORDS]; SIDE];
    Cpu::best().run(
        #[inline(always)]
        || {
            for (plane, values) in shares.values.chunks_exact_mut((SIDE * SIDE) >> (2 * level)).enumerate() {
                let rows = match (tile, changes) {
                    (_, Some(changes)) if plane >= armies => &changes[plane - armies],
                    (None, _) => continue,
                    (Some(tile), _) => {
                        pieces.iter_mut().enumerate().for_each(|(row, bits)| *bits = tile.matching(plane + 1, row));
                        &pieces
                    }
                };
                match level {
                    0 => count_blocks::<1>(rows, values),
                    1 => count_blocks::<2>(rows, values),
                    2 => count_blocks::<4>(rows, values),
                    3 => count_blocks::<8>(rows, values),
                    _ => count_blocks::<16>(rows, values),
                }
            }
        },
    );
    shares
}

#[inline(always)]
fn count_blocks<const BLOCK: usize>(rows: &[Row; SIDE], shares: &mut [u8]) {
    for (lines, shares) in rows.chunks_exact(BLOCK).zip(shares.chunks_exact_mut(SIDE / BLOCK)) {
        // Fields of twice the block's width hold its count: even blocks in one word, odd ones in another.
        let mut sums = [[0; ROW_WORDS]; 2];
        for mut words in lines.iter().copied() {
            for width in [1, 2, 4, 8] {
                let low = u64::MAX / ((1 << width) + 1);
                for word in words.iter_mut().filter(|_| width < BLOCK) {
                    *word = (*word & low) + (*word >> width & low);
                }
            }
            for (word, counts) in words.into_iter().enumerate() {
                sums[0][word] += counts & (u64::MAX / ((1 << BLOCK) + 1));
                sums[1][word] += counts >> BLOCK & (u64::MAX / ((1 << BLOCK) + 1));
            }
        }
        for (word, shares) in shares.chunks_exact_mut(64 / BLOCK).enumerate() {
            for (block, share) in shares.iter_mut().enumerate() {
                let count = (sums[block % 2][word] >> (block / 2 * 2 * BLOCK) & bits::low_mask(2 * BLOCK)) as usize;
                *share = ((255 * count + BLOCK * BLOCK / 2) / (BLOCK * BLOCK)) as u8;
            }
        }
    }
}
