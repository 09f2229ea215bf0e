//! Reads a stored board along its spiral.

use super::node::{Node, Square};
use super::tile::{ROW_WORDS, SIDE, Tile};
use super::tree::Tree;
use crate::bits::{self, LabelBits};
use crate::board::Leg;
use crate::budget::Unit;
use crate::error::Result;
use crate::stream::Span;
use std::ops::Range;

/// Cells between reports of progress.
const STAGE: u64 = 1 << 24;

impl Tree {
    /// Each army's pieces below a saved label.
    pub fn counts(&mut self, label: u64) -> Result<Vec<u64>> {
        let ring = self.game().board().shell(label);
        let start = self.game().board().shell_start(ring);
        let (from, mut counts) = match self.counted.take() {
            Some((from, counts)) if from.abs_diff(label) < label - start => (from, counts),
            _ => (start, self.inside(ring)?),
        };
        self.stream(from.min(label)..from.max(label), &mut |span| {
            for (army, count) in counts.iter_mut().enumerate() {
                let pieces = span.count(army);
                *count = if from < label { *count + pieces } else { count.saturating_sub(pieces) };
            }
        })?;
        self.counted = Some((label, counts.clone()));
        Ok(counts)
    }

    /// Streams saved cells, as the engine would.
    pub fn stream(&mut self, labels: Range<u64>, sink: &mut dyn FnMut(&Span)) -> Result<()> {
        let mut pieces = vec![LabelBits::default(); self.game().armies().len()];
        let mut reported = labels.start;
        // The nodes from the root down to the last tile, which mostly serve for the next as well.
        let mut path = vec![(Square::ROOT, self.node(self.header().root, Square::ROOT)?)];
        for mut leg in self.game().board().legs(labels.clone()) {
            if leg.start - reported >= STAGE {
                reported = leg.start;
                self.budget().report(Unit::Cells, leg.start, labels.end)?;
            }
            while leg.len > 0 {
                path.retain(|(square, _)| leg.part(0..leg.start + 1).clip(square.low, square.high()).is_some());
                let (square, node) = path.last().cloned().expect("the root holds every cell");
                let part = leg.clip(square.low, square.high()).expect("the square holds the leg's first cell");
                match node.as_deref() {
                    Some(Node::Branch { children, .. }) => {
                        let index = square.child_holding(leg.first);
                        path.push((square.child(index), self.node(children[index], square.child(index))?));
                        continue;
                    }
                    Some(Node::Tile(tile)) => {
                        read_leg(tile, part, &mut pieces);
                        sink(&Span { leg: part, pieces: &pieces });
                    }
                    None => {}
                }
                leg = leg.part(part.end()..u64::MAX);
            }
        }
        Ok(())
    }
}

/// Fills `pieces` with the cells of a leg that lies in the tile.
fn read_leg(tile: &Tile, leg: Leg, pieces: &mut [LabelBits]) {
    pieces.iter_mut().for_each(|window| window.restart_at(leg.start));
    if leg.step.y != 0 || leg.len == 1 {
        for (label, cell) in leg.labels().map(|label| (label, leg.cell(label))) {
            let code = tile.code(cell.x as usize % SIDE, cell.y as usize % SIDE);
            if let Some(window) = pieces.get_mut(code.wrapping_sub(1)) {
                let index = window.index(label);
                bits::set(&mut window.words, index);
            }
        }
        return;
    }
    for (army, window) in pieces.iter_mut().enumerate() {
        let (mut row, mut from) = ([0; ROW_WORDS + 1], leg.first.x as usize % SIDE);
        row[..ROW_WORDS].copy_from_slice(&tile.matching(army + 1, leg.first.y as usize % SIDE));
        if leg.step.x < 0 {
            row[..ROW_WORDS].reverse();
            (row, from) = (row.map(u64::reverse_bits), SIDE - 1 - from);
        }
        let at = window.index(leg.start);
        bits::or_run(&mut window.words, at, &row, from..from + leg.len as usize);
    }
}
