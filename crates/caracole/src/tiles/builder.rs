//! Grows the quadtree, a ring of tiles at a time.
//!
//! That ring may be a hundred thousand tiles long, so no pass visits them all. Squares that hold the same cells, are
//! given the same cells and lie alike against the board's edge come out the same, and only the first is worked on.
//!
//! ```text
//!   o o o o o o      #  Finished: it lies within the complete rings, and is written to the store for good.
//!   o # # # # o      o  Open: the board's edge runs through it, so it stays in memory. A checkpoint
//!   o # # # # o         writes it provisionally.
//!   o o o o o o
//! ```

use super::band::LegBand;
use super::node::{Node, NodeId, NodeSquare, QUAD_HEIGHT, ROOT_HEIGHT};
use super::open::OpenCells;
use super::store::Writer;
use super::subtree::{NodeWriter, Subtree};
use super::tile::{SIDE, Tile};
use super::tree::Tree;
use crate::bits;
use crate::board::{Board, BoardKind, Cell};
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::measure::Measure;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Debug)]
pub struct Builder {
    board: Board,
    armies: usize,
    pub open: OpenCells,
    /// The ring that the stream has reached...
    pub ring: u64,
    /// ...and the label after it.
    pub ring_end: u64,
    /// A pass that fails leaves only its error, so that no tree with cells missing is ever stored.
    root: Result<Subtree>,
    writer: NodeWriter,
    /// The memory of the distinct nodes under `root` that are not stored.
    tree_bytes: u64,
    budget: Budget,
    memory: Reservation,
}

/// A branch, and its entry among those that a pass has done.
const BRANCH_BYTES: u64 = 512;

/// Equal for squares in which the same cells lie within any number of rings.
fn outline(board: Board, square: NodeSquare) -> [u64; 4] {
    let rings = square.corners().map(|corner| board.ring_at(corner).unwrap_or(u64::MAX));
    // Where the rings bend, the corners do not tell what lies between them. Such a square is like no other.
    let is_flat = board.has_long_legs() && rings[0].wrapping_add(rings[3]) == rings[1].wrapping_add(rings[2]);
    if is_flat { rings } else { [square.low.x as u64, square.low.y as u64, u64::MAX - 1, 0] }
}

/// Whether a square can be stored for good, once the first `rings` rings are complete.
fn is_finished(board: Board, square: NodeSquare, rings: u64) -> bool {
    (QUAD_HEIGHT..ROOT_HEIGHT).contains(&square.height) && board.farthest_ring(square.low, square.high()) < rings
}

/// Whether the start of a ring is a good time to write the nodes inside it.
fn ends_tiles(board: Board, ring: u64) -> bool {
    // Tiles on the negative side of an axis end one ring after a multiple of their size. Rings as thick as the Hilbert
    // curve's end on a tile's edge every time.
    let is_due = ring % SIDE as u64 == 1 || board.ring_start(ring + 1) > 2 * board.ring_start(ring);
    // The one ring of an inward board reaches far beyond its number, and is left for the last checkpoint.
    is_due && board.kind() != BoardKind::Inward
}

impl Builder {
    /// Opens again the nodes of `saved` that reach beyond its complete rings.
    pub fn resume(saved: &mut Tree) -> Result<Builder> {
        let board = saved.game().board();
        let armies = saved.game().armies().len();
        let ring = board.ring(saved.cells());
        let mut builder = Builder {
            board,
            armies,
            open: OpenCells::new(armies),
            ring,
            ring_end: board.ring_start(ring + 1),
            root: Ok(Subtree::Empty),
            writer: NodeWriter::new(armies, false, saved.budget()),
            tree_bytes: 0,
            budget: saved.budget().clone(),
            memory: Reservation::default(),
        };
        let root = saved.header().root;
        builder.root = Ok(builder.reopen(saved, root, NodeSquare::ROOT, &mut FxHashMap::default())?);
        Ok(builder)
    }

    fn reopen(
        &mut self,
        saved: &mut Tree,
        id: NodeId,
        square: NodeSquare,
        done: &mut FxHashMap<(NodeId, Option<[u64; 4]>), Subtree>,
    ) -> Result<Subtree> {
        let Some(node) = saved.node(id, square)? else { return Ok(Subtree::Empty) };
        let is_finished = is_finished(self.board, square, self.ring);
        let key = (id, (!is_finished).then(|| outline(self.board, square)));
        if let Some(subtree) = done.get(&key) {
            return Ok(subtree.clone());
        }
        let subtree = match &*node {
            _ if is_finished => Subtree::Written(id, Arc::new(saved.summary(id, square, Measure::Shares)?)),
            Node::Tile(tile) => {
                self.tree_bytes += node.bytes() as u64;
                self.reserve()?;
                Subtree::of_tile(tile.clone())
            }
            Node::Branch { children, .. } => {
                let mut subtrees: [Subtree; 4] = Default::default();
                for (index, subtree) in subtrees.iter_mut().enumerate() {
                    *subtree = self.reopen(saved, children[index], square.child(index), done)?;
                }
                Subtree::of_children(square.height, subtrees)
            }
        };
        done.insert(key, subtree.clone());
        Ok(subtree)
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

    /// Moves on to a later ring, all those before which are complete. Now and then, it writes the nodes inside it.
    pub fn enter_ring(&mut self, ring: u64, write: Writer) -> Result<()> {
        debug_assert!(ring > self.ring);
        let is_due = (self.ring + 1..=ring).any(|ring| ends_tiles(self.board, ring));
        self.ring = ring;
        self.ring_end = self.board.ring_start(ring + 1);
        if is_due { self.add_open_cells(ring, write) } else { Ok(()) }
    }

    /// Writes the nodes inside its ring, and leaves nothing out of the next snapshot.
    pub fn flush(&mut self, write: Writer) -> Result<()> {
        self.add_open_cells(u64::MAX, write)
    }

    /// Moves into the tree at least the cells of the tiles that lie within the first `rings` rings.
    fn add_open_cells(&mut self, rings: u64, write: Writer) -> Result<()> {
        let additions = self.open.take(self.board, rings);
        let bands: Vec<usize> = (0..additions.bands.len()).collect();
        let mut tiles: Vec<Cell> = additions.tiles.keys().copied().collect();
        let root = std::mem::replace(&mut self.root, Ok(Subtree::Empty));
        let band_bytes = self.open.bytes() + additions.bands.iter().map(LegBand::bytes).sum::<u64>();
        self.tree_bytes = 0;
        let (done, open_tiles) = Default::default();
        let mut pass = Pass { builder: self, additions, band_bytes, write, done, open_tiles };
        self.root = root.and_then(|root| pass.visit(root, NodeSquare::ROOT, &bands, &mut tiles));
        self.root.clone().map(drop)
    }

    /// After `flush`, writes the rest as it stands, provisionally, and returns the root.
    pub fn snapshot(&self, write: Writer) -> Result<NodeId> {
        let mut provisional = NodeWriter::new(self.armies, true, &self.budget);
        Ok(provisional.write(self.root.clone()?, ROOT_HEIGHT, write)?.id())
    }
}

/// Adds cells to the tree, and writes the nodes that lie inside the builder's ring.
struct Pass<'a> {
    builder: &'a mut Builder,
    additions: OpenCells,
    /// The memory of the bands, which stay until the pass ends.
    band_bytes: u64,
    write: Writer<'a>,
    /// What became of each [situation](Self::situation).
    done: FxHashMap<Vec<u64>, Subtree>,
    /// The tiles that stay in the tree.
    open_tiles: FxHashMap<NodeId, Arc<Tile>>,
}

impl Pass<'_> {
    /// `bands` are those that touch the square's parent, and `tiles` are the loose ones in the square.
    fn visit(&mut self, subtree: Subtree, square: NodeSquare, bands: &[usize], tiles: &mut [Cell]) -> Result<Subtree> {
        let bands: Vec<usize> =
            bands.iter().copied().filter(|&band| self.additions.bands[band].touches(square)).collect();
        if matches!(subtree, Subtree::Written(..))
            || matches!(subtree, Subtree::Empty) && bands.is_empty() && tiles.is_empty()
        {
            return Ok(subtree);
        }
        let situation = self.situation(&subtree, square, &bands).filter(|_| tiles.is_empty());
        if let Some(subtree) = situation.as_ref().and_then(|situation| self.done.get(situation)) {
            return Ok(subtree.clone());
        }
        let mut subtree = match square.height {
            0 => self.fill_tile(subtree, square, &bands),
            _ => self.fill_branch(subtree, square, &bands, tiles)?,
        };
        if is_finished(self.builder.board, square, self.builder.ring) {
            subtree = self.builder.writer.write(subtree, square.height, self.write)?;
        } else if let Subtree::Branch(_, children) = &mut subtree {
            self.keep_open(Arc::make_mut(children))?;
        }
        if let Some(situation) = situation {
            self.done.insert(situation, subtree.clone());
        }
        Ok(subtree)
    }

    /// Has equal tiles among a branch's children share their memory, and enters the rest in the budget. One row of a wide
    /// strip begins tens of thousands of tiles, so this cannot wait for the pass to end.
    fn keep_open(&mut self, children: &mut [Subtree; 4]) -> Result<()> {
        let builder = &mut *self.builder;
        builder.tree_bytes += BRANCH_BYTES;
        for child in children {
            let Subtree::Tile(id, tile) = child else { continue };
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
    fn situation(&self, subtree: &Subtree, square: NodeSquare, bands: &[usize]) -> Option<Vec<u64>> {
        let mut situation = Vec::with_capacity(7 + 4 * bands.len());
        for &band in bands {
            situation.extend(self.additions.bands[band].phase_in(square)?);
            situation.push(band as u64);
        }
        situation.extend([subtree.id().0 as u64, (subtree.id().0 >> 64) as u64, square.height.into()]);
        situation.extend(outline(self.builder.board, square));
        Some(situation)
    }

    fn fill_tile(&mut self, subtree: Subtree, square: NodeSquare, bands: &[usize]) -> Subtree {
        let overlay = |mut tile: Tile, other: &Tile| {
            bits::combine(&mut tile.words, &other.words, |one, other| one | other);
            tile
        };
        let parts = bands.iter().map(|&band| self.additions.bands[band].tile(square));
        let loose = self.additions.tiles.remove(&square.low);
        let added = parts.chain(loose).reduce(|tile, part| overlay(tile, &part));
        match (added, subtree) {
            (None, subtree) => subtree,
            (Some(tile), Subtree::Tile(_, earlier)) => Subtree::of_tile(overlay(tile, &earlier)),
            (Some(tile), _) => Subtree::of_tile(tile),
        }
    }

    fn fill_branch(
        &mut self,
        subtree: Subtree,
        square: NodeSquare,
        bands: &[usize],
        mut tiles: &mut [Cell],
    ) -> Result<Subtree> {
        let mut children = if let Subtree::Branch(_, children) = subtree {
            Arc::unwrap_or_clone(children)
        } else {
            Default::default()
        };
        tiles.sort_unstable_by_key(|&low| square.child_holding(low));
        for (index, child) in children.iter_mut().enumerate() {
            let count = tiles.partition_point(|&low| square.child_holding(low) == index);
            let within = tiles.split_off_mut(..count).expect("they are among the tiles");
            *child = self.visit(std::mem::take(child), square.child(index), bands, within)?;
        }
        debug_assert!(tiles.is_empty());
        Ok(Subtree::of_children(square.height, children))
    }
}
