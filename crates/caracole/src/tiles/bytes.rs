//! The stored bytes of a node.
//!
//! In a tile, each holds a stack of whole cells, one above the other, so a compressor that works on bytes
//! sees which armies stand together. Chaotic boards take as little as half the room of their bit planes.

use super::node::{Node, NodeId, ROOT_HEIGHT, SUMMARY_HEIGHT, SUMMARY_SIDE};
use super::tile::{self, ROW_WORDS, SIDE, Tile};
use crate::bits;
use crate::error::{Result, damaged};
use crate::rules::MAX_ARMIES;
use crate::source::Shares;

impl Node {
    /// No node's bytes are longer than this.
    pub const MAX_BYTES: usize = 1 + 64 + MAX_ARMIES * SUMMARY_SIDE * SUMMARY_SIDE;

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.height() as u8];
        match self {
            Node::Tile(tile) => encode(tile, &mut bytes),
            Node::Branch { children, summary, .. } => bytes
                .extend(children.iter().flat_map(|child| child.0.to_le_bytes()).chain(summary.values.iter().copied())),
        }
        bytes
    }

    pub fn decode(bytes: &[u8], armies: usize) -> Result<Node> {
        let wrong_size = || damaged("a node has the wrong size");
        let (&height, bytes) = bytes.split_first().ok_or_else(wrong_size)?;
        if height == 0 {
            return decode(bytes, tile::planes_for(armies)).map(Node::Tile).ok_or_else(wrong_size);
        }
        let side = if u32::from(height) < SUMMARY_HEIGHT { 0 } else { SUMMARY_SIDE };
        if u32::from(height) > ROOT_HEIGHT || bytes.len() != 64 + armies * side * side {
            return Err(wrong_size());
        }
        let children = std::array::from_fn(|index| NodeId(u128::from_le_bytes(bytes.as_chunks().0[index])));
        let summary = Shares { columns: side, rows: side, values: bytes[64..].to_vec() };
        Ok(Node::Branch { height: height.into(), children, summary })
    }
}

/// Eight bit planes of a row's length, from as many whole rows as fit.
type Band = [[u64; ROW_WORDS]; 8];

fn planes_in_band(planes: usize) -> usize {
    8 / planes * planes
}

fn encode(tile: &Tile, bytes: &mut Vec<u8>) {
    for lines in tile.words.as_chunks().0.chunks_exact(planes_in_band(tile.planes())) {
        let mut band = Band::default();
        band[..lines.len()].copy_from_slice(lines);
        bits::transpose(band.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 1);
        bits::transpose(band.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 8);
        let stacks: [_; SIDE / 8] = std::array::from_fn(|index| band[index % 8][index / 8].to_le_bytes());
        bytes.extend_from_slice(stacks.as_flattened());
    }
}

/// `None` if there are too many bytes or too few.
fn decode(bytes: &[u8], planes: usize) -> Option<Tile> {
    if bytes.len() != SIDE * SIDE / (8 / planes) {
        return None;
    }
    let mut tile = Tile::empty(planes);
    let bands = tile.words.as_chunks_mut().0.chunks_exact_mut(planes_in_band(planes));
    for (lines, stacks) in bands.zip(bytes.chunks_exact(SIDE)) {
        let word = |index: usize| u64::from_le_bytes(stacks.as_chunks().0[index]);
        let mut band: Band = std::array::from_fn(|line| std::array::from_fn(|lane| word(8 * lane + line)));
        bits::transpose(band.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 8);
        bits::transpose(band.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 1);
        lines.copy_from_slice(&band[..lines.len()]);
    }
    Some(tile)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    #[test]
    fn a_byte_holds_the_codes_of_a_stack_of_cells() {
        let mut random = SmallRng::seed_from_u64(1);
        for planes in 1..=6 {
            let (mut tile, mut bytes, cells) = (Tile::empty(planes), Vec::new(), 8 / planes);
            random.fill(&mut tile.words[..]);
            encode(&tile, &mut bytes);
            for (index, &byte) in bytes.iter().enumerate() {
                let code = |cell| tile.code(index % SIDE, index / SIDE * cells + cell) << (cell * planes);
                assert_eq!(usize::from(byte), (0..cells).map(code).sum::<usize>());
            }
            assert_eq!(decode(&bytes[1..], planes), None);
            assert_eq!(decode(&bytes, planes), Some(tile));
        }
    }
}
