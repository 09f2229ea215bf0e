//! Where the cells of a tile differ from their neighbours, by XOR. [`PAIRS`](crate::measure::PAIRS) says which.

use super::tile::{ROW_WORDS, Row, SIDE, Tile};
use crate::bits;
use crate::cpu::Cpu;
use crate::measure::DIRECTIONS;

/// Zoom levels are made from each tile alone, so its last row and column have no neighbours. They take the changes from
/// this many cells before, which are the same in any weave whose period is up to 6.
const STAND_IN: usize = 60;

/// For each direction, a bit for each cell.
pub type Changes = [[Row; SIDE]; DIRECTIONS];

/// The tiles that a tile's last row and column touch. `None` is one with no pieces.
#[derive(Clone, Copy, Default)]
pub struct Neighbours<'a> {
    pub right: Option<&'a Tile>,
    pub above: Option<&'a Tile>,
    pub above_right: Option<&'a Tile>,
}

#[inline(always)]
fn row_of(tile: Option<&Tile>, row: usize, plane: usize) -> Row {
    tile.map_or([0; ROW_WORDS], |tile| tile.words.as_chunks().0[row * tile.planes() + plane])
}

/// Each cell's right neighbour. `beyond` is the same row of the next tile.
#[inline(always)]
fn shifted(row: Row, beyond: Row) -> Row {
    std::array::from_fn(|word| row[word] >> 1 | row.get(word + 1).unwrap_or(&beyond[0]) << 63)
}

/// The changes of a tile with this many planes.
pub fn among(tile: Option<&Tile>, neighbours: Neighbours, planes: usize) -> Box<Changes> {
    let mut changes = Box::new([[[0; ROW_WORDS]; SIDE]; DIRECTIONS]);
    Cpu::best().run(
        #[inline(always)]
        || {
            for plane in 0..planes {
                let mut low = row_of(tile, 0, plane);
                let mut low_right = shifted(low, row_of(neighbours.right, 0, plane));
                for row in 0..SIDE {
                    let (left, right) = match row + 1 {
                        SIDE => (neighbours.above, neighbours.above_right),
                        _ => (tile, neighbours.right),
                    };
                    let high = row_of(left, (row + 1) % SIDE, plane);
                    let high_right = shifted(high, row_of(right, (row + 1) % SIDE, plane));
                    let pairs = [(low, low_right), (low, high), (low, high_right), (low_right, high)];
                    for (changes, (one, other)) in changes.iter_mut().zip(pairs) {
                        changes[row] = std::array::from_fn(|word| changes[row][word] | one[word] ^ other[word]);
                    }
                    (low, low_right) = (high, high_right);
                }
            }
        },
    );
    changes
}

/// The changes of a tile by itself.
pub fn within(tile: &Tile) -> Box<Changes> {
    let mut changes = among(Some(tile), Neighbours::default(), tile.planes());
    for rows in changes.iter_mut() {
        rows[SIDE - 1] = rows[SIDE - 1 - STAND_IN];
        for row in rows {
            let last = u64::from(bits::test(row, SIDE - 1 - STAND_IN));
            row[ROW_WORDS - 1] = row[ROW_WORDS - 1] & (u64::MAX >> 1) | last << 63;
        }
    }
    changes
}
