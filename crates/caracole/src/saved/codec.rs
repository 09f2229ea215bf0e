//! The blobs in a saved board.

use crate::error::{Result, damaged};
use crate::tiles::{Header, Node, NodeId, Quad, RINGS_PER_CHUNK};
use std::io;
use zstd::bulk::{Compressor, Decompressor};

/// Higher levels gain under one percent on noise, and fall behind the engine.
const QUICK_LEVEL: i32 = 1;
/// This one finds the repeats in patterns, which makes them up to half the size.
const THOROUGH_LEVEL: i32 = 6;

/// A pattern takes less than half a bit for a cell...
const PATTERN_BYTES_PER_TILE: usize = 4096;
/// ...and its shares and counts shrink at least this many times.
const PATTERN_RATIO: usize = 3;

pub fn header_checksum(game: &str, header: Header) -> [u8; 16] {
    let bytes = [game.as_bytes(), &header.cells.to_le_bytes(), &header.root.0.to_le_bytes()].concat();
    xxhash_rust::xxh3::xxh3_128(&bytes).to_le_bytes()
}

pub struct Encoder {
    quick: Compressor<'static>,
    thorough: Compressor<'static>,
    is_in_a_pattern: bool,
}

impl Encoder {
    pub fn new() -> io::Result<Encoder> {
        let compressor = |level| {
            let mut compressor = Compressor::new(level)?;
            compressor.include_checksum(true).map(|()| compressor)
        };
        Ok(Encoder { quick: compressor(QUICK_LEVEL)?, thorough: compressor(THOROUGH_LEVEL)?, is_in_a_pattern: false })
    }

    /// With its tiles, if it is a quad.
    pub fn node(&mut self, node: &Node, tiles: &Quad) -> io::Result<Vec<u8>> {
        if let count @ 1.. = tiles.iter().flatten().count() {
            return self.compress(&Node::encode_quad(tiles), PATTERN_BYTES_PER_TILE * count);
        }
        // In a pattern, the finest zoom level would be a fifth of the file, and the tiles that give it are quick to read.
        let whole = node.encode();
        match node.encode_briefly() {
            Some(brief) if self.quick.compress(&whole)?.len() <= whole.len() / PATTERN_RATIO => {
                self.quick.compress(&brief)
            }
            _ => self.compress(&whole, whole.len() / PATTERN_RATIO),
        }
    }

    /// A pattern would compress to `pattern_len` at most.
    fn compress(&mut self, bytes: &[u8], pattern_len: usize) -> io::Result<Vec<u8>> {
        // Patterns come in runs, and then the quick level need not be tried first.
        if !self.is_in_a_pattern {
            let quick = self.quick.compress(bytes)?;
            if quick.len() > pattern_len {
                return Ok(quick);
            }
        }
        let thorough = self.thorough.compress(bytes)?;
        self.is_in_a_pattern = thorough.len() <= pattern_len;
        Ok(thorough)
    }

    /// Each count is stored less the same army's in the ring before.
    pub fn rings(&mut self, counts: &[u64], armies: usize) -> io::Result<Vec<u8>> {
        let before = std::iter::repeat_n(&0, armies).chain(counts);
        let bytes: Vec<u8> = counts.iter().zip(before).flat_map(|(now, before)| (now - before).to_le_bytes()).collect();
        self.compress(&bytes, bytes.len() / PATTERN_RATIO)
    }
}

#[derive(Default)]
pub struct Decoder(Decompressor<'static>);

impl Decoder {
    /// With its tiles, if it is a quad.
    pub fn node(&mut self, id: NodeId, blob: &[u8], armies: usize) -> Result<(Node, Quad)> {
        let bytes = self.0.decompress(blob, Node::MAX_BYTES).map_err(damaged)?;
        let (node, tiles) = match Node::decode_quad(&bytes, armies) {
            Some(quad) => quad,
            None => (Node::decode(&bytes, armies)?, Quad::default()),
        };
        if node.id() == id { Ok((node, tiles)) } else { Err(damaged("a node does not match its hash")) }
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
