//! One checkpoint of a board: its nodes and its ring counts, checked as they are fetched.

use super::cache::NodeCache;
use super::kept::{Kept, MOST_TILES};
use super::memory_store::MemoryStore;
use super::node::{Node, NodeId, NodeSquare};
use super::store::{Extension, Header, RINGS_PER_CHUNK, SharedStore, Store};
use super::tile::corner_of;
use crate::board::Cell;
use crate::budget::Budget;
use crate::error::{Result, damaged};
use crate::measure::Shares;
use crate::place::MAX_CELLS;
use crate::rules::Game;
use std::sync::Arc;

pub struct Tree {
    game: Game,
    header: Header,
    store: SharedStore,
    pub(super) budget: Budget,
    /// The chunk of ring counts that was last read, with its number.
    chunk: Option<(u64, Vec<u64>)>,
    /// The last label whose ranks were counted. Searches and explanations ask about labels close together.
    pub(super) counted: Option<(u64, Vec<u64>)>,
    pub(super) kept: Kept,
    /// Zoom levels that the store lacks, and that were made from the nodes below.
    pub(super) made: Option<NodeCache<Shares>>,
}

/// The id of a tile, and its node unless it has no pieces.
pub type FoundTile = (NodeId, Option<Arc<Node>>);

impl Tree {
    pub fn new(game: &Game, header: Header, store: impl Store + 'static, budget: &Budget) -> Result<Tree> {
        if header.cells > MAX_CELLS {
            return Err(damaged("it claims too many cells"));
        }
        let store = SharedStore::new(store);
        Ok(Tree {
            game: game.clone(),
            header,
            store,
            budget: budget.clone(),
            chunk: None,
            counted: None,
            kept: Kept::default(),
            made: None,
        })
    }

    /// A board with no cells.
    pub fn empty(game: &Game, budget: &Budget) -> Tree {
        Tree::new(game, Header::default(), MemoryStore::default(), budget).expect("an empty board is sound")
    }

    /// The board at a later checkpoint, given what was written on the way there from this one.
    pub fn extended(&self, header: Header, added: impl Store + 'static) -> Result<Tree> {
        let first_chunk = self.game.board().ring(self.header.cells) / RINGS_PER_CHUNK;
        Tree::new(&self.game, header, Extension { added, below: self.store.clone(), first_chunk }, &self.budget)
    }

    pub fn cells(&self) -> u64 {
        self.header.cells
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn header(&self) -> Header {
        self.header
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The store's newest checkpoint, if a writer has gone beyond this one.
    pub(super) fn later(&self) -> Option<Header> {
        self.store.lock().newest().filter(|newest| (self.header.cells + 1..=MAX_CELLS).contains(&newest.cells))
    }

    /// Moves on to a later checkpoint in the same store.
    #[cfg(any(feature = "saved", test))]
    pub(super) fn advance(&mut self, header: Header) {
        self.header = header;
        self.chunk = None;
        self.kept = Kept::default();
    }

    /// The node of a square, or `None` if it has no pieces.
    pub(super) fn node(&mut self, id: NodeId, square: NodeSquare) -> Result<Option<Arc<Node>>> {
        if id == NodeId::EMPTY {
            return Ok(None);
        }
        let stored = self.store.lock().node(id)?;
        let node = match stored {
            Some(node) => node,
            None => self.through_quad(id, square)?.map_or_else(|| self.successor(square), Ok)?,
        };
        let board = self.game.board();
        let first_ring = board.ring_at(board.innermost(square.low, square.high()));
        // Shared nodes could describe far more than was played, and make any walk of the tree endless.
        let is_played = |header: Header| first_ring.is_some_and(|ring| ring <= board.ring(header.cells));
        if node.height() != square.height || !(is_played(self.header) || self.later().is_some_and(is_played)) {
            return Err(damaged("a node is out of place"));
        }
        Ok(Some(node))
    }

    /// The tile that holds a cell, under the node of a square.
    pub(super) fn tile_holding(&mut self, cell: Cell, mut id: NodeId, mut square: NodeSquare) -> Result<FoundTile> {
        while square.holds(cell) {
            let node = self.node(id, square)?;
            let Some(Node::Branch { children, .. }) = node.as_deref() else { return Ok((id, node)) };
            (id, square) = square.step_towards(cell, children);
        }
        Ok((NodeId::EMPTY, None))
    }

    /// The same from the root, for a cell near others that have been asked for.
    pub(super) fn kept_tile(&mut self, cell: Cell) -> Result<Option<Arc<Node>>> {
        if let Some(tile) = self.kept.tiles.get(&corner_of(cell)) {
            return Ok(tile.clone());
        } else if self.kept.tiles.len() >= MOST_TILES {
            self.kept.tiles.clear();
        }
        let (_, tile) = self.tile_holding(cell, self.header.root, NodeSquare::ROOT)?;
        self.kept.tiles.insert(corner_of(cell), tile.clone());
        Ok(tile)
    }

    /// A tile that the store has only within its quad.
    fn through_quad(&mut self, id: NodeId, wanted: NodeSquare) -> Result<Option<Arc<Node>>> {
        let (mut above, mut square) = (self.header.root, NodeSquare::ROOT);
        while wanted.height == 0 && square.height > 0 {
            let node = self.node(above, square)?;
            let Some(Node::Branch { children, .. }) = node.as_deref() else { break };
            (above, square) = square.step_towards(wanted.low, children);
        }
        if square.height == 0 { self.store.lock().node(id) } else { Ok(None) }
    }

    /// A writer drops the nodes on the board's edge as it goes on. Cells never change, so the same square of its
    /// newest checkpoint serves instead.
    fn successor(&mut self, wanted: NodeSquare) -> Result<Arc<Node>> {
        let mut tried_cells = 0;
        while let Some(newest) = self.later().filter(|newest| newest.cells > tried_cells) {
            tried_cells = newest.cells;
            let mut square = NodeSquare::ROOT;
            let mut found = self.store.lock().node(newest.root)?;
            while let Some(node) = found {
                if square.height == wanted.height {
                    return Ok(node);
                }
                let Node::Branch { children, .. } = &*node else { return Err(self.store.lock().missing()) };
                let (id, child) = square.step_towards(wanted.low, children);
                found = self.store.lock().node(id)?;
                square = child;
            }
        }
        Err(self.store.lock().missing())
    }

    pub(super) fn chunk(&mut self, chunk: u64) -> Result<&[u64]> {
        if self.chunk.as_ref().is_none_or(|held| held.0 != chunk) {
            let board = self.game.board();
            let armies = self.game.armies().len();
            let first = chunk * RINGS_PER_CHUNK;
            let rings = (board.ring(self.header.cells) + 1 - first).min(RINGS_PER_CHUNK) as usize;
            let mut counts = self.store.lock().rings(chunk)?;
            counts.truncate(rings * armies);
            let possible = |(counts, ring): (&[u64], u64)| {
                counts.iter().map(|&count| u128::from(count)).sum::<u128>() <= board.ring_start(ring).into()
            };
            if counts.len() < rings * armies || !counts.chunks(armies).zip(first..).all(possible) {
                return Err(damaged("its ring counts are wrong"));
            }
            self.chunk = Some((chunk, counts));
        }
        Ok(&self.chunk.as_ref().expect("it was just read").1)
    }

    /// Each army's pieces inside a ring.
    pub(super) fn inside(&mut self, ring: u64) -> Result<Vec<u64>> {
        let armies = self.game.armies().len();
        Ok(self.chunk(ring / RINGS_PER_CHUNK)?[(ring % RINGS_PER_CHUNK) as usize * armies..][..armies].to_vec())
    }
}
