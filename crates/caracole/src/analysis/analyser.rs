//! Plays a game once, counts it at many rings, and spells out a few.

use super::dial::{Dial, Directions};
use super::disorder::{self, Novelty};
use super::patches::{DEPTH, Patch, Sample};
use super::regions::{Layout, Rim};
use super::report::{Analysis, RegionKind, Standing};
use super::schedule::{rim_of, ring_after, spacing};
use super::territories::territories;
use super::{rhythm, standings};
use crate::board::Arena;
use crate::budget::{Budget, Reservation};
use crate::error::{Result, refuse};
use crate::place::{Placement, most_cells};
use crate::rules::Game;
use crate::spelling::{Repeat, tidied};
use crate::text::grouped;
use std::ops::RangeInclusive;

/// A smaller board has too few cells in a ring to measure.
const LEAST_RADIUS: u64 = 16;
/// A rhythm is looked for in this many rings, unless that is over half of them.
const RHYTHM_RINGS: u64 = 8192;
/// The engine's work for each step.
const WORK_PER_STEP: u64 = 30_000_000;
/// What a sample costs, in the engine's units, for each letter and each repeat that it handles.
const SAMPLE_WORK: (u64, u64) = (4, 200);
/// Samples may cost this much, and from then on half of what the engine does.
const FREE_WORK: u64 = 5_000_000;
/// Each row of the map is this many times as far out as the last.
const MAP_RATIO: f64 = 1.03;

/// An [`Analysis`] in the making, which can be run a step at a time. It plays the game once.
#[derive(Debug)]
pub struct Analyser {
    game: Game,
    budget: Budget,
    placement: Placement,
    radius: u64,
    standings: Vec<Standing>,
    /// Each of these shells is counted.
    rhythm_rings: RangeInclusive<u64>,
    next_standing: u64,
    /// The rings that are spelled out. If the board has no directions, they are the square spiral's, and there is only
    /// a rim.
    dial: Dial,
    has_directions: bool,
    rim: RangeInclusive<u64>,
    inner_rim: RangeInclusive<u64>,
    /// The last ring of the next sample.
    next_sample: u64,
    sample_work: u64,
    /// The engine's work and the samples', as they stood at the last sample.
    work_before: (u64, u64),
    samples: Vec<Sample>,
    /// The latest tidy rings: those of a sample, or of the rim.
    recent: Vec<Vec<Repeat<'static>>>,
    novelty: Novelty,
    fine: Directions,
    degrees: Directions,
    /// The cells of each letter in each fine direction of the rim, and in each degree of the inner rim.
    by_direction: [Vec<Vec<u64>>; 2],
    map: Vec<(u64, Vec<Vec<u64>>)>,
    kept_bytes: u64,
    memory: Reservation,
}

impl Analysis {
    /// The fewest cells that can be analysed.
    pub const FEWEST_CELLS: u64 = (2 * LEAST_RADIUS + 1).pow(2);

    /// Plays and analyses the whole rings among a game's first `cells` cells.
    pub fn of(game: &Game, cells: u64, budget: &Budget) -> Result<Analysis> {
        let mut analyser = Analyser::new(game, cells, budget)?;
        while !analyser.step()? {}
        Ok(analyser.finish())
    }
}

fn last_whole_shell(board: Arena, cells: u64) -> Option<u64> {
    let last = board.shell(cells - 1);
    if board.cells_within(last) == Some(cells) { Some(last) } else { last.checked_sub(1) }
}

impl Analyser {
    /// For the whole rings among a game's first `cells` cells.
    pub fn new(game: &Game, cells: u64, budget: &Budget) -> Result<Analyser> {
        let (board, most) = (game.arena(), most_cells(game.rules()));
        if cells > most {
            let (radius, most) = (grouped(last_whole_shell(board, most).unwrap_or(0)), grouped(most));
            refuse!("that is too far to analyse: this game can be played to {most} cells, or radius {radius}");
        }
        let radius = if cells >= Analysis::FEWEST_CELLS { last_whole_shell(board, cells) } else { None };
        let Some(radius) = radius else {
            let least = board.shell(Analysis::FEWEST_CELLS - 1);
            refuse!("that is too small to analyse: it takes 1,089 cells, so radius {} on this board", grouped(least));
        };
        let own_dial = Dial::of(board).filter(|_| radius >= LEAST_RADIUS);
        let dial = own_dial.unwrap_or(Dial(Arena::default()));
        let cells = board.cells_within(radius).expect("they are no more than were asked for");
        let last_ring = own_dial.map_or_else(|| dial.0.shell(cells) - 1, |_| radius);
        let rim = rim_of(last_ring);
        // No count can be taken in the middle of a ring that is spelled out.
        let last_counted =
            own_dial.map_or_else(|| board.shell(dial.labels(*rim.start()).start).saturating_sub(1), |_| radius);
        let fine = Directions::new(dial, last_ring, if last_ring < 4000 { 360 } else { 3600 });
        let (degrees, letters) = (Directions::new(dial, last_ring, 360), game.armies().len() + 1);
        Ok(Analyser {
            game: game.clone(),
            budget: budget.clone(),
            placement: Placement::new(game),
            radius,
            standings: Vec::new(),
            rhythm_rings: last_counted + 1 - RHYTHM_RINGS.min(last_counted / 2 + 1)..=last_counted,
            next_standing: 0,
            dial,
            has_directions: own_dial.is_some(),
            inner_rim: rim_of(last_ring * 3 / 4),
            rim,
            next_sample: LEAST_RADIUS.min(last_ring),
            sample_work: 0,
            work_before: (0, 0),
            samples: Vec::new(),
            recent: Vec::new(),
            novelty: Novelty::default(),
            by_direction: [fine.blank(letters), degrees.blank(letters)],
            fine,
            degrees,
            map: Vec::new(),
            kept_bytes: 0,
            memory: Reservation::default(),
        })
    }

    fn cells_within(&self, shell: u64) -> u64 {
        self.game.arena().cells_within(shell).expect("it is within the radius")
    }

    /// Works for a few hundredths of a second, and returns whether it is ready to [`finish`](Self::finish).
    pub fn step(&mut self) -> Result<bool> {
        let (goal, enough) = (self.cells_within(self.radius), self.placement.work() + self.sample_work + WORK_PER_STEP);
        while self.placement.work() + self.sample_work < enough {
            let counted = (self.next_standing <= self.radius).then(|| self.cells_within(self.next_standing));
            let spelled = self.next_spelled();
            let Some(next) = counted.into_iter().chain(spelled.map(|ring| self.dial.labels(ring).start)).min() else {
                return Ok(true);
            };
            if self.placement.cells() < next {
                self.placement.step(next, &self.budget, None)?;
            } else if counted == Some(next) {
                self.count()?;
            } else if let Some(ring) = spelled {
                self.spell(ring)?;
            }
        }
        self.placement.report(goal, &self.budget).map(|()| false)
    }

    fn keep(&mut self, bytes: usize) -> Result<()> {
        self.kept_bytes += bytes as u64;
        let words = self.recent.iter().flatten().map(|repeat| (size_of::<Repeat>() + repeat.word.len()) as u64);
        if !self.budget.resize(&mut self.memory, 2 * self.kept_bytes + words.sum::<u64>()) {
            return Err(self.budget.exceeded("the analysis", "to go on"));
        }
        Ok(())
    }

    fn count(&mut self) -> Result<()> {
        let (ring, counts) = (self.next_standing, self.placement.counts());
        let first_of_rhythm = self.rhythm_rings.start().saturating_sub(1);
        self.next_standing = match ring {
            _ if ring == self.radius || (first_of_rhythm..*self.rhythm_rings.end()).contains(&ring) => ring + 1,
            _ if ring < first_of_rhythm => first_of_rhythm.min(ring_after(ring, spacing(ring), self.radius)),
            _ => self.radius,
        };
        if self.placement.cells() == self.cells_within(ring) {
            self.kept_bytes += (size_of::<Standing>() + size_of_val(&counts[..])) as u64;
            self.standings.push(Standing { ring, cells: self.placement.cells(), counts });
        }
        Ok(())
    }

    /// The first ring that is wanted, of those that play has not begun.
    fn next_spelled(&self) -> Option<u64> {
        let played = self.placement.cells();
        let first = if played == 0 { 0 } else { self.dial.0.shell(played - 1) + 1 };
        let for_directions = [self.next_sample + 1 - DEPTH..=self.next_sample, self.inner_rim.clone()];
        let wanted = for_directions.into_iter().filter(|_| self.has_directions).chain([self.rim.clone()]);
        wanted.filter(|rings| first <= *rings.end()).map(|rings| first.max(*rings.start())).min()
    }

    fn spell(&mut self, ring: u64) -> Result<()> {
        let cells = self.dial.read(&mut self.placement, ring, &self.budget)?;
        if self.inner_rim.contains(&ring) {
            self.degrees.count(&cells, &mut self.by_direction[1]);
        }
        let (is_rim, is_sampled) = (self.rim.contains(&ring), self.has_directions && ring + DEPTH > self.next_sample);
        if !is_rim && !is_sampled {
            return Ok(());
        }
        self.sample_work += cells.iter().map(|it| SAMPLE_WORK.0 * it.word.len() as u64 + SAMPLE_WORK.1).sum::<u64>();
        let tidy = tidied(&cells);
        if is_rim {
            self.novelty.add(&tidy);
            self.fine.count(&tidy, &mut self.by_direction[0]);
        }
        self.recent.push(tidy);
        if let Some(older) = self.recent.iter_mut().rev().nth(DEPTH as usize) {
            older.retain(Repeat::repeats);
        }
        self.keep(0)?;
        if is_sampled && ring == self.next_sample { self.sample(ring) } else { Ok(()) }
    }

    fn sample(&mut self, ring: u64) -> Result<()> {
        let rings = &self.recent[self.recent.len() - DEPTH as usize..];
        let sample = Sample::of(self.dial, ring, rings);
        let mut bytes = size_of::<Sample>() + size_of::<Patch>() * sample.patches.len();
        let rings_since = ring - self.samples.last().map_or(0, |last| last.ring);
        self.samples.push(sample);
        if ring == self.radius || self.map.last().is_none_or(|row| ring as f64 >= MAP_RATIO * row.0 as f64) {
            let mut row = self.degrees.blank(self.game.armies().len() + 1);
            rings.iter().for_each(|cells| self.degrees.count(cells, &mut row));
            bytes += row.len() * (24 + size_of_val(&row[0][..]));
            self.map.push((ring, row));
        }
        if !self.rim.contains(&ring) {
            self.recent.clear();
        }
        // Noise is dear to spell, and is sampled less often. The rim is spelled anyway.
        let before = std::mem::replace(&mut self.work_before, (self.placement.work(), self.sample_work));
        let affordable = 2 * (self.sample_work - before.1) * rings_since / (self.placement.work() - before.0).max(1);
        let is_free = self.sample_work < FREE_WORK || self.rim.contains(&ring);
        let step = spacing(ring).max(if is_free { 0 } else { affordable }).min(ring / 16).max(DEPTH);
        let next = ring_after(ring, step, self.radius);
        self.next_sample = if next + DEPTH > self.radius { self.radius } else { next };
        self.keep(bytes)
    }

    /// The analysis, once [`step`](Self::step) has said that it is ready.
    ///
    /// # Panics
    /// May panic if that has not happened.
    pub fn finish(self) -> Analysis {
        let [outer, inner] = &self.by_direction;
        let drift = if self.has_directions { disorder::drift(outer, inner, self.radius) } else { 0.0 };
        let disorder = (1e4 * drift.max(self.novelty.share())).round() / 1e4;
        // Nothing lies beyond the edge of a bounded board, or the last move of blocked riders.
        let goes_on = self.game.arena().cells() != Some(self.placement.cells()) && !self.game.has_blocking();
        let (letters, is_settled) = (self.game.armies().len() + 1, goes_on && disorder < Analysis::CHAOTIC_FROM);
        let rim = Rim { dial: self.dial, radius: self.radius, rings: &self.recent, letters, is_settled };
        let layout = if self.has_directions { rim.layout(&self.samples) } else { Layout::default() };
        // Noise that happens to look alike at two distances has a low disorder.
        let is_all_noise = self.has_directions && layout.regions.iter().all(|it| it.kind == RegionKind::Noise);
        let ring_counts = standings::per_ring(&self.standings, &self.rhythm_rings);
        let standings = standings::thinned(self.standings);
        let limits = goes_on.then(|| standings::limits(&standings, is_settled && !is_all_noise, layout.shares));
        Analysis {
            radius: self.radius,
            disorder,
            territories: if self.has_directions { territories(outer) } else { Vec::new() },
            regions: layout.regions,
            borders: layout.borders,
            lead_power: self.game.has_race().then(|| standings::lead_power(&standings)).flatten(),
            limits: limits.unwrap_or_default(),
            standings,
            rhythms: rhythm::rhythms(&ring_counts.1),
            ring_counts,
            map: self.map,
            game: self.game,
        }
    }
}
