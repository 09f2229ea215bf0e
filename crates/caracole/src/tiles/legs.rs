//! Reads a stored board along its spiral. A leg often crosses the same node many times, and reads it once.

use super::kept::Strip;
use super::node::{Node, NodeId, NodeSquare};
use super::tile::{ROW_WORDS, SIDE, Tile, corner_of};
use super::tree::Tree;
use crate::bits;
use crate::board::{Cell, Leg};
use crate::budget::Unit;
use crate::error::Result;
use crate::stream::{Span, SpanSink};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// Cells between reports of progress.
const CELLS_PER_REPORT: u64 = 1 << 24;
/// Crossings to remember at most.
const REMEMBERED: usize = 4096;

/// A node, the first of its cells that a leg meets, and how many it meets.
type Crossing = (NodeId, Cell, u64);

/// Each army's pieces on a leg within one tile, as a [`Span`] holds them.
type Planes = Vec<Vec<u64>>;

fn crossing(id: NodeId, square: NodeSquare, leg: Leg) -> Crossing {
    (id, leg.first - square.low, leg.len)
}

/// The parts of a leg within a square that lie in each of its children, in order.
fn parts(square: NodeSquare, mut leg: Leg) -> impl Iterator<Item = (usize, Leg)> {
    std::iter::from_fn(move || {
        let index = (leg.len > 0).then(|| square.child_holding(leg.first))?;
        let part = leg.clip(square.child(index).low, square.child(index).high())?;
        leg = leg.part(part.end()..u64::MAX);
        Some((index, part))
    })
}

impl Tree {
    /// Each army's pieces below a saved label.
    pub fn counts(&mut self, label: u64) -> Result<Vec<u64>> {
        let board = self.game().board();
        let ring = board.ring(label);
        let start = board.ring_start(ring);
        let (from, mut counts) = match self.counted.take() {
            Some((from, counts)) if from.abs_diff(label) < label - start => (from, counts),
            _ => (start, self.inside(ring)?),
        };
        let labels = from.min(label)..from.max(label);
        let mut between = vec![0; counts.len()];
        if board.has_long_legs() {
            board.legs(labels).try_for_each(|leg| self.add_leg(leg, &mut between))?;
        } else {
            self.stream(labels, &mut |span| add_span(span, &mut between))?;
        }
        for (count, between) in counts.iter_mut().zip(between) {
            *count = if from < label { *count + between } else { count.saturating_sub(between) };
        }
        self.counted = Some((label, counts.clone()));
        Ok(counts)
    }

    /// Adds each army's pieces on a leg.
    fn add_leg(&mut self, leg: Leg, counts: &mut [u64]) -> Result<()> {
        let is_upright = (leg.step.x == 0) != (leg.step.y == 0);
        if !is_upright {
            return self.add_from_root(leg, counts);
        }
        let head_len = ((-leg.place()).rem_euclid(SIDE as i64) as u64).min(leg.len);
        let tail_len = (leg.len - head_len) % SIDE as u64;
        let middle = leg.part(leg.start + head_len..leg.end() - tail_len);
        for end in [leg.part(leg.start..middle.start), leg.part(middle.end()..leg.end())] {
            self.stream_in_tile(end, &mut |span| add_span(span, counts))?;
        }
        if middle.len > 0 {
            let (strip, line) = Strip::along(middle);
            if !self.add_line(strip, line, counts)? {
                self.add_from_root(middle, counts)?;
            }
        }
        Ok(())
    }

    fn add_from_root(&mut self, leg: Leg, counts: &mut [u64]) -> Result<()> {
        let pieces = self.count_leg(self.header().root, NodeSquare::ROOT, leg, &mut FxHashMap::default())?;
        counts.iter_mut().zip(pieces).for_each(|(count, pieces)| *count += pieces);
        Ok(())
    }

    /// Streams a leg that lies within one tile.
    fn stream_in_tile(&mut self, leg: Leg, sink: SpanSink) -> Result<()> {
        if leg.len > 0
            && let Some(Node::Tile(tile)) = self.kept_tile(leg.first)?.as_deref()
        {
            debug_assert_eq!(corner_of(leg.first), corner_of(leg.cell(leg.end() - 1)));
            let mut planes = vec![Vec::new(); self.game().armies().len()];
            read_leg(tile, leg, &mut planes);
            sink(&Span::literal(leg, &planes))?;
        }
        Ok(())
    }

    fn count_leg(
        &mut self,
        id: NodeId,
        square: NodeSquare,
        leg: Leg,
        seen: &mut FxHashMap<Crossing, Vec<u64>>,
    ) -> Result<Vec<u64>> {
        if let Some(counts) = seen.get(&crossing(id, square, leg)) {
            return Ok(counts.clone());
        }
        let mut counts = vec![0; self.game().armies().len()];
        match self.node(id, square)?.as_deref() {
            Some(Node::Tile(tile)) => {
                let mut planes = vec![Vec::new(); counts.len()];
                read_leg(tile, leg, &mut planes);
                counts = (0..counts.len()).map(|army| Span::literal(leg, &planes).count(army)).collect();
            }
            Some(Node::Branch { children, .. }) => {
                for (index, part) in parts(square, leg) {
                    let more = self.count_leg(children[index], square.child(index), part, seen)?;
                    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
                }
            }
            None => {}
        }
        if seen.len() >= REMEMBERED {
            seen.clear();
        }
        seen.insert(crossing(id, square, leg), counts.clone());
        Ok(counts)
    }

    /// Streams saved cells, as the engine would.
    pub fn stream(&mut self, labels: Range<u64>, sink: SpanSink) -> Result<()> {
        // A window is read in many short parts, which would spend their time on the way down from the root.
        if let Some(leg) = self.game().board().legs(labels.clone()).next()
            && leg.end() == labels.end
            && corner_of(leg.first) == corner_of(leg.cell(leg.end() - 1))
        {
            return self.stream_in_tile(leg, sink);
        }
        let mut planes: Planes = vec![Vec::new(); self.game().armies().len()];
        let mut reported = labels.start;
        // The nodes from the root down to the last tile, which mostly serve for the next as well.
        let root = self.header().root;
        let mut path: Vec<(NodeSquare, NodeId, Option<Arc<Node>>)> =
            vec![(NodeSquare::ROOT, root, self.node(root, NodeSquare::ROOT)?)];
        for mut leg in self.game().board().legs(labels.clone()) {
            if leg.start - reported >= CELLS_PER_REPORT {
                reported = leg.start;
                self.budget().report(Unit::Cells, leg.start, labels.end)?;
            }
            // A row of a tile is read a word at a time, and needs no remembering.
            let is_worth_remembering = leg.step.y != 0 && leg.len > 4 * SIDE as u64;
            let mut seen: FxHashMap<Crossing, Planes> = FxHashMap::default();
            while leg.len > 0 {
                while path.pop_if(|(square, ..)| !square.holds(leg.first)).is_some() {}
                let &(square, id, ref node) = path.last().expect("the root holds every cell");
                let part = leg.clip(square.low, square.high()).expect("the square holds the leg's first cell");
                match node.as_deref() {
                    Some(Node::Branch { children, .. }) => {
                        let (id, child) = square.step_towards(leg.first, children);
                        path.push((child, id, self.node(id, child)?));
                        continue;
                    }
                    Some(Node::Tile(tile)) => match seen.get(&crossing(id, square, part)) {
                        Some(planes) => sink(&Span::literal(part, planes))?,
                        None => {
                            read_leg(tile, part, &mut planes);
                            sink(&Span::literal(part, &planes))?;
                            if is_worth_remembering && seen.len() < REMEMBERED {
                                seen.insert(crossing(id, square, part), planes.clone());
                            }
                        }
                    },
                    None => {}
                }
                leg = leg.part(part.end()..u64::MAX);
            }
        }
        Ok(())
    }
}

fn add_span(span: &Span, counts: &mut [u64]) -> Result<()> {
    counts.iter_mut().enumerate().for_each(|(army, count)| *count += span.count(army));
    Ok(())
}

/// Fills `planes` with the cells of a leg that lies in the tile.
fn read_leg(tile: &Tile, leg: Leg, planes: &mut Planes) {
    let place = leg.place() as usize % SIDE;
    planes.iter_mut().for_each(Vec::clear);
    if leg.step.y != 0 || leg.len == 1 {
        planes.iter_mut().for_each(|plane| plane.resize(ROW_WORDS, 0));
        let bits = place % 64..place % 64 + leg.len as usize;
        for index in 0..bits.end.div_ceil(64) {
            let in_word = bits.start.max(64 * index)..bits.end.min(64 * index + 64);
            let first = leg.first + leg.step * (in_word.start - bits.start) as i64;
            let codes = tile.gather(first, leg.step, in_word.len());
            let on_leg = !0 >> (64 - in_word.len());
            for (army, plane) in planes.iter_mut().enumerate() {
                plane[index] = (tile.matching_gathered(army + 1, &codes) & on_leg) << (in_word.start % 64);
            }
        }
        return;
    }
    for (army, plane) in planes.iter_mut().enumerate() {
        let mut row = tile.matching(army + 1, leg.first.y as usize % SIDE);
        if leg.is_backwards() {
            bits::reverse(&mut row);
        }
        plane.extend_from_slice(&row[place / 64..]);
    }
}
