//! The quadtree while it grows. Equal parts are shared, whether they are finished or not.

use super::cache::NodeCache;
use super::node::{FINEST_LEVEL, Node, NodeId, OVERHEAD_BYTES, QUAD_HEIGHT, Quad, summarise};
use super::store::{StoreChange, Writer};
use super::tile::Tile;
use crate::budget::Budget;
use crate::error::Result;
use crate::measure::{Measure, Shares};
use std::sync::Arc;

/// Bytes of shares to remember. Forgetting a node only means handing it to the store again.
const REMEMBERED_BYTES: u64 = 24 << 20;

#[derive(Clone, Debug, Default)]
pub enum Subtree {
    #[default]
    Empty,
    /// A stored node, with the shares that its parent will need.
    Written(NodeId, Arc<Shares>),
    /// A tile that is not stored. Like a branch, it has the id that it would be stored under.
    Tile(NodeId, Arc<Tile>),
    Branch(NodeId, Arc<[Subtree; 4]>),
}

impl Subtree {
    pub fn of_tile(tile: Tile) -> Subtree {
        match tile.words.iter().all(|&word| word == 0) {
            true => Subtree::Empty,
            false => Subtree::Tile(NodeId::of_tile(&tile), Arc::new(tile)),
        }
    }

    pub fn of_children(height: u32, children: [Subtree; 4]) -> Subtree {
        match children.each_ref().map(Subtree::id) {
            [NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY] => Subtree::Empty,
            ids => Subtree::Branch(NodeId::of_branch(height, ids), Arc::new(children)),
        }
    }

    pub fn id(&self) -> NodeId {
        match self {
            Subtree::Empty => NodeId::EMPTY,
            Subtree::Written(id, _) | Subtree::Tile(id, _) | Subtree::Branch(id, _) => *id,
        }
    }

    fn shares(&self) -> Option<&Shares> {
        if let Subtree::Written(_, shares) = self { Some(shares) } else { None }
    }
}

/// Writes nodes, except those that it remembers writing.
#[derive(Debug)]
pub struct NodeWriter {
    armies: usize,
    provisional: bool,
    recent: NodeCache<Arc<Shares>>,
}

impl NodeWriter {
    pub fn new(armies: usize, provisional: bool, budget: &Budget) -> NodeWriter {
        NodeWriter { armies, provisional, recent: NodeCache::new(REMEMBERED_BYTES, budget) }
    }

    /// Stores all that a subtree holds, children first. It is a quad or larger.
    pub fn write(&mut self, subtree: Subtree, height: u32, write: Writer) -> Result<Subtree> {
        let Subtree::Branch(id, children) = subtree else { return Ok(subtree) };
        if let Some(shares) = self.recent.get(id) {
            return Ok(Subtree::Written(id, shares));
        }
        let mut children = Arc::unwrap_or_clone(children);
        let mut tiles = Quad::default();
        for (child, kept) in children.iter_mut().zip(&mut tiles) {
            *child = match std::mem::take(child) {
                Subtree::Tile(id, tile) => {
                    debug_assert_eq!(height, QUAD_HEIGHT);
                    let known = self.recent.get(id);
                    let shares = known
                        .unwrap_or_else(|| self.remember(id, tile.shares(self.armies, FINEST_LEVEL, Measure::Grain)));
                    *kept = Some((id, Arc::new(Node::Tile(Arc::unwrap_or_clone(tile)))));
                    Subtree::Written(id, shares)
                }
                larger => self.write(larger, height - 1, write)?,
            };
        }
        let shares = summarise(self.armies, height, children.each_ref().map(Subtree::shares));
        let summary = if height == QUAD_HEIGHT { Shares::default() } else { shares.clone() };
        let node = Arc::new(Node::Branch { height, children: children.each_ref().map(Subtree::id), summary });
        write(StoreChange::Node { id, node, tiles, provisional: self.provisional })?;
        Ok(Subtree::Written(id, self.remember(id, shares)))
    }

    fn remember(&mut self, id: NodeId, shares: Shares) -> Arc<Shares> {
        let shares = Arc::new(shares);
        self.recent.keep([(id, shares.values.len() + OVERHEAD_BYTES, shares.clone())]);
        shares
    }
}
