//! Checks the local rule on every cell of one leg, in a range of periods.
//!
//! An army owns a cell exactly when no piece *blocks* it: stands on the cell, or attacks it and keeps that army out,
//! having been placed before the army looks at the cell.
//!
//! Read the code as if k were the last period of the range, or one large number if there is no last. Each comparison
//! that it depends on narrows the range, so it would run the same way for every k that is left.

use crate::certificate::Certificate;
use crate::growth::Growth;
use crate::pattern::{Layer, Pattern, Spot};
use crate::periods::Periods;
use crate::refusal::Refusal;
use crate::spiral;
use num_integer::Integer;
use std::collections::{BTreeMap, BTreeSet};

/// Segment ends and cells looked at, the cells once for each army: a quarter of an hour at most.
const MAX_WORK: u64 = 1 << 32;
const MAX_CUTS: usize = 1 << 20;
/// A fixed number of cells is checked by its ends if its neighbours repeat this often in it.
const FEWEST_STRIDES: i128 = 6;

/// The ring is fixed, or is the one that moves through `layer` with k.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub layer: &'a Layer,
    pub side: usize,
    pub ring: Growth,
}

pub struct Checker<'a> {
    keeps_out: &'a [Vec<u8>],
    pattern: &'a Pattern<'a>,
    /// Where a blocker may stand, from the cell, and the armies that would attack it from there. The cell itself,
    /// (0,0), is first.
    neighbours: Vec<((i32, i32), Vec<usize>)>,
    /// Those in which everything relied on for the present leg is true. Once empty it stays so, and the pass fails.
    periods: Periods,
    work: &'a mut u64,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Checker<'a> {
    /// `work` is what the whole check has done so far.
    pub fn new(
        certificate: &'a Certificate,
        pattern: &'a Pattern,
        work: &'a mut u64,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let mut attackers: BTreeMap<(i32, i32), Vec<usize>> = BTreeMap::new();
        for (army, offsets) in certificate.offsets.iter().enumerate() {
            offsets.iter().for_each(|&(dx, dy)| attackers.entry((-dx, -dy)).or_default().push(army));
        }
        let neighbours = [((0, 0), Vec::new())].into_iter().chain(attackers).collect();
        Checker { keeps_out: &certificate.keeps_out, pattern, neighbours, periods: Periods::ONE, work, go_on }
    }

    /// Shows the rule on the leg in the periods from the one returned to the end of the range. There is at least one.
    pub fn check(&mut self, leg: Leg<'a>, periods: Periods) -> Result<i128, Refusal> {
        self.periods = periods;
        self.cuts(leg)?.windows(2).try_for_each(|pair| self.check_between(leg, pair[0], pair[1]))?;
        if self.periods.is_empty() { Err(leaves_segment()) } else { Ok(self.periods.from) }
    }

    /// Bounds the time that a check takes, and lets the caller stop it: first thing, and then now and then.
    fn spend(&mut self, work: usize) -> Result<(), Refusal> {
        let before = *self.work;
        *self.work += work as u64;
        if *self.work > MAX_WORK {
            return Err(Refusal::TooLarge("it needs more than 2^32 comparisons"));
        }
        let due = before == 0 || before >> 20 != *self.work >> 20;
        if due && !(self.go_on)() { Err(Refusal::Stopped) } else { Ok(()) }
    }

    /// Positions from the leg's start to its end, between which no neighbour changes segment. If those between the two
    /// ends were badly chosen, a true certificate might be refused, but no false one accepted.
    fn cuts(&mut self, Leg { layer, side, ring }: Leg<'a>) -> Result<Vec<Growth>, Refusal> {
        let (east, north) = spiral::HEADINGS[side];
        let length = spiral::length(side, ring);
        let mut cuts = BTreeSet::new();
        for index in 0..self.neighbours.len() {
            let (dx, dy) = self.neighbours[index].0;
            let forward = dx * east + dy * north;
            let outward = dx * north - dy * east;
            self.spend(1)?;
            let (runs, period) = self.pattern.leg(layer, side, ring + outward.into(), &mut self.periods)?;
            self.spend(runs.len())?;
            if cuts.len() + runs.len() > MAX_CUTS {
                return Err(Refusal::TooLarge("a leg needs more than 2^20 cuts"));
            }
            let ends = runs.iter().map(|run| run.end.in_period(period)).chain([0.into()]);
            let ordered = ends.map(|end| end - (forward + outward).into()).map(|cut| (self.periods.order(cut), cut));
            cuts.extend(ordered.filter(|&(order, _)| Growth::default() < order && order < self.periods.order(length)));
        }
        Ok([0.into()].into_iter().chain(cuts.into_iter().map(|(_, cut)| cut)).chain([length]).collect())
    }

    /// Checks the cells from `low` up to `high`.
    fn check_between(&mut self, leg: Leg<'a>, low: Growth, high: Growth) -> Result<(), Refusal> {
        let cells = high - low;
        if cells.is_fixed() {
            return self.check_cells(leg, low, cells.constant);
        }
        let stride = self.stride(leg, low, cells.slope.abs())?.ok_or(Refusal::Phase)?;
        self.check_residues(leg, low, high, stride)
    }

    /// Checks a fixed number of cells. The outcome is that of taking them one by one, but a long repeat costs little.
    fn check_cells(&mut self, leg: Leg<'a>, low: Growth, cells: i128) -> Result<(), Refusal> {
        let after = |cells: i128| low + Growth::linear(cells, 0);
        let longest_stride = cells / FEWEST_STRIDES;
        let stride = if longest_stride > 0 { self.stride(leg, low, longest_stride)? } else { None };
        let Some(stride) = stride else {
            return (0..cells).try_for_each(|index| {
                let spots = self.surroundings(leg, after(index))?;
                self.check_rule(leg, &[spots])
            });
        };
        if self.try_residues(leg, low, after(cells), stride)? {
            return Ok(());
        }
        self.check_cells(leg, low, cells / 2)?;
        self.check_cells(leg, after(cells / 2), cells - cells / 2)
    }

    /// Whether the residues show the rule without narrowing the periods. If not, they have no effect.
    fn try_residues(&mut self, leg: Leg<'a>, low: Growth, high: Growth, stride: i128) -> Result<bool, Refusal> {
        let before = self.periods;
        let outcome = self.check_residues(leg, low, high, stride);
        let narrowed = std::mem::replace(&mut self.periods, before);
        match outcome {
            Ok(()) => Ok(narrowed.from == before.from),
            Err(Refusal::Phase | Refusal::Unproved(_)) => Ok(false),
            Err(refusal) => Err(refusal),
        }
    }

    /// After how many cells the words of a cell's neighbours all repeat, unless that is more than `most`.
    fn stride(&mut self, leg: Leg<'a>, along: Growth, most: i128) -> Result<Option<i128>, Refusal> {
        let longer = |stride: i128, spot: &Spot| Some(stride.lcm(&(spot.run.letters.len() as i128)));
        let spots = self.surroundings(leg, along)?;
        Ok(spots.iter().try_fold(1, |stride, spot| longer(stride, spot).filter(|&stride| stride <= most)))
    }

    /// If every neighbour repeats after `stride` cells, then along each residue all times are linear, and the two ends
    /// speak for the cells between.
    fn check_residues(&mut self, leg: Leg<'a>, low: Growth, high: Growth, stride: i128) -> Result<(), Refusal> {
        for residue in 0..stride {
            let first_cell = low + Growth::linear(residue, 0);
            let last_cell = first_cell + (high - 1.into() - first_cell).divide(stride)?.0 * stride;
            let ends = [self.surroundings(leg, first_cell)?, self.surroundings(leg, last_cell)?];
            let repeats = |(one, other): (&Spot, &Spot)| {
                std::ptr::eq(one.run, other.run)
                    && one.period == other.period
                    && one.side == leg.side
                    && stride % one.run.letters.len() as i128 == 0
            };
            if !ends[0].iter().zip(&ends[1]).all(repeats) {
                return Err(leaves_segment());
            }
            self.check_rule(leg, &ends)?;
        }
        Ok(())
    }

    /// A cell of the leg and its neighbours.
    fn surroundings(&mut self, leg: Leg<'a>, along: Growth) -> Result<Vec<Spot<'a>>, Refusal> {
        self.spend(self.neighbours.len() * self.keeps_out.len())?;
        let (x, y) = spiral::cell(leg.side, leg.ring, along);
        let mut spots = Vec::with_capacity(self.neighbours.len());
        for &((dx, dy), _) in &self.neighbours {
            spots.push(self.pattern.look(leg.layer, (x + dx.into(), y + dy.into()), &mut self.periods)?);
        }
        Ok(spots)
    }

    /// Checks one cell, or the two ends of a residue, whose neighbours have the same owners.
    fn check_rule(&mut self, leg: Leg, cells: &[Vec<Spot>]) -> Result<(), Refusal> {
        for army in 0..self.keeps_out.len() {
            let candidates = self.neighbours.iter().enumerate().filter_map(|(index, (_, attackers))| {
                let owner = cells[0][index].owner()?;
                let keeps_out = attackers.contains(&owner) && self.keeps_out[owner][army] == 1;
                (index == 0 || keeps_out).then_some((index, owner))
            });
            // The periods in which a candidate is, or is not, earlier at every one of `cells`.
            let narrowed = |periods: Periods, (index, owner): (usize, usize), earlier: bool| {
                cells.iter().fold(periods, |periods, spots| {
                    let delay = spots[index].time(owner) - spots[0].time(army);
                    periods.relying_on(if earlier { -delay - 1.into() } else { delay })
                })
            };
            let owns = cells[0][0].owner() == Some(army);
            let periods = match owns {
                true => Some(candidates.fold(self.periods, |periods, candidate| narrowed(periods, candidate, false))),
                false => widest(candidates.map(|candidate| narrowed(self.periods, candidate, true)), self.periods),
            };
            self.periods = periods.filter(|it| !it.is_empty()).ok_or_else(|| breach(leg, army, owns))?;
        }
        Ok(())
    }
}

/// The longest of some ends of a range. It looks no further once it has the whole range.
fn widest(ends: impl Iterator<Item = Periods>, whole: Periods) -> Option<Periods> {
    let mut widest: Option<Periods> = None;
    for end in ends {
        if end.from == whole.from {
            return Some(end);
        } else if widest.is_none_or(|widest| end.from < widest.from) {
            widest = Some(end);
        }
    }
    widest
}

fn leaves_segment() -> Refusal {
    Refusal::Unproved("a neighbour leaves its segment".into())
}

fn breach(Leg { layer, side, ring }: Leg, army: usize, owns: bool) -> Refusal {
    let place = match ring.is_fixed() {
        true => format!("on side {side} of ring {}", ring.constant),
        false => format!("far out on leg {}", 4 * (ring.constant - layer.start_ring) + side as i128),
    };
    let cause = if owns { "takes a cell that may be closed to it" } else { "skips a cell that may be open" };
    Refusal::Unproved(format!("{place}, army {} {cause}", army + 1))
}
