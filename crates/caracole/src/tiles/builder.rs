//! Grows the quadtree as tiles are finished.

use super::node::{FINEST_LEVEL, Node, NodeId, SUMMARY_HEIGHT, Square, summarise};
use super::open::{OpenTile, OpenTiles};
use super::store::{Change, Writer};
use super::tree::Tree;
use crate::board::{Board, Cell};
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::rules::Game;
use crate::source::Shares;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Bytes of shares to remember. Forgetting a node only means handing it to the store again.
const REMEMBERED_BYTES: u64 = 24 << 20;

/// A stored node, with the shares that its parent will need.
type Written = (NodeId, Arc<Shares>);

#[derive(Clone, Debug, Default)]
enum Slot {
    #[default]
    Empty,
    Written(Written),
    Open(Box<[Slot; 4]>),
}

/// Writes nodes, except those that it remembers writing.
#[derive(Debug)]
struct NodeWriter {
    armies: usize,
    provisional: bool,
    recent: FxHashMap<NodeId, Slot>,
    bytes: u64,
    /// The most that `recent` may hold.
    memory: Reservation,
}

impl NodeWriter {
    fn new(armies: usize, provisional: bool, budget: &Budget) -> NodeWriter {
        let memory = budget.reserve_cache(REMEMBERED_BYTES);
        NodeWriter { armies, provisional, recent: FxHashMap::default(), bytes: 0, memory }
    }

    fn once(&mut self, key: NodeId, write: Writer, make: impl FnOnce() -> Option<(Node, Shares)>) -> Result<Slot> {
        if let Some(slot) = self.recent.get(&key) {
            return Ok(slot.clone());
        } else if self.bytes > self.memory.bytes() {
            (self.recent, self.bytes) = Default::default();
        }
        let mut slot = Slot::Empty;
        if let Some((node, shares)) = make() {
            let id = node.id();
            write(Change::Node { id, node: Arc::new(node), provisional: self.provisional })?;
            self.bytes += shares.values.len() as u64 + 128;
            slot = Slot::Written((id, Arc::new(shares)));
        }
        self.recent.insert(key, slot.clone());
        Ok(slot)
    }

    fn tile(&mut self, tile: &OpenTile, write: Writer) -> Result<Slot> {
        let armies = self.armies;
        self.once(tile.fingerprint(), write, || {
            let tile = tile.upright(armies)?;
            let shares = tile.shares(armies, FINEST_LEVEL);
            Some((Node::Tile(tile), shares))
        })
    }

    /// Writes the open nodes whose squares are `finished`, children first.
    fn seal(
        &mut self,
        slot: &mut Slot,
        square: Square,
        finished: &dyn Fn(Square) -> bool,
        write: Writer,
    ) -> Result<()> {
        let Slot::Open(slots) = slot else { return Ok(()) };
        for (index, child) in slots.iter_mut().enumerate() {
            self.seal(child, square.child(index), finished, write)?;
        }
        if finished(square) {
            let (armies, height) = (self.armies, square.height);
            let written =
                slots.each_ref().map(|slot| if let Slot::Written(written) = slot { Some(written) } else { None });
            let children = written.map(|child| child.map_or(NodeId::EMPTY, |child| child.0));
            *slot = self.once(NodeId::of_branch(height, children), write, || {
                let shares = summarise(armies, height, written.map(|child| child.map(|child| &*child.1)));
                let summary = if height < SUMMARY_HEIGHT { Shares::default() } else { shares.clone() };
                (children != [NodeId::EMPTY; 4]).then_some((Node::Branch { height, children, summary }, shares))
            })?;
        }
        Ok(())
    }
}

fn insert(mut slot: &mut Slot, low: Cell, tile: Slot) {
    let mut square = Square::ROOT;
    while square.height > 0 {
        if matches!(slot, Slot::Empty) {
            *slot = Slot::Open(Box::default());
        }
        let Slot::Open(children) = slot else { unreachable!("no tile is finished after its parent") };
        let index = square.child_holding(low);
        (slot, square) = (&mut children[index], square.child(index));
    }
    *slot = tile;
}

#[derive(Debug)]
pub struct Builder {
    board: Board,
    pub open: OpenTiles,
    root: Slot,
    writer: NodeWriter,
}

impl Builder {
    pub fn new(game: &Game, budget: &Budget) -> Builder {
        let armies = game.armies().len();
        Builder {
            board: game.board(),
            open: OpenTiles::new(armies),
            root: Slot::Empty,
            writer: NodeWriter::new(armies, false, budget),
        }
    }

    /// Opens again the nodes of `saved` that reach beyond its first `shells` shells.
    pub fn resume(saved: &mut Tree, shells: u64) -> Result<Builder> {
        let mut builder = Builder::new(saved.game(), saved.budget());
        builder.root = builder.reopen(saved, saved.header().root, Square::ROOT, shells)?;
        Ok(builder)
    }

    fn reopen(&mut self, saved: &mut Tree, id: NodeId, square: Square, shells: u64) -> Result<Slot> {
        let Some(node) = saved.node(id, square)? else { return Ok(Slot::Empty) };
        if square.lies_within(self.board, shells) {
            return Ok(Slot::Written((id, Arc::new(saved.summary(&node, square)?))));
        }
        match &*node {
            Node::Tile(tile) => {
                self.open.reopen(square, tile.clone());
                Ok(Slot::Empty)
            }
            Node::Branch { children, .. } => {
                let mut slots: Box<[Slot; 4]> = Box::default();
                for (index, slot) in slots.iter_mut().enumerate() {
                    *slot = self.reopen(saved, children[index], square.child(index), shells)?;
                }
                Ok(Slot::Open(slots))
            }
        }
    }

    /// Writes every node that lies within the first `shells` shells, which must be complete.
    pub fn finish(&mut self, shells: u64, write: Writer) -> Result<()> {
        self.open.flush();
        let board = self.board;
        let finished = |square: Square| square.lies_within(board, shells);
        let mut tiles: Vec<_> = self.open.tiles.extract_if(|&low, _| finished(Square { low, height: 0 })).collect();
        tiles.sort_unstable_by_key(|&(low, _)| low);
        for (low, tile) in tiles {
            insert(&mut self.root, low, self.writer.tile(&tile, write)?);
            self.open.recycle(tile);
        }
        self.writer.seal(&mut self.root, Square::ROOT, &finished, write)
    }

    /// After `finish`, writes the rest as it stands, provisionally, and returns the root.
    pub fn snapshot(&self, budget: &Budget, write: Writer) -> Result<NodeId> {
        let (mut root, mut writer) = (self.root.clone(), NodeWriter::new(self.writer.armies, true, budget));
        for (&low, tile) in &self.open.tiles {
            insert(&mut root, low, writer.tile(tile, write)?);
        }
        writer.seal(&mut root, Square::ROOT, &|_| true, write)?;
        Ok(if let Slot::Written((id, _)) = root { id } else { NodeId::EMPTY })
    }
}
