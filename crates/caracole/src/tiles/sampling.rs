//! The grain of a board from before version 3, in blocks that are larger than tiles. Making it whole would read every
//! tile, so each block takes the grain of one tile near its middle.

use super::node::{FINEST_LEVEL, Node, NodeId, NodeSquare, SUMMARY_SIDE};
use super::tree::Tree;
use crate::board::Cell;
use crate::error::Result;
use crate::measure::{DIRECTIONS, Measure, Shares};
use rustc_hash::FxHashMap;

/// The mean changes of each node that is one block.
pub type Samples = FxHashMap<NodeId, [u8; DIRECTIONS]>;

/// So that it takes a few megabytes at most.
const MOST_SAMPLES: usize = 1 << 16;

impl Tree {
    /// A node's zoom level, with sampled grain after its shares.
    pub(super) fn sampled(
        &mut self,
        id: NodeId,
        square: NodeSquare,
        shares: &Shares,
        known: &mut Samples,
    ) -> Result<Shares> {
        let armies = shares.planes();
        let mut sampled = shares.clone();
        sampled.values.resize(Measure::Grain.planes(armies) * SUMMARY_SIDE * SUMMARY_SIDE, 0);
        let block_height = square.height - SUMMARY_SIDE.ilog2();
        let mut waiting = vec![(id, square)];
        while let Some((id, part)) = waiting.pop() {
            if part.height == block_height {
                let changes = self.sample(id, part, known)?;
                let column = ((part.low.x - square.low.x) / part.side()) as usize;
                let row = ((part.low.y - square.low.y) / part.side()) as usize;
                (armies..).zip(changes).for_each(|(plane, change)| sampled.row_mut(plane, row)[column] = change);
            } else if let Some(Node::Branch { children, .. }) = self.node(id, part)?.as_deref() {
                waiting.extend((0..4).map(|index| (children[index], part.child(index))));
            }
        }
        Ok(sampled)
    }

    fn sample(&mut self, block: NodeId, square: NodeSquare, known: &mut Samples) -> Result<[u8; DIRECTIONS]> {
        if let Some(&changes) = known.get(&block) {
            return Ok(changes);
        }
        self.budget().check()?;
        let middle = square.low + Cell::new(1, 1) * (square.side() / 2);
        let mut changes = [0; DIRECTIONS];
        if let Some(Node::Tile(tile)) = self.tile_holding(middle, block, square)?.1.as_deref() {
            let mut mean = tile.shares(0, FINEST_LEVEL, Measure::Grain);
            while mean.columns > 1 {
                mean = mean.halved();
            }
            changes.copy_from_slice(&mean.values);
        }
        if known.len() < MOST_SAMPLES {
            known.insert(block, changes);
        }
        Ok(changes)
    }
}
