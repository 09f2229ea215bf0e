//! Reads the shares of a grid from tiles and zoom levels.

use super::node::{Node, NodeId, ROOT_HEIGHT, Square};
use super::tree::Tree;
use crate::board::Cell;
use crate::budget::Reservation;
use crate::error::Result;
use crate::source::{Grid, Shares};
use rustc_hash::FxHashMap;

/// Bytes of tiles' shares to remember while one grid is read.
const SEEN_BYTES: u64 = 48 << 20;

/// A grid that is being filled in.
struct Painting {
    low: Cell,
    high: Cell,
    level: u32,
    shares: Shares,
    /// A settled board repeats a few tiles thousands of times.
    seen: FxHashMap<NodeId, Shares>,
    /// The most that `seen` may hold.
    memory: Reservation,
}

impl Tree {
    pub fn shares(&mut self, grid: &Grid) -> Result<Shares> {
        let shares = Shares::empty(self.game().armies().len(), grid.columns, grid.rows);
        // At any coarser level, or farther out, the largest board is less than a block or out of view.
        let is_in_view = |origin: &Cell| grid.level <= ROOT_HEIGHT + 2 && origin.reach() < 1 << 33;
        let Some(origin) = grid.origin.to_cell().filter(is_in_view) else { return Ok(shares) };
        let block = 1 << grid.level;
        let mut painting = Painting {
            low: origin * block,
            high: (origin + Cell::new(grid.columns as i64, grid.rows as i64)) * block - Cell::new(1, 1),
            level: grid.level,
            shares,
            seen: FxHashMap::default(),
            memory: self.budget().reserve_cache(SEEN_BYTES),
        };
        self.paint(self.header().root, Square::ROOT, &mut painting)?;
        Ok(painting.shares)
    }

    fn paint(&mut self, id: NodeId, square: Square, painting: &mut Painting) -> Result<()> {
        let (low, high) = (square.low, square.high());
        if low.x > painting.high.x || low.y > painting.high.y || high.x < painting.low.x || high.y < painting.low.y {
            return Ok(());
        }
        let at = Cell::new((low.x - painting.low.x) >> painting.level, (low.y - painting.low.y) >> painting.level);
        if let Some(shares) = painting.seen.get(&id) {
            painting.shares.paste(shares, at);
            return Ok(());
        }
        match self.node(id, square)?.as_deref() {
            Some(Node::Tile(tile)) => {
                let shares = tile.shares(painting.shares.armies(), painting.level);
                painting.shares.paste(&shares, at);
                if ((painting.seen.len() * shares.values.len()) as u64) < painting.memory.bytes() {
                    painting.seen.insert(id, shares);
                }
            }
            Some(Node::Branch { summary, .. }) if !summary.values.is_empty() && painting.level == square.height + 2 => {
                painting.shares.paste(summary, at)
            }
            Some(Node::Branch { children, .. }) => {
                (0..4).try_for_each(|index| self.paint(children[index], square.child(index), painting))?
            }
            None => {}
        }
        Ok(())
    }
}
