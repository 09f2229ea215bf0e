//! The stored bytes of a node.
//!
//! In a tile, each holds a stack of whole cells, one above the other, so a compressor that works on bytes
//! sees which armies stand together. Chaotic boards take as little as half the room of their bit planes.

use super::node::{Node, NodeId, QUAD_HEIGHT, Quad, ROOT_HEIGHT, SUMMARY_SIDE};
use super::tile::{self, ROW_WORDS, SIDE, Tile};
use crate::bits;
use crate::error::{Result, damaged};
use crate::measure::{Measure, Shares};
use std::sync::Arc;

/// Nodes from this height up have their shares. At just this height, they may be left out.
const SUMMARY_HEIGHT: u32 = QUAD_HEIGHT + 1;
/// A quad's first byte has this bit, which no height has, and a bit for each tile that follows.
const QUAD_MARK: u8 = 0x80;

impl Node {
    /// No node's bytes are longer than those of a quad with a byte to each cell.
    pub const MAX_BYTES: usize = 1 + 4 * SIDE * SIDE;

    /// Its bytes without its shares, if those may be left out.
    pub fn encode_briefly(&self) -> Option<Vec<u8>> {
        let Node::Branch { height: SUMMARY_HEIGHT, children, .. } = *self else { return None };
        Some(Node::Branch { height: SUMMARY_HEIGHT, children, summary: Shares::default() }.encode())
    }

    pub fn encode_quad(tiles: &Quad) -> Vec<u8> {
        let mut bytes = vec![QUAD_MARK];
        for (index, tile) in tiles.iter().enumerate() {
            if let Some(Node::Tile(tile)) = tile.as_ref().map(|tile| &*tile.1) {
                bytes[0] |= 1 << index;
                encode(tile, &mut bytes);
            }
        }
        bytes
    }

    /// A quad and its tiles. `None` if the bytes are not a quad's.
    pub fn decode_quad(bytes: &[u8], armies: usize) -> Option<(Node, Quad)> {
        let (&first, bytes) = bytes.split_first().filter(|(first, _)| *first & !0xf == QUAD_MARK)?;
        let planes = tile::planes_for(armies);
        let present = u32::from(first & 0xf);
        let mut quad = Quad::default();
        if bytes.len() != present.count_ones() as usize * tile_bytes(planes) {
            return None;
        }
        for (index, bytes) in bits::members(present).zip(bytes.chunks_exact(tile_bytes(planes))) {
            let node = Node::Tile(decode(bytes, planes)?);
            quad[index] = Some((node.id(), Arc::new(node)));
        }
        let children = quad.each_ref().map(|tile| tile.as_ref().map_or(NodeId::EMPTY, |tile| tile.0));
        Some((Node::Branch { height: QUAD_HEIGHT, children, summary: Shares::default() }, quad))
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.height() as u8];
        match self {
            Node::Tile(tile) => encode(tile, &mut bytes),
            Node::Branch { children, summary, .. } => {
                bytes.extend(children.iter().flat_map(|child| child.0.to_le_bytes()));
                bytes.extend(&summary.values);
            }
        }
        bytes
    }

    pub fn decode(bytes: &[u8], armies: usize) -> Result<Node> {
        let wrong_size = || damaged("a node has the wrong size");
        let (&height, bytes) = bytes.split_first().ok_or_else(wrong_size)?;
        if height == 0 {
            return decode(bytes, tile::planes_for(armies)).map(Node::Tile).ok_or_else(wrong_size);
        }
        let is_brief = u32::from(height) < SUMMARY_HEIGHT || u32::from(height) == SUMMARY_HEIGHT && bytes.len() == 64;
        let side = if is_brief { 0 } else { SUMMARY_SIDE };
        let has_size = |measure: Measure| bytes.len() == 64 + measure.planes(armies) * side * side;
        if u32::from(height) > ROOT_HEIGHT || !(has_size(Measure::Grain) || has_size(Measure::Shares)) {
            return Err(wrong_size());
        }
        let children = std::array::from_fn(|index| NodeId(u128::from_le_bytes(bytes.as_chunks().0[index])));
        let summary = Shares { columns: side, rows: side, values: bytes[64..].to_vec() };
        Ok(Node::Branch { height: height.into(), children, summary })
    }
}

/// Eight bit planes of a row's length, from as many whole rows as fit.
type PlaneBlock = [[u64; ROW_WORDS]; 8];

fn stacked_planes(planes: usize) -> usize {
    8 / planes * planes
}

fn tile_bytes(planes: usize) -> usize {
    SIDE * SIDE / (8 / planes)
}

fn encode(tile: &Tile, bytes: &mut Vec<u8>) {
    for lines in tile.words.as_chunks().0.chunks_exact(stacked_planes(tile.planes())) {
        let mut block = PlaneBlock::default();
        block[..lines.len()].copy_from_slice(lines);
        bits::transpose(block.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 1);
        bits::transpose(block.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 8);
        let stacks: [_; SIDE / 8] = std::array::from_fn(|index| block[index % 8][index / 8].to_le_bytes());
        bytes.extend_from_slice(stacks.as_flattened());
    }
}

/// `None` if there are too many bytes or too few.
fn decode(bytes: &[u8], planes: usize) -> Option<Tile> {
    if bytes.len() != tile_bytes(planes) {
        return None;
    }
    let mut tile = Tile::empty(planes);
    let blocks = tile.words.as_chunks_mut().0.chunks_exact_mut(stacked_planes(planes));
    for (lines, stacks) in blocks.zip(bytes.chunks_exact(SIDE)) {
        let word = |index: usize| u64::from_le_bytes(stacks.as_chunks().0[index]);
        let mut block: PlaneBlock = std::array::from_fn(|line| std::array::from_fn(|lane| word(8 * lane + line)));
        bits::transpose(block.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 8);
        bits::transpose(block.as_flattened_mut(), ROW_WORDS, &[4, 2, 1], 1);
        lines.copy_from_slice(&block[..lines.len()]);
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
