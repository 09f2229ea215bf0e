//! Where the nodes of a board are kept, and the steps that write them.

use super::node::{Node, NodeId, Quad};
use crate::error::{Error, Result, damaged};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
    /// `None` if the store has no such node. It may find a tile only just after its quad has been asked for.
    fn node(&mut self, id: NodeId) -> Result<Option<Arc<Node>>>;

    /// For each ring of a chunk that has begun, each army's pieces inside that ring.
    fn rings(&mut self, chunk: u64) -> Result<Vec<u64>>;

    /// The newest checkpoint that it has come across, if another process may be writing it.
    fn newest(&self) -> Option<Header> {
        None
    }

    /// The error for something that it should have and has not.
    fn missing(&self) -> Error {
        damaged("part of it is missing")
    }
}

/// A store that several trees read.
#[derive(Clone)]
pub struct SharedStore(Arc<Mutex<dyn Store>>);

impl SharedStore {
    pub fn new(store: impl Store + 'static) -> SharedStore {
        SharedStore(Arc::new(Mutex::new(store)))
    }

    pub fn lock(&self) -> MutexGuard<'_, dyn Store + 'static> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The nodes that were written on going on from a checkpoint, over the store of that checkpoint.
pub struct Extension<S> {
    pub added: S,
    pub below: SharedStore,
    /// The ring counts from this chunk on are among what was added.
    pub first_chunk: u64,
}

impl<S: Store> Store for Extension<S> {
    fn node(&mut self, id: NodeId) -> Result<Option<Arc<Node>>> {
        match self.added.node(id)? {
            Some(node) => Ok(Some(node)),
            None => self.below.lock().node(id),
        }
    }

    fn rings(&mut self, chunk: u64) -> Result<Vec<u64>> {
        if chunk < self.first_chunk { self.below.lock().rings(chunk) } else { self.added.rings(chunk) }
    }
}

/// One step in writing a board. A store should make the steps up to each `Commit` take effect together.
#[derive(Debug)]
pub enum StoreChange {
    /// A node on the board's edge is `provisional`: it may be dropped at the next `DropProvisional`.
    Node {
        id: NodeId,
        node: Arc<Node>,
        /// Those of a quad, which are stored with it.
        tiles: Quad,
        provisional: bool,
    },
    Rings {
        chunk: u64,
        counts: Vec<u64>,
    },
    DropProvisional,
    Commit(#[cfg_attr(not(feature = "saved"), allow(dead_code))] Header),
}

pub type Writer<'a> = &'a mut dyn FnMut(StoreChange) -> Result<()>;
