//! Step 6: near a barrier, no run of stages gains more than the slack on it.
//!
//! The starts near it are cut into finitely many slices, and each outcome of a slice is an arc to others. An arc weighs what the
//! swing gains on the barrier, and no path may weigh more than the slack.

use crate::certificate::Barrier;
use crate::int::int;
use crate::machine::Machine;
use crate::poly::{Poly, Range};
use crate::refusal::{Checked, Refusal, require};
use crate::swings::{Slice, Swings};
use crate::switch::Switch;
use rustc_hash::FxHashMap;

/// Weights are in these parts of a unit of size.
const PARTS: i64 = 256;

/// A slice, in little room: its cycle, its size at t = 0, and the two lines that bound its lead.
type Key = (usize, i64, (i64, i64), (i64, i64));

struct Arc {
    from: u32,
    to: u32,
    weight: i64,
}

struct Graph<'a> {
    swings: Swings<'a>,
    barrier: &'a Barrier,
    /// 1 for the upper barrier, and -1 for the lower.
    side: i64,
    /// Each with the stages for which it may go unrounded.
    slices: Vec<(Key, u32)>,
    numbers: FxHashMap<Key, u32>,
    arcs: Vec<Arc>,
}

pub fn check(machine: &Machine, switches: &[Switch], side: i64, span: std::ops::Range<u64>) -> Checked {
    let bounds = &machine.certificate.bounds;
    let barrier = if side > 0 { &bounds.upper } else { &bounds.lower };
    let zone = |size: Poly| {
        let far_side = size + int(bounds.slack) * 2 * side;
        if side > 0 { barrier.rings(size, far_side) } else { barrier.rings(far_side, size) }
    };
    let swings = Swings::new(machine, switches, bounds.floor, &barrier.pauses, zone)?;
    let starts: Vec<Slice> = swings.all_starts().collect();
    let mut graph = Graph { swings, barrier, side, slices: Vec::new(), numbers: FxHashMap::default(), arcs: Vec::new() };
    for start in starts {
        graph.number(&start, 0)?;
    }
    let mut done = 0;
    while done < graph.slices.len() {
        machine.meter.advance(&span, done as u64, graph.slices.len() as u64 + (1 << 20));
        graph.add_arcs_from(done)?;
        done += 1;
    }
    eprintln!("side {side}: {} slices {} arcs", graph.slices.len(), graph.arcs.len());
    graph.check_paths()
}

impl Graph<'_> {
    fn number(&mut self, slice: &Slice, patience: u32) -> Checked<u32> {
        let key = (slice.cycle, slice.size.as_line()?.0, slice.lead.low.as_line()?, slice.lead.high.as_line()?);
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
        machine.meter.hold(3 * size_of_val(&self.slices[..]) + size_of_val(&self.arcs[..]))?;
        let ((cycle, size, low, high), patience) = self.slices[from];
        let size = Poly::line(size, bounds.modulus);
        let lead = Range::new(Poly::line(low.0, low.1), Poly::line(high.0, high.1));
        let mut outcomes = Vec::new();
        self.swings.follow(&Slice { cycle, size, lead }, |outcome| {
            outcomes.push(outcome);
            Ok(())
        })?;
        for outcome in outcomes {
            let growth = (outcome.slice.size - size).as_line()?.0;
            let weight = ((int(growth) * PARTS - self.pace(size, outcome.rings)?) * self.side).get()?;
            // Count t afresh, so that t = 0 is again the least size that is so much above the floor.
            let (_, moduli) = self.swings.split(outcome.slice.size)?;
            let t = Poly::line(-int(moduli.as_line()?.0), 1);
            let next = Slice { size: outcome.slice.size.of(t)?, lead: outcome.slice.lead.of(t)?, ..outcome.slice };
            // Rounding a near-tie at once would let another follow at once, and then the swing might do anything.
            let is_near_tie = (next.lead.high - next.lead.low).as_line()?.1 == 0;
            let patience = match patience {
                0 if is_near_tie => self.barrier.patience,
                _ => patience.saturating_sub(1),
            };
            let slices = if patience > 0 { vec![next] } else { self.round(next)? };
            for slice in slices {
                let to = self.number(&slice, patience)?;
                self.arcs.push(Arc { from: from as u32, to, weight });
            }
        }
        Ok(())
    }

    /// How far the barrier moves in some rings, from within twice the slack of a size: at least this for the upper barrier, and
    /// at most this for the lower.
    fn pace(&self, size: Poly, rings: Poly) -> Checked<i64> {
        let bounds = &self.swings.machine.certificate.bounds;
        let (numerator, denominator) = self.barrier.ratio;
        let slope = int(rings.as_line()?.1) * denominator * PARTS;
        let nearest = (slope + int(numerator) * bounds.modulus).div_down(int(numerator) * bounds.modulus * 2);
        let pace = (nearest - self.side).max(0);
        // From size v, the barrier takes ratio × (2v + pace) × pace rings to move that far.
        let far_side = size + int(bounds.slack) * 2 * self.side;
        let needed = (far_side * (2 * PARTS) + pace) * pace * numerator;
        let spare = (rings * denominator * (PARTS * PARTS) - needed) * self.side;
        require(spare.surely_at_least(0)?, "the pace of a barrier is not known closely enough at the floor")?;
        pace.get()
    }

    /// Slices between lines of the grid that hold a slice.
    fn round(&self, slice: Slice) -> Checked<Vec<Slice>> {
        let machine = self.swings.machine;
        let line = |index: i64| (slice.size * index).at_most_over(self.barrier.grid);
        let step = machine.certificate.bounds.modulus / self.barrier.grid;
        let mut index = slice.lead.low.as_line()?.1.div_euclid(step);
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
        let mut heaviest = vec![0; self.slices.len()];
        let mut has_changed = true;
        let mut passes = 0;
        while has_changed {
            has_changed = false;
            passes += 1;
            for arcs in self.arcs.chunks(1 << 16) {
                machine.meter.spend(arcs.len() as u64)?;
                for &Arc { from, to, weight } in arcs {
                    let path = (int(heaviest[from as usize]) + weight).get()?;
                    if path > heaviest[to as usize] {
                        require(path <= most, "a run of stages may cross a barrier")?;
                        heaviest[to as usize] = path;
                        has_changed = true;
                    }
                }
            }
        }
        eprintln!("passes {passes} heaviest {}", heaviest.iter().max().unwrap() / PARTS);
        Ok(())
    }
}
