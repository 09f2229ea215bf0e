//! Plays and leaps until a leap has no end, and has that checked.

use super::gathering::Gathering;
use super::periods::shortest;
use super::staging::{self, SHORT_REPLAY};
use crate::analysis::exact_period;
use crate::board::Board;
use crate::budget::Budget;
use crate::error::Result;
use crate::place::{MAX_FAR_CELLS, Placement};
use crate::proof::certificates::{Size, certificate};
use crate::proof::read::checked::Proof;
use crate::proof::report::theorem::Theorem;
use crate::proof::scope::blank_certificate;
use crate::proof::swinging::checked::SwingProof;
use crate::proof::swinging::obstacle::Stop;
use crate::proof::swinging::search::{self as swinging, LEAST_WATCHED_RING};
use crate::rules::Game;
use crate::source::Replay;
use crate::stage::{Description, legs};
use crate::text::grouped;
use caracole_check::{Certificate, Refusal};

/// A step of the search is this many of the game's.
const STEPS: usize = 16;
/// A period in the counts is looked for in this many of the last rings, unless that is over a third of them.
const COUNTED_RINGS: i64 = 6000;
/// The work that a cell of the checker's replay takes, and so that it is worth to have the cell in a stage.
const WORK_TO_REPLAY_A_CELL: u64 = 8;
/// Within so many rings, leaps are tried even where they would save no time, since only a leap can end the search.
const EAGER_RINGS: i64 = 1200;
const EAGER_WORK_PER_CELL: u64 = 4;
/// The most that a period is multiplied to keep its words in phase.
const LARGEST_MULTIPLE: i64 = 720;
/// A brief search starts with this much work, which is about what the eager rings take...
const LEAST_BRIEF_WORK: u64 = 50_000_000;
/// ...and earns this with each ring. Noise soon costs more, since it pays for every cell, and a pattern only for its borders...
const BRIEF_WORK_PER_RING: u64 = 25_000;
/// ...up to a tenth of the usual effort.
const MOST_BRIEF_WORK: u64 = 1_500_000_000;

/// The work after which a search stops, even if it has cells left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    Brief,
    /// The game's [trial](Placement::has_had_its_trial).
    Usual,
    Unlimited,
}

impl Proof {
    /// Looks for a proof with [the usual effort](ProofSearch::usual). `None` shows nothing either way; a
    /// [`ProofSearch`] can look further.
    pub fn find(game: &Game, budget: &Budget) -> Result<Option<Proof>> {
        ProofSearch::usual(game, budget)?.finish()
    }
}

/// A search for a [`Proof`], which can be run a step at a time. It is limited by cells or by counted work and not by
/// the clock, so its answer is the same on every machine.
#[derive(Debug)]
pub struct ProofSearch {
    game: Game,
    budget: Budget,
    rules: Certificate,
    replay: Replay,
    /// The rings looked through, and the most that may be.
    ring: i64,
    last_ring: i64,
    effort: Effort,
    is_over: bool,
    obstacle: Option<String>,
    counts_repeat: bool,
}

fn ring_for(cells: u64) -> i64 {
    (Board::Square.ring(cells.min(ProofSearch::MAX_CELLS)) as i64 - 1).max(0)
}

impl ProofSearch {
    /// It looks through no more cells than this, which reach beyond ring 15,000,000.
    pub const MAX_CELLS: u64 = 1_000_000_000_000_000;

    /// A search through the first `cells` cells. It is an error if the checker does not cover the game.
    pub fn new(game: &Game, cells: u64, budget: &Budget) -> Result<ProofSearch> {
        let rules = blank_certificate(game.rules())?;
        let mut start = Placement::new(game);
        start.aim_at(MAX_FAR_CELLS);
        Ok(ProofSearch {
            game: game.clone(),
            budget: budget.clone(),
            rules,
            replay: Replay::new(start, game, budget)?,
            ring: 0,
            last_ring: ring_for(cells),
            effort: Effort::Unlimited,
            is_over: false,
            obstacle: None,
            counts_repeat: false,
        })
    }

    /// A search through as many cells as the game gets through in about a quarter of a minute, or less if it is all noise.
    pub fn usual(game: &Game, budget: &Budget) -> Result<ProofSearch> {
        Ok(ProofSearch { effort: Effort::Usual, ..ProofSearch::new(game, ProofSearch::MAX_CELLS, budget)? })
    }

    /// A search that is cheap enough to give every game of a family: a few seconds at most, and a tenth of that for noise.
    pub fn brief(game: &Game, budget: &Budget) -> Result<ProofSearch> {
        Ok(ProofSearch { effort: Effort::Brief, ..ProofSearch::new(game, ProofSearch::MAX_CELLS, budget)? })
    }

    /// The rings looked through.
    pub fn rings(&self) -> u64 {
        self.ring as u64
    }

    /// The cells looked through.
    pub fn cells(&self) -> u64 {
        legs::start(self.ring, 0) as u64
    }

    /// Once it is over, whether the counts per ring looked periodic on its last rings.
    pub fn counts_repeat(&self) -> bool {
        self.counts_repeat
    }

    /// Why more cells would not help, if they would not.
    pub fn obstacle(&self) -> Option<&str> {
        let is_at_limit = self.ring >= ring_for(ProofSearch::MAX_CELLS);
        self.obstacle.as_deref().or(is_at_limit.then_some("the search goes no farther"))
    }

    /// Whether no step is left.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Runs the steps that are left, until one finds a proof.
    pub fn finish(&mut self) -> Result<Option<Proof>> {
        while !self.is_over() {
            if let Some(proof) = self.step()? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// Once it is over with no proof, looks for one of swings, if the game has leapt far enough to be watched. The inner
    /// error is what stood in the way of that, if it was tried.
    pub(crate) fn swings(&mut self) -> Result<Result<SwingProof, Option<&'static str>>> {
        if self.ring < LEAST_WATCHED_RING || self.obstacle.is_some() {
            return Ok(Err(None));
        }
        match swinging::find(&self.game, &mut self.replay, self.ring, &self.budget) {
            Ok(proof) => Ok(Ok(proof)),
            Err(Stop::Obstacle(obstacle)) => Ok(Err(Some(obstacle))),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// Runs the next step.
    pub fn step(&mut self) -> Result<Option<Proof>> {
        match self.play() {
            Err(error) if error.is_out_of_memory() => {
                self.is_over = true;
                self.obstacle = Some("one army lags too far behind to go on in this much memory".into());
            }
            played => played?,
        }
        self.ring = legs::ring_of(self.replay.now().reached());
        let endless = self.replay.endless.clone();
        let leap = match &endless {
            Some(claim) => claim.endless().description.clone(),
            // A guard may fail with no cell changing, so the pattern of a leap that ends may last.
            None if self.is_over && self.counts_repeat && self.replay.now().is_derived() => {
                self.replay.stage_at(self.ring)?
            }
            None => return Ok(None),
        };
        self.is_over = true;
        if !leap.is_steady() {
            return Ok(None);
        }
        let ranks = self.replay.counts(legs::start(leap.start_ring, 0))?;
        let pattern = self.in_phase(&shortest(&leap), &ranks)?;
        if endless.is_some() {
            self.ring = leap.start_ring;
            self.counts_repeat = true;
            let ring = grouped(Theorem::first_whole_ring(self.ring));
            let words = format!("the game has settled by ring {ring}, but in a way that the checker cannot follow");
            self.obstacle = pattern.is_none().then_some(words);
        }
        pattern.map_or(Ok(None), |pattern| self.conclude(&pattern))
    }

    fn play(&mut self) -> Result<()> {
        let counted_rings = |last_ring: i64| COUNTED_RINGS.min(last_ring / 3);
        let first_counted = self.last_ring - counted_rings(self.last_ring);
        for _ in 0..STEPS {
            let is_near = self.replay.now().reached() < legs::start(EAGER_RINGS, 0);
            self.replay.value_stages(if is_near { EAGER_WORK_PER_CELL } else { 0 });
            self.replay.approach(legs::start(first_counted, 0))?;
            let now = self.replay.now();
            let ring = legs::ring_of(now.reached());
            if self.replay.endless.is_some() {
                break;
            } else if ring == first_counted {
                return self.count(ring..self.last_ring);
            } else if self.is_spent() {
                let rings = if now.is_noisy() { 0 } else { counted_rings(ring) };
                return self.count(ring + 1..ring + 1 + rings);
            }
            let goal = legs::start(self.last_ring, 0);
            self.budget.tell(if self.effort == Effort::Usual {
                now.progress_of_trial(goal)
            } else {
                now.progress(goal)
            })?;
        }
        Ok(())
    }

    fn is_spent(&self) -> bool {
        let now = self.replay.now();
        match self.effort {
            Effort::Brief => {
                let earned = BRIEF_WORK_PER_RING * legs::ring_of(now.reached()) as u64;
                now.work() >= MOST_BRIEF_WORK.min(LEAST_BRIEF_WORK + earned)
            }
            Effort::Usual => now.has_had_its_trial(),
            Effort::Unlimited => false,
        }
    }

    /// Plays the last rings, and looks for a period in each army's pieces on each of their legs.
    fn count(&mut self, rings: std::ops::Range<i64>) -> Result<()> {
        self.is_over = true;
        let mut ranks = self.replay.counts(legs::start(rings.start, 0))?;
        let mut counts = Vec::new();
        for ring in rings {
            let mut in_legs = Vec::new();
            for side in 1..=4 {
                let earlier = std::mem::replace(&mut ranks, self.replay.count_on(legs::start(ring, side))?);
                in_legs.extend(ranks.iter().zip(earlier).map(|(now, earlier)| (now - earlier) as u64));
            }
            counts.push(in_legs);
        }
        self.counts_repeat = exact_period(&counts).is_some();
        Ok(())
    }

    /// The description with a period at which the local rule holds for ever, if there is one.
    fn in_phase(&self, description: &Description, ranks: &[u128]) -> Result<Option<Description>> {
        let fields = description.runs().filter(|run| run.b > 0);
        let all = fields.fold(1, |all, run| num_integer::lcm(all, run.len()) % (1 << 40));
        let fits = |&multiple: &i64| Size::of(description).times(multiple).fits(ranks.len() as i64);
        for multiple in (1..=LARGEST_MULTIPLE).take_while(fits).filter(|multiple| all % multiple == 0) {
            let restated = [description.restated(description.start_ring, multiple)];
            let certificate = certificate(&self.rules, ranks, &restated);
            let verdict = caracole_check::rings_to_replay(&certificate, &mut || !self.budget.is_cancelled());
            self.budget.check()?;
            match verdict {
                Ok(_) => return Ok(restated.into_iter().next()),
                Err(Refusal::Phase) => {}
                Err(_) => break,
            }
        }
        Ok(None)
    }

    /// Has a pattern without end checked, from the first ring that has it, and with the stages before it.
    fn conclude(&mut self, pattern: &Description) -> Result<Option<Proof>> {
        let endless = pattern.restated(staging::first_ring_of(&mut self.replay, pattern)?, 1);
        let start_ring = endless.start_ring;
        let mut stages = Vec::new();
        if start_ring > SHORT_REPLAY {
            self.replay = Replay::new(Placement::new(&self.game), &self.game, &self.budget)?;
            self.replay.value_stages(WORK_TO_REPLAY_A_CELL);
            stages = Gathering::stages_before(start_ring, &mut self.replay, &self.game, &self.budget)?;
        }
        stages.push(endless);
        let choices = staging::choices(&stages, &self.game);
        let first_described = stages[choices[0]].start_ring;
        let mut is_too_large = false;
        for first in choices {
            let ranks = self.replay.counts(legs::start(stages[first].start_ring, 0))?;
            let certificate = certificate(&self.rules, &ranks, &stages[first..]);
            match Proof::check(&self.game, certificate, &self.budget)? {
                Ok(proof) => return Ok(Some(proof)),
                Err(refusal) => is_too_large = matches!(refusal, Refusal::TooLarge(_)),
            }
        }
        if is_too_large {
            let start_ring = grouped(Theorem::first_whole_ring(start_ring));
            let first_described = grouped(Theorem::first_whole_ring(first_described));
            self.obstacle = Some(format!(
                "the game settles on ring {start_ring}, but its stages could be traced back only to ring \
                 {first_described}, and that is too much to replay"
            ));
        }
        Ok(None)
    }
}
