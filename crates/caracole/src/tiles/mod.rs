//! A finished board as a quadtree of tiles. Nodes are named by a hash of what they hold, so equal parts of the
//! board are one node. `docs/formats.md` describes the layout.

mod builder;
mod memory;
mod node;
mod open;
mod reader;
mod recorder;
mod stacks;
mod tile;
mod verify;

pub use memory::MemoryStore;
pub use node::{Node, NodeId};
pub use reader::Tiled;
pub use recorder::{Recorder, memory_needed};

use crate::Result;
use std::sync::Arc;

/// Rings to a record of ring counts.
pub const RINGS_PER_CHUNK: u64 = 256;

/// What a checkpoint holds besides nodes and ring counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub cells: u64,
    pub root: NodeId,
}

/// Where the nodes of a board are kept.
pub trait Store: Send {
    fn node(&mut self, id: NodeId) -> Result<Arc<Node>>;

    /// For each ring of a chunk that has begun, each army's pieces inside that ring.
    fn rings(&mut self, chunk: u64) -> Result<Vec<u64>>;
}

/// One step in writing a board. A store should make the steps up to each `Commit` take effect together.
#[derive(Debug)]
pub enum Change {
    /// A node on the board's edge is `provisional`: it may be dropped at the next `DropProvisional`.
    Node {
        id: NodeId,
        node: Arc<Node>,
        provisional: bool,
    },
    Rings {
        chunk: u64,
        counts: Vec<u64>,
    },
    DropProvisional,
    Commit(Header),
}

pub type Writer<'a> = &'a mut dyn FnMut(Change) -> Result<()>;

fn damaged(what: &str) -> crate::Error {
    crate::Error::Input(format!("the saved board is damaged: {what}"))
}

#[cfg(test)]
mod tests;
