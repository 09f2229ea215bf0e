//! The nodes of the quadtree.

use super::tile::{self, SIDE_BITS, Tile};
use crate::board::Cell;
use crate::measure::{Measure, Shares};
use std::sync::Arc;
use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

/// The root covers every coordinate from -2^31 to 2^31 - 1.
pub const ROOT_HEIGHT: u32 = 32 - SIDE_BITS;
/// The finest stored zoom level: 16 cells to a block. Finer ones would be a large part of a chaotic board's file.
pub const FINEST_LEVEL: u32 = 4;
/// A *quad* is a node of this height with its four tiles. They are finished, and saved, together.
pub const QUAD_HEIGHT: u32 = 1;
/// Nodes above the quads have their shares and their grain, in this many blocks a side.
pub const SUMMARY_SIDE: usize = 64;
/// The memory that keeping a node or its shares takes, besides its cells or the shares themselves.
pub const OVERHEAD_BYTES: usize = 128;

/// A hash of a node's cells. 0 stands for a square with no pieces, which is never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(pub u128);

impl NodeId {
    pub const EMPTY: NodeId = NodeId(0);

    pub(super) fn of_tile(Tile { words }: &Tile) -> NodeId {
        if cfg!(target_endian = "little") {
            return NodeId(xxh3_128(bytemuck::cast_slice(words)));
        }
        NodeId(xxh3_128(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()))
    }

    pub(super) fn of_branch(height: u32, children: [NodeId; 4]) -> NodeId {
        NodeId(xxh3_128_with_seed(children.map(|child| child.0.to_le_bytes()).as_flattened(), height.into()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Tile(Tile),
    /// The children are lower left, lower right, upper left, upper right.
    Branch {
        height: u32,
        children: [NodeId; 4],
        summary: Shares,
    },
}

/// A quad's tiles that have pieces, with their ids.
pub type Quad = [Option<(NodeId, Arc<Node>)>; 4];

impl Node {
    #[cfg(any(feature = "saved", test))]
    pub fn id(&self) -> NodeId {
        match self {
            Node::Tile(tile) => NodeId::of_tile(tile),
            Node::Branch { height, children, .. } => NodeId::of_branch(*height, *children),
        }
    }

    pub fn height(&self) -> u32 {
        if let Node::Branch { height, .. } = self { *height } else { 0 }
    }

    pub fn bytes(&self) -> usize {
        OVERHEAD_BYTES
            + match self {
                Node::Tile(tile) => 8 * tile.words.len(),
                Node::Branch { summary, .. } => summary.values.len(),
            }
    }
}

/// The shares of a node, from those of its children. They are at the finest level until they are 64 blocks wide.
/// They have grain unless a child, from a board saved before version 3, lacks it.
pub fn summarise(armies: usize, height: u32, children: [Option<&Shares>; 4]) -> Shares {
    let half = (tile::SIDE >> FINEST_LEVEL << (height - 1)).min(SUMMARY_SIDE);
    let planes = children.iter().flatten().map(|child| child.planes()).fold(Measure::Grain.planes(armies), usize::min);
    let mut whole = Shares::empty(planes, 2 * half, 2 * half);
    for (index, child) in children.into_iter().enumerate() {
        if let Some(child) = child {
            whole.paste(child, child_corner(index) * half as i64);
        }
    }
    if whole.columns > SUMMARY_SIDE { whole.halved() } else { whole }
}

/// Where a child lies in its parent, in widths of the child.
fn child_corner(index: usize) -> Cell {
    Cell::new(index as i64 % 2, index as i64 / 2)
}

/// The cells that a node covers. Its children are numbered like this:
///
/// ```text
///     +---+---+ high
///     | 2 | 3 |
///     +---+---+
///     | 0 | 1 |
/// low +---+---+
/// ```
#[derive(Clone, Copy, Debug)]
pub struct NodeSquare {
    pub low: Cell,
    pub height: u32,
}

impl NodeSquare {
    pub const ROOT: NodeSquare = NodeSquare { low: Cell::new(-1 << 31, -1 << 31), height: ROOT_HEIGHT };

    pub fn side(self) -> i64 {
        1 << (SIDE_BITS + self.height)
    }

    pub fn high(self) -> Cell {
        self.low + Cell::new(1, 1) * (self.side() - 1)
    }

    pub fn corners(self) -> [Cell; 4] {
        [0, 1, 2, 3].map(|index| self.low + child_corner(index) * (self.side() - 1))
    }

    pub fn holds(self, cell: Cell) -> bool {
        (self.low.x..=self.high().x).contains(&cell.x) && (self.low.y..=self.high().y).contains(&cell.y)
    }

    pub fn child(self, index: usize) -> NodeSquare {
        NodeSquare { low: self.low + child_corner(index) * (self.side() / 2), height: self.height - 1 }
    }

    pub fn child_holding(self, cell: Cell) -> usize {
        let half = self.side() / 2;
        usize::from(cell.x - self.low.x >= half) + 2 * usize::from(cell.y - self.low.y >= half)
    }

    /// Goes down from a branch with these children to the one that holds a cell.
    pub fn step_towards(self, cell: Cell, children: &[NodeId; 4]) -> (NodeId, NodeSquare) {
        let index = self.child_holding(cell);
        (children[index], self.child(index))
    }
}
