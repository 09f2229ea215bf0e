//! Checks that a board's nodes, zoom levels and ring counts agree with one another.

use super::node::{Node, NodeId, NodeSquare};
use super::tile::SIDE;
use super::tree::Tree;
use crate::budget::{Reservation, Unit};
use crate::error::{Result, damaged};
use crate::measure::Measure;
use rustc_hash::FxHashMap;

/// What a check has found so far. Nodes never change, so it holds for later checkpoints too.
#[derive(Default)]
struct Checked {
    /// Each army's pieces in each node that is sound.
    pieces: FxHashMap<NodeId, Vec<u64>>,
    memory: Reservation,
    /// The cells of the squares that have been checked, to show progress.
    area: u64,
}

impl Tree {
    /// Reads every node, and returns how many distinct ones there are. If a writer goes on meanwhile, this follows
    /// it to a later checkpoint.
    pub fn verify(&mut self) -> Result<u64> {
        let mut findings = Checked::default();
        loop {
            findings.area = 0;
            match (self.verify_checkpoint(&mut findings), self.later()) {
                (Err(_), Some(later)) if !self.budget().is_cancelled() => self.advance(later),
                (verdict, _) => return verdict,
            }
        }
    }

    fn verify_checkpoint(&mut self, findings: &mut Checked) -> Result<u64> {
        let board = self.game().board();
        let header = self.header();
        let pieces = self.verify_node(header.root, NodeSquare::ROOT, findings)?;
        if header.cells == 0 {
            return if header.root == NodeId::EMPTY { Ok(0) } else { Err(damaged("it has pieces but no cells")) };
        }
        let mut before = self.inside(0)?;
        for ring in 1..=board.ring(header.cells) {
            let after = self.inside(ring)?;
            let added =
                after.iter().zip(&before).map(|(after, before)| after.checked_sub(*before)).sum::<Option<u64>>();
            if added.is_none_or(|added| added > board.ring_start(ring) - board.ring_start(ring - 1)) {
                return Err(damaged("its ring counts are wrong"));
            }
            before = after;
        }
        if self.counts(header.cells)? != pieces {
            return Err(damaged("its tiles and its ring counts disagree"));
        }
        Ok(findings.pieces.len() as u64)
    }

    /// Returns each army's pieces in the node.
    fn verify_node(&mut self, id: NodeId, square: NodeSquare, findings: &mut Checked) -> Result<Vec<u64>> {
        let armies = self.game().armies().len();
        let Some(node) = self.node(id, square)? else { return Ok(vec![0; armies]) };
        if self.later().is_some() && node.id() != id {
            return Err(damaged("a later node stands in for one of its own"));
        } else if let Some(pieces) = findings.pieces.get(&id) {
            findings.area = findings.area.saturating_add((square.side() as u64).saturating_pow(2));
            return Ok(pieces.clone());
        }
        let mut pieces = vec![0u64; armies];
        match &*node {
            Node::Tile(tile) => {
                let count = |code| {
                    (0..SIDE).flat_map(|row| tile.matching(code, row)).map(|word| u64::from(word.count_ones())).sum()
                };
                findings.area += (SIDE * SIDE) as u64;
                pieces = (1..=armies).map(count).collect();
                if pieces.iter().sum::<u64>() + count(0) != (SIDE * SIDE) as u64 {
                    return Err(damaged("a tile holds an army that is not in the game"));
                }
            }
            Node::Branch { children, summary, .. } => {
                for (index, &child) in children.iter().enumerate() {
                    let more = self.verify_node(child, square.child(index), findings)?;
                    pieces.iter_mut().zip(more).for_each(|(sum, more)| *sum = sum.saturating_add(more));
                }
                let measure = if summary.planes() > armies { Measure::Grain } else { Measure::Shares };
                if summary.planes() > 0
                    && !self.summary_from(children, square, measure)?.values.starts_with(&summary.values)
                {
                    return Err(damaged("a zoom level does not match its tiles"));
                }
            }
        }
        findings.pieces.insert(id, pieces.clone());
        // An entry, with room for the map to double, and its counts.
        let bytes = findings.pieces.len() as u64 * (176 + 8 * armies as u64);
        if !self.budget().resize(&mut findings.memory, bytes) {
            return Err(self.budget().exceeded("this board", "to be checked"));
        }
        self.budget().report(Unit::Cells, findings.area.min(self.cells()), self.cells())?;
        Ok(pieces)
    }
}
