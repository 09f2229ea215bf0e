//! Plays a game once, counts it at many rings, and spells out a few.

use super::charting::Charting;
use super::novelty::Novelty;
use super::patches::{DEPTH, PatchFinder, RingPatch, Sample};
use super::regions::{Rim, RimLayout};
use super::report::{Analysis, Class, RegionKind, Standing, share_of};
use super::ring_shape::{Directions, RingShape};
use super::schedule::{rim_of, ring_after, spacing};
use super::territories::territories;
use super::{rhythm, standings};
use crate::board::{Board, BoardKind};
use crate::budget::{Budget, Reservation};
use crate::error::{Result, refuse};
use crate::place::{MAX_FAR_CELLS, Placement, can_leap, most_cells};
use crate::rules::Game;
use crate::spelling::Repeat;
use crate::text::grouped;
use num_bigint::BigInt;
use std::ops::RangeInclusive;

/// A smaller board has too few cells in a ring to measure.
const LEAST_RADIUS: u64 = 16;
/// A rhythm is looked for in this many rings, unless that is over half of them.
const RHYTHM_RINGS: u64 = 8192;
/// The head starts of a game that leaps are charted from about this many rings, and any other's from all.
const LEAPT_COUNTS: u64 = 40_000;
/// The engine's work for each step.
const WORK_PER_STEP: u64 = 30_000_000;
/// What a sample costs, in the engine's units, for each letter and each repeat that it handles.
const SAMPLE_WORK: (u64, u64) = (4, 200);
/// Samples may cost this much, and from then on half of what the engine does.
const FREE_WORK: u64 = 5_000_000;

/// An [`Analysis`] in the making, which can be run a step at a time. It plays the game once.
#[derive(Debug)]
pub struct Analyser {
    game: Game,
    budget: Budget,
    placement: Placement,
    radius: u64,
    has_race: bool,
    standings: Vec<Standing>,
    /// Each of these rings is counted.
    rhythm_rings: RangeInclusive<u64>,
    /// The next ring whose counts are kept, and the next that is counted at all.
    next_standing: u64,
    next_count: u64,
    /// The rings that are spelled out. If the board has no directions, they are the square spiral's, and there is only
    /// a rim.
    shape: RingShape,
    finder: PatchFinder,
    has_directions: bool,
    rim: RangeInclusive<u64>,
    /// The last ring of the next sample.
    next_sample: u64,
    sample_work: u64,
    /// The engine's work and the samples', as they stood at the last sample.
    work_before: (u64, u64),
    samples: Vec<Sample>,
    /// The latest tidy rings: those of a sample, or of the rim.
    recent: Vec<Vec<Repeat<'static>>>,
    novelty: Novelty,
    directions: Directions,
    /// The cells of each letter in each direction of the rim.
    by_direction: Vec<Vec<u64>>,
    charting: Option<Charting>,
    kept_bytes: u64,
    memory: Reservation,
}

impl Analysis {
    /// The fewest cells that can be analysed.
    pub const FEWEST_CELLS: u64 = (2 * LEAST_RADIUS + 1).pow(2);

    /// Plays and analyses the whole rings among a game's first `cells` cells.
    pub fn of(game: &Game, cells: impl Into<BigInt>, budget: &Budget) -> Result<Analysis> {
        Analyser::new(game, cells, budget)?.run()
    }
}

fn last_whole_ring(board: Board, cells: u128) -> Option<u64> {
    let last = board.far_ring(cells - 1);
    if board.far_cells_within(last) == Some(cells) { Some(last) } else { last.checked_sub(1) }
}

impl Analyser {
    /// For the whole rings among a game's first `cells` cells.
    pub fn new(game: &Game, cells: impl Into<BigInt>, budget: &Budget) -> Result<Analyser> {
        let board = game.board();
        let most = if can_leap(game.rules()) { MAX_FAR_CELLS } else { most_cells(game.rules()).into() };
        let cells = u128::try_from(cells.into().max(BigInt::ZERO)).unwrap_or(u128::MAX);
        if cells > most {
            let radius = grouped(last_whole_ring(board, most).unwrap_or(0));
            let most = grouped(most);
            refuse!("that is too far to analyse: the limit for this game is {most} cells, or radius {radius}");
        }
        let radius = if cells >= Analysis::FEWEST_CELLS.into() { last_whole_ring(board, cells) } else { None };
        let Some(radius) = radius else {
            let least = board.ring(Analysis::FEWEST_CELLS - 1);
            refuse!("that is too small to analyse: it takes 1,089 cells, so radius {} on this board", grouped(least));
        };
        let own_shape = RingShape::of(board).filter(|_| radius >= LEAST_RADIUS);
        let shape = own_shape.unwrap_or(RingShape(Board::default()));
        let cells = board.far_cells_within(radius).expect("they are no more than were asked for");
        // Blocked riders stop in the middle of a ring.
        let unfinished = u64::from(game.last_move().is_some());
        let last_ring = own_shape.map_or_else(|| shape.0.far_ring(cells) - 1, |_| radius - unfinished);
        let rim = rim_of(last_ring);
        // No count can be taken in the middle of a ring that is spelled out.
        let last_counted =
            own_shape.map_or_else(|| board.far_ring(shape.labels(*rim.start()).start).saturating_sub(1), |_| radius);
        let directions = Directions::new(shape, last_ring, if last_ring < 4000 { 360 } else { 3600 });
        let finder = PatchFinder::new(shape, last_ring);
        let letters = game.armies().len() + 1;
        let first_sample = if finder.is_small { (last_ring / 2).max(DEPTH + 2) } else { LEAST_RADIUS };
        let mapped = own_shape.map(|_| LEAST_RADIUS / 2..=last_ring);
        let mut placement = Placement::new(game);
        placement.aim_at(cells);
        Ok(Analyser {
            game: game.clone(),
            // The rings that are sampled follow the engine's work, which sharing would make vary from run to run.
            budget: budget.clone().with_threads(Some(1))?,
            placement,
            radius,
            has_race: game.has_race(),
            standings: Vec::new(),
            rhythm_rings: last_counted + 1 - RHYTHM_RINGS.min(last_counted / 2 + 1)..=last_counted,
            next_standing: 0,
            next_count: 0,
            shape,
            finder,
            has_directions: own_shape.is_some(),
            rim,
            next_sample: first_sample,
            sample_work: 0,
            work_before: (0, 0),
            samples: Vec::new(),
            recent: Vec::new(),
            novelty: Novelty::new(board.is_strip(), shape.len(last_ring)),
            by_direction: directions.blank(letters),
            directions,
            charting: Some(Charting::new(radius, mapped, Directions::new(shape, last_ring, 360), letters)),
            kept_bytes: 0,
            memory: Reservation::default(),
        })
    }

    /// Leaves out the work that only the charts of directions and of head starts need.
    pub fn without_charts(self) -> Analyser {
        Analyser { charting: None, ..self }
    }

    /// Takes every step, and finishes.
    pub fn run(mut self) -> Result<Analysis> {
        while !self.step()? {}
        Ok(self.finish())
    }

    fn cells_within(&self, ring: u64) -> u128 {
        self.game.board().far_cells_within(ring).expect("it is within the radius")
    }

    /// Works for a few hundredths of a second, and returns whether it is ready to [`finish`](Self::finish).
    pub fn step(&mut self) -> Result<bool> {
        let goal = self.cells_within(self.radius);
        let enough = self.placement.work() + self.sample_work + WORK_PER_STEP;
        while self.placement.work() + self.sample_work < enough {
            let counted = (self.next_count <= self.radius).then(|| self.cells_within(self.next_count));
            let spelled = self.next_spelled();
            let Some(next) = counted.into_iter().chain(spelled.map(|ring| self.shape.labels(ring).start)).min() else {
                return Ok(true);
            };
            if self.placement.reached() < next {
                self.placement.step(next, &self.budget, None)?;
            } else if counted == Some(next) {
                self.count()?;
            } else if let Some(ring) = spelled {
                self.spell(ring)?;
            }
        }
        self.placement.check_goal(Some(goal), &self.budget)?;
        self.placement.report(goal, &self.budget)?;
        Ok(false)
    }

    fn keep(&mut self, bytes: usize) -> Result<()> {
        self.kept_bytes += bytes as u64;
        let words = self.recent.iter().flatten().map(|repeat| (size_of::<Repeat>() + repeat.word.len()) as u64);
        let for_charts = self.charting.as_ref().map_or(0, Charting::bytes);
        if !self.budget.resize(&mut self.memory, 2 * self.kept_bytes + words.sum::<u64>() + for_charts) {
            return Err(self.budget.exceeded("the analysis", "to go on"));
        }
        Ok(())
    }

    fn count(&mut self) -> Result<()> {
        let ring = self.next_count;
        let standing = Standing { ring, cells: self.placement.reached(), counts: self.placement.ranks() };
        // On a board without directions, a ring that is spelled out may take play past a ring's end.
        let is_at_its_end = standing.cells == self.cells_within(ring);
        let charting = self.charting.as_mut().filter(|_| self.has_race);
        let is_charted = charting.is_some();
        if let Some(charting) = charting.filter(|_| is_at_its_end) {
            charting.add_head_starts(ring, standing.head_starts());
        }
        if ring == self.next_standing {
            self.next_standing = self.standing_after(ring);
            if is_at_its_end {
                self.kept_bytes += (size_of::<Standing>() + size_of_val(&standing.counts[..])) as u64;
                self.standings.push(standing);
            }
        }
        let is_before_rim = self.has_directions || ring < *self.rhythm_rings.end();
        // A ring that is leapt over costs far less than a count. The stride is prime to the commonest periods.
        let stride = if self.placement.is_leaping() { self.radius / LEAPT_COUNTS / 6 * 6 + 1 } else { 1 };
        let next_charted = if is_charted && is_before_rim { (ring + 1).next_multiple_of(stride) } else { u64::MAX };
        self.next_count = self.next_standing.min(next_charted);
        Ok(())
    }

    fn standing_after(&self, ring: u64) -> u64 {
        let first_of_rhythm = self.rhythm_rings.start().saturating_sub(1);
        match ring {
            _ if ring == self.radius || (first_of_rhythm..*self.rhythm_rings.end()).contains(&ring) => ring + 1,
            _ if ring < first_of_rhythm => {
                first_of_rhythm.min(ring_after(ring, spacing(ring, self.radius), self.radius))
            }
            _ => self.radius,
        }
    }

    /// The first ring that is wanted, of those that play has not begun.
    fn next_spelled(&self) -> Option<u64> {
        let played = self.placement.reached();
        let first = if played == 0 { 0 } else { self.shape.0.far_ring(played - 1) + 1 };
        let sampled = self.has_directions.then(|| self.next_sample + 1 - DEPTH..=self.next_sample);
        let mapped = self.charting.as_ref().and_then(|charting| charting.rings.clone());
        let wanted = [sampled, mapped, Some(self.rim.clone())].into_iter().flatten();
        wanted.filter(|rings| first <= *rings.end()).map(|rings| first.max(*rings.start())).min()
    }

    fn spell(&mut self, ring: u64) -> Result<()> {
        let cells = self.shape.read(&mut self.placement, ring, &self.budget)?;
        let tidy = self.finder.tidy(ring, &cells);
        if let Some(charting) = self.charting.as_mut().filter(|charting| charting.wants(ring)) {
            charting.add_ring(ring, &tidy);
        }
        let is_rim = self.rim.contains(&ring);
        let is_sampled = self.has_directions && ring + DEPTH > self.next_sample;
        if !is_rim && !is_sampled {
            self.recent.clear();
            return Ok(());
        }
        self.sample_work += cells.iter().map(|it| SAMPLE_WORK.0 * it.word.len() as u64 + SAMPLE_WORK.1).sum::<u64>();
        match (is_rim, self.has_directions) {
            (true, true) => self.directions.count(&tidy, &mut self.by_direction),
            (true, false) => self.novelty.add(&tidy),
            (false, _) => {}
        }
        self.recent.push(tidy);
        if let Some(older) = self.recent.iter_mut().rev().nth(DEPTH as usize) {
            older.retain(Repeat::repeats);
        }
        self.keep(0)?;
        if is_sampled && ring == self.next_sample { self.sample(ring) } else { Ok(()) }
    }

    fn sample(&mut self, ring: u64) -> Result<()> {
        let rings =
            self.recent.last_chunk::<{ DEPTH as usize }>().expect("a sample's rings are kept until it is taken");
        let sample = self.finder.sample(ring, rings);
        let bytes = size_of::<Sample>() + size_of::<RingPatch>() * sample.patches.len();
        let rings_since = ring - self.samples.last().map_or(0, |last| last.ring);
        self.samples.push(sample);
        // Noise is dear to spell, and is sampled less often. The rim is spelled anyway.
        let (engine_before, samples_before) = self.work_before;
        self.work_before = (self.placement.work(), self.sample_work);
        let affordable =
            2 * (self.sample_work - samples_before) * rings_since / (self.placement.work() - engine_before).max(1);
        let is_free = self.sample_work < FREE_WORK || self.placement.is_leaping() || self.rim.contains(&ring);
        let step = spacing(ring, self.radius).max(if is_free { 0 } else { affordable }).min(ring / 16).max(DEPTH);
        let last_ring = *self.rim.end();
        self.next_sample = match ring_after(ring, step, last_ring) {
            // A small board has room for enough samples only if they overlap.
            _ if self.finder.is_small => last_ring.min(ring + 1),
            next if next + DEPTH > last_ring => last_ring,
            next => next,
        };
        // What is kept has to be consecutive rings.
        if !self.rim.contains(&ring) && self.next_sample > ring + DEPTH {
            self.recent.clear();
        }
        self.keep(bytes)
    }

    /// The analysis, once [`step`](Self::step) has said that it is ready.
    ///
    /// # Panics
    /// May panic if that has not happened.
    pub fn finish(mut self) -> Analysis {
        super::islands::mend(self.shape, &mut self.samples);
        let letters = self.game.armies().len() + 1;
        let rim =
            Rim { shape: self.shape, radius: *self.rim.end(), rings: &self.recent, samples: &self.samples, letters };
        // Round rings and missing primes would make any game look like noise, and give it rhythms of their own.
        let is_judged = self.game.board().kind() != BoardKind::Round && !self.game.left_out().has_primes();
        let mut layout = if self.has_directions && is_judged { rim.layout() } else { RimLayout::default() };
        let novelty = (1e4 * self.novelty.share()).round() / 1e4;
        let disorder = if self.has_directions { share_of(&layout.regions, RegionKind::Noise) } else { novelty };
        let patches = share_of(&layout.regions, RegionKind::Patches);
        // Nothing lies beyond the edge of a bounded board, or the last move of blocked riders.
        let goes_on =
            self.game.board().cells().map(u128::from) != Some(self.placement.reached()) && !self.game.has_blocking();
        let class = Class::of(is_judged.then_some(disorder), &layout.regions, &layout.borders, self.radius);
        let has_trend = goes_on && class == Class::LooksSettled;
        let has_lasted = layout.has_lasted(self.radius);
        layout.restrain(has_trend, has_trend && has_lasted && disorder + patches == 0.0);
        let ring_counts = standings::per_ring(&self.standings, &self.rhythm_rings);
        let standings = standings::thinned(self.standings);
        let limits = (has_trend && has_lasted).then(|| standings::limits(&standings, layout.shares));
        let (map, head_start_ranges) = self.charting.map(|it| (it.map, it.head_starts)).unwrap_or_default();
        Analysis {
            radius: self.radius,
            disorder: is_judged.then_some(disorder),
            is_proved: false,
            territories: if self.has_directions { territories(&self.by_direction) } else { Vec::new() },
            regions: layout.regions,
            borders: layout.borders,
            head_start_power: self.has_race.then(|| standings::head_start_power(&standings)).flatten(),
            limits: limits.unwrap_or_default(),
            standings,
            rhythms: if is_judged { rhythm::rhythms(&ring_counts.1) } else { Vec::new() },
            ring_counts,
            map,
            head_start_ranges,
            game: self.game,
        }
    }
}
