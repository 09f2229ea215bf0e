//! A finished board as a quadtree of tiles. Nodes are named by a hash of what they hold, so equal parts of the
//! board are one node. `docs/formats.md` describes the layout.
//!
//! ```text
//! spans --> OpenCells --> Builder --> StoreChange --> Store --> Tree --> shares, spans and counts
//!           legs that     the nodes   the nodes       in memory
//!           wait          on the      that are        or in a
//!           in bands      edge        finished        file
//! ```

mod band;
mod builder;
#[cfg(any(feature = "saved", test))]
#[cfg_attr(not(feature = "saved"), allow(dead_code))]
mod bytes;
mod cache;
mod changes;
mod counting;
mod excerpt;
#[cfg(test)]
mod grain_tests;
mod kept;
mod legs;
mod measuring;
mod memory_store;
mod node;
mod open;
mod packed;
mod recorder;
mod resuming;
mod sampling;
mod store;
mod strips;
mod subtree;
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
    cache::NodeCache,
    node::{Node, NodeId, Quad},
    store::{RINGS_PER_CHUNK, Store, StoreChange},
};
