//! The grain of a board from before version 3, in blocks that are larger than tiles. Making it whole would read every
//! tile, so each block takes the grain of one tile near its middle.

use super::node::{FINEST_LEVEL, Node, NodeId, SUMMARY_SIDE, Square};
use super::tile::SIDE_BITS;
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
        square: Square,
        shares: &Shares,
        known: &mut Samples,
    ) -> Result<Shares> {
        let (armies, mut sampled) = (shares.planes(), shares.clone());
        sampled.values.resize(Measure::Grain.planes(armies) * SUMMARY_SIDE * SUMMARY_SIDE, 0);
        let block_height = square.height - SUMMARY_SIDE.ilog2();
        let mut waiting = vec![(id, square)];
        while let Some((id, part)) = waiting.pop() {
            if part.height == block_height {
                let (changes, level) = (self.sample(id, part, known)?, SIDE_BITS + block_height);
                let [column, row] =
                    [part.low.x - square.low.x, part.low.y - square.low.y].map(|it| (it >> level) as usize);
                (armies..).zip(changes).for_each(|(plane, change)| sampled.row_mut(plane, row)[column] = change);
            } else if let Some(Node::Branch { children, .. }) = self.node(id, part)?.as_deref() {
                waiting.extend((0..4).map(|index| (children[index], part.child(index))));
            }
        }
        Ok(sampled)
    }

    fn sample(&mut self, block: NodeId, mut square: Square, known: &mut Samples) -> Result<[u8; DIRECTIONS]> {
        if let Some(&changes) = known.get(&block) {
            return Ok(changes);
        }
        self.budget().check()?;
        let (mut id, middle) = (block, square.low + Cell::new(1, 1) * (square.side() / 2));
        let changes = loop {
            match self.node(id, square)?.as_deref() {
                None => break [0; DIRECTIONS],
                Some(Node::Tile(tile)) => {
                    let mut changes = tile.shares(0, FINEST_LEVEL, Measure::Grain);
                    while changes.columns > 1 {
                        changes = changes.halved();
                    }
                    break std::array::from_fn(|direction| changes.values[direction]);
                }
                Some(Node::Branch { children, .. }) => {
                    let index = square.child_holding(middle);
                    (id, square) = (children[index], square.child(index));
                }
            }
        };
        if known.len() < MOST_SAMPLES {
            known.insert(block, changes);
        }
        Ok(changes)
    }
}
