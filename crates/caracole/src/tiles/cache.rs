//! What has lately been read or worked out about some nodes.

use super::node::NodeId;
use crate::budget::{Budget, Reservation};
use rustc_hash::FxHashMap;

/// It forgets everything at once when it is full.
#[derive(Debug)]
pub struct NodeCache<T> {
    values: FxHashMap<NodeId, T>,
    bytes: u64,
    /// The most that it may hold.
    memory: Reservation,
}

impl<T: Clone> NodeCache<T> {
    pub fn new(wanted_bytes: u64, budget: &Budget) -> NodeCache<T> {
        NodeCache { values: FxHashMap::default(), bytes: 0, memory: budget.reserve_cache(wanted_bytes) }
    }

    pub fn get(&self, id: NodeId) -> Option<T> {
        self.values.get(&id).cloned()
    }

    /// Keeps some values, each with its size in bytes. All of them stay at least until the next call.
    pub fn keep(&mut self, entries: impl IntoIterator<Item = (NodeId, usize, T)>) {
        if self.bytes > self.memory.bytes() {
            self.values = FxHashMap::default();
            self.bytes = 0;
        }
        for (id, bytes, value) in entries {
            if self.values.insert(id, value).is_none() {
                self.bytes += bytes as u64;
            }
        }
    }
}
