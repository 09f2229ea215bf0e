//! Counts the pieces on rows and columns of a stored board.
//!
//! The moves in a window need each army's pieces up to it on every ring that it meets. The legs of 256 rings in a row
//! cross the same *strip* of tiles, so all its lines are counted at once, and each leg then reads only its two ends:
//!
//! ```text
//!     +------+------+------+------+------+
//!     |   ---|------|------|------|--    |  a leg
//!     |  ----|------|------|------|---   |  the next ring's
//!     +------+------+------+------+------+
//!       head |<------ strip ----->| tail
//! ```

use super::kept::{MOST_STRIPS, Strip};
use super::node::{Node, NodeId, NodeSquare};
use super::tile::{SIDE, Tile};
use super::tree::Tree;
use crate::board::Cell;
use crate::cpu::Cpu;
use crate::error::Result;
use rustc_hash::FxHashMap;

/// Counting a strip takes about as long as counting this many of its lines, so it waits until they have been asked for.
const LINES_BEFORE_COUNTING: u32 = 16;
/// Parts of a strip to remember at most.
const REMEMBERED: usize = 256;

/// For each army in turn, its pieces on each line of a strip.
type LineCounts = Vec<u32>;

impl Tree {
    /// Adds each army's pieces on a line of a strip, unless the strip is not yet worth counting. Returns whether it did.
    pub(super) fn add_line(&mut self, strip: Strip, line: usize, counts: &mut [u64]) -> Result<bool> {
        if self.kept.strips.len() >= MOST_STRIPS {
            self.kept.strips.clear();
        }
        let known = self.kept.strips.entry(strip).or_default();
        known.asked = known.asked.saturating_add(1);
        if known.asked < LINES_BEFORE_COUNTING {
            return Ok(false);
        } else if known.lines.is_empty() {
            let lines = self.count_strip(self.header().root, NodeSquare::ROOT, strip, &mut FxHashMap::default())?;
            self.kept.strips.entry(strip).or_default().lines = lines;
        }
        for (count, lines) in counts.iter_mut().zip(self.kept.strips[&strip].lines.chunks_exact(SIDE)) {
            *count += u64::from(lines[line]);
        }
        Ok(true)
    }

    /// `strip` lies within the square.
    fn count_strip(
        &mut self,
        id: NodeId,
        square: NodeSquare,
        strip: Strip,
        seen: &mut FxHashMap<(NodeId, Cell, Cell), LineCounts>,
    ) -> Result<LineCounts> {
        let key = (id, strip.low - square.low, strip.high - square.low);
        if let Some(counts) = seen.get(&key) {
            return Ok(counts.clone());
        }
        let mut counts = vec![0; self.game().armies().len() * SIDE];
        match self.node(id, square)?.as_deref() {
            Some(Node::Tile(tile)) if strip.is_vertical => {
                let mut turned = tile.clone();
                turned.transpose();
                count_rows(&turned, &mut counts);
            }
            Some(Node::Tile(tile)) => count_rows(tile, &mut counts),
            Some(Node::Branch { children, .. }) => {
                for (index, &child) in children.iter().enumerate() {
                    let Some(part) = strip.within(square.child(index)) else { continue };
                    let more = self.count_strip(child, square.child(index), part, seen)?;
                    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
                }
            }
            None => {}
        }
        if seen.len() >= REMEMBERED {
            seen.clear();
        }
        seen.insert(key, counts.clone());
        Ok(counts)
    }
}

fn count_rows(tile: &Tile, counts: &mut [u32]) {
    Cpu::best().run(
        #[inline(always)]
        || {
            for (army, rows) in counts.chunks_exact_mut(SIDE).enumerate() {
                for (row, count) in rows.iter_mut().enumerate() {
                    *count = tile.matching(army + 1, row).iter().map(|word| word.count_ones()).sum();
                }
            }
        },
    )
}
