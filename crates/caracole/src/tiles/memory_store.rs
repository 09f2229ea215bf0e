//! A store in memory.

use super::node::{Node, NodeId};
use super::packed::Packed;
use super::store::{Header, Store, StoreChange};
use crate::budget::{Budget, Reservation};
use crate::error::{Result, damaged};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Nodes are compressed only once this many bytes of them are not, so that a small board loses no time on it...
const MOST_LOOSE_BYTES: u64 = 24 << 20;
/// ...or once they take one part in this many of the budget.
const LOOSE_SHARE: u64 = 8;

/// Clones share their contents, so that one can be written while another is read.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    /// The nodes that were last written or read. They may be `packed` too.
    loose: FxHashMap<NodeId, Arc<Node>>,
    loose_bytes: usize,
    most_loose_bytes: Option<usize>,
    packed: FxHashMap<NodeId, Packed>,
    provisional: FxHashMap<NodeId, Arc<Node>>,
    rings: FxHashMap<u64, Vec<u64>>,
    /// Of all but the loose nodes.
    bytes: usize,
    memory: Reservation,
    below: Option<Box<dyn Store>>,
}

impl Contents {
    fn all_bytes(&self) -> u64 {
        (self.bytes + self.loose_bytes) as u64
    }

    fn apply(&mut self, change: StoreChange) {
        match change {
            StoreChange::Node { id, node, tiles, provisional } => {
                self.add(id, node, provisional);
                tiles.into_iter().flatten().for_each(|(id, tile)| self.add(id, tile, provisional));
            }
            StoreChange::Rings { chunk, counts } => {
                self.bytes += 8 * counts.len();
                self.bytes -= self.rings.insert(chunk, counts).map_or(0, |old| 8 * old.len());
            }
            StoreChange::DropProvisional => {
                self.bytes -= self.provisional.drain().map(|it| it.1.bytes()).sum::<usize>()
            }
            StoreChange::Commit(_) => {}
        }
    }

    fn add(&mut self, id: NodeId, node: Arc<Node>, provisional: bool) {
        if provisional {
            let bytes = node.bytes();
            self.bytes += if self.provisional.insert(id, node).is_none() { bytes } else { 0 };
        } else if !self.packed.contains_key(&id) {
            self.keep_loose(id, node);
        }
    }

    fn keep_loose(&mut self, id: NodeId, node: Arc<Node>) {
        if self.most_loose_bytes.is_some_and(|most| self.loose_bytes > most) {
            for (id, node) in self.loose.drain() {
                if let Entry::Vacant(entry) = self.packed.entry(id) {
                    self.bytes += entry.insert(Packed::new(node)).bytes();
                }
            }
            self.loose_bytes = 0;
        }
        let bytes = node.bytes();
        self.loose_bytes += if self.loose.insert(id, node).is_none() { bytes } else { 0 };
    }
}

impl MemoryStore {
    /// A store that goes on from another, which it only reads.
    #[cfg(feature = "saved")]
    pub fn over(below: impl Store + 'static) -> MemoryStore {
        MemoryStore(Arc::new(Mutex::new(Contents { below: Some(Box::new(below)), ..Contents::default() })))
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(test)]
    pub fn bytes(&self) -> u64 {
        self.contents().all_bytes()
    }

    /// Enters what it holds in a budget. Writes are never refused, so that a checkpoint can always be completed.
    pub fn charge_to(&self, budget: &Budget) {
        let contents = &mut *self.contents();
        contents.most_loose_bytes = Some(MOST_LOOSE_BYTES.min(budget.memory() / LOOSE_SHARE) as usize);
        let bytes = contents.all_bytes();
        budget.record(&mut contents.memory, bytes);
    }

    pub fn writer(&self) -> impl FnMut(StoreChange) -> Result<()> {
        |change| {
            self.contents().apply(change);
            Ok(())
        }
    }
}

impl Store for MemoryStore {
    fn node(&mut self, id: NodeId) -> Result<Option<Arc<Node>>> {
        let contents = &mut *self.contents();
        if let Some(node) = contents.loose.get(&id).or(contents.provisional.get(&id)) {
            return Ok(Some(node.clone()));
        }
        match (contents.packed.get(&id), &mut contents.below) {
            (Some(packed), _) if packed.is_compressed() => {
                let node = packed.unpack();
                contents.keep_loose(id, node.clone());
                Ok(Some(node))
            }
            (Some(packed), _) => Ok(Some(packed.unpack())),
            (None, Some(below)) => below.node(id),
            (None, None) => Ok(None),
        }
    }

    fn rings(&mut self, chunk: u64) -> Result<Vec<u64>> {
        let contents = &mut *self.contents();
        match (contents.rings.get(&chunk), &mut contents.below) {
            (Some(counts), _) => Ok(counts.clone()),
            (None, Some(below)) => below.rings(chunk),
            (None, None) => Err(damaged("ring counts are missing")),
        }
    }

    fn newest(&self) -> Option<Header> {
        self.contents().below.as_ref()?.newest()
    }
}
