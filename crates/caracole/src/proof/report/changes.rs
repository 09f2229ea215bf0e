//! Reads off a proof where each steady stage gives way, and whose head start ran out there.

use crate::board::Cell;
use crate::rules::Game;
use crate::spelling::{Repeat, first_difference};
use crate::stage::{Claim, Description, legs};

/// Some rings that a [`Theorem`](crate::proof::Theorem) describes before its pattern is final.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// Its first ring.
    pub first_ring: i64,
    /// Its last.
    pub last_ring: i64,
    /// The rings after which it repeats. `None` if each is written out.
    pub period: Option<i64>,
    /// Where its pattern gives way, if it repeats, and the rings that follow it differ.
    pub change: Option<Change>,
}

/// The first move that is not as the pattern of a [`Stage`] would have had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The ring of its cell.
    pub ring: i64,
    /// The cell that is taken or passed over.
    pub cell: Cell,
    /// The race that went the other way. `None` if the change has another cause, such as two borders that meet.
    pub head_start: Option<HeadStart>,
}

/// One army used to reach a place before another, and no longer does. Armies count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeadStart {
    /// The army that used to be first.
    pub ahead: usize,
    /// The army that overtook it.
    pub behind: usize,
    /// The turns by which the head start shrank in its last period.
    pub loss: i64,
}

struct ChangeFinder<'a> {
    game: &'a Game,
    claim: &'a Claim,
    stage: &'a Description,
}

pub fn stages(game: &Game, claim: &Claim) -> Vec<Stage> {
    let stage = |stage: &Description| {
        let end = stage.end_ring()?;
        let change = if stage.is_steady() { ChangeFinder { game, claim, stage }.change(end) } else { None };
        Some(Stage {
            first_ring: stage.start_ring,
            last_ring: end - 1,
            period: stage.is_steady().then_some(stage.period),
            change,
        })
    };
    claim.descriptions().filter_map(stage).collect()
}

impl ChangeFinder<'_> {
    fn armies(&self) -> i64 {
        self.game.armies().len() as i64
    }

    fn reach(&self) -> i64 {
        self.game.rules().reach() as i64
    }

    fn change(&self, end: i64) -> Option<Change> {
        let next = self.claim.descriptions().find(|it| it.start_ring >= end && it.is_steady())?;
        let armies = 0..self.game.armies().len();
        let differs = |&ring: &i64| armies.clone().any(|army| self.departure(army, ring).is_some());
        let first = (end..next.start_ring + 2 * (next.period + self.stage.period)).find(differs)?;
        // An army that runs ahead may be the first to differ, a few leaps further out.
        let rings = first..=first + self.armies() * self.reach();
        let departures = armies.filter_map(|army| Some((army, rings.clone().find_map(|it| self.departure(army, it))?)));
        let (army, cell) = departures.min_by_key(|&(army, cell)| self.time(army, cell))?;
        Some(Change { ring: legs::locate(cell).0, cell, head_start: self.head_start(army, cell) })
    }

    /// The first cell of a ring that an army takes or leaves against the stage's pattern.
    fn departure(&self, army: usize, ring: i64) -> Option<Cell> {
        let holds = |letter: u8| usize::from(letter) == army + 1;
        (0..4).find_map(|side| {
            let expected = self.stage.leg(ring, side);
            let actual = self.claim.description_of(&ring.into()).leg(ring, side);
            let along = first_difference(&expected, &actual, 0..i64::MAX, |a, b| holds(a) != holds(b))?;
            Some(legs::cell(side, ring, along))
        })
    }

    /// Looks at the same place in the three periods before, for a rival whose time is about to cross the army's.
    fn head_start(&self, army: usize, cell: Cell) -> Option<HeadStart> {
        let places = [self.earlier(cell, 1)?, self.earlier(cell, 2)?, self.earlier(cell, 3)?];
        let attacks = self.game.rules().armies.iter().enumerate().flat_map(|(rival, rules)| {
            let leaps = rules.kinds.iter().flat_map(|moves| &moves.leaps).filter(|_| rules.victims >> army & 1 == 1);
            [Cell::default()].into_iter().chain(leaps.copied()).map(move |leap| (rival, leap))
        });
        let stands_there =
            |&(rival, leap): &(usize, Cell)| places.iter().all(|&it| self.owner(it - leap) == Some(rival));
        attacks.filter(stands_there).find_map(|(rival, leap)| {
            let [last, before, first] = places.map(|place| self.time(army, place) - self.time(rival, place - leap));
            // Times are quadratic in the period.
            let next = 3 * (last - before) + first;
            let (ahead, behind) = if last > 0 { (rival, army) } else { (army, rival) };
            (last.signum() * next < 0).then_some(HeadStart { ahead, behind, loss: (next - last).abs() / self.armies() })
        })
    }

    /// The cell that lay alike, against the nearer end of its run, some periods before.
    fn earlier(&self, cell: Cell, periods: i64) -> Option<Cell> {
        let (ring, side, along) = legs::locate(cell);
        let earlier_ring = ring - periods * self.stage.period;
        let now = self.stage.leg(ring, side);
        let then = self.stage.leg(earlier_ring, side);
        let (Repeat { cells: now, .. }, Repeat { cells: then, .. }) =
            now.into_iter().zip(then).find(|(now, _)| now.cells.contains(&along))?;
        let shift = if along - now.start < now.end - along { then.start - now.start } else { then.end - now.end };
        let is_described = earlier_ring - self.reach() >= self.claim.start_ring() && then.contains(&(along + shift));
        is_described.then(|| legs::cell(side, earlier_ring, along + shift))
    }

    fn owner(&self, cell: Cell) -> Option<usize> {
        usize::from(self.claim.spell(&legs::label(cell).into(), 1)[0].word[0]).checked_sub(1)
    }

    /// The move on which an army takes a cell or passes over it.
    fn time(&self, army: usize, cell: Cell) -> i64 {
        let rank = i64::try_from(&self.claim.ranks(&legs::label(cell).into())[army]).expect("no stage ends so far out");
        rank * self.armies() + army as i64
    }
}
