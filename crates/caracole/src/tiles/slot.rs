//! The quadtree while it grows. Equal parts are shared, whether they are finished or not.

use super::node::{FINEST_LEVEL, Node, NodeId, QUAD_HEIGHT, Quad, summarise};
use super::store::{StoreChange, Writer};
use super::tile::Tile;
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::measure::{Measure, Shares};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Bytes of shares to remember. Forgetting a node only means handing it to the store again.
const REMEMBERED_BYTES: u64 = 24 << 20;

#[derive(Clone, Debug, Default)]
pub enum Slot {
    #[default]
    Empty,
    /// A stored node, with the shares that its parent will need.
    Written(NodeId, Arc<Shares>),
    /// A tile that is not stored. Like a branch, it has the id that it would be stored under.
    Tile(NodeId, Arc<Tile>),
    Branch(NodeId, Arc<[Slot; 4]>),
}

impl Slot {
    pub fn of_tile(tile: Tile) -> Slot {
        match tile.words.iter().all(|&word| word == 0) {
            true => Slot::Empty,
            false => Slot::Tile(NodeId::of_words(&tile.words, 0), Arc::new(tile)),
        }
    }

    pub fn of_children(height: u32, children: [Slot; 4]) -> Slot {
        match children.each_ref().map(Slot::id) {
            [NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY] => Slot::Empty,
            ids => Slot::Branch(NodeId::of_branch(height, ids), Arc::new(children)),
        }
    }

    pub fn id(&self) -> NodeId {
        match self {
            Slot::Empty => NodeId::EMPTY,
            Slot::Written(id, _) | Slot::Tile(id, _) | Slot::Branch(id, _) => *id,
        }
    }

    fn shares(&self) -> Option<&Shares> {
        if let Slot::Written(_, shares) = self { Some(shares) } else { None }
    }
}

/// Writes nodes, except those that it remembers writing.
#[derive(Debug)]
pub struct NodeWriter {
    armies: usize,
    provisional: bool,
    recent: FxHashMap<NodeId, Arc<Shares>>,
    bytes: u64,
    /// The most that `recent` may hold.
    memory: Reservation,
}

impl NodeWriter {
    pub fn new(armies: usize, provisional: bool, budget: &Budget) -> NodeWriter {
        let memory = budget.reserve_cache(REMEMBERED_BYTES);
        NodeWriter { armies, provisional, recent: FxHashMap::default(), bytes: 0, memory }
    }

    /// Stores all that a slot holds, children first. It is a quad or larger.
    pub fn write(&mut self, slot: Slot, height: u32, write: Writer) -> Result<Slot> {
        let Slot::Branch(id, children) = slot else { return Ok(slot) };
        if let Some(shares) = self.recent.get(&id) {
            return Ok(Slot::Written(id, shares.clone()));
        }
        let (mut children, provisional) = (Arc::unwrap_or_clone(children), self.provisional);
        let mut tiles = Quad::default();
        for (child, kept) in children.iter_mut().zip(&mut tiles) {
            *child = match std::mem::take(child) {
                Slot::Tile(id, tile) => {
                    let known = self.recent.get(&id).cloned();
                    let shares = known
                        .unwrap_or_else(|| self.remember(id, tile.shares(self.armies, FINEST_LEVEL, Measure::Grain)));
                    *kept = Some((id, Arc::new(Node::Tile(Arc::unwrap_or_clone(tile)))));
                    Slot::Written(id, shares)
                }
                larger => self.write(larger, height - 1, write)?,
            };
        }
        let shares = summarise(self.armies, height, children.each_ref().map(Slot::shares));
        write(if height == QUAD_HEIGHT {
            StoreChange::Quad { id, tiles, provisional }
        } else {
            let node = Node::Branch { height, children: children.each_ref().map(Slot::id), summary: shares.clone() };
            StoreChange::Node { id, node: Arc::new(node), provisional }
        })?;
        Ok(Slot::Written(id, self.remember(id, shares)))
    }

    fn remember(&mut self, id: NodeId, shares: Shares) -> Arc<Shares> {
        if self.bytes > self.memory.bytes() {
            (self.recent, self.bytes) = Default::default();
        }
        self.bytes += shares.values.len() as u64 + 128;
        let shares = Arc::new(shares);
        self.recent.insert(id, shares.clone());
        shares
    }
}
