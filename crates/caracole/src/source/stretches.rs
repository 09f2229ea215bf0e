//! Where a source finds each cell. Its labels fall into *stretches*, and any of them may be empty:
//!
//! ```text
//! label 0                                                          limit
//!   |--- stored in tiles ---|--- played on from there, when asked ---|    a saved board, or a live game with no tiles
//!   |--- stored in tiles ---|--- described by stages --------------->     a proof
//! ```
//!
//! This is the one place that decides what happens past the end of a saved board: the game plays on.

use super::holder::Holder;
use super::replay::{Cost, Replay};
use super::stages::{LabelledSink, Stages};
use crate::board::MAX_LABEL;
use crate::error::{Error, ErrorKind, Result};
use crate::number::MAX_DIGITS;
use crate::stream::{Span, SpanSink};
use crate::text::grouped;
use crate::tiles::Tree;
use num_bigint::BigInt;
use std::sync::LazyLock;

/// Beyond the label of any cell whose coordinates can be typed.
static ENDLESS: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(2 * MAX_DIGITS + 4));

pub struct Stretches {
    pub tiles: Tree,
    pub stages: Option<Box<dyn Stages>>,
    /// It starts where the tiles end, when it is first needed.
    replay: Option<Replay>,
    /// The most cells to play to.
    pub limit: u64,
}

pub fn out_of_reach(limit: &BigInt) -> Error {
    let kind = ErrorKind::OutOfReach { limit: limit.try_into().ok() };
    Error::new(kind, format!("stopped at the limit of {} cells", grouped(limit)))
}

impl Stretches {
    pub fn new(tiles: Tree, stages: Option<Box<dyn Stages>>, limit: u64) -> Stretches {
        debug_assert!(stages.as_ref().is_none_or(|stages| stages.start() <= tiles.cells()));
        Stretches { tiles, stages, replay: None, limit }
    }

    pub fn replace_tiles(&mut self, tiles: Tree) {
        self.tiles = tiles;
        self.replay = None;
    }

    /// The number of cells that it answers for.
    pub fn reach(&self) -> BigInt {
        if self.stages.is_some() { ENDLESS.clone() } else { self.limit.max(self.tiles.cells()).into() }
    }

    /// A number of cells, if they are stored or may be played.
    pub fn within_limit(&self, cells: &BigInt) -> Result<u64> {
        let limit = self.limit.max(self.tiles.cells());
        u64::try_from(cells).ok().filter(|&cells| cells <= limit).ok_or_else(|| out_of_reach(&limit.into()))
    }

    fn replay(&mut self) -> Result<&mut Replay> {
        let replay = match self.replay.take() {
            Some(replay) => replay,
            None => Replay::new(self.tiles.placement()?, self.tiles.game(), self.tiles.budget())?,
        };
        Ok(self.replay.insert(replay))
    }

    /// Each army's pieces on the labels below `label`.
    pub fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        self.tiles.budget().check()?;
        if let Some(stages) = self.stages.as_ref().filter(|stages| *label >= stages.start().into()) {
            return Ok(stages.ranks(label));
        }
        let counts = match self.within_limit(label)? {
            0 => vec![0; self.tiles.game().armies().len()],
            stored if stored <= self.tiles.cells() => self.tiles.counts(stored)?,
            later => self.replay()?.counts(later)?,
        };
        Ok(counts.into_iter().map(BigInt::from).collect())
    }

    /// Streams `len` cells to a sink that may look at each.
    pub fn scan(&mut self, from: &BigInt, len: u64, sink: LabelledSink) -> Result<()> {
        self.tiles.budget().check()?;
        let end = from + len;
        if let Some(stages) = self.stages.as_ref().filter(|_| end > MAX_LABEL.into()) {
            return stages.scan(from, len, &mut |span| sink(span, 0));
        }
        let end =
            if self.stages.is_some() { u64::try_from(end).expect("it is near") } else { self.within_limit(&end)? };
        let start = end - len;
        let sink = &mut |span: &Span| sink(span, start);
        let tiles_end = self.stages.as_ref().map_or(self.tiles.cells(), |stages| stages.start()).clamp(start, end);
        if start < tiles_end {
            self.tiles.stream(start..tiles_end, sink)?;
        }
        match &self.stages {
            _ if tiles_end == end => Ok(()),
            Some(stages) => stages.scan(&tiles_end.into(), end - tiles_end, sink),
            None => self.replay()?.stream(tiles_end..end, Cost::ByCell, sink),
        }
    }

    /// Plays from the end of the tiles to `cells`, for a sink that takes a span at once.
    pub fn play_on(&mut self, cells: u64, sink: SpanSink) -> Result<()> {
        let labels = self.tiles.cells()..self.within_limit(&cells.into())?;
        self.replay()?.stream(labels, Cost::ByWork, sink)
    }

    /// The label of the `n`-th cell of a kind, counting from 0.
    pub fn nth(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        if let Some(stages) = &self.stages
            && let Some(label) = stages.nth(holder, n)?
        {
            return Ok(label);
        }
        let stored = BigInt::from(self.tiles.cells());
        // A search that overshot the stored cells would play on for nothing.
        let is_stored = holder.among(&stored, &self.ranks(&stored)?) > *n;
        let limit = if is_stored { stored } else { self.reach() };
        let mut is_passed_at = |label: &BigInt| Ok::<_, Error>(holder.among(label, &self.ranks(label)?) > *n);
        // No kind has more than n cells below label n. Small steps spare a game in play.
        let mut low = n.min(&limit).clone();
        let mut high = loop {
            if low >= limit {
                return Err(out_of_reach(&limit));
            }
            let high = (&low + &low / 4u32 + 64u32).min(limit.clone());
            if is_passed_at(&high)? {
                break high;
            }
            low = high;
        };
        while &high - &low > 1.into() {
            let middle = (&low + &high) / 2;
            if is_passed_at(&middle)? { high = middle } else { low = middle }
        }
        Ok(low)
    }
}
