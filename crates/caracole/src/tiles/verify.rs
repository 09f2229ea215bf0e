//! Checks that a board's nodes, zoom levels and ring counts agree with one another.

use super::node::{Node, NodeId, SUMMARY_HEIGHT, Square};
use super::tile::SIDE;
use super::{Tiled, damaged};
use crate::Result;
use crate::source::Source;
use rustc_hash::FxHashMap;

impl Tiled {
    /// Reads every node, and returns how many distinct ones there are. `progress` hears the number so far.
    pub fn verify(&mut self, progress: &mut dyn FnMut(u64) -> Result<()>) -> Result<u64> {
        let (board, header) = (self.game().board(), self.header());
        let mut counted = FxHashMap::default();
        let pieces = self.verify_node(header.root, Square::ROOT, &mut counted, progress)?;
        if header.cells == 0 {
            return if header.root == NodeId::EMPTY { Ok(0) } else { Err(damaged("it has pieces but no cells")) };
        }
        let mut before = self.inside(0)?;
        for ring in 1..=board.shell(header.cells) {
            let after = self.inside(ring)?;
            let added =
                after.iter().zip(&before).map(|(after, before)| after.checked_sub(*before)).sum::<Option<u64>>();
            if added.is_none_or(|added| added > board.shell_start(ring) - board.shell_start(ring - 1)) {
                return Err(damaged("its ring counts are wrong"));
            }
            before = after;
        }
        if self.counts(header.cells)? != pieces {
            return Err(damaged("its tiles and its ring counts disagree"));
        }
        Ok(counted.len() as u64)
    }

    /// Returns each army's pieces in the node.
    fn verify_node(
        &mut self,
        id: NodeId,
        square: Square,
        counted: &mut FxHashMap<NodeId, Vec<u64>>,
        progress: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<Vec<u64>> {
        let armies = self.game().armies().len();
        let Some(node) = self.node(id, square)? else { return Ok(vec![0; armies]) };
        if let Some(pieces) = counted.get(&id) {
            return Ok(pieces.clone());
        }
        let mut pieces = vec![0u64; armies];
        match &*node {
            Node::Tile(tile) => {
                let count = |code| {
                    (0..SIDE).flat_map(|row| tile.matching(code, row)).map(|word| u64::from(word.count_ones())).sum()
                };
                pieces = (1..=armies).map(count).collect();
                if pieces.iter().sum::<u64>() + count(0) != (SIDE * SIDE) as u64 {
                    return Err(damaged("a tile holds an army that is not in the game"));
                }
            }
            Node::Branch { children, summary, .. } => {
                for (index, &child) in children.iter().enumerate() {
                    let more = self.verify_node(child, square.child(index), counted, progress)?;
                    pieces.iter_mut().zip(more).for_each(|(sum, more)| *sum = sum.saturating_add(more));
                }
                if square.height >= SUMMARY_HEIGHT && *summary != self.summary_from(children, square)? {
                    return Err(damaged("a zoom level does not match its tiles"));
                }
            }
        }
        counted.insert(id, pieces.clone());
        progress(counted.len() as u64)?;
        Ok(pieces)
    }
}
