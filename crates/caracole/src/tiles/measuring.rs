//! Reads the shares of a grid from tiles and zoom levels.

use super::changes::{self, Neighbours};
use super::counting;
use super::node::{FINEST_LEVEL, Node, NodeId, NodeSquare, ROOT_HEIGHT};
use super::sampling::Samples;
use super::tile::{self, SIDE_BITS, Tile};
use super::tree::{FoundTile, Tree};
use crate::board::Cell;
use crate::budget::Reservation;
use crate::error::Result;
use crate::measure::{Grid, Measure, Shares};
use rustc_hash::FxHashMap;

/// Bytes of tiles' shares to remember while one grid is read.
const SEEN_BYTES: u64 = 48 << 20;

/// A grid that is being filled in.
struct Measured {
    low: Cell,
    high: Cell,
    level: u32,
    measure: Measure,
    shares: Shares,
    /// A settled board repeats a few tiles thousands of times. The key is a tile, and any neighbours that count.
    seen: FxHashMap<[NodeId; 4], Shares>,
    /// The most that `seen` may hold.
    memory: Reservation,
    samples: Samples,
}

impl Measured {
    /// Where a square's lowest block lies.
    fn place_of(&self, low: Cell) -> Cell {
        Cell::new((low.x - self.low.x) >> self.level, (low.y - self.low.y) >> self.level)
    }

    /// Pastes a tile's shares if they have been seen, and says whether they had.
    fn paste_again(&mut self, key: [NodeId; 4], low: Cell) -> bool {
        let at = self.place_of(low);
        let Some(shares) = self.seen.get(&key) else { return false };
        self.shares.paste(shares, at);
        true
    }

    fn paste_new(&mut self, key: [NodeId; 4], low: Cell, shares: Shares) {
        self.shares.paste(&shares, self.place_of(low));
        if ((self.seen.len() * shares.values.len()) as u64) < self.memory.bytes() {
            self.seen.insert(key, shares);
        }
    }
}

fn cells_of(found: &FoundTile) -> Option<&Tile> {
    if let Some(Node::Tile(tile)) = found.1.as_deref() { Some(tile) } else { None }
}

impl Tree {
    pub fn shares(&mut self, grid: &Grid, measure: Measure) -> Result<Shares> {
        let shares = Shares::empty(measure.planes(self.game().armies().len()), grid.columns, grid.rows);
        // At any coarser level, or farther out, the largest board is less than a block or out of view.
        let is_in_view = |origin: &Cell| grid.level <= ROOT_HEIGHT + 2 && origin.reach() < 1 << 33;
        let Some(origin) = grid.origin.to_cell().filter(is_in_view) else { return Ok(shares) };
        let block = 1 << grid.level;
        let mut measured = Measured {
            low: origin * block,
            high: (origin + Cell::new(grid.columns as i64, grid.rows as i64)) * block - Cell::new(1, 1),
            level: grid.level,
            measure,
            shares,
            seen: FxHashMap::default(),
            memory: self.budget().reserve_cache(SEEN_BYTES),
            samples: Samples::default(),
        };
        match measure == Measure::Grain && grid.level < FINEST_LEVEL {
            true => self.measure_with_neighbours(&mut measured)?,
            false => self.measure_node(self.header().root, NodeSquare::ROOT, &mut measured)?,
        }
        Ok(measured.shares)
    }

    fn measure_node(&mut self, id: NodeId, square: NodeSquare, measured: &mut Measured) -> Result<()> {
        let (low, high) = (square.low, square.high());
        let key = [id; 4];
        let is_outside =
            low.x > measured.high.x || low.y > measured.high.y || high.x < measured.low.x || high.y < measured.low.y;
        if is_outside || measured.paste_again(key, low) {
            return Ok(());
        }
        let Some(node) = self.node(id, square)? else { return Ok(()) };
        match &*node {
            Node::Tile(tile) => {
                measured.paste_new(key, low, tile.shares(self.game().armies().len(), measured.level, measured.measure))
            }
            Node::Branch { summary, .. } if !summary.values.is_empty() && measured.level == square.height + 2 => {
                let at = measured.place_of(low);
                match summary.planes() >= measured.shares.planes() {
                    true => measured.shares.paste(summary, at),
                    false if measured.level > SIDE_BITS => {
                        measured.shares.paste(&self.sampled(id, square, summary, &mut measured.samples)?, at)
                    }
                    false => measured.shares.paste(&self.summary(id, square, measured.measure)?, at),
                }
            }
            Node::Branch { children, .. } => {
                (0..4).try_for_each(|index| self.measure_node(children[index], square.child(index), measured))?
            }
        }
        Ok(())
    }

    /// Small blocks would show the seams of tiles whose changes were counted alone.
    fn measure_with_neighbours(&mut self, measured: &mut Measured) -> Result<()> {
        let armies = self.game().armies().len();
        let root = self.header().root;
        let columns = measured.low.x >> SIDE_BITS..=(measured.high.x >> SIDE_BITS) + 1;
        let corner = |column: i64, row: i64| Cell::new(column << SIDE_BITS, row << SIDE_BITS);
        let row_of = |tree: &mut Tree, row: i64| -> Result<Vec<FoundTile>> {
            columns.clone().map(|column| tree.tile_holding(corner(column, row), root, NodeSquare::ROOT)).collect()
        };
        let mut lower = row_of(self, measured.low.y >> SIDE_BITS)?;
        for row in measured.low.y >> SIDE_BITS..=measured.high.y >> SIDE_BITS {
            let upper = row_of(self, row + 1)?;
            for (index, column) in columns.clone().enumerate().take(lower.len() - 1) {
                let four = [&lower[index], &lower[index + 1], &upper[index], &upper[index + 1]];
                let key = four.map(|found| found.0);
                if !measured.paste_again(key, corner(column, row)) {
                    let [own, right, above, above_right] = four.map(cells_of);
                    let changes =
                        changes::among(own, Neighbours { right, above, above_right }, tile::planes_for(armies));
                    let shares = counting::count(own, armies, Some(&changes), measured.level);
                    measured.paste_new(key, corner(column, row), shares);
                }
            }
            lower = upper;
        }
        Ok(())
    }
}
