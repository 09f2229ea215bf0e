//! Grows the quadtree, a ring of tiles at a time.
//!
//! That ring may be a hundred thousand tiles long, so no pass visits them all. Squares that hold the same cells, are
//! given the same cells and lie alike against the board's edge come out the same, and only the first is worked on.

use super::band::Band;
use super::node::{Node, NodeId, QUAD_HEIGHT, ROOT_HEIGHT, Square};
use super::open::{Additions, OpenCells};
use super::slot::{NodeWriter, Slot};
use super::store::Writer;
use super::tile::{SIDE, Tile};
use super::tree::Tree;
use crate::bits;
use crate::board::{Board, BoardKind, Cell};
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::measure::Measure;
use crate::rules::Game;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Debug)]
pub struct Builder {
    board: Board,
    armies: usize,
    pub open: OpenCells,
    /// A pass that fails leaves only its error, so that no tree with cells missing is ever stored.
    root: Result<Slot>,
    writer: NodeWriter,
    /// The memory of the distinct nodes under `root` that are not stored.
    tree_bytes: u64,
    budget: Budget,
    memory: Reservation,
}

/// A branch, and its entry among those that a pass has done.
const BRANCH_BYTES: u64 = 512;

/// Equal for squares in which the same cells lie within any number of rings.
fn outline(board: Board, square: Square) -> [u64; 4] {
    square.corners().map(|corner| board.ring_at(corner).unwrap_or(u64::MAX))
}

/// Whether a square can be stored for good, once the first `rings` rings are complete.
fn is_finished(board: Board, square: Square, rings: u64) -> bool {
    (QUAD_HEIGHT..ROOT_HEIGHT).contains(&square.height) && square.lies_within(board, rings)
}

/// Whether the start of a ring is a good time to [finish](Builder::finish) the rings before it.
pub fn ends_tiles(board: Board, ring: u64) -> bool {
    // Tiles on the negative side of an axis end one ring after a multiple of their size. Rings as thick as the Hilbert
    // curve's end on a tile's edge every time.
    let is_due = ring % SIDE as u64 == 1 || board.ring_start(ring + 1) > 2 * board.ring_start(ring);
    // The one ring of an inward board reaches far beyond its number, and is left for the last checkpoint.
    is_due && board.kind() != BoardKind::Inward
}

impl Builder {
    pub fn new(game: &Game, budget: &Budget) -> Builder {
        let (board, armies) = (game.board(), game.armies().len());
        let writer = NodeWriter::new(armies, false, budget);
        let (open, root, memory) = (OpenCells::new(armies), Ok(Slot::Empty), Reservation::default());
        Builder { board, armies, open, root, writer, tree_bytes: 0, budget: budget.clone(), memory }
    }

    /// Opens again the nodes of `saved` that reach beyond its first `rings` rings.
    pub fn resume(saved: &mut Tree, rings: u64) -> Result<Builder> {
        let mut builder = Builder::new(saved.game(), saved.budget());
        let root = saved.header().root;
        builder.root = Ok(builder.reopen(saved, root, Square::ROOT, rings, &mut FxHashMap::default())?);
        Ok(builder)
    }

    fn reopen(
        &mut self,
        saved: &mut Tree,
        id: NodeId,
        square: Square,
        rings: u64,
        done: &mut FxHashMap<(NodeId, Option<[u64; 4]>), Slot>,
    ) -> Result<Slot> {
        let Some(node) = saved.node(id, square)? else { return Ok(Slot::Empty) };
        let is_finished = is_finished(self.board, square, rings);
        let key = (id, (!is_finished).then(|| outline(self.board, square)));
        if let Some(slot) = done.get(&key) {
            return Ok(slot.clone());
        }
        let slot = match &*node {
            _ if is_finished => Slot::Written(id, Arc::new(saved.summary(id, square, Measure::Shares)?)),
            Node::Tile(tile) => {
                self.tree_bytes += node.bytes() as u64;
                self.reserve()?;
                Slot::of_tile(tile.clone())
            }
            Node::Branch { children, .. } => {
                let mut slots: [Slot; 4] = Default::default();
                for (index, slot) in slots.iter_mut().enumerate() {
                    *slot = self.reopen(saved, children[index], square.child(index), rings, done)?;
                }
                Slot::of_children(square.height, slots)
            }
        };
        done.insert(key, slot.clone());
        Ok(slot)
    }

    /// The memory of the cells that are not stored.
    pub fn open_bytes(&self) -> u64 {
        self.open.bytes() + self.tree_bytes
    }

    /// Enters that memory in the budget, if it fits.
    pub fn reserve(&mut self) -> Result<()> {
        self.hold(self.open_bytes())
    }

    fn hold(&mut self, bytes: u64) -> Result<()> {
        if !self.budget.resize(&mut self.memory, bytes) {
            return Err(self.budget.exceeded("this board", "for the cells along its edge"));
        }
        Ok(())
    }

    /// Writes every node that lies within the first `rings` rings, which must be complete.
    pub fn finish(&mut self, rings: u64, write: Writer) -> Result<()> {
        let additions = self.open.take(self.board, rings);
        self.add(additions, rings, write)
    }

    /// Like `finish`, and it leaves nothing out of the next snapshot.
    pub fn flush(&mut self, rings: u64, write: Writer) -> Result<()> {
        let additions = self.open.take(self.board, u64::MAX);
        self.add(additions, rings, write)
    }

    fn add(&mut self, additions: Additions, rings: u64, write: Writer) -> Result<()> {
        let bands: Vec<usize> = (0..additions.bands.len()).collect();
        let mut tiles: Vec<Cell> = additions.tiles.keys().copied().collect();
        let root = std::mem::replace(&mut self.root, Ok(Slot::Empty));
        let band_bytes = self.open.bytes() + additions.bands.iter().map(Band::bytes).sum::<u64>();
        self.tree_bytes = 0;
        let (done, open_tiles) = Default::default();
        let mut pass = Pass { builder: self, additions, band_bytes, rings, write, done, open_tiles };
        self.root = root.and_then(|root| pass.visit(root, Square::ROOT, &bands, &mut tiles));
        self.root.clone().map(drop)
    }

    /// After `flush`, writes the rest as it stands, provisionally, and returns the root.
    pub fn snapshot(&self, write: Writer) -> Result<NodeId> {
        Ok(NodeWriter::new(self.armies, true, &self.budget).write(self.root.clone()?, ROOT_HEIGHT, write)?.id())
    }
}

/// Adds cells to the tree, and writes the nodes that lie within the first `rings` rings.
struct Pass<'a> {
    builder: &'a mut Builder,
    additions: Additions,
    /// The memory of the bands, which stay until the pass ends.
    band_bytes: u64,
    rings: u64,
    write: Writer<'a>,
    /// What became of each [situation](Self::situation).
    done: FxHashMap<Vec<u64>, Slot>,
    /// The tiles that stay in the tree.
    open_tiles: FxHashMap<NodeId, Arc<Tile>>,
}

impl Pass<'_> {
    /// `bands` are those that touch the square's parent, and `tiles` are the loose ones in the square.
    fn visit(&mut self, slot: Slot, square: Square, bands: &[usize], tiles: &mut [Cell]) -> Result<Slot> {
        let bands: Vec<usize> =
            bands.iter().copied().filter(|&band| self.additions.bands[band].touches(square)).collect();
        if matches!(slot, Slot::Written(..)) || matches!(slot, Slot::Empty) && bands.is_empty() && tiles.is_empty() {
            return Ok(slot);
        }
        let situation = self.situation(&slot, square, &bands).filter(|_| tiles.is_empty());
        if let Some(slot) = situation.as_ref().and_then(|situation| self.done.get(situation)) {
            return Ok(slot.clone());
        }
        let mut slot = match square.height {
            0 => self.fill_tile(slot, square, &bands),
            _ => self.fill_branch(slot, square, &bands, tiles)?,
        };
        if is_finished(self.builder.board, square, self.rings) {
            slot = self.builder.writer.write(slot, square.height, self.write)?;
        } else if let Slot::Branch(_, children) = &mut slot {
            self.keep_open(Arc::make_mut(children))?;
        }
        self.done.extend(situation.map(|situation| (situation, slot.clone())));
        Ok(slot)
    }

    /// Has equal tiles among a branch's children share their memory, and enters the rest in the budget. One row of a wide
    /// strip begins tens of thousands of tiles, so this cannot wait for the pass to end.
    fn keep_open(&mut self, children: &mut [Slot; 4]) -> Result<()> {
        let builder = &mut *self.builder;
        builder.tree_bytes += BRANCH_BYTES;
        for child in children {
            let Slot::Tile(id, tile) = child else { continue };
            let shared = self.open_tiles.entry(*id).or_insert_with(|| {
                builder.tree_bytes += size_of_val(&tile.words[..]) as u64;
                tile.clone()
            });
            *tile = shared.clone();
        }
        // The tiles of the last pass, for which there is memory already, go as these come.
        let bytes = builder.memory.bytes().max(self.band_bytes + builder.tree_bytes);
        builder.hold(bytes)
    }

    /// All that decides what becomes of a square, if others may be in the same case.
    fn situation(&self, slot: &Slot, square: Square, bands: &[usize]) -> Option<Vec<u64>> {
        let mut situation = Vec::with_capacity(7 + 4 * bands.len());
        for &band in bands {
            situation.extend(self.additions.bands[band].phase_in(square)?.into_iter().chain([band as u64]));
        }
        situation.extend([slot.id().0 as u64, (slot.id().0 >> 64) as u64, square.height.into()]);
        situation.extend(outline(self.builder.board, square));
        Some(situation)
    }

    fn fill_tile(&mut self, slot: Slot, square: Square, bands: &[usize]) -> Slot {
        let overlay = |mut tile: Tile, other: &Tile| {
            bits::combine(&mut tile.words, &other.words, |one, other| one | other);
            tile
        };
        let parts = bands.iter().map(|&band| self.additions.bands[band].tile(square));
        let added = parts.chain(self.additions.tiles.remove(&square.low)).reduce(|tile, part| overlay(tile, &part));
        match (added, slot) {
            (None, slot) => slot,
            (Some(tile), Slot::Tile(_, earlier)) => Slot::of_tile(overlay(tile, &earlier)),
            (Some(tile), _) => Slot::of_tile(tile),
        }
    }

    fn fill_branch(&mut self, slot: Slot, square: Square, bands: &[usize], mut tiles: &mut [Cell]) -> Result<Slot> {
        let mut children =
            if let Slot::Branch(_, children) = slot { Arc::unwrap_or_clone(children) } else { Default::default() };
        tiles.sort_unstable_by_key(|&low| square.child_holding(low));
        for (index, child) in children.iter_mut().enumerate() {
            let count = tiles.partition_point(|&low| square.child_holding(low) == index);
            let within = tiles.split_off_mut(..count).expect("they are among the tiles");
            *child = self.visit(std::mem::take(child), square.child(index), bands, within)?;
        }
        Ok(Slot::of_children(square.height, children))
    }
}
