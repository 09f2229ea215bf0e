//! The cells of one tile. A cell's code is 0 for empty and k for the k-th army, and bit p of it is in plane p.

use crate::bits;
use crate::board::Cell;
use crate::cpu::Cpu;
use crate::rules::MAX_ARMIES;

/// Cells along a side.
pub const SIDE: usize = 1 << SIDE_BITS;
pub const SIDE_BITS: u32 = 8;
/// Words in one row of one plane.
pub const ROW_WORDS: usize = SIDE / 64;

/// A bit for each cell of a row.
pub type Row = [u64; ROW_WORDS];

/// For each plane, a bit for each of up to 64 cells.
pub type Gathered = [u64; planes_for(MAX_ARMIES)];

pub const fn planes_for(armies: usize) -> usize {
    armies.ilog2() as usize + 1
}

/// The lowest cell of the tile that holds a cell.
pub fn corner_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> SIDE_BITS, cell.y >> SIDE_BITS) * SIDE as i64
}

/// Row by row from the lowest; within a row, plane by plane; within that, from the left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub words: Vec<u64>,
}

impl Tile {
    pub fn empty(planes: usize) -> Tile {
        Tile { words: vec![0; SIDE * planes * ROW_WORDS] }
    }

    #[inline(always)]
    pub fn planes(&self) -> usize {
        self.words.len() / (SIDE * ROW_WORDS)
    }

    /// All planes of a row.
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let len = self.planes() * ROW_WORDS;
        &mut self.words[row * len..][..len]
    }

    /// Sets one bit of the code of a cell, given by its place on the board.
    #[inline(always)]
    pub fn set(&mut self, plane: usize, cell: Cell) {
        let row = (cell.y as usize % SIDE) * self.planes() + plane;
        bits::set(&mut self.words, row * SIDE + cell.x as usize % SIDE);
    }

    #[cfg(test)]
    pub fn code(&self, column: usize, row: usize) -> usize {
        let bit = |plane: usize| bits::test(&self.words, (row * self.planes() + plane) * SIDE + column);
        (0..self.planes()).map(|plane| usize::from(bit(plane)) << plane).sum()
    }

    /// The codes of some cells in a line, which starts at a cell given by its place on the board.
    #[inline(always)]
    pub fn gather(&self, first: Cell, step: Cell, len: usize) -> Gathered {
        debug_assert!(len <= 64);
        let row_bits = self.planes() * SIDE;
        let start = first.y as usize % SIDE * row_bits + first.x as usize % SIDE;
        let stride = step.y as isize * row_bits as isize + step.x as isize;
        let mut codes = Gathered::default();
        for (plane, word) in codes.iter_mut().enumerate().take(self.planes()) {
            let bit = |index: usize| (start + plane * SIDE).wrapping_add_signed(index as isize * stride);
            *word = (0..len).rev().fold(0, |word, index| word << 1 | u64::from(bits::test(&self.words, bit(index))));
        }
        codes
    }

    /// Which of those cells have a code.
    #[inline(always)]
    pub fn matching_gathered(&self, code: usize, codes: &Gathered) -> u64 {
        let agreeing = |plane: usize| if code >> plane & 1 == 1 { codes[plane] } else { !codes[plane] };
        (0..self.planes()).fold(!0, |all, plane| all & agreeing(plane))
    }

    /// Which cells of a row have a code.
    #[inline(always)]
    pub fn matching(&self, code: usize, row: usize) -> Row {
        let planes = &self.words.as_chunks::<ROW_WORDS>().0[row * self.planes()..][..self.planes()];
        planes.iter().enumerate().fold([!0; ROW_WORDS], |all, (plane, words)| {
            let flip = ((code >> plane & 1) as u64).wrapping_sub(1);
            std::array::from_fn(|word| all[word] & (words[word] ^ flip))
        })
    }

    /// Swaps left and right.
    pub fn mirror(&mut self) {
        Cpu::best().run(
            #[inline(always)]
            || {
                for row in self.words.as_chunks_mut::<ROW_WORDS>().0 {
                    *row = std::array::from_fn(|word| row[ROW_WORDS - 1 - word].reverse_bits());
                }
            },
        )
    }

    /// Swaps rows and columns, by swapping the off-diagonal quarters of ever smaller squares.
    pub fn transpose(&mut self) {
        let row_len = self.planes() * ROW_WORDS;
        for size in [128, 64] {
            for rows in self.words.chunks_exact_mut(2 * size * row_len) {
                let (low, high) = rows.split_at_mut(size * row_len);
                for (low, high) in low.chunks_exact_mut(size / 32).zip(high.chunks_exact_mut(size / 32)) {
                    (0..size / 64).for_each(|word| std::mem::swap(&mut low[word + size / 64], &mut high[word]));
                }
            }
        }
        Cpu::best().run(
            #[inline(always)]
            || bits::transpose(&mut self.words, row_len, &[32, 16, 8, 4, 2, 1], 1),
        )
    }
}
