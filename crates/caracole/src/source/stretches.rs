//! Where a source finds each cell. Its labels fall into *stretches*, and any of them may be empty:
//!
//! ```text
//! label 0
//!   |--- stored in tiles ---|--- played or leapt over, when asked ---|--- described by stages --->
//! ```
//!
//! A live game has no tiles. A saved board or a live game has stages once it is found to settle, and a proof has nothing
//! to play. This is the one place that decides what happens past the end of a saved board: the game plays on.

use super::replay::{Cost, Replay};
use crate::board::{Board, Leg, MAX_LABEL};
use crate::budget::{Progress, Unit};
use crate::error::{Error, ErrorKind, Result};
use crate::number::MAX_DIGITS;
use crate::place::{MAX_CELLS, MAX_FAR_CELLS, can_leap, most_cells};
use crate::rules::MAX_ARMIES;
use crate::spelling::{Repeat, part_of, span_of};
use crate::stage::drawing::Stages;
use crate::stage::{Claim, Description, Holder, legs};
use crate::stream::{Span, SpanSink};
use crate::text::grouped;
use crate::tiles::Tree;
use num_bigint::BigInt;
use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

/// Beyond the label of any cell whose coordinates can be typed.
static ENDLESS: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(2 * MAX_DIGITS + 4));
/// A picture's frame, or a cell's attackers, may lie a little beyond the cells that were asked for.
const MOST_FAR_LABEL: u128 = 2 * MAX_FAR_CELLS;
/// Fewer cells than this are played in a moment, so they are always drawn from the engine's own spans.
const FEWEST_LEAPT_CELLS: u64 = 100_000_000_000;
/// Cells to spell at once.
const CELLS_PER_SPELLING: u64 = 1 << 22;
/// A label for each army, and two for a move.
const MOST_FOUND: usize = MAX_ARMIES + 2;

/// Takes spans, each with the label that, in the span's own terms, stands for the first cell that was asked for. Beyond
/// 64 bits, a span cannot have its true labels.
pub type LabelledSink<'a> = &'a mut dyn FnMut(&Span, u64) -> Result<()>;

pub struct Stretches {
    pub tiles: Tree,
    pub proof: Option<Arc<Claim>>,
    /// It starts where the tiles end, when it is first needed.
    replay: Option<Replay>,
    /// The most cells to play to...
    pub limit: u64,
    /// ...unless this is set, and the game leaps further.
    pub may_leap: bool,
    /// Whether even near cells are drawn from stages.
    pub always_leaps: bool,
    /// The last answers of [`nth`](Self::nth), oldest first. A picture of a move asks for the same few again and again.
    found: VecDeque<(Holder, BigInt, BigInt)>,
}

pub fn out_of_reach(limit: &BigInt) -> Error {
    let kind = ErrorKind::OutOfReach { limit: limit.try_into().ok() };
    Error::new(kind, format!("stopped at the limit of {} cells", grouped(limit)))
}

/// The cells, if a game can come that far without settling.
fn far_cells(cells: &BigInt) -> Option<u128> {
    u128::try_from(cells).ok().filter(|&cells| cells <= MOST_FAR_LABEL)
}

impl Stretches {
    pub fn new(tiles: Tree, proof: Option<Arc<Claim>>) -> Stretches {
        debug_assert!(proof.as_ref().is_none_or(|proof| proof.start() <= tiles.cells().into()));
        let rules = tiles.game().rules();
        Stretches {
            limit: most_cells(rules),
            may_leap: can_leap(rules),
            always_leaps: false,
            tiles,
            proof,
            replay: None,
            found: VecDeque::new(),
        }
    }

    pub fn replace_tiles(&mut self, tiles: Tree) {
        self.tiles = tiles;
        self.replay = None;
    }

    /// Those that go on for ever, if it has any.
    pub fn stages(&self) -> Option<&Arc<Claim>> {
        self.proof.as_ref().or_else(|| self.replay.as_ref()?.endless.as_ref().filter(|_| self.may_leap))
    }

    /// The number of cells that it may answer for.
    pub fn reach(&self) -> BigInt {
        if self.proof.is_some() || self.may_leap { ENDLESS.clone() } else { self.limit.max(self.tiles.cells()).into() }
    }

    /// A number of cells, if they are stored or may be played one ring after another.
    pub fn within_limit(&self, cells: &BigInt) -> Result<u64> {
        let limit = self.limit.max(self.tiles.cells());
        u64::try_from(cells).ok().filter(|&cells| cells <= limit).ok_or_else(|| out_of_reach(&limit.into()))
    }

    fn replay(&mut self) -> Result<&mut Replay> {
        if self.replay.is_none() {
            self.replay = Some(Replay::new(self.tiles.placement()?, self.tiles.game(), self.tiles.budget())?);
        }
        Ok(self.replay.as_mut().expect("it was just made"))
    }

    /// Takes a step towards finding whether so many cells are best come to by leaps.
    pub fn scout(&mut self, cells: &BigInt) -> Result<Option<bool>> {
        if self.proof.is_some() || self.always_leaps {
            return Ok(Some(true));
        } else if !self.may_leap || *cells < FEWEST_LEAPT_CELLS.min(self.limit).max(self.tiles.cells() + 1).into() {
            return Ok(Some(false));
        } else if self.stages().is_some() {
            return Ok(Some(true));
        }
        // Under a limit of its own, only a game that has shown that it leaps goes further.
        let most = if self.limit < MAX_CELLS { MAX_CELLS.into() } else { u128::MAX };
        self.replay()?.scout(u128::try_from(cells).unwrap_or(u128::MAX).min(most))
    }

    pub fn leaps_to(&mut self, cells: &BigInt) -> Result<bool> {
        loop {
            if let Some(leaps) = self.scout(cells)? {
                return Ok(leaps);
            }
        }
    }

    /// Takes a short step towards having so many cells, and returns how far it has got unless it has them.
    pub fn approach(&mut self, cells: &BigInt) -> Result<Option<Progress>> {
        if self.stages().is_some() || *cells <= self.tiles.cells().into() {
            return Ok(None);
        } else if !self.may_leap {
            self.within_limit(cells)?;
        }
        let goal = far_cells(cells);
        let budget = self.tiles.budget().clone();
        let replay = self.replay()?;
        replay.approach(goal.unwrap_or(MAX_FAR_CELLS))?;
        let now = replay.now();
        if replay.endless.is_some() || Some(now.reached()) == goal {
            return Ok(None);
        }
        now.check_goal(goal, &budget)?;
        Ok(Some(goal.map_or_else(|| now.progress_of_trial(MAX_FAR_CELLS), |goal| now.outlook(goal))))
    }

    /// Sees to it that the cells before `end` are stored, described or fit to be played.
    fn admit(&mut self, end: &BigInt) -> Result<()> {
        self.tiles.budget().check()?;
        if self.stages().is_some() {
            return Ok(());
        } else if let Err(beyond) = self.within_limit(end)
            && !self.leaps_to(end)?
        {
            return Err(beyond);
        }
        while far_cells(end).is_none()
            && let Some(progress) = self.approach(end)?
        {
            self.tiles.budget().tell(progress)?;
        }
        Ok(())
    }

    /// Each army's pieces on the labels below `label`.
    pub fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        self.admit(label)?;
        if let Some(stages) = self.stages().filter(|stages| *label >= stages.start().into()) {
            return Ok(stages.ranks(label));
        }
        Ok(match far_cells(label).expect("it was admitted") {
            0 => vec![BigInt::ZERO; self.tiles.game().armies().len()],
            stored if stored <= self.tiles.cells().into() => {
                self.tiles.counts(stored as u64)?.into_iter().map(BigInt::from).collect()
            }
            later => self.replay()?.counts(later)?.into_iter().map(BigInt::from).collect(),
        })
    }

    /// Streams `len` cells to a sink that may look at each.
    pub fn scan(&mut self, from: &BigInt, len: u64, sink: LabelledSink) -> Result<()> {
        self.admit(&(from + len))?;
        let near = u64::try_from(from).ok().filter(|&from| from.saturating_add(len) <= MAX_LABEL);
        let base = near.unwrap_or(0);
        let sink = &mut |span: &Span| sink(span, base);
        let described = self.stages().map_or(u128::MAX, |stages| stages.start());
        let mut done = 0;
        if let Some(start) = near {
            let end = u128::from(start + len).min(described) as u64;
            let tiles_end = self.tiles.cells().min(end).max(start);
            if start < tiles_end {
                self.tiles.stream(start..tiles_end, sink)?;
            }
            done = tiles_end - start;
            if tiles_end < end && end <= MAX_CELLS && !self.replay()?.is_derived_at(tiles_end.into())? {
                self.replay()?.stream(tiles_end..end, Cost::ByCell, sink)?;
                done = end - start;
            }
        }
        while done < len {
            let cells = self.spell(&(from + done), CELLS_PER_SPELLING.min(len - done))?;
            done += self.hand_out(&cells, base + done, near.is_some(), sink)?;
            if done < len {
                self.tiles.budget().report(Unit::Cells, done, len)?;
            }
        }
        Ok(())
    }

    /// Cells that are not stored, counting from the first.
    fn spell(&mut self, from: &BigInt, len: u64) -> Result<Vec<Repeat<'static>>> {
        if let Some(stages) = self.stages().filter(|stages| *from >= stages.start().into()) {
            return Ok(stages.spell(from, len));
        }
        let from = far_cells(from).expect("it was admitted");
        self.replay()?.spell(from..from + u128::from(len))
    }

    /// Hands `sink` some cells from a label on, and returns how many. If they are near, that is their true label.
    fn hand_out(&self, cells: &[Repeat], first: u64, is_near: bool, sink: SpanSink) -> Result<u64> {
        let len = cells.last().map_or(0, |last| last.cells.end) as u64;
        let mut planes = vec![Vec::new(); self.tiles.game().armies().len()];
        let mut start = first;
        while start < first + len {
            let whole = if is_near { Board::Square.leg(start) } else { Leg { start, len, ..Leg::default() } };
            let leg = whole.part(start..first + len);
            for repeat in part_of(cells, (start - first) as i64..(leg.end() - first) as i64) {
                let labels = start + repeat.cells.start as u64..start + repeat.cells.end as u64;
                sink(&span_of(&repeat, leg.part(labels), &mut planes))?;
            }
            start = leg.end();
        }
        Ok(len)
    }

    /// Plays from the end of the tiles to `cells`, for a sink that takes a span at once.
    pub fn play_on(&mut self, cells: u64, sink: SpanSink) -> Result<()> {
        let labels = self.tiles.cells()..self.within_limit(&cells.into())?;
        self.replay()?.stream(labels, Cost::ByWork, sink)
    }

    /// Readies it for its [stages](Stages) to be read from the centre to a ring. Tiles have no stages, so it lets go of them:
    /// a game that leaps is soon played again.
    pub fn aim_at_ring(&mut self, ring: &BigInt) -> Result<()> {
        if self.tiles.cells() > 0 {
            self.replace_tiles(Tree::empty(self.tiles.game(), self.tiles.budget()));
        }
        let cells = 4u32 * ring * (ring + 1u32);
        self.admit(&cells)?;
        self.replay()?.aim_at(far_cells(&cells).unwrap_or(0));
        Ok(())
    }

    /// The label of the `n`-th cell of a kind, counting from 0.
    pub fn nth(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        if let Some((.., label)) = self.found.iter().find(|it| it.0 == holder && it.1 == *n) {
            return Ok(label.clone());
        }
        let label = self.search(holder, n)?;
        if self.found.len() == MOST_FOUND {
            self.found.pop_front();
        }
        self.found.push_back((holder, n.clone(), label.clone()));
        Ok(label)
    }

    fn search(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        let stored = BigInt::from(self.tiles.cells());
        // A search that overshot the stored cells would play on for nothing.
        let is_stored = holder.among(&stored, &self.ranks(&stored)?) > *n;
        let limit = if is_stored { stored } else { self.reach() };
        // No kind has more than n cells below label n. Small steps spare a game in play.
        let mut low = n.min(&limit).clone();
        let mut high = loop {
            if let Some(label) = self.nth_of_endless(holder, n)? {
                return Ok(label);
            } else if low >= limit {
                return Err(out_of_reach(&limit));
            }
            let mut high = (&low + &low / 4u32 + 64u32).min(limit.clone());
            if low < self.limit.into() {
                high = high.min(self.limit.max(self.tiles.cells()).into());
            }
            if self.is_passed_at(holder, n, &high)? {
                break high;
            }
            low = high;
        };
        if let Some(label) = self.nth_of_endless(holder, n)? {
            return Ok(label);
        }
        while &high - &low > 1.into() {
            let middle = (&low + &high) / 2;
            if self.is_passed_at(holder, n, &middle)? { high = middle } else { low = middle }
        }
        Ok(low)
    }

    fn is_passed_at(&mut self, holder: Holder, n: &BigInt, label: &BigInt) -> Result<bool> {
        Ok(holder.among(label, &self.ranks(label)?) > *n)
    }

    /// The same by formula, if it is known to be in the stage without end.
    fn nth_of_endless(&self, holder: Holder, n: &BigInt) -> Result<Option<BigInt>> {
        let Some(stages) = self.stages() else { return Ok(None) };
        let early = stages.before_endless(holder);
        if *n < early {
            return Ok(None);
        }
        let no_more =
            || Error::new(ErrorKind::OutOfReach { limit: None }, "the game has settled, and has no more such cells");
        stages.endless().nth(holder, &(n - early)).map(Some).ok_or_else(no_more)
    }
}

impl Stages for Stretches {
    fn stage_at(&mut self, ring: &BigInt) -> Result<Arc<Description>> {
        match self.stages().filter(|stages| *ring >= stages.start_ring().into()) {
            Some(stages) => Ok(stages.description_of(ring).clone()),
            None => self.replay()?.stage_at(ring.try_into().expect("it was admitted")),
        }
    }

    fn letter(&mut self, label: &BigInt) -> Result<u8> {
        if self.stages().is_some_and(|stages| *label >= stages.start().into()) {
            return Ok(self.spell(label, 1)?[0].word[0]);
        }
        // Going by stages spares the replay a step back.
        let label = far_cells(label).expect("it was admitted");
        let ring = legs::ring_of(label);
        let side = (1..4).filter(|&side| legs::start(ring, side) <= label).count();
        let along = (label - legs::start(ring, side)) as i64;
        Ok(part_of(&self.replay()?.stage_at(ring)?.leg(ring, side), along..along + 1)[0].word[0])
    }
}
