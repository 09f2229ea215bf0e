//! A finished board as a quadtree of tiles. Nodes are named by a hash of what they hold, so equal parts of the
//! board are one node. `docs/formats.md` describes the layout.

mod band;
mod builder;
#[cfg(any(feature = "saved", test))]
#[cfg_attr(not(feature = "saved"), allow(dead_code))]
mod bytes;
mod changes;
mod counting;
#[cfg(test)]
mod grain_tests;
mod legs;
mod memory_board;
mod memory_store;
mod node;
mod open;
mod packed;
mod painting;
mod recorder;
mod rim;
mod sampling;
mod sketch;
mod slot;
mod store;
mod stored;
mod summaries;
#[cfg(test)]
mod tests;
mod tile;
mod tree;
#[cfg(any(feature = "saved", test))]
mod verify;

pub use memory_board::MemoryBoard;
pub use memory_store::MemoryStore;
#[cfg(feature = "picture")]
pub use sketch::most_bytes as most_sketch_bytes;
pub use store::Header;
pub use stored::Stored;
pub use tree::Tree;
#[cfg(feature = "saved")]
pub use {
    node::{Node, NodeId, Quad},
    recorder::Recorder,
    store::{Change, RINGS_PER_CHUNK, Store},
};
