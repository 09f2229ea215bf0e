//! Looks for a certificate, in stages that each go half as far again. It may guess freely.

use super::checked::Proof;
use super::fit;
use super::legs::{self, Description};
use super::scope::blank_certificate;
use crate::board::Board;
use crate::budget::{Budget, Reservation, Unit};
use crate::error::{Error, Result};
use crate::place::Placement;
use crate::rules::Game;
use caracole_check::{Certificate, Refusal};
use std::ops::Range;

/// In the engine's units.
const DEFAULT_WORK: u64 = 15_000_000_000;
const FIRST_STAGE: i64 = 24;
/// The checker replays no farther.
const LAST_RING: i64 = 100_000;
/// Letters to hold while trying multiples of a period.
const SAMPLE_BYTES: i64 = 1 << 26;
/// Whole periods to fit in one stage, each of which costs about as much as the stage.
const ATTEMPTS: usize = 3;
/// The most that a period is multiplied to keep its words in phase.
const LARGEST_MULTIPLE: i64 = 720;

impl Proof {
    /// Looks for a proof with the default effort. `None` shows nothing either way; a [`ProofSearch`] can look further.
    pub fn find(game: &Game, budget: &Budget) -> Result<Option<Proof>> {
        ProofSearch::new(game, ProofSearch::default_cells(game), budget)?.finish()
    }
}

/// A search for a [`Proof`], which can be run a stage at a time. It is limited by cells and not by the clock.
#[derive(Debug)]
pub struct ProofSearch {
    game: Game,
    budget: Budget,
    rules: Certificate,
    /// It stands at the start of `ring`.
    placement: Placement,
    ring: i64,
    last_ring: i64,
    out_of_memory: bool,
    counts_repeat: bool,
}

impl ProofSearch {
    /// It looks through no more cells than this, which reach ring 100,000.
    pub const MAX_CELLS: u64 = 40_000_000_000;

    /// The cells to look through unless told otherwise: as many as the game plays in about twenty seconds. It plays
    /// for a moment to find out. The answer is the same on every machine.
    pub fn default_cells(game: &Game) -> u64 {
        let leaps = game.rules().kinds().map(|moves| moves.leaps.len() as u64).fold(0, u64::max);
        let armies = game.armies().len().max(2) as u64;
        // Even the slower games of each size play this many.
        let least =
            20_000_000_000 / (armies * armies) / leaps.div_ceil(16).max(1) / game.rules().reach().div_ceil(8).max(1);
        Placement::cells_for_work(game, DEFAULT_WORK, ProofSearch::MAX_CELLS).max(least)
    }

    /// A search through the first `cells` cells. It is an error if the checker does not cover the game.
    pub fn new(game: &Game, cells: u64, budget: &Budget) -> Result<ProofSearch> {
        Ok(ProofSearch {
            game: game.clone(),
            budget: budget.clone(),
            rules: blank_certificate(game.rules())?,
            placement: Placement::new(game),
            ring: 0,
            last_ring: (Board::Square.shell(cells.min(1 << 40)) as i64 - 1).clamp(0, LAST_RING),
            out_of_memory: false,
            counts_repeat: false,
        })
    }

    /// The rings looked through.
    pub fn rings(&self) -> u64 {
        self.ring as u64
    }

    /// The most rings that it will look through.
    pub fn most_rings(&self) -> u64 {
        self.last_ring as u64
    }

    /// The cells looked through.
    pub fn cells(&self) -> u64 {
        legs::start(self.ring, 0)
    }

    /// Whether the counts per ring looked periodic in the last stage.
    pub fn counts_repeat(&self) -> bool {
        self.counts_repeat
    }

    /// Why more cells would not help, if they would not.
    pub fn obstacle(&self) -> Option<&'static str> {
        match self.last_ring {
            _ if self.out_of_memory => Some("one army lags too far behind to go on in this much memory"),
            // 4e10 cells fall just short of the last ring.
            ring if ring >= LAST_RING - 1 => Some("the checker replays no farther"),
            _ => None,
        }
    }

    /// Whether no stage is left.
    pub fn is_over(&self) -> bool {
        self.ring >= self.last_ring
    }

    /// Runs the stages that are left, until one finds a proof.
    pub fn finish(&mut self) -> Result<Option<Proof>> {
        while !self.is_over() {
            if let Some(proof) = self.stage()? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// Runs the next stage.
    pub fn stage(&mut self) -> Result<Option<Proof>> {
        // Counting back from the last ring makes the last stage a whole one.
        let ends = std::iter::successors(Some(self.last_ring), |end| Some(end * 2 / 3));
        let end = ends.take_while(|&end| end > self.ring.max(FIRST_STAGE)).last().unwrap_or(self.last_ring);
        let rings = self.ring..end;
        let played = self.placement.copy_within(&self.budget).and_then(|before| Ok((before, self.period_up_to(end)?)));
        let (before, period) = match played {
            Err(Error::OutOfMemory(_)) => {
                (self.last_ring, self.out_of_memory) = (self.ring, true);
                return Ok(None);
            }
            played => played?,
        };
        self.counts_repeat = period.is_some();
        let Some(period) = period else { return Ok(None) };
        for period in likely_periods(&before, rings.clone(), period, &self.budget)? {
            if let Some(description) = describe(&before, rings.start, period, &self.budget)? {
                return match self.in_phase(&description, &before.counts())? {
                    Some((description, cells)) if cells <= self.most_cells() => self.conclude(&description, cells),
                    _ => Ok(None),
                };
            }
        }
        Ok(None)
    }

    fn most_cells(&self) -> u64 {
        legs::start(self.last_ring, 0)
    }

    /// Plays on to a ring, and returns the period of each army's pieces on each leg, if they have one.
    fn period_up_to(&mut self, end: i64) -> Result<Option<i64>> {
        let bytes_per_ring = 48 + 64 * self.game.armies().len() as u64;
        let _memory = self.budget.reserve("looking that far", (end - self.ring) as u64 * bytes_per_ring)?;
        let mut counts = Vec::new();
        let mut ranks = self.placement.counts();
        while self.ring < end {
            let mut in_legs = Vec::new();
            for side in 1..=4 {
                self.placement.play_within(legs::start(self.ring, side), &self.budget, None)?;
                let earlier = std::mem::replace(&mut ranks, self.placement.counts());
                in_legs.extend(ranks.iter().zip(earlier).map(|(now, earlier)| now - earlier));
            }
            counts.push(in_legs);
            self.ring += 1;
            self.budget.tell(self.placement.progress(self.most_cells()))?;
        }
        Ok(fit::period(&counts).map(|period| period as i64))
    }

    /// The description with a period at which the local rule holds far out, and the cells that it needs replayed.
    fn in_phase(&self, description: &Description, ranks: &[u64]) -> Result<Option<(Description, u64)>> {
        let fields = description.legs.iter().flatten().filter(|run| run.b > 0);
        let all = fields.fold(1, |all, run| num_integer::lcm(all, run.len()) % (1 << 40));
        let letters: i64 = description.legs.iter().flatten().map(|run| run.len() + 32).sum();
        let fits = |multiple: &i64| letters * multiple < caracole_check::MAX_BYTES as i64 * 9 / 10;
        for multiple in (1..=LARGEST_MULTIPLE).take_while(fits).filter(|multiple| all % multiple == 0) {
            let (restated, mut needed) = (description.restated(description.start_ring, multiple), 0);
            let mut stop_before_replay = |_, cells| {
                needed = cells;
                cells == 0 && !self.budget.is_cancelled()
            };
            let verdict = caracole_check::check(&restated.certificate(&self.rules, ranks), &mut stop_before_replay);
            self.budget.check()?;
            match verdict {
                Err(Refusal::Phase) => {}
                Err(Refusal::Stopped) => return Ok(Some((restated, needed))),
                _ => break,
            }
        }
        Ok(None)
    }

    /// Moves the start ring back as far as the description holds, and has the result checked.
    fn conclude(&self, description: &Description, cells: u64) -> Result<Option<Proof>> {
        let mut placement = Placement::new(&self.game);
        let (mut start_ring, mut ranks) = (0, placement.counts());
        for ring in (0..).take_while(|&ring| legs::start(ring, 0) < cells) {
            let mut holds = true;
            for side in 0..4 {
                holds &= description.matches(ring, side, &legs::play(&mut placement, ring, side, &self.budget)?);
            }
            if !holds && ring >= description.start_ring {
                return Ok(None);
            } else if !holds {
                (start_ring, ranks) = (ring + 1, placement.counts());
            }
            self.budget.report(Unit::Cells, placement.cells(), cells)?;
        }
        drop(placement);
        let certificate = description.restated(start_ring, 1).certificate(&self.rules, &ranks);
        Ok(Proof::check(&self.game, certificate, &self.budget)?.ok())
    }
}

/// The first few multiples of `period` at which the first of `rings` fits.
fn likely_periods(at_first: &Placement, rings: Range<i64>, period: i64, budget: &Budget) -> Result<Vec<i64>> {
    let mut placement = at_first.copy_within(budget)?;
    let (mut samples, mut likely) = (Vec::new(), Vec::new());
    let mut memory = Reservation::default();
    let (ring_bytes, last_cell) = (8 * rings.end, legs::start(rings.end, 0));
    for ring in rings.step_by(period as usize).take((SAMPLE_BYTES / ring_bytes) as usize) {
        if !budget.resize(&mut memory, (samples.len() as u64 + 1) * ring_bytes as u64) {
            return Err(budget.exceeded("the search for a proof", "to go on"));
        }
        let sides = (0..4).map(|side| legs::play(&mut placement, ring, side, budget));
        samples.push(sides.collect::<Result<Vec<_>>>()?);
        budget.report(Unit::Cells, placement.cells(), last_cell)?;
        let multiple = (samples.len() - 1) / 2;
        let fits = |side: usize| fit::leg([0, 1, 2].map(|copy| &samples[copy * multiple][side][..])).is_some();
        if samples.len() % 2 == 1 && multiple > 0 && (0..4).all(fits) {
            likely.push(multiple as i64 * period);
        }
        if likely.len() == ATTEMPTS {
            break;
        }
    }
    Ok(likely)
}

/// Fits every leg of a period.
pub(super) fn describe(
    at_start: &Placement,
    start_ring: i64,
    period: i64,
    budget: &Budget,
) -> Result<Option<Description>> {
    let mut players = [at_start.copy_within(budget)?, at_start.copy_within(budget)?, at_start.copy_within(budget)?];
    let mut fitted = Vec::new();
    for index in 0..4 * period {
        let (ring, side) = (start_ring + index / 4, index as usize % 4);
        let mut copy = |k: usize| legs::play(&mut players[k], ring + period * k as i64, side, budget);
        let Some(runs) = fit::leg([&copy(0)?, &copy(1)?, &copy(2)?]) else { return Ok(None) };
        fitted.push(runs);
        budget.report(Unit::Cells, players[0].cells(), legs::start(start_ring + period, 0))?;
    }
    Ok(Some(Description { start_ring, period, legs: fitted }))
}
