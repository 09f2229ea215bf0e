//! Step 6: no run of stages near the ceiling gains more than the slack on it, and no run of small swings shrinks by more.
//!
//! The starts of such stages are cut into finitely many slices, and each outcome of a slice is an arc to others. An arc weighs what
//! the size gains on the limit, and no path may weigh more than the slack.

use crate::certificate::Bounds;
use crate::int::int;
use crate::machine::{Machine, Rings};
use crate::poly::{Poly, Range};
use crate::refusal::{Checked, Refusal, require};
use crate::swings::{Slice, Swings};
use crate::switch::Switch;
use rustc_hash::FxHashMap;

/// Weights are in these parts of a unit of size.
pub const PARTS: i64 = 256;

/// A slice, in little room: its cycle, its size at t = 0, and the two lines that bound its lead.
type Key = (usize, i64, (i64, i64), (i64, i64));

#[derive(Clone, Copy)]
pub enum Limit {
    Ceiling,
    Floor,
}

pub struct Arc {
    pub from: u32,
    pub to: u32,
    pub weight: i64,
}

pub struct Graph<'a> {
    pub swings: Swings<'a>,
    limit: Limit,
    /// Each with the stages for which it may go unrounded.
    slices: Vec<(Key, u32)>,
    numbers: FxHashMap<Key, u32>,
    pub arcs: Vec<Arc>,
}

impl Limit {
    /// The rings on which a size is near the ceiling, or is small.
    pub fn zone(self, bounds: &Bounds, size: Poly) -> Checked<Rings> {
        match self {
            Limit::Ceiling => {
                let rings = bounds.ceiling_rings(size, size + int(bounds.slack) * 2)?;
                Ok(Rings { first: rings.low, last: Some(rings.high) })
            }
            Limit::Floor => Ok(Rings::from(size.times(size)? * bounds.small)),
        }
    }

    /// For the stages above the floor that start in that zone.
    pub fn swings<'a>(self, machine: &'a Machine<'a>, switches: &'a [Switch]) -> Checked<Swings<'a>> {
        let bounds = &machine.certificate.bounds;
        let pauses = if matches!(self, Limit::Ceiling) { &bounds.pauses[..] } else { &[] };
        Swings::new(machine, switches, bounds.floor, pauses, |size| self.zone(bounds, size))
    }
}

pub fn check(machine: &Machine, switches: &[Switch], limit: Limit, span: std::ops::Range<u64>) -> Checked {
    Graph::of(limit.swings(machine, switches)?, limit, span)?.check_paths()
}

impl<'a> Graph<'a> {
    pub fn of(swings: Swings<'a>, limit: Limit, span: std::ops::Range<u64>) -> Checked<Graph<'a>> {
        let meter = swings.machine.meter;
        let starts: Vec<Slice> = swings.all_starts().collect();
        let mut graph = Graph { swings, limit, slices: Vec::new(), numbers: FxHashMap::default(), arcs: Vec::new() };
        for start in starts {
            graph.number(&start, 0)?;
        }
        let mut done = 0;
        while done < graph.slices.len() {
            meter.advance(&span, done as u64, graph.slices.len() as u64 + (1 << 20));
            graph.add_arcs_from(done)?;
            done += 1;
        }
        Ok(graph)
    }

    pub fn slice(&self, number: usize) -> Slice {
        let ((cycle, size, low, high), _) = self.slices[number];
        let size = Poly::line(size, self.swings.machine.certificate.bounds.modulus);
        Slice { cycle, size, lead: Range::new(Poly::line(low.0, low.1), Poly::line(high.0, high.1)) }
    }

    /// For one more slice and one more arc.
    fn make_room(&mut self) -> Checked {
        self.swings.machine.meter.hold(3 * size_of_val(&self.slices[..]) + size_of_val(&self.arcs[..]))?;
        let room = self.slices.try_reserve(1).and(self.numbers.try_reserve(1)).and(self.arcs.try_reserve(1));
        room.map_err(|_| Refusal::Memory)
    }

    fn number(&mut self, slice: &Slice, patience: u32) -> Checked<u32> {
        let key = (slice.cycle, slice.size.as_line()?.0, slice.lead.low.as_line()?, slice.lead.high.as_line()?);
        self.make_room()?;
        let fresh = u32::try_from(self.slices.len()).map_err(|_| Refusal::Memory)?;
        let number = *self.numbers.entry(key).or_insert(fresh);
        if number == fresh {
            self.slices.push((key, patience));
        }
        Ok(number)
    }

    fn add_arcs_from(&mut self, from: usize) -> Checked {
        let machine = self.swings.machine;
        let bounds = &machine.certificate.bounds;
        let (_, patience) = self.slices[from];
        let slice @ Slice { size, .. } = self.slice(from);
        let mut outcomes = Vec::new();
        self.swings.follow(&slice, |outcome| {
            outcomes.push(outcome);
            Ok(())
        })?;
        for outcome in outcomes {
            let growth = int((outcome.slice.size - size).as_line()?.0) * PARTS;
            let weight = match self.limit {
                Limit::Ceiling => (growth - self.rise(size, outcome.rings)?).get()?,
                Limit::Floor => (-growth).get()?,
            };
            // Count t afresh, so that t = 0 is again the least size that is so much above the floor.
            let (_, moduli) = self.swings.split(outcome.slice.size)?;
            let t = Poly::line(-int(moduli.as_line()?.0), 1);
            let next = Slice { size: outcome.slice.size.of(t)?, lead: outcome.slice.lead.of(t)?, ..outcome.slice };
            // Rounding a near-tie at once would let another follow at once, and then the swing might do anything.
            let is_near_tie = (next.lead.high - next.lead.low).as_line()?.1 == 0;
            let patience = match patience {
                0 if is_near_tie => bounds.patience,
                _ => patience.saturating_sub(1),
            };
            // Each rounding loses a little, and once in a swing there and back is enough to keep the graph finite.
            let is_rounded = patience == 0 && machine.certificate.cycles[next.cycle].sign() > 0;
            let slices = if is_rounded { self.round(next)? } else { vec![next] };
            for slice in slices {
                let to = self.number(&slice, patience)?;
                self.arcs.push(Arc { from: from as u32, to, weight });
            }
        }
        Ok(())
    }

    /// The ceiling rises by at least this in some rings, from at most twice the slack above a size.
    fn rise(&self, size: Poly, rings: Poly) -> Checked<i64> {
        let bounds = &self.swings.machine.certificate.bounds;
        let (numerator, denominator) = bounds.ceiling;
        let in_the_limit =
            (int(rings.as_line()?.1) * denominator * PARTS).div_down(int(numerator) * bounds.modulus * 2);
        let rise = (in_the_limit - 1).max(0);
        // From size v, it takes ceiling × (2v + rise) × rise rings to rise so far.
        let highest = size + int(bounds.slack) * 2;
        let needed = (highest * (2 * PARTS) + rise) * rise * numerator;
        let is_long_enough = (rings * denominator * (PARTS * PARTS)).surely_at_least(needed)?;
        require(is_long_enough, "the floor is too low to tell how fast the ceiling rises")?;
        rise.get()
    }

    /// Slices that hold a slice, each between two neighbouring multiples of size / modulus.
    fn round(&self, slice: Slice) -> Checked<Vec<Slice>> {
        let machine = self.swings.machine;
        let line = |index: i64| (slice.size * index).at_most_over(machine.certificate.bounds.modulus);
        let mut index = slice.lead.low.as_line()?.1;
        while !slice.lead.low.surely_at_least(line(index))? {
            machine.meter.spend(10)?;
            index = (int(index) - 1).get()?;
        }
        let mut slices = Vec::new();
        loop {
            machine.meter.spend(20)?;
            machine.meter.hold(2 * size_of_val(&slices[..]))?;
            let next = (int(index) + 1).get()?;
            slices.push(Slice { lead: Range::new(line(index), line(next)), ..slice });
            if line(next).surely_at_least(slice.lead.high)? {
                return Ok(slices);
            }
            index = next;
        }
    }

    /// By Bellman and Ford's method. A cycle of positive weight would go on raising the heaviest path.
    fn check_paths(&self) -> Checked {
        let machine = self.swings.machine;
        let most = (int(machine.certificate.bounds.slack) * PARTS).get()?;
        let fault = match self.limit {
            Limit::Ceiling => "a run of stages may take the swing through the ceiling",
            Limit::Floor => "a run of small swings may shrink by more than the slack",
        };
        let mut heaviest = vec![0; self.slices.len()];
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for arcs in self.arcs.chunks(1 << 16) {
                machine.meter.spend(arcs.len() as u64)?;
                for &Arc { from, to, weight } in arcs {
                    let path = (int(heaviest[from as usize]) + weight).get()?;
                    if path > heaviest[to as usize] {
                        require(path <= most, fault)?;
                        heaviest[to as usize] = path;
                        has_changed = true;
                    }
                }
            }
        }
        Ok(())
    }
}
