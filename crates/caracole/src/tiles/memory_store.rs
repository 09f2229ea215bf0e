//! A store in memory.

use super::node::{Node, NodeId};
use super::store::{Change, Header, Store};
use crate::budget::{Budget, Reservation};
use crate::error::{Result, damaged};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Clones share their contents, so that one can be written while another is read.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    nodes: FxHashMap<NodeId, Arc<Node>>,
    provisional: FxHashMap<NodeId, Arc<Node>>,
    rings: FxHashMap<u64, Vec<u64>>,
    bytes: usize,
    memory: Reservation,
    below: Option<Box<dyn Store>>,
}

impl MemoryStore {
    /// A store that goes on from another, which it only reads.
    #[cfg(feature = "saved")]
    pub fn over(below: impl Store + 'static) -> MemoryStore {
        MemoryStore(Arc::new(Mutex::new(Contents { below: Some(Box::new(below)), ..Contents::default() })))
    }

    pub fn writer(&self) -> impl FnMut(Change) -> Result<()> {
        |change| {
            self.apply(change);
            Ok(())
        }
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(test)]
    pub fn bytes(&self) -> u64 {
        self.contents().bytes as u64
    }

    /// Enters what it holds in a budget. Writes are never refused, so that a checkpoint can always be completed.
    pub fn charge_to(&self, budget: &Budget) {
        let contents = &mut *self.contents();
        budget.record(&mut contents.memory, contents.bytes as u64);
    }

    pub fn apply(&self, change: Change) {
        let contents = &mut *self.contents();
        match change {
            Change::Node { id, node, provisional } => {
                let (bytes, nodes) =
                    (node.bytes(), if provisional { &mut contents.provisional } else { &mut contents.nodes });
                contents.bytes += if nodes.insert(id, node).is_none() { bytes } else { 0 };
            }
            Change::Rings { chunk, counts } => {
                contents.bytes += 8 * counts.len();
                contents.bytes -= contents.rings.insert(chunk, counts).map_or(0, |old| 8 * old.len());
            }
            Change::DropProvisional => {
                contents.bytes -= contents.provisional.drain().map(|it| it.1.bytes()).sum::<usize>()
            }
            Change::Commit(_) => {}
        }
    }
}

impl Store for MemoryStore {
    fn node(&mut self, id: NodeId) -> Result<Option<Arc<Node>>> {
        let contents = &mut *self.contents();
        match (contents.nodes.get(&id).or(contents.provisional.get(&id)), &mut contents.below) {
            (Some(node), _) => Ok(Some(node.clone())),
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
