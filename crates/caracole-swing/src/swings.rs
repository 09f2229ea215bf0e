//! The map from the start of one stage to the start of the next, for all the stages in a zone of rings.

use crate::int::int;
use crate::machine::{FAR, Machine, NEAR, Rings};
use crate::poly::{Poly, Range};
use crate::refusal::{Checked, require};
use crate::stage::{Progress, Stage};
use crate::switch::Switch;

/// For each t, the starts of stages on one cycle that have one size, and a lead in a range.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub cycle: usize,
    pub size: Poly,
    pub lead: Range,
}

/// One way in which a slice can go on.
pub struct Outcome {
    pub slice: Slice,
    pub rings: Poly,
}

pub struct Swings<'a> {
    pub machine: &'a Machine<'a>,
    switches: &'a [Switch],
    least_size: i64,
    /// For each cycle, and each size from the least to a modulus more, the ends of the stages of that size plus modulus × t.
    ends: Vec<Vec<Vec<Progress>>>,
}

impl<'a> Swings<'a> {
    /// For the stages of each size from `least_size` up that start on one of `zone(size)`.
    pub fn new(
        machine: &'a Machine<'a>,
        switches: &'a [Switch],
        least_size: i64,
        pauses: &[(i64, i64)],
        zone: impl Fn(Poly) -> Checked<Rings>,
    ) -> Checked<Swings<'a>> {
        let modulus = machine.certificate.bounds.modulus;
        let mut ends = Vec::new();
        let mut bytes = 0;
        for (number, cycle) in machine.certificate.cycles.iter().enumerate() {
            let mut by_size = Vec::new();
            for residue in 0..modulus {
                let size = Poly::line(int(least_size) + residue, modulus);
                let stage = Stage { machine, cycle: number, size, ring: zone(size)? };
                let pauses: Vec<Poly> =
                    pauses.iter().map(|&(pace, delay)| (size * pace).at_most_over(modulus) + delay).collect();
                let own = stage.ends(&pauses)?;
                for end in &own {
                    let last_size = end.offset * -cycle.sign();
                    debug_assert_eq!(last_size.as_line()?.1, modulus);
                    switches[end.cycle].check_covers(&stage.states(*end), last_size)?;
                }
                bytes += 4 * size_of_val(&own[..]);
                machine.meter.hold(bytes)?;
                by_size.push(own);
            }
            ends.push(by_size);
        }
        Ok(Swings { machine, switches, least_size, ends })
    }

    /// Slices that hold every start between them.
    pub fn all_starts(&self) -> impl Iterator<Item = Slice> {
        let modulus = self.machine.certificate.bounds.modulus;
        self.machine.certificate.cycles.iter().enumerate().flat_map(move |(number, cycle)| {
            (0..modulus).map(move |residue| {
                let size = Poly::line(int(self.least_size) + residue, modulus);
                Slice { cycle: number, size, lead: cycle.leads(size, NEAR, FAR) }
            })
        })
    }

    /// A size, which is fixed or gains a modulus with t, is the least size, so much more, and so many moduli.
    pub fn split(&self, size: Poly) -> Checked<(i64, Poly)> {
        let modulus = self.machine.certificate.bounds.modulus;
        let (excess, slope) = (size - self.least_size).as_line()?;
        debug_assert!(slope == 0 || slope == modulus);
        Ok((excess.rem_euclid(modulus), Poly::line(excess.div_euclid(modulus), slope / modulus)))
    }

    /// Visits outcomes that hold the next start, for each start of a slice that is in the zone.
    pub fn follow(&self, slice: &Slice, mut visit: impl FnMut(Outcome) -> Checked) -> Checked {
        let next_sign = -self.machine.certificate.cycles[slice.cycle].sign();
        let (residue, t) = self.split(slice.size)?;
        let mut bytes = 0;
        for end in &self.ends[slice.cycle][residue as usize] {
            self.machine.meter.spend(50)?;
            let offset = end.offset.of(t)?;
            let rings = end.rings.of(t)?;
            self.switches[end.cycle].follow(offset * next_sign, slice.lead + end.lift.of(t)?, |way, lead| {
                self.machine.meter.spend(20)?;
                // Callers keep them.
                bytes += 4 * size_of::<Outcome>();
                self.machine.meter.hold(bytes)?;
                let size = (offset + way.path.shift) * next_sign;
                let slice = Slice { cycle: way.cycle, size, lead: lead + way.path.lift(Range::exactly(offset)) };
                visit(Outcome { slice, rings: rings + way.path.rings })
            })?;
        }
        Ok(())
    }

    /// For all stages under the ceiling. None of them changes the size by more than the slack.
    pub fn under_ceiling(machine: &'a Machine<'a>, switches: &'a [Switch]) -> Checked<Swings<'a>> {
        let bounds = &machine.certificate.bounds;
        let zone = |size| Ok(Rings::from(bounds.ceiling_rings(size, size)?.low));
        let swings = Swings::new(machine, switches, bounds.leap_from, &[], zone)?;
        for start in swings.all_starts() {
            swings.follow(&start, |outcome| {
                let growth = Range::exactly(outcome.slice.size - start.size);
                let is_steady = Range::new(-bounds.slack, bounds.slack).surely_holds(growth)?;
                require(is_steady, "one stage may change the size by more than the slack")
            })?;
        }
        Ok(swings)
    }
}
