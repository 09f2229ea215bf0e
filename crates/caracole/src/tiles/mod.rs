//! A finished board as a quadtree of tiles. Nodes are named by a hash of what they hold, so equal parts of the
//! board are one node. `docs/formats.md` describes the layout.

mod band;
mod builder;
#[cfg(any(feature = "saved", test))]
#[cfg_attr(not(feature = "saved"), allow(dead_code))]
mod bytes;
mod changes;
mod counting;
mod excerpt;
#[cfg(test)]
mod grain_tests;
mod legs;
mod memory_store;
mod node;
mod open;
mod packed;
mod painting;
mod recorder;
mod rim;
mod sampling;
mod slot;
mod store;
mod summaries;
#[cfg(test)]
mod tests;
mod tile;
mod tree;
#[cfg(any(feature = "saved", test))]
mod verify;

pub use excerpt::{Excerpt, ExcerptBuilder};
pub use memory_store::MemoryStore;
pub use recorder::Recorder;
pub use store::Header;
pub use tree::Tree;
#[cfg(feature = "saved")]
pub use {
    node::{Node, NodeId, Quad},
    store::{RINGS_PER_CHUNK, Store, StoreChange},
};
