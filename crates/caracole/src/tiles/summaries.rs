//! A node's zoom level: as it is stored, or else made from the nodes below it.

use super::cache::NodeCache;
use super::node::{FINEST_LEVEL, Node, NodeId, NodeSquare, OVERHEAD_BYTES, summarise};
use super::tree::Tree;
use crate::error::Result;
use crate::measure::{Measure, Shares};

/// Bytes of zoom levels to remember. A board from before version 3 has no grain, so all of that has to be made.
const MADE_BYTES: u64 = 64 << 20;

impl Tree {
    /// The shares that a node's parent is made from, with at least what `measure` asks for. They are empty if it has no
    /// pieces.
    pub(super) fn summary(&mut self, id: NodeId, square: NodeSquare, measure: Measure) -> Result<Shares> {
        let armies = self.game().armies().len();
        if let Some(shares) = self.made.as_ref().and_then(|made| made.get(id)) {
            return Ok(shares);
        }
        let Some(node) = self.node(id, square)? else { return Ok(Shares::default()) };
        let shares = match &*node {
            Node::Branch { summary, .. } if summary.planes() >= measure.planes(armies) => return Ok(summary.clone()),
            Node::Branch { children, .. } => self.summary_from(children, square, Measure::Grain)?,
            Node::Tile(tile) => tile.shares(armies, FINEST_LEVEL, Measure::Grain),
        };
        let made = self.made.get_or_insert_with(|| NodeCache::new(MADE_BYTES, &self.budget));
        made.keep([(id, shares.values.len() + OVERHEAD_BYTES, shares.clone())]);
        Ok(shares)
    }

    pub(super) fn summary_from(
        &mut self,
        children: &[NodeId; 4],
        square: NodeSquare,
        measure: Measure,
    ) -> Result<Shares> {
        self.budget().check()?;
        let mut parts: [Shares; 4] = Default::default();
        for (index, part) in parts.iter_mut().enumerate() {
            *part = self.summary(children[index], square.child(index), measure)?;
        }
        let parts = parts.each_ref().map(|part| Some(part).filter(|part| !part.values.is_empty()));
        Ok(summarise(self.game().armies().len(), square.height, parts))
    }
}
