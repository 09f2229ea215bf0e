//! Step 2: the local rule holds on every cell of every period from some k on.
//!
//! An army owns a cell exactly when no piece *blocks* it: stands on the cell, or attacks it and keeps that army out,
//! having been placed before the army looks at the cell.
//!
//! Read the code as if k were one large number. Each comparison that it depends on is recorded in `Eventually`, so it
//! would run the same way for every k from the period returned.

use crate::certificate::Certificate;
use crate::growth::{Eventually, Growth};
use crate::pattern::{Pattern, Spot};
use crate::refusal::{MAX_RING, Refusal};
use crate::spiral;
use num_integer::Integer;
use std::collections::BTreeMap;

/// Segment ends and cells looked at, the cells once for each army: a minute's work.
const MAX_WORK: usize = 1 << 30;
const MAX_CUTS: usize = 1 << 20;

struct Checker<'a> {
    certificate: &'a Certificate,
    pattern: &'a Pattern,
    /// Where a blocker may stand, from the cell, and the armies that would attack it from there. The cell itself,
    /// (0,0), is first.
    neighbours: Vec<((i32, i32), Vec<usize>)>,
    eventually: Eventually,
    /// The leg being checked.
    side: usize,
    ring: Growth,
    work: usize,
    go_on: &'a mut dyn FnMut() -> bool,
}

pub fn holds_from(certificate: &Certificate, go_on: &mut dyn FnMut() -> bool) -> Result<i128, Refusal> {
    let mut attackers: BTreeMap<(i32, i32), Vec<usize>> = BTreeMap::new();
    for (army, offsets) in certificate.offsets.iter().enumerate() {
        offsets.iter().for_each(|&(dx, dy)| attackers.entry((-dx, -dy)).or_default().push(army));
    }
    let (pattern, neighbours) =
        (&Pattern::new(certificate), [((0, 0), Vec::new())].into_iter().chain(attackers).collect());
    let eventually = Eventually::default();
    let mut checker = Checker { certificate, pattern, neighbours, eventually, side: 0, ring: 0.into(), work: 0, go_on };
    for index in 0..certificate.legs.len() {
        checker.side = index % 4;
        checker.ring = Growth::linear(pattern.start_ring + index as i128 / 4, pattern.period);
        checker.cuts()?.windows(2).try_for_each(|pair| checker.check_between(pair[0], pair[1]))?;
    }
    Ok(checker.eventually.from)
}

impl<'a> Checker<'a> {
    /// Bounds the time that a check takes, and lets the caller stop it: first thing, and then now and then.
    fn spend(&mut self, work: usize) -> Result<(), Refusal> {
        let due = self.work == 0 || (self.work + work) >> 20 != self.work >> 20;
        self.work += work;
        if self.work > MAX_WORK {
            return Err(Refusal::TooLarge("it needs more than 2^30 comparisons"));
        }
        if due && !(self.go_on)() { Err(Refusal::Stopped) } else { Ok(()) }
    }

    /// Positions that rise from the leg's start to its end, between which no neighbour changes segment. If they were
    /// badly chosen, a true certificate might be refused, but no false one accepted.
    fn cuts(&mut self) -> Result<Vec<Growth>, Refusal> {
        let ((east, north), length) = (spiral::HEADINGS[self.side], spiral::length(self.side, self.ring));
        let mut cuts = std::collections::BTreeSet::from([0.into(), length]);
        for index in 0..self.neighbours.len() {
            let (dx, dy) = self.neighbours[index].0;
            let (forward, outward) = (dx * east + dy * north, dx * north - dy * east);
            let (runs, ahead) = self.pattern.leg(self.side, self.ring.constant + i128::from(outward));
            self.spend(runs.len())?;
            if cuts.len() + runs.len() > MAX_CUTS {
                return Err(Refusal::TooLarge("a leg needs more than 2^20 cuts"));
            }
            let ends = runs.iter().map(|run| run.end.later(ahead)).chain([0.into()]);
            cuts.extend(ends.map(|end| (end - (forward + outward).into()).clamp(0.into(), length)));
        }
        Ok(cuts.into_iter().collect())
    }

    /// Checks the cells from `low` up to `high`.
    fn check_between(&mut self, low: Growth, high: Growth) -> Result<(), Refusal> {
        if low.slope == high.slope {
            return (low.constant..high.constant).try_for_each(|at| {
                let spots = self.surroundings(Growth { constant: at, ..low })?;
                self.check_rule(&[spots])
            });
        }
        // Every neighbour repeats after `stride` cells, so along each residue all times are linear, and the two ends
        // speak for the cells between.
        let mut stride = 1;
        for spot in self.surroundings(low)? {
            stride = stride.lcm(&(spot.run.letters.len() as i128));
            (high - low).divide(stride)?;
        }
        for residue in 0..stride {
            let first = low + Growth::linear(residue, 0);
            let last = first + (high - 1.into() - first).divide(stride)?.0 * stride;
            let ends = [self.surroundings(first)?, self.surroundings(last)?];
            let repeats = |(one, other): (&Spot, &Spot)| {
                std::ptr::eq(one.run, other.run)
                    && one.ahead == other.ahead
                    && one.side == self.side
                    && stride % one.run.letters.len() as i128 == 0
            };
            if !ends[0].iter().zip(&ends[1]).all(repeats) {
                return Err(Refusal::Unproved("a neighbour leaves its segment".into()));
            }
            self.check_rule(&ends)?;
        }
        Ok(())
    }

    /// A cell of the leg and its neighbours.
    fn surroundings(&mut self, along: Growth) -> Result<Vec<Spot<'a>>, Refusal> {
        self.spend(self.neighbours.len() * self.certificate.ranks.len())?;
        let (x, y) = spiral::cell(self.side, self.ring, along);
        let look =
            |&((dx, dy), _): &((i32, i32), _)| self.pattern.look(x + dx.into(), y + dy.into(), &mut self.eventually);
        self.neighbours.iter().map(look).collect()
    }

    /// Checks one cell, or the two ends of a residue, whose neighbours have the same owners.
    fn check_rule(&mut self, cells: &[Vec<Spot>]) -> Result<(), Refusal> {
        for army in 0..self.certificate.ranks.len() {
            let candidates = self.neighbours.iter().enumerate().filter_map(|(index, (_, attackers))| {
                let owner = cells[0][index].owner()?;
                let keeps_out = attackers.contains(&owner) && self.certificate.keeps_out[owner][army] == 1;
                (index == 0 || keeps_out).then_some((index, owner))
            });
            // The period from which a candidate is, or is not, earlier at every one of `cells`.
            let settled = |(index, owner): (usize, usize), earlier: bool, from: i128| {
                cells.iter().try_fold(from, |from, spots| {
                    let delay = spots[index].time(owner) - spots[0].time(army);
                    if earlier { -delay - 1.into() } else { delay }.threshold(from)
                })
            };
            let (from, owns) = (self.eventually.from, cells[0][0].owner() == Some(army));
            let from = match owns {
                true => candidates.into_iter().try_fold(from, |from, candidate| settled(candidate, false, from)),
                false => candidates.filter_map(|candidate| settled(candidate, true, from)).min(),
            };
            self.eventually.from = from.filter(|&from| from <= MAX_RING).ok_or_else(|| {
                let leg = 4 * (self.ring.constant - self.pattern.start_ring) + self.side as i128;
                let cause =
                    if owns { "takes a cell that may be closed to it" } else { "skips a cell that may be open" };
                Refusal::Unproved(format!("far out on leg {leg}, army {} {cause}", army + 1))
            })?;
        }
        Ok(())
    }
}
