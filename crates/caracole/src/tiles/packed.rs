//! Nodes that are kept compressed in memory. The edge of a territory takes about a twentieth of its room.

use super::node::Node;
use super::tile::Tile;
use crate::measure::Shares;
use std::sync::Arc;

pub struct Packed {
    /// Without its cells or shares, if those are compressed.
    node: Arc<Node>,
    /// Their compressed bytes, and their number.
    contents: Option<(Box<[u8]>, usize)>,
}

impl Packed {
    pub fn new(node: Arc<Node>) -> Packed {
        let (bytes, emptied): (&[u8], Node) = match &*node {
            Node::Tile(tile) => (bytemuck::cast_slice(&tile.words), Node::Tile(Tile { words: Vec::new() })),
            Node::Branch { height, children, summary } => {
                let emptied = Shares { values: Vec::new(), ..*summary };
                (&summary.values, Node::Branch { height: *height, children: *children, summary: emptied })
            }
        };
        let compressed = lz4_flex::compress(bytes);
        // Noise would save too little to pay for unpacking.
        match 4 * compressed.len() < 3 * bytes.len() {
            true => Packed { contents: Some((compressed.as_slice().into(), bytes.len())), node: Arc::new(emptied) },
            false => Packed { contents: None, node },
        }
    }

    pub fn is_compressed(&self) -> bool {
        self.contents.is_some()
    }

    pub fn unpack(&self) -> Arc<Node> {
        let Some((compressed, len)) = &self.contents else { return self.node.clone() };
        let mut node = (*self.node).clone();
        let bytes: &mut [u8] = match &mut node {
            Node::Tile(tile) => {
                tile.words.resize(len / 8, 0);
                bytemuck::cast_slice_mut(&mut tile.words)
            }
            Node::Branch { summary, .. } => {
                summary.values.resize(*len, 0);
                &mut summary.values
            }
        };
        lz4_flex::decompress_into(compressed, bytes).expect("these bytes never left memory");
        Arc::new(node)
    }

    pub fn bytes(&self) -> usize {
        self.node.bytes() + self.contents.as_ref().map_or(0, |(compressed, _)| 96 + compressed.len())
    }
}
