//! The blobs in a saved board.

use crate::error::{Result, damaged};
use crate::tiles::{Header, Node, NodeId, RINGS_PER_CHUNK};
use std::io;
use zstd::bulk::{Compressor, Decompressor};

/// Higher levels gain under one percent on chaotic tiles, and fall behind the engine.
const LEVEL: i32 = 1;

pub fn header_checksum(game: &str, header: Header) -> [u8; 16] {
    let bytes = [game.as_bytes(), &header.cells.to_le_bytes(), &header.root.0.to_le_bytes()].concat();
    xxhash_rust::xxh3::xxh3_128(&bytes).to_le_bytes()
}

pub struct Encoder(Compressor<'static>);

impl Encoder {
    pub fn new() -> io::Result<Encoder> {
        let mut compressor = Compressor::new(LEVEL)?;
        compressor.include_checksum(true)?;
        Ok(Encoder(compressor))
    }

    pub fn node(&mut self, node: &Node) -> io::Result<Vec<u8>> {
        self.0.compress(&node.encode())
    }

    /// Each count is stored less the same army's in the ring before.
    pub fn rings(&mut self, counts: &[u64], armies: usize) -> io::Result<Vec<u8>> {
        let before = std::iter::repeat_n(&0, armies).chain(counts);
        self.0.compress(
            &counts.iter().zip(before).flat_map(|(now, before)| (now - before).to_le_bytes()).collect::<Vec<_>>(),
        )
    }
}

#[derive(Default)]
pub struct Decoder(Decompressor<'static>);

impl Decoder {
    pub fn node(&mut self, id: NodeId, blob: &[u8], armies: usize) -> Result<Node> {
        let node = Node::decode(&self.0.decompress(blob, Node::MAX_BYTES).map_err(damaged)?, armies)?;
        if node.id() == id { Ok(node) } else { Err(damaged("a node does not match its hash")) }
    }

    pub fn rings(&mut self, blob: &[u8], armies: usize) -> Result<Vec<u64>> {
        let bytes = self.0.decompress(blob, 8 * armies * RINGS_PER_CHUNK as usize).map_err(damaged)?;
        let mut counts: Vec<u64> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        for index in armies..counts.len() {
            counts[index] = counts[index].saturating_add(counts[index - armies]);
        }
        Ok(counts)
    }
}
