//! Looks for a game's final pattern, in steps that each go half as far again. It may guess freely.

use super::guess;
use super::rewinder::Rewinder;
use super::staging::{self, MOST_BYTES, WIDEST_WINDOW};
use crate::analysis::exact_period;
use crate::board::Board;
use crate::budget::Budget;
use crate::error::Result;
use crate::place::Placement;
use crate::proof::description::{Description, certificate};
use crate::proof::legs;
use crate::proof::read::checked::Proof;
use crate::proof::report::theorem::Theorem;
use crate::proof::scope::blank_certificate;
use crate::rules::Game;
use crate::text::grouped;
use caracole_check::{Certificate, Refusal};

/// In the engine's units.
const USUAL_WORK: u64 = 15_000_000_000;
/// The usual search goes beyond these cells, which reach ring 100,000, only while the counts per ring repeat.
const USUAL_CELLS: u64 = 40_000_000_000;
const FIRST_STEP: i64 = 24;
/// The most that a period is multiplied to keep its words in phase.
const LARGEST_MULTIPLE: i64 = 720;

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
    rules: Certificate,
    rewinder: Rewinder,
    /// It stands at the start of `ring`.
    placement: Placement,
    ring: i64,
    last_ring: i64,
    /// Whether `last_ring` may move out, while the game looks about to settle.
    follows_repeats: bool,
    obstacle: Option<String>,
    /// Whether the counts per ring were periodic in the last step, and in the one before.
    counts_repeat: [bool; 2],
}

fn ring_for(cells: u64) -> i64 {
    (Board::Square.ring(cells.min(ProofSearch::MAX_CELLS)) as i64 - 1).max(0)
}

impl ProofSearch {
    /// It looks through no more cells than this, which reach beyond ring 15,000,000.
    pub const MAX_CELLS: u64 = 1_000_000_000_000_000;

    /// A search through the first `cells` cells. It is an error if the checker does not cover the game.
    pub fn new(game: &Game, cells: u64, budget: &Budget) -> Result<ProofSearch> {
        Ok(ProofSearch {
            rules: blank_certificate(game.rules())?,
            rewinder: Rewinder::new(game, budget),
            placement: Placement::new(game),
            ring: 0,
            last_ring: ring_for(cells),
            follows_repeats: false,
            obstacle: None,
            counts_repeat: [false; 2],
        })
    }

    /// A search through as many cells as the game plays in about twenty seconds. It goes beyond ring 100,000 only if
    /// the counts per ring have lately repeated.
    pub fn usual(game: &Game, budget: &Budget) -> Result<ProofSearch> {
        Proof::check_scope(game)?;
        let leaps = game.rules().kinds().map(|moves| moves.leaps.len() as u64).fold(0, u64::max);
        let armies = game.armies().len().max(2) as u64;
        // Even the slower games of each size play this many.
        let least =
            20_000_000_000 / (armies * armies) / leaps.div_ceil(16).max(1) / game.rules().reach().div_ceil(8).max(1);
        let cells = Placement::cells_for_work(game, USUAL_WORK, USUAL_CELLS).max(least);
        Ok(ProofSearch { follows_repeats: true, ..ProofSearch::new(game, cells, budget)? })
    }

    /// The rings looked through.
    pub fn rings(&self) -> u64 {
        self.ring as u64
    }

    /// The cells looked through.
    pub fn cells(&self) -> u64 {
        legs::start(self.ring, 0)
    }

    /// Whether the counts per ring looked periodic in the last step.
    pub fn counts_repeat(&self) -> bool {
        self.counts_repeat[0]
    }

    /// Why more cells would not help, if they would not.
    pub fn obstacle(&self) -> Option<&str> {
        let is_at_limit = self.last_ring >= ring_for(ProofSearch::MAX_CELLS);
        self.obstacle.as_deref().or(is_at_limit.then_some("the search goes no farther"))
    }

    fn give_up(&mut self, obstacle: String) {
        self.last_ring = self.ring;
        self.obstacle = Some(obstacle);
    }

    /// Whether no step is left.
    pub fn is_over(&self) -> bool {
        self.ring >= self.last_ring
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

    /// Runs the next step.
    pub fn step(&mut self) -> Result<Option<Proof>> {
        // Counting back from the last ring makes the last step a whole one.
        let ends = std::iter::successors(Some(self.last_ring), |end| Some(end * 2 / 3));
        let end = ends.take_while(|&end| end > self.ring.max(FIRST_STEP)).last().unwrap_or(self.last_ring);
        let first = self.ring.max(end - WIDEST_WINDOW);
        let (at_first, period) = match self.play(first, end) {
            Err(error) if error.is_out_of_memory() => {
                self.give_up("one army lags too far behind to go on in this much memory".into());
                return Ok(None);
            }
            played => played?,
        };
        self.ring = end;
        self.counts_repeat = [period.is_some(), self.counts_repeat[0]];
        self.follow_repeats();
        let Some(period) = period else { return Ok(None) };
        let Some(guessed) = guess::guess(&at_first, first..end, period, &self.rewinder.budget)? else {
            return Ok(None);
        };
        let Some(endless) = self.in_phase(&guessed, &at_first.counts())? else { return Ok(None) };
        drop(at_first);
        self.conclude(&endless)
    }

    /// Plays on to ring `end`. It returns the game as it stood at `first`, and the period from there of each army's
    /// pieces on each leg, if they have one.
    fn play(&mut self, first: i64, end: i64) -> Result<(Placement, Option<i64>)> {
        let budget = &self.rewinder.budget.clone();
        let goal = legs::start(self.last_ring, 0);
        while self.placement.cells() < legs::start(first, 0) {
            self.placement.step(legs::start(first, 0), budget, None)?;
            self.placement.report(goal, budget)?;
        }
        let at_first = self.placement.copy_within(budget)?;
        self.rewinder.bookmark(first, &at_first);
        let counts = legs::count(&mut self.placement, first..end, self.last_ring, budget)?;
        Ok((at_first, exact_period(&counts).map(|period| period as i64)))
    }

    fn follow_repeats(&mut self) {
        let further = (self.ring * 3 / 2).min(ring_for(ProofSearch::MAX_CELLS));
        let is_affordable = self.placement.progress(legs::start(further, 0)).effort_total <= USUAL_WORK;
        if self.follows_repeats && self.is_over() && self.counts_repeat.contains(&true) && is_affordable {
            self.last_ring = further;
        }
    }

    /// The description with a period at which the local rule holds for ever, if there is one.
    fn in_phase(&self, description: &Description, ranks: &[u64]) -> Result<Option<Description>> {
        let fields = description.runs().filter(|run| run.b > 0);
        let all = fields.fold(1, |all, run| num_integer::lcm(all, run.len()) % (1 << 40));
        let fits = |multiple: &i64| description.bytes() * multiple < MOST_BYTES;
        for multiple in (1..=LARGEST_MULTIPLE).take_while(fits).filter(|multiple| all % multiple == 0) {
            let restated = [description.restated(description.start_ring, multiple)];
            let certificate = certificate(&self.rules, ranks, &restated);
            let verdict = caracole_check::rings_to_replay(&certificate, &mut || !self.rewinder.budget.is_cancelled());
            self.rewinder.budget.check()?;
            match verdict {
                Ok(_) => return Ok(restated.into_iter().next()),
                Err(Refusal::Phase) => {}
                Err(_) => break,
            }
        }
        Ok(None)
    }

    /// Has the final pattern checked, from its first ring and with the stages before it.
    fn conclude(&mut self, endless: &Description) -> Result<Option<Proof>> {
        let endless = endless.restated(staging::first_ring_of(&mut self.rewinder, endless)?, 1);
        let start_ring = endless.start_ring;
        let mut is_too_large = false;
        let choices = staging::choices(&mut self.rewinder, endless)?;
        let first_described = choices[0][0].start_ring;
        for stages in choices {
            let ranks = self.rewinder.at(stages[0].start_ring)?.counts();
            let certificate = certificate(&self.rules, &ranks, &stages);
            match Proof::check(&self.rewinder.game, certificate, &self.rewinder.budget)? {
                Ok(proof) => return Ok(Some(proof)),
                Err(refusal) => is_too_large = matches!(refusal, Refusal::TooLarge(_)),
            }
        }
        if is_too_large {
            let start_ring = grouped(Theorem::first_whole_ring(start_ring));
            let first_described = grouped(Theorem::first_whole_ring(first_described));
            self.give_up(format!(
                "the pattern from ring {start_ring} looks final, but its stages could be traced back only to ring \
                 {first_described}, and that is too much to replay"
            ));
        }
        Ok(None)
    }
}
