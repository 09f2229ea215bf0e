//! Looks for a certificate, in stages that each go half as far again. It may guess freely.

use super::legs::{self, Description};
use super::{Certificate, Proof, Refusal, Watch, check_provable, file, fit};
use crate::{Board, Error, Game, Placement, Result};

const FIRST_STAGE: i64 = 24;
/// The checker replays no farther.
const LAST_RING: i64 = 100_000;
/// Letters to hold while trying multiples of a period.
const SAMPLE_BYTES: i64 = 1 << 26;
/// Whole periods to fit in one stage, each of which costs about as much as the stage.
const ATTEMPTS: usize = 3;
/// The most that a period is multiplied to keep its words in phase.
const LARGEST_MULTIPLE: i64 = 720;

/// The cells to look through unless told otherwise: about twenty seconds' work for the slower games of each size.
pub fn default_effort(game: &Game) -> u64 {
    let leaps = game.armies().iter().map(|army| army.moves.leaps.len() as u64).max().unwrap_or(0);
    let armies = game.armies().len().max(2) as u64;
    20_000_000_000 / (armies * armies) / leaps.div_ceil(16).max(1) / game.reach().div_ceil(8).max(1)
}

pub struct Search {
    game: Game,
    rules: Certificate,
    /// It stands at the start of `ring`.
    placement: Placement,
    ring: i64,
    last_ring: i64,
    lagging: bool,
    /// Whether the counts were periodic in the last stage.
    pub counts_repeat: bool,
}

impl Search {
    /// It will play no more than the first `cells` cells.
    pub fn new(game: &Game, cells: u64) -> Result<Search> {
        check_provable(game)?;
        let last_ring = (Board::Square.shell(cells.min(1 << 40)) as i64 - 1).clamp(0, LAST_RING);
        let (rules, placement) = (file::rules_of(game), Placement::new(game));
        Ok(Search { game: game.clone(), rules, placement, ring: 0, last_ring, lagging: false, counts_repeat: false })
    }

    /// The rings looked through, and the most that will be.
    pub fn rings(&self) -> (u64, u64) {
        (self.ring as u64, self.last_ring as u64)
    }

    pub fn cells(&self) -> u64 {
        legs::start(self.ring, 0)
    }

    /// Why more effort would not help, if it would not.
    pub fn obstacle(&self) -> Option<&'static str> {
        match self.last_ring {
            _ if self.lagging => Some("one army lags too far behind to go on"),
            // 4e10 cells fall just short of the last ring.
            ring if ring >= LAST_RING - 1 => Some("the checker replays no farther"),
            _ => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.ring >= self.last_ring
    }

    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.placement.set_memory_limit(bytes);
    }

    /// Runs the stages that are left.
    pub fn finish(&mut self, watch: Watch) -> Result<Option<Proof>> {
        while !self.is_over() {
            if let Some(proof) = self.stage(watch)? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    pub fn stage(&mut self, watch: Watch) -> Result<Option<Proof>> {
        // Counting back from the last ring makes the last stage a whole one.
        let ends = std::iter::successors(Some(self.last_ring), |end| Some(end * 2 / 3));
        let end = ends.take_while(|&end| end > self.ring.max(FIRST_STAGE)).last().unwrap_or(self.last_ring);
        let (from, before, total) = (self.ring, self.placement.clone(), legs::start(self.last_ring, 0));
        let (mut counts, mut ranks) = (Vec::new(), before.counts());
        for ring in from..end {
            let mut in_legs = Vec::new();
            for side in 1..=4 {
                if self.placement.play_to(legs::start(ring, side), |_| {}).is_err() {
                    // One cursor lags so far that the game does not fit in memory.
                    (self.ring, self.last_ring, self.lagging) = (ring, ring, true);
                    return Ok(None);
                }
                let earlier = std::mem::replace(&mut ranks, self.placement.counts());
                in_legs.extend(ranks.iter().zip(earlier).map(|(now, earlier)| now - earlier));
            }
            counts.push(in_legs);
            watch(self.placement.cells(), total)?;
        }
        self.ring = end;
        let period = fit::period(&counts);
        self.counts_repeat = period.is_some();
        let Some(period) = period else { return Ok(None) };
        let played = self.placement.cells();
        let mut still_wanted = || watch(played, total);
        let mut candidate = None;
        for period in likely_periods(&before, from..end, period as i64, &mut still_wanted)?.into_iter().take(ATTEMPTS) {
            candidate = describe(&before, from, period, &mut still_wanted)?;
            if candidate.is_some() {
                break;
            }
        }
        let candidate = candidate.and_then(|candidate| self.in_phase(&candidate, &before.counts(), &mut still_wanted));
        still_wanted()?;
        match candidate {
            Some((description, cells)) if cells <= total => self.conclude(&description, cells, watch),
            _ => Ok(None),
        }
    }

    /// The description with a period at which the local rule holds far out, and the cells that it needs replayed.
    fn in_phase(&self, description: &Description, ranks: &[u64], wanted: StillWanted) -> Option<(Description, u64)> {
        let fields = description.legs.iter().flatten().filter(|run| run.b > 0);
        let all = fields.fold(1, |all, run| num_integer::lcm(all, run.len()) % (1 << 40));
        let letters: i64 = description.legs.iter().flatten().map(|run| run.len() + 32).sum();
        let fits = |multiple: &i64| letters * multiple < super::MAX_BYTES as i64 * 9 / 10;
        for multiple in (1..=LARGEST_MULTIPLE).take_while(fits).filter(|multiple| all % multiple == 0) {
            let (restated, mut needed) = (description.restated(description.start_ring, multiple), 0);
            let mut stop_before_replay = |_, cells| {
                needed = cells;
                cells == 0 && wanted().is_ok()
            };
            match caracole_check::check(&restated.certificate(&self.rules, ranks), &mut stop_before_replay) {
                Err(Refusal::Phase) => {}
                Err(Refusal::Stopped) => return Some((restated, needed)),
                _ => break,
            }
        }
        None
    }

    /// Moves the start ring back as far as the description holds, and has the result checked.
    fn conclude(&self, description: &Description, cells: u64, watch: Watch) -> Result<Option<Proof>> {
        let mut placement = Placement::new(&self.game);
        let (mut start_ring, mut ranks) = (0, placement.counts());
        for ring in (0..).take_while(|&ring| legs::start(ring, 0) < cells) {
            let mut holds = true;
            for side in 0..4 {
                holds &= description.matches(ring, side, &legs::play(&mut placement, ring, side)?);
            }
            if !holds && ring >= description.start_ring {
                return Ok(None);
            } else if !holds {
                (start_ring, ranks) = (ring + 1, placement.counts());
            }
            watch(placement.cells(), cells)?;
        }
        Ok(Proof::check(&self.game, description.restated(start_ring, 1).certificate(&self.rules, &ranks), watch)?.ok())
    }
}

type StillWanted<'a> = &'a mut dyn FnMut() -> Result<(), Error>;

/// The multiples of `period` at which the first of `rings` fits.
fn likely_periods(
    at_first: &Placement,
    rings: std::ops::Range<i64>,
    period: i64,
    wanted: StillWanted,
) -> Result<Vec<i64>> {
    let (mut placement, mut samples, mut likely) = (at_first.clone(), Vec::new(), Vec::new());
    for ring in rings.clone().step_by(period as usize).take((SAMPLE_BYTES / (8 * rings.end)) as usize) {
        samples.push((0..4).map(|side| legs::play(&mut placement, ring, side)).collect::<Result<Vec<_>>>()?);
        let (multiple, odd) = ((samples.len() - 1) / 2, samples.len() % 2 == 1);
        let fits = |side: usize| fit::leg([0, 1, 2].map(|copy| &samples[copy * multiple][side][..])).is_some();
        if odd && multiple > 0 && (0..4).all(fits) {
            likely.push(multiple as i64 * period);
        }
        if likely.len() == ATTEMPTS {
            break;
        }
        wanted()?;
    }
    Ok(likely)
}

/// Fits every leg of a period.
pub(super) fn describe(
    at_start: &Placement,
    start_ring: i64,
    period: i64,
    wanted: StillWanted,
) -> Result<Option<Description>> {
    let (mut players, mut fitted) = ([0, 1, 2].map(|_| at_start.clone()), Vec::new());
    for index in 0..4 * period {
        let mut copy =
            |k: usize| legs::play(&mut players[k], start_ring + index / 4 + period * k as i64, index as usize % 4);
        let Some(runs) = fit::leg([&copy(0)?, &copy(1)?, &copy(2)?]) else { return Ok(None) };
        fitted.push(runs);
        wanted()?;
    }
    Ok(Some(Description { start_ring, period, legs: fitted }))
}
