//! Reads a board from its tiles.

use super::node::{FINEST_LEVEL, Node, NodeId, ROOT_HEIGHT, SUMMARY_HEIGHT, Square, summarise};
use super::tile::{ROW_WORDS, SIDE, Tile};
use super::{Header, RINGS_PER_CHUNK, Store, damaged};
use crate::bits::{self, Window};
use crate::board::Leg;
use crate::place::{MAX_CELLS, Rim};
use crate::source::{Grid, Replay, Shares, Source, play_in_steps, within};
use crate::{Cell, Game, Placement, Result, Span};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// Enough for a ring of chaotic tiles at 10^10 cells.
const CACHE_BYTES: usize = 48 << 20;
/// Rings beyond the last cell that it will play to answer: enough for the attackers of any saved cell.
const SPARE_RINGS: u64 = 2 * crate::game::MAX_REACH + 1;

pub struct Tiled {
    game: Game,
    header: Header,
    store: Box<dyn Store>,
    nodes: FxHashMap<NodeId, Arc<Node>>,
    cached_bytes: usize,
    chunk: Option<(u64, Vec<u64>)>,
    /// The last label whose ranks were counted. Searches and explanations ask about labels close together.
    counted: Option<(u64, Vec<u64>)>,
    beyond: Option<Replay>,
}

impl Tiled {
    pub fn new(game: &Game, header: Header, store: Box<dyn Store>) -> Result<Tiled> {
        if header.cells > MAX_CELLS {
            return Err(damaged("it claims too many cells"));
        }
        let (nodes, game) = (FxHashMap::default(), game.clone());
        Ok(Tiled { game, header, store, nodes, cached_bytes: 0, chunk: None, counted: None, beyond: None })
    }

    pub fn header(&self) -> Header {
        self.header
    }

    /// Moves on to a later checkpoint in the same store.
    pub fn advance(&mut self, header: Header) {
        (self.header, self.chunk, self.beyond) = (header, None, None);
    }

    pub(super) fn node(&mut self, id: NodeId, square: Square) -> Result<Option<Arc<Node>>> {
        if id == NodeId::EMPTY {
            return Ok(None);
        } else if !self.nodes.contains_key(&id) {
            if self.cached_bytes > CACHE_BYTES {
                (self.nodes, self.cached_bytes) = Default::default();
            }
            let node = self.store.node(id)?;
            self.cached_bytes += node.bytes();
            self.nodes.insert(id, node);
        }
        let node = self.nodes[&id].clone();
        let nearest = Cell::new(0.clamp(square.low.x, square.high().x), 0.clamp(square.low.y, square.high().y));
        // Shared nodes could describe far more than was played, and make any walk of the tree endless.
        let played = self.game.board().label(nearest).is_some()
            && self.game.board().shell_of(nearest) <= Some(self.game.board().shell(self.header.cells));
        if node.height() != square.height || !played {
            return Err(damaged("a node is out of place"));
        }
        Ok(Some(node))
    }

    /// The shares that a node's parent is made from.
    pub(super) fn summary(&mut self, node: &Node, square: Square) -> Result<Shares> {
        let armies = self.game.armies().len();
        match node {
            Node::Tile(tile) => Ok(tile.shares(armies, FINEST_LEVEL)),
            Node::Branch { summary, .. } if square.height >= SUMMARY_HEIGHT => Ok(summary.clone()),
            Node::Branch { children, .. } => self.summary_from(children, square),
        }
    }

    pub(super) fn summary_from(&mut self, children: &[NodeId; 4], square: Square) -> Result<Shares> {
        let mut parts = [const { None }; 4];
        for (index, part) in parts.iter_mut().enumerate() {
            let child = self.node(children[index], square.child(index))?;
            *part = child.map(|child| self.summary(&child, square.child(index))).transpose()?;
        }
        Ok(summarise(self.game.armies().len(), square.height, parts.each_ref().map(Option::as_ref)))
    }

    pub(super) fn chunk(&mut self, chunk: u64) -> Result<&[u64]> {
        if self.chunk.as_ref().is_none_or(|held| held.0 != chunk) {
            let (board, armies) = (self.game.board(), self.game.armies().len());
            let first = chunk * RINGS_PER_CHUNK;
            let rings = (board.shell(self.header.cells) + 1 - first).min(RINGS_PER_CHUNK) as usize;
            let mut counts = self.store.rings(chunk)?;
            counts.truncate(rings * armies);
            let possible = |(counts, ring): (&[u64], u64)| {
                counts.iter().map(|&count| u128::from(count)).sum::<u128>() <= board.shell_start(ring).into()
            };
            if counts.len() < rings * armies || !counts.chunks(armies).zip(first..).all(possible) {
                return Err(damaged("its ring counts are wrong"));
            }
            self.chunk = Some((chunk, counts));
        }
        Ok(self.chunk.as_ref().map_or(&[], |held| &held.1))
    }

    /// Each army's pieces inside a ring.
    pub(super) fn inside(&mut self, ring: u64) -> Result<Vec<u64>> {
        let armies = self.game.armies().len();
        Ok(self.chunk(ring / RINGS_PER_CHUNK)?[(ring % RINGS_PER_CHUNK) as usize * armies..][..armies].to_vec())
    }

    /// Each army's pieces below a saved label.
    pub fn counts(&mut self, label: u64) -> Result<Vec<u64>> {
        let ring = self.game.board().shell(label);
        let start = self.game.board().shell_start(ring);
        let (from, mut counts) = match self.counted.take() {
            Some((from, counts)) if from.abs_diff(label) < label - start => (from, counts),
            _ => (start, self.inside(ring)?),
        };
        self.stream(from.min(label)..from.max(label), &mut |span| {
            for (army, count) in counts.iter_mut().enumerate() {
                let (words, run) = span.bits(army);
                let pieces = bits::count(words, run);
                *count = if from < label { *count + pieces } else { count.saturating_sub(pieces) };
            }
        })?;
        self.counted = Some((label, counts.clone()));
        Ok(counts)
    }

    /// Streams saved cells, as the engine would.
    pub fn stream(&mut self, labels: Range<u64>, sink: &mut dyn FnMut(&Span)) -> Result<()> {
        let mut pieces = vec![Window::default(); self.game.armies().len()];
        for mut leg in self.game.board().legs(labels) {
            // The nodes from the root down to the last tile, which mostly serve for the next as well.
            let mut path = vec![(Square::ROOT, self.node(self.header.root, Square::ROOT)?)];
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

    /// The game, ready to go on after the last saved cell.
    pub fn placement(&mut self) -> Result<Placement> {
        let (board, cells, armies) = (self.game.board(), self.header.cells, self.game.armies().len());
        if self.game.has_riders() || cells == 0 {
            // Every rider still attacks, so there is no shorter way than placing them all again.
            let mut placement = Placement::new(&self.game);
            play_in_steps(&mut placement, cells, &mut |_| {}, &mut |_| Ok(()))?;
            return Ok(placement);
        }
        let rounds = self.counts(cells)?.into_iter().min().unwrap_or(0);
        let mut ring = board.shell(cells);
        while ring > 0 && self.inside(ring)?.iter().any(|&count| count > rounds) {
            ring -= 1;
        }
        // No board's rings are so thin that a leap crosses more than twice its reach.
        let first_ring = ring.saturating_sub(2 * self.game.reach());
        let labels = board.shell_start(first_ring)..cells;
        let mut pieces = vec![Window::starting_at(labels.start); armies];
        pieces.iter_mut().for_each(|window| window.cover(cells));
        self.stream(labels.clone(), &mut |span| {
            for (army, window) in pieces.iter_mut().enumerate() {
                let (at, (words, run)) = (window.index(span.leg.start), span.bits(army));
                bits::or_run(&mut window.words, at, words, run);
            }
        })?;
        let ranks = self.inside(first_ring)?;
        Ok(Placement::resume(&self.game, Rim { pieces, labels, restart: board.shell_start(ring), ranks }))
    }

    fn last_label(&self) -> u64 {
        let (board, cells) = (self.game.board(), self.header.cells);
        let leaps = board.cells_within(board.shell(cells) + SPARE_RINGS);
        leaps.filter(|_| !self.game.has_riders()).unwrap_or(64 * cells + (1 << 20)).min(MAX_CELLS)
    }

    fn beyond(&mut self) -> Result<&mut Replay> {
        let replay = match self.beyond.take() {
            Some(replay) => replay,
            None => {
                Replay::starting_with(&self.game.clone(), self.placement()?, self.last_label(), Box::new(|_, _| Ok(())))
            }
        };
        Ok(self.beyond.insert(replay))
    }

    fn paint(&mut self, id: NodeId, square: Square, view: &mut View) -> Result<()> {
        let (low, high) = (square.low, square.high());
        if low.x > view.high.x || low.y > view.high.y || high.x < view.low.x || high.y < view.low.y {
            return Ok(());
        }
        let at = Cell::new((low.x - view.low.x) >> view.level, (low.y - view.low.y) >> view.level);
        if let Some(shares) = view.seen.get(&id) {
            view.shares.paste(shares, at);
            return Ok(());
        }
        match self.node(id, square)?.as_deref() {
            Some(Node::Tile(tile)) => {
                let shares = tile.shares(view.shares.armies(), view.level);
                view.shares.paste(&shares, at);
                if view.seen.len() * shares.values.len() < CACHE_BYTES {
                    view.seen.insert(id, shares);
                }
            }
            Some(Node::Branch { summary, .. })
                if square.height >= SUMMARY_HEIGHT && view.level == square.height + 2 =>
            {
                view.shares.paste(summary, at)
            }
            Some(Node::Branch { children, .. }) => {
                (0..4).try_for_each(|index| self.paint(children[index], square.child(index), view))?
            }
            None => {}
        }
        Ok(())
    }
}

struct View {
    low: Cell,
    high: Cell,
    level: u32,
    shares: Shares,
    /// A settled board repeats a few tiles thousands of times.
    seen: FxHashMap<NodeId, Shares>,
}

/// Fills `pieces` with the cells of a leg that lies in the tile.
fn read_leg(tile: &Tile, leg: Leg, pieces: &mut [Window]) {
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

impl Source for Tiled {
    fn game(&self) -> &Game {
        &self.game
    }

    fn limit(&self) -> BigInt {
        self.last_label().into()
    }

    fn drawn_cells(&self) -> Option<u64> {
        Some(self.header.cells)
    }

    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        match within(label, self.last_label())? {
            small if small > self.header.cells => self.beyond()?.ranks(label),
            _ if self.header.cells == 0 => Ok(vec![BigInt::ZERO; self.game.armies().len()]),
            small => Ok(self.counts(small)?.into_iter().map(BigInt::from).collect()),
        }
    }

    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()> {
        let end = within(&(from + len), self.last_label())?;
        let (from, saved) = (end - len, self.header.cells.clamp(end - len, end));
        self.stream(from..saved, &mut |span| sink(span, from))?;
        if saved < end {
            self.beyond()?.scan(&saved.into(), end - saved, &mut |span, _| sink(span, from))?;
        }
        Ok(())
    }

    fn shares(&mut self, grid: &Grid) -> Result<Shares> {
        let shares = Shares::empty(self.game.armies().len(), grid.columns, grid.rows);
        // At any coarser level, or farther out, the largest board is less than a block or out of view.
        let Some(origin) =
            grid.origin.small().filter(|origin| grid.level <= ROOT_HEIGHT + 2 && origin.reach() < 1 << 33)
        else {
            return Ok(shares);
        };
        let block = 1 << grid.level;
        let high = (origin + Cell::new(grid.columns as i64, grid.rows as i64)) * block - Cell::new(1, 1);
        let mut view = View { low: origin * block, high, level: grid.level, shares, seen: FxHashMap::default() };
        self.paint(self.header.root, Square::ROOT, &mut view)?;
        Ok(view.shares)
    }
}
